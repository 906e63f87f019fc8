-- What lets a friend in from another network. The first start with `--invite` fills it in.
CREATE TABLE invitation (key BLOB NOT NULL, secret BLOB NOT NULL, port INTEGER);

-- The finished matches whose players may still have a rematch.
CREATE TABLE rematches (
    match INTEGER PRIMARY KEY REFERENCES finished (match) ON DELETE CASCADE,
    offer TEXT NOT NULL  -- a `RematchOffer`, as JSON
);

-- Each player's counted battles against each other one. Their losses are the other's wins.
CREATE TABLE versus (
    name  TEXT NOT NULL,
    other TEXT NOT NULL,
    wins  INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    PRIMARY KEY (name, other)
) WITHOUT ROWID;
