"""Each person's totals and rating in each game, kept up as matches end so that no read has to count."""

import sqlite3
from collections.abc import Sequence

import msgspec

from engine.game import Seat
from engine.lobby.accounts.ratings import Competitor, Rerating, Skill
from engine.lobby.views import LeaderboardRow, PlayerStats
from server.store.sql import json_rows, to_json


def seated(db: sqlite3.Connection, game: str, people: Sequence[str | None]) -> dict[Seat, tuple[str, Competitor]]:
    """Who sits where, by the id that they have now, with their skill."""
    # As one row, for the GIL's sake. `quote` keeps every digit of a float, which the JSON functions do not.
    ((found,),) = db.execute(
        """SELECT json_group_array(json_array(key, coalesce(heir, value), json(lower(quote(mu))),
            json(lower(quote(sigma))), coalesce(really_played, 0)))
        FROM json_each(?) LEFT JOIN heirs ON account = value
        LEFT JOIN careers ON person = coalesce(heir, value) AND game = ? WHERE value IS NOT NULL""",
        (to_json(people), game),
    )
    rows = sorted(msgspec.json.decode(found))
    return {
        seat: (person, Competitor(Skill() if mu is None else Skill(mu, sigma), matches))
        for seat, person, mu, sigma, matches in rows
    }


def count(db: sqlite3.Connection, game: str, results: Sequence[tuple[str, bool, Rerating | None]]) -> None:
    """One more match for each person: whether they won it, and their new skill if it was rated."""
    rows = [
        (person, game, 1, won, 1, won, bool(new.met), new.skill.mu, new.skill.sigma, new.skill.rating)
        if new
        else (person, game, 1, won, 0, 0, 0)
        for person, won, new in results
    ]
    db.execute(
        f"""INSERT INTO careers (person, game, played, won, rated_played, rated_won, really_played, mu, sigma, rating)
        {json_rows(10)} WHERE true ON CONFLICT (person, game) DO UPDATE SET
        played = played + 1, won = won + excluded.won, really_played = really_played + excluded.really_played,
        rated_played = rated_played + excluded.rated_played, rated_won = rated_won + excluded.rated_won,
        mu = coalesce(excluded.mu, mu), sigma = coalesce(excluded.sigma, sigma),
        rating = coalesce(excluded.rating, rating)""",
        (to_json(rows),),
    )


def climb(db: sqlite3.Connection, game: str, person: str, rung: int) -> None:
    db.execute("UPDATE careers SET rung = max(rung, ?) WHERE person = ? AND game = ?", (rung, person, game))


def merge(db: sqlite3.Connection, old: str, heir: str) -> None:
    """Of two ratings in one game, the one with more matches behind it stands. A shared match counts once."""
    ids = {"old": old, "heir": heir}
    db.execute("UPDATE OR IGNORE history SET person = :heir WHERE person = :old", ids)
    db.execute("DELETE FROM history WHERE person = :old", ids)
    db.execute(
        """INSERT INTO careers SELECT :heir, game, 0, 0, rated_played, 0, mu, sigma, rating, really_played, settled, 0
        FROM careers WHERE person = :old ON CONFLICT (person, game) DO UPDATE
        SET mu = excluded.mu, sigma = excluded.sigma, rating = excluded.rating,
            really_played = excluded.really_played, settled = excluded.settled
        WHERE (excluded.really_played, excluded.rated_played) > (really_played, rated_played)""",
        ids,
    )
    for game, rung in db.execute("SELECT game, rung FROM careers WHERE person = :old", ids).fetchall():
        climb(db, game, heir, rung)
    db.execute("DELETE FROM careers WHERE person = :old", ids)
    db.execute(
        """UPDATE careers SET (played, won, rated_played, rated_won) = (
            SELECT count(*), total(outcome = 'won'), count(rating_change),
                total(outcome = 'won' AND rating_change IS NOT NULL)
            FROM history CROSS JOIN matches ON serial = match
            WHERE history.person = :heir AND matches.game = careers.game
        ) WHERE person = :heir""",
        ids,
    )


def leaderboard(db: sqlite3.Connection, game: str, limit: int) -> list[LeaderboardRow]:
    rows = db.execute(
        """SELECT name, rating, rated_played, rated_won FROM careers CROSS JOIN accounts ON id = person
        WHERE game = ? AND settled ORDER BY rating DESC, rated_played DESC LIMIT ?""",
        (game, max(limit, 0)),
    )
    return [LeaderboardRow(*row) for row in rows.fetchall()]


def of_person(db: sqlite3.Connection, person: str) -> list[PlayerStats]:
    rows = db.execute(
        """SELECT game, played, won, coalesce(name, ''), rating, rated_played, rated_won, NOT settled, rung
        FROM careers LEFT JOIN accounts ON id = person WHERE person = ? ORDER BY game""",
        (person,),
    )
    stats = []
    for game, played, won, name, rating, games, wins, provisional, rung in rows.fetchall():
        standing = None if rating is None else LeaderboardRow(name, rating, games, wins, bool(provisional))
        stats.append(PlayerStats(game, played, won, standing, rung))
    return stats
