-- Who was on the desk when the server was locked.
CREATE TABLE admitted (name TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO admitted SELECT name FROM visits WHERE (SELECT locked FROM settings);

ALTER TABLE settings ADD password TEXT;       -- its Argon2id hash, in the PHC string format
ALTER TABLE settings ADD running_at INTEGER;  -- when the server was last running, to the minute
UPDATE settings SET running_at = (SELECT max(at) FROM (SELECT at FROM visits UNION ALL SELECT ended_at FROM results));

DROP TABLE visits;
ALTER TABLE codes DROP tries_left;

-- Under its former name, a token or a key still leads to its owner.
CREATE TABLE former_names (
    former TEXT NOT NULL,
    name   TEXT NOT NULL,
    shown  TEXT NOT NULL,
    PRIMARY KEY (former, name)
) WITHOUT ROWID;
