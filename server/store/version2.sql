-- What version 2 adds to version1.sql. A statement ends with a semicolon at the end of its line.

CREATE TABLE notices (
    serial INTEGER PRIMARY KEY,
    person TEXT NOT NULL,
    at INTEGER NOT NULL,
    text TEXT NOT NULL,
    match_id TEXT
);
CREATE INDEX notices_by_person ON notices (person, serial);
