"""Bans and mutes. The store has no clock, so expired ones stay until they are lifted."""

import sqlite3

from engine.lobby.store import Sanction


def save_sanction(db: sqlite3.Connection, sanction: Sanction) -> None:
    row = (sanction.kind, sanction.target, sanction.until, sanction.reason)
    db.execute("REPLACE INTO sanctions VALUES (?, ?, ?, ?)", row)


def lift_sanction(db: sqlite3.Connection, kind: str, target: str) -> None:
    db.execute("DELETE FROM sanctions WHERE kind = ? AND target = ?", (kind, target))


def sanctions(db: sqlite3.Connection) -> list[Sanction]:
    return [Sanction(*row) for row in db.execute("SELECT kind, target, until, reason FROM sanctions ORDER BY rowid")]
