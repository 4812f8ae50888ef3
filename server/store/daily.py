"""The daily five: the room's secret, each account's tries, and the day's board."""

import sqlite3

from engine.lobby.daily_views import DailyBoard, DailyRow, DailyTry


def secret(db: sqlite3.Connection) -> bytes:
    ((value,),) = db.execute("SELECT secret FROM daily_secret").fetchall()
    return bytes(value)


def save_try(db: sqlite3.Connection, person: str, daily_try: DailyTry, at: int) -> None:
    """Answers are only ever added. A try is dropped if its account has gone meanwhile."""
    db.execute(
        """INSERT INTO daily_tries SELECT id, :day, :marks, :score, :streak, :at FROM accounts
        WHERE id = coalesce((SELECT heir FROM heirs WHERE account = :person), :person)
        ON CONFLICT DO UPDATE SET marks = :marks, score = :score, streak = :streak, at = :at
        WHERE marks = substr(:marks, 1, length(:marks) - 1)""",
        {
            "person": person,
            "day": daily_try.day,
            "marks": "".join(str(int(mark)) for mark in daily_try.marks),
            "score": daily_try.score if daily_try.is_finished else None,
            "streak": daily_try.streak,
            "at": at,
        },
    )


def try_of(db: sqlite3.Connection, person: str, day: int) -> DailyTry:
    rows = db.execute(
        "SELECT day, marks, score, streak FROM daily_tries WHERE person = ? AND day IN (?, ?) ORDER BY day",
        (person, day - 1, day),
    ).fetchall()
    streak = max((streak for _, _, score, streak in rows if score is not None), default=0)
    marks = next((marks for its_day, marks, _, _ in rows if its_day == day), "")
    return DailyTry(day, tuple([mark == "1" for mark in marks]), streak)


def board(db: sqlite3.Connection, day: int, person: str, limit: int) -> DailyBoard:
    counts = db.execute(
        "SELECT score, count(*) FROM daily_tries WHERE day = ? AND score NOTNULL GROUP BY score", (day,)
    ).fetchall()

    def place(score: int) -> int:
        return 1 + sum(count for other, count in counts if other > score)

    rows = db.execute(
        """SELECT name, score, streak FROM daily_tries CROSS JOIN accounts ON id = person
        WHERE day = ? AND score NOTNULL ORDER BY score DESC, at LIMIT ?""",
        (day, limit),
    ).fetchall()
    own = try_of(db, person, day)
    return DailyBoard(
        tuple([DailyRow(place(score), name, score, streak) for name, score, streak in rows]),
        sum(count for _, count in counts),
        place(own.score) if own.is_finished else None,
    )


def merge(db: sqlite3.Connection, old: str, heir: str) -> None:
    """Where both tried on one day, the heir's try stands. Streaks are counted anew over the days of both."""
    db.execute("UPDATE OR IGNORE daily_tries SET person = ? WHERE person = ?", (heir, old))
    db.execute("DELETE FROM daily_tries WHERE person = ?", (old,))
    db.execute(
        """UPDATE daily_tries SET streak = runs.streak FROM (
            SELECT day, row_number() OVER (PARTITION BY run ORDER BY day) AS streak FROM (
                SELECT day, day - row_number() OVER (ORDER BY day) AS run
                FROM daily_tries WHERE person = :heir AND score NOTNULL
            )
        ) AS runs WHERE person = :heir AND daily_tries.day = runs.day""",
        {"heir": heir},
    )
