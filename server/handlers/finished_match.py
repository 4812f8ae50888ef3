"""`ssh host record ID` and `ssh host review ID [--json]`"""

import json
from functools import partial

import msgspec

from engine.lobby.lobby import Lobby
from engine.lobby.records.codec import record_json
from engine.lobby.records.match_review import MatchReview, Mistake, review_job
from engine.lobby.records.record import Record
from server.handlers.channel import ClientChannel
from server.handlers.one_shot import JobHandler, OneShotHandler, in_pieces

_MOST_MOVES_WRITTEN_INLINE = 2_000
"""About 12 ms of work."""


def print_review(channel: ClientChannel, lobby: Lobby, record: Record, *, as_json: bool) -> JobHandler:
    job, key = review_job(lobby.game(record.game), record)
    return JobHandler(channel, lobby, job, key, partial(_as_json if as_json else _as_text, record))


def print_record(channel: ClientChannel, lobby: Lobby, record: Record) -> OneShotHandler:
    if len(record.moves) <= _MOST_MOVES_WRITTEN_INLINE:
        return OneShotHandler(channel, in_pieces(record_json(record)))
    return JobHandler(channel, lobby, partial(record_json, record), None, str)


def _as_json(record: Record, reviewed: MatchReview) -> str:
    return json.dumps(
        {
            "id": record.id,
            "game": record.game,
            "players": [seat.name for seat in record.seats],
            "unit": reviewed.unit,
            "mistakes": list(map(_fields, reviewed.mistakes)),
            "turning_points": reviewed.review.turning_points,
            "verdicts": reviewed.review.verdicts,
        }
    )


def _fields(mistake: Mistake) -> dict[str, object]:
    comparison = mistake.comparison
    return {
        "move": mistake.move,
        "seat": mistake.seat,
        "played": msgspec.to_builtins(comparison.played.action),
        "better": msgspec.to_builtins(comparison.better.action),
        "cost": round(comparison.cost, 2),
        "exact": comparison.exact,
        "by": mistake.by,
        "reason": comparison.better.reason,
    }


def _as_text(record: Record, reviewed: MatchReview) -> str:
    names = [seat.name for seat in record.seats]
    lines = [f"Review of match {record.id}", "", *reviewed.paragraphs(names)]
    for seat, name in enumerate(names):
        if mistakes := reviewed.mistakes_of(seat):
            lines += ["", f"{name}'s costliest decisions:"]
            for mistake in mistakes:
                lines += [f"  {mistake.label} (cost: {mistake.cost_text})", f"    {mistake.advice}"]
    return "\n".join(lines)
