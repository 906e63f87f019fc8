-- Tournaments.

CREATE TABLE tournaments (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    state TEXT NOT NULL  -- a `Tournament` without its rounds, as JSON
);

CREATE TABLE rounds (
    tournament INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    meetings   TEXT NOT NULL,  -- a list of `Meeting`, as JSON
    PRIMARY KEY (tournament, number)
);

-- The tokens of the latest tournament's entrants, which stay good when their matches are forgotten.
CREATE TABLE entrants (token BLOB PRIMARY KEY REFERENCES identities ON DELETE CASCADE) WITHOUT ROWID;
