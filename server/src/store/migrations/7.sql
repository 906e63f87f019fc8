-- A name has a key for each of its owner's devices.
ALTER TABLE keys RENAME TO old_keys;
CREATE TABLE keys (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    key  BLOB NOT NULL
);
CREATE INDEX keys_by_name ON keys (name);
INSERT INTO keys (name, key) SELECT name, key FROM old_keys;
DROP TABLE old_keys;

-- A player's own code does not replace the host's.
ALTER TABLE codes RENAME TO old_codes;
CREATE TABLE codes (
    name       TEXT NOT NULL,
    is_hosts   INTEGER NOT NULL,
    code       BLOB NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (name, is_hosts)
) WITHOUT ROWID;
INSERT INTO codes SELECT name, 1, code, expires_at FROM old_codes;
DROP TABLE old_codes;

ALTER TABLE settings ADD class TEXT;    -- its name, if this is a class's server
ALTER TABLE settings ADD guests INTEGER NOT NULL DEFAULT 0;
ALTER TABLE settings ADD address TEXT;  -- where the server was at its last start
ALTER TABLE settings ADD must_scrub INTEGER NOT NULL DEFAULT 0;  -- a forgotten name may still be in the file

CREATE TABLE students (
    position  INTEGER PRIMARY KEY,
    number    TEXT,
    full_name TEXT NOT NULL,
    name      TEXT NOT NULL UNIQUE,
    shown     TEXT NOT NULL,
    card      TEXT NOT NULL,
    is_listed INTEGER NOT NULL
);

-- Who came to the class on which days, by the server's own calendar.
CREATE TABLE days (
    name TEXT NOT NULL,
    day  TEXT NOT NULL,
    PRIMARY KEY (name, day)
) WITHOUT ROWID;
