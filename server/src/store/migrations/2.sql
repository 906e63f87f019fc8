-- Who a token belongs to is kept apart from where it sits, in place of `tickets`.

CREATE TABLE identities (
    token BLOB PRIMARY KEY,
    name  TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX identities_by_name ON identities (name);

-- The match that each identity last sat in.
CREATE TABLE seats (
    token     BLOB PRIMARY KEY REFERENCES identities ON DELETE CASCADE,
    match     INTEGER NOT NULL,
    seat      INTEGER NOT NULL,
    dismissed INTEGER NOT NULL  -- its holder has moved on, and is not sent that match again
) WITHOUT ROWID;
CREATE INDEX seats_by_match ON seats (match);

INSERT INTO identities SELECT token, name FROM tickets;
INSERT INTO seats SELECT token, match, seat, dismissed FROM tickets;
DROP TABLE tickets;

-- Who this server is. It is in the database, so that a restored backup is the same server.
CREATE TABLE server (id TEXT NOT NULL);
INSERT INTO server VALUES (lower(hex(randomblob(16))));

-- The finished matches that count for nobody, which are the first to be forgotten.
CREATE TABLE uncounted (number INTEGER PRIMARY KEY REFERENCES finished ON DELETE CASCADE);
INSERT INTO uncounted SELECT number FROM finished
WHERE instr(log, '"type":"turn"') = 0 AND instr(log, '"type":"rolled"') = 0;
