-- History, ratings and the host's orders. A time is in seconds since 1970, in UTC.
-- There is no foreign key, so that a reader can make these as temporary tables beside an older database.

-- A short row for each finished match.
CREATE TABLE results (
    match    INTEGER PRIMARY KEY,
    summary  TEXT NOT NULL,              -- a `Summary`, as JSON
    ended_at INTEGER,
    void     INTEGER NOT NULL DEFAULT 0,
    banned   INTEGER NOT NULL DEFAULT 0  -- how many of its players are
);
CREATE TABLE results_by_name (
    name  TEXT NOT NULL,
    match INTEGER NOT NULL,
    PRIMARY KEY (name, match)
) WITHOUT ROWID;

CREATE TABLE ratings (
    name       TEXT PRIMARY KEY,
    shown      TEXT NOT NULL,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    played     INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX ratings_in_order ON ratings (rating DESC, name);

CREATE TABLE banned (name TEXT PRIMARY KEY, shown TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE muted (name TEXT PRIMARY KEY, shown TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE settings (chat INTEGER NOT NULL, locked INTEGER NOT NULL, paused INTEGER NOT NULL);
INSERT INTO settings VALUES (1, 0, 0);

-- Who has been here in the last hour, or in the hour before the server was locked.
CREATE TABLE visits (name TEXT PRIMARY KEY, at INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX visits_in_order ON visits (at);

-- The codes of `reseat`.
CREATE TABLE codes (
    name       TEXT PRIMARY KEY,
    code       BLOB NOT NULL,
    expires_at INTEGER NOT NULL,
    tries_left INTEGER NOT NULL
) WITHOUT ROWID;
