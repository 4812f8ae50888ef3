-- What version 2 adds to version1.sql. A statement ends with a semicolon at the end of its line.

CREATE TABLE notices (
    serial INTEGER PRIMARY KEY,
    person TEXT NOT NULL,
    at INTEGER NOT NULL,
    text TEXT NOT NULL,
    match_id TEXT
);
CREATE INDEX notices_by_person ON notices (person, serial);

CREATE TABLE daily_secret (secret BLOB NOT NULL);
INSERT INTO daily_secret VALUES (randomblob(32));

CREATE TABLE daily_tries (
    person TEXT NOT NULL,
    day INTEGER NOT NULL,
    marks TEXT NOT NULL,
    score INTEGER,
    streak INTEGER NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (person, day)
) WITHOUT ROWID;
CREATE INDEX daily_board ON daily_tries (day, score DESC, at) WHERE score NOTNULL;

CREATE TABLE meetings (
    person TEXT NOT NULL,
    game TEXT NOT NULL,
    opponent TEXT NOT NULL,
    recent REAL NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (person, game, opponent)
) WITHOUT ROWID;
CREATE INDEX meetings_by_opponent ON meetings (opponent);

ALTER TABLE careers ADD COLUMN really_played INTEGER NOT NULL DEFAULT 0;
ALTER TABLE careers ADD COLUMN settled INTEGER NOT NULL DEFAULT 0;
DROP INDEX leaderboard;
CREATE INDEX leaderboard ON careers (game, rating DESC, rated_played DESC) WHERE settled;

-- No stored rating changes. Which of them have settled follows from the rated matches that two accounts saw out.
CREATE TEMP TABLE duels AS
SELECT own.person, game, other.person AS opponent, serial
FROM history AS own JOIN history AS other USING (match) JOIN matches ON serial = match
WHERE own.person != other.person AND own.rating_change NOTNULL AND other.rating_change NOTNULL
    AND 'walked out' NOT IN (own.outcome, other.outcome);
CREATE INDEX temp.duels_by_person ON duels (person, game);
UPDATE careers SET really_played = (
    SELECT count(DISTINCT serial) FROM duels WHERE duels.person = careers.person AND duels.game = careers.game
);
INSERT INTO meetings SELECT DISTINCT person, game, opponent, 0, 0 FROM duels;
UPDATE careers SET settled = really_played >= 10 AND 3 <= (
    SELECT count(*) FROM meetings CROSS JOIN careers AS theirs ON theirs.person = opponent AND theirs.game = meetings.game
    WHERE meetings.person = careers.person AND meetings.game = careers.game AND theirs.really_played >= 5
);
DROP TABLE duels;

CREATE TABLE follows (
    person TEXT NOT NULL,
    followed TEXT NOT NULL,
    PRIMARY KEY (person, followed)
) WITHOUT ROWID;
CREATE INDEX follows_by_followed ON follows (followed);

CREATE TABLE uptime (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    seconds INTEGER NOT NULL
);

CREATE TABLE tournaments (
    code TEXT NOT NULL PRIMARY KEY,
    ended INTEGER,
    sheet TEXT NOT NULL
);
CREATE INDEX live_tournaments ON tournaments (code) WHERE ended IS NULL;

CREATE TABLE tournament_games (
    tournament TEXT NOT NULL,
    round INTEGER NOT NULL,
    number INTEGER NOT NULL,
    table_code TEXT NOT NULL,
    result TEXT,
    PRIMARY KEY (tournament, round, number)
) WITHOUT ROWID;

CREATE TABLE tournament_results (
    person TEXT NOT NULL,
    code TEXT NOT NULL,
    game TEXT NOT NULL,
    ended INTEGER NOT NULL,
    place INTEGER NOT NULL,
    entrants INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (person, ended, code)
) WITHOUT ROWID;
ALTER TABLE careers ADD COLUMN rung INTEGER NOT NULL DEFAULT 0;
CREATE INDEX public_results ON matches (serial) WHERE private = 0 AND winners != '[]';

CREATE INDEX history_by_match ON history (match);
