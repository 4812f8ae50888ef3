"""What a stretch of the others' play has cost the viewer."""

from collections import Counter
from functools import lru_cache

from engine.stand import Arranging, Over, Player, View
from engine.stand.card_text import listed_cards
from tui.stand.wording import card_count, ranked


class CostTracker:
    """Remembers how the viewer stood when their turn ended, and compares that with how they stand now."""

    __slots__ = ("_own_turn", "_since", "_start", "_wordings")

    def __init__(self) -> None:
        self._own_turn: int | None = None
        """The viewer's latest turn, while no other has been seen since."""
        self._start: tuple[int, Player] | None = None
        self._since = ""
        self._wordings: tuple[str, ...] = ()

    def wordings(self, view: View) -> tuple[str, ...]:
        """The longest first. It is kept up while the others play, and stands until the viewer's turn is over."""
        if view.seat is None or isinstance(view.phase, Over) or view.players[view.seat].out:
            return ()
        if isinstance(view.phase, Arranging):
            self._own_turn = 0
            return ()
        me, is_own_turn = view.players[view.seat], view.active == view.seat
        if self._start and view.turn < self._start[0]:  # A replay has gone back.
            self._start, self._own_turn, self._wordings = None, None, ()
        if not is_own_turn and (self._start is None or self._own_turn is not None):
            # Views can be missed, and then the count starts from the turn that was seen.
            follows_own = self._own_turn == view.turn - 1
            self._since = (
                "So far" if view.turn == 1 else "Since your turn" if follows_own else f"Since turn {view.turn}"
            )
            self._start, self._own_turn = (view.turn, me), None
        if self._start and self._own_turn is None:
            self._wordings = _wordings(self._since, self._start[1], me, is_over=is_own_turn)
        if is_own_turn:
            self._own_turn = view.turn
        return self._wordings


@lru_cache(maxsize=256)
def _wordings(since: str, before: Player, now: Player, *, is_over: bool) -> tuple[str, ...]:
    lost = ranked((Counter(sum(before.board, ())) - Counter(sum(now.board, ()))).elements())
    played = len(now.discards) - len(before.discards)
    if not (lost or is_over):
        return ()
    cost = f"{since} you lost {card_count(len(lost))}"
    spent = f" and played {played}" if played > 0 else ""
    named = f"{since} you lost {listed_cards(lost) or 'no cards'}{f', and played {played}' if spent else ''}."
    return named, f"{cost}{spent}.", f"{cost}.", f"lost {card_count(len(lost))}", f"lost {len(lost)}"
