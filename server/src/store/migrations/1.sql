-- The first tables. Every `name` is folded; `shown` is the same name as it was last typed.

-- Unfinished matches. AUTOINCREMENT keeps a match's number from ever being used again.
CREATE TABLE live (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    setup  TEXT NOT NULL,
    roster INTEGER           -- the host's roster when the match began, if there was one
);

-- Each host's roster once, so that a match outlives a change to the file.
CREATE TABLE rosters (
    id      INTEGER PRIMARY KEY,
    species TEXT NOT NULL UNIQUE
);

-- What happened in them: a row for each commit, in the form that journal.rs describes.
CREATE TABLE steps (
    id    INTEGER PRIMARY KEY,
    lines TEXT NOT NULL
);

-- Finished matches, in the order in which they ended.
CREATE TABLE finished (
    number  INTEGER PRIMARY KEY,
    match   INTEGER NOT NULL UNIQUE,
    seating TEXT NOT NULL,
    log     TEXT NOT NULL
);

-- The match that each token last sat in.
CREATE TABLE tickets (
    token     BLOB PRIMARY KEY,
    name      TEXT NOT NULL,
    match     INTEGER NOT NULL,
    seat      INTEGER NOT NULL,
    dismissed INTEGER NOT NULL  -- its holder has moved on, and is not sent that match again
) WITHOUT ROWID;
CREATE INDEX tickets_by_name ON tickets (name);
CREATE INDEX tickets_by_match ON tickets (match);

CREATE TABLE keys (
    name TEXT PRIMARY KEY,
    key  BLOB NOT NULL
) WITHOUT ROWID;

CREATE TABLE standings (
    game   TEXT NOT NULL,
    name   TEXT NOT NULL,
    shown  TEXT NOT NULL,
    played INTEGER NOT NULL,
    wins   INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (game, name)
) WITHOUT ROWID;
CREATE INDEX standings_in_order ON standings (game, points DESC, wins DESC, played, name);
