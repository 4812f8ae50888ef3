-- Released databases were made by this file, so it never changes: a change is a new step in schema.py.

CREATE TABLE accounts (
    id TEXT NOT NULL PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    settings TEXT NOT NULL,
    ignored TEXT NOT NULL
);

CREATE TABLE keys (
    key TEXT NOT NULL PRIMARY KEY,
    account TEXT NOT NULL REFERENCES accounts (id)
);
CREATE INDEX keys_by_account ON keys (account);

CREATE TABLE heirs (
    account TEXT NOT NULL PRIMARY KEY,
    heir TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE sanctions (
    kind TEXT NOT NULL,
    target TEXT NOT NULL,
    until INTEGER,
    reason TEXT NOT NULL,
    PRIMARY KEY (kind, target)
);

CREATE TABLE tables (
    serial INTEGER PRIMARY KEY,
    code TEXT NOT NULL,
    sheet TEXT NOT NULL,
    match_id TEXT UNIQUE,
    opening TEXT,
    walked_out TEXT,
    set_aside TEXT
);
CREATE UNIQUE INDEX tables_in_play ON tables (code) WHERE set_aside IS NULL;

CREATE TABLE moves (
    match_id TEXT NOT NULL REFERENCES tables (match_id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;

CREATE TABLE matches (
    serial INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    private INTEGER NOT NULL,
    ended INTEGER NOT NULL,
    players TEXT NOT NULL,
    winners TEXT NOT NULL,
    rating_changes TEXT NOT NULL,
    record BLOB NOT NULL
);

CREATE TABLE history (
    person TEXT NOT NULL,
    match INTEGER NOT NULL REFERENCES matches (serial),
    seat INTEGER NOT NULL,
    place INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    rating_change INTEGER,
    PRIMARY KEY (person, match)
) WITHOUT ROWID;

CREATE TABLE careers (
    person TEXT NOT NULL,
    game TEXT NOT NULL,
    played INTEGER NOT NULL,
    won INTEGER NOT NULL,
    rated_played INTEGER NOT NULL,
    rated_won INTEGER NOT NULL,
    mu REAL,
    sigma REAL,
    rating INTEGER,
    PRIMARY KEY (person, game)
) WITHOUT ROWID;
CREATE INDEX leaderboard ON careers (game, rating DESC, rated_played DESC) WHERE rating IS NOT NULL;
