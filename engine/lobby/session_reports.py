"""What a connection reports so that its person's clock is fair: its lag, their keys, and what is read out to them."""

from engine.lobby.session import Reports
from engine.lobby.session_subscriber import SessionSubscriber
from engine.lobby.tables.turn_timers import TurnTimers

_POOR_LINK, _RECOVERED_LINK = 0.35, 0.25
"""Round trips, in seconds. They differ so that the mark does not flicker."""


class SessionReports(Reports):
    """Passes one connection's reports to the timers of the match that its person is playing, and marks a poor link."""

    __slots__ = ("_is_link_measured", "_subscriber")

    def __init__(self, subscriber: SessionSubscriber) -> None:
        self._subscriber = subscriber
        self._is_link_measured = False

    def round_trip(self, seconds: float) -> None:
        person, is_first = self._subscriber.person, not self._is_link_measured
        person.round_trip, self._is_link_measured = seconds, True
        open_prompt = None
        if playing := self._playing():
            open_prompt = playing[0].open_prompts.get(playing[1])
            if open_prompt:
                open_prompt.clock.adjust()
        # Only a real question is measured, so a mark that came or went in a reaction would give away a card.
        if is_first or not playing or (open_prompt and not open_prompt.kind.is_reaction):
            is_poor = seconds >= (_RECOVERED_LINK if person.has_poor_link else _POOR_LINK)
            was_poor, person.has_poor_link = person.has_poor_link, is_poor
            if is_poor != was_poor and (table := self._subscriber.table) and table.seat_of(person) is not None:
                table.changed(listed=False)

    def activity(self, *, occupied: bool) -> None:
        if (playing := self._playing()) and playing[0].report_activity(playing[1], occupied=occupied):
            self._subscriber.refresh()

    def reading(self, words: int) -> None:
        if (playing := self._playing()) and playing[0].report_reading(playing[1], words):
            self._subscriber.refresh()

    def _playing(self) -> tuple[TurnTimers, int] | None:
        """The timers of the match that this person is playing, and their seat."""
        table = self._subscriber.table
        if table is None or table.live_match is None or not table.is_live:
            return None
        seat = table.seat_of(self._subscriber.person)
        return None if seat is None else (table.live_match.timers, seat)
