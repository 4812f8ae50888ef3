"""What spectators are told beside the game: the odds, the chances to win, big swings, and who picked the winner."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.analysis import analysis_of, chance_text, chances_line
from engine.game import AnyGame, Refused, Seat
from engine.lobby.accounts.person import Person
from engine.lobby.context import LobbyContext
from engine.lobby.views import Commentary, Entry, TableView
from engine.wording import listed

BIG_SWING = 0.15
"""A move that changes someone's chance to win by this much gets a line."""
_WORTH_SAYING = 0.05
_TREND = 0.01
_SWING_SHOWN_MOVES = 3
_SWINGS_KEPT = 12
_CALLERS_NAMED = 5


class _Pick(NamedTuple):
    name: str
    seat: Seat
    chance: float | None
    """The seat's, when it was picked. None in a game with no analysis."""


class Commentator:
    """Adds the commentary to one match's public view. It is worked out once a move, from that view alone."""

    def __init__(self, context: LobbyContext, game: AnyGame, seats: int) -> None:
        self._context = context
        self._analysis = analysis_of(game)
        self._latest = Commentary(picks=(0,) * seats)
        self._moves: int | None = None
        self._swings: tuple[Entry, ...] = ()
        self._swung_at = 0
        self._said: Sequence[float] = ()
        self._picks: dict[str, _Pick] = {}

    def added_to(self, public: TableView) -> TableView:
        if public.moves != self._moves and not public.result:
            try:
                self._follow(public)
            except Exception as error:  # The players' game must not depend on it.
                self._context.report("commentary_failed", error)
                self._analysis, self._latest = None, Commentary(picks=self._latest.picks)
            self._moves = public.moves
        swings = [swing for swing in self._swings if public.log and swing.serial > public.log[0].serial]
        log = tuple(sorted([*public.log, *swings], key=lambda entry: entry.serial)) if swings else public.log
        return replace(public, commentary=None if public.result else self._latest, log=log)

    def pick_of(self, person: Person) -> Seat | None:
        pick = self._picks.get(person.id)
        return pick.seat if pick else None

    def pick(self, person: Person, seat: Seat) -> None:
        """A pick is final, or everyone would pick the winner at the last moment."""
        if person.id in self._picks:
            raise Refused("You have made your pick for this game.")
        latest = self._latest
        self._picks[person.id] = _Pick(person.name, seat, latest.chances[seat] if latest.chances else None)
        self._latest = replace(latest, picks=tuple([count + (n == seat) for n, count in enumerate(latest.picks)]))

    def who_called_it(self, winners: Sequence[Seat]) -> str:
        """The boldest picks first. Empty if nobody picked, or nobody won."""
        if not self._picks or not winners:
            return ""
        right = sorted((pick for pick in self._picks.values() if pick.seat in winners), key=lambda one: one.chance or 0)
        if not right:
            return "No spectator called it."
        names = [
            pick.name if pick.chance is None else f"{pick.name} (at {chance_text(pick.chance)})"
            for pick in right[:_CALLERS_NAMED]
        ]
        if len(right) > _CALLERS_NAMED:
            names.append(f"{len(right) - _CALLERS_NAMED:,} more")
        return f"Called it, {len(right):,} of {len(self._picks):,}: {listed(names)}."

    def _follow(self, public: TableView) -> None:
        if self._analysis is None:
            return
        latest, names = self._latest, public.names
        among_experts = all(seat.level == "expert" for seat in public.seats)
        chances = self._analysis.win_chances(public.position, among_experts=among_experts)
        odds = self._analysis.odds(public.position, names)
        before = latest.chances if self._moves == public.moves - 1 else chances
        trends = tuple(
            [(new - old >= _TREND) - (old - new >= _TREND) for old, new in zip(before, chances, strict=True)]
        )
        swing = latest.swing if 0 < public.moves - self._swung_at < _SWING_SHOWN_MOVES else ""
        if line := swing_line(before, chances, names):
            swing, self._swung_at = line, public.moves
            self._swings = (*self._swings[1 - _SWINGS_KEPT :], Entry(next(self._context.serials), "notice", line))
        spoken = latest.spoken
        if not self._said:
            self._said = chances
        elif max(abs(new - old) for old, new in zip(self._said, chances, strict=True)) >= _WORTH_SAYING:
            text = f"{odds} {chances_line(chances, names)}".strip()
            spoken, self._said = Entry(next(self._context.serials), "notice", text), chances
        self._latest = Commentary(latest.picks, odds, chances, trends if any(trends) else latest.trends, swing, spoken)


def swing_line(before: Sequence[float], after: Sequence[float], names: Sequence[str]) -> str:
    """On whoever the move did most to, or in a duel most for. Empty if that is no big swing."""
    changes = [new - old for old, new in zip(before, after, strict=True)]
    seat = max(range(len(changes)), key=lambda seat: (round(abs(changes[seat]), 6), changes[seat]))
    if abs(changes[seat]) < BIG_SWING:
        return ""
    verb = "climbs" if changes[seat] > 0 else "falls"
    takes_lead = after[seat] == max(after) and before[seat] < max(before)
    ending = " and leads" if takes_lead else ""
    return f"Big swing: {names[seat]} {verb} from {chance_text(before[seat])} to {chance_text(after[seat])}{ending}."
