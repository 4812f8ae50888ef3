"""Invitations and other offers, which wait in a person's inbox wherever that person is."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from engine.game import Refused
from engine.lobby.accounts.person import Person
from engine.lobby.clock import ResettableTimer
from engine.lobby.context import LobbyContext
from engine.lobby.session import Session
from engine.lobby.views import Alert, Offer

OFFER_SECONDS = 120
MOST_OFFERS = 5
_CHECKED_EVERY = 1.0


@dataclass(slots=True)
class _OpenOffer:
    view: Offer
    topic: str
    accept: Callable[[Session], object]
    stands: Callable[[], bool]
    declined: Callable[[], object] | None
    until: float


class Offers:
    """Holds each offer until it is answered, lapses or no longer stands. Nobody is moved until they accept one."""

    def __init__(self, context: LobbyContext) -> None:
        self._context = context
        self._open: dict[Person, list[_OpenOffer]] = {}
        self._next_check = ResettableTimer(context.clock)

    def make(
        self,
        person: Person,
        text: str,
        label: str,
        accept: Callable[[Session], object],
        *,
        topic: str,
        stands: Callable[[], bool],
        declined: Callable[[], object] | None = None,
    ) -> None:
        """Tell a connected person `text`, and give them a choice called `label`. Neither may hold a private code.

        `accept` gets their session, and may raise `Refused`. The offer replaces one on the same `topic`, and is
        withdrawn once `stands` says no.
        """
        if person.session is None or person.kind == "program":
            return
        view = Offer(next(self._context.serials), text, label)
        offer = _OpenOffer(view, topic, accept, stands, declined, self._context.clock.now() + OFFER_SECONDS)
        others = [other for other in self._open.get(person, ()) if other.topic != topic]
        self._keep(person, [*others, offer][-MOST_OFFERS:], Alert("offer", text))
        self._next_check.ensure(_CHECKED_EVERY, self._check)

    def has(self, person: Person, topic: str) -> bool:
        return any(offer.topic == topic for offer in self._open.get(person, ()))

    def answer(self, person: Person, session: Session, offer_id: int, *, accept: bool) -> None:
        """An offer that cannot be taken up just now, as at the limit of seats, stays open."""
        self._withdraw_lapsed(person)
        offer = next((offer for offer in self._open.get(person, ()) if offer.view.id == offer_id), None)
        if offer is None:
            raise Refused("That invitation is no longer open.")
        if accept:
            offer.accept(session)
        elif offer.declined:
            offer.declined()
        self._keep(person, [other for other in self._open.get(person, ()) if other is not offer])

    def _check(self) -> None:
        for person in list(self._open):
            self._withdraw_lapsed(person)
        if self._open:
            self._next_check.ensure(_CHECKED_EVERY, self._check)

    def _withdraw_lapsed(self, person: Person) -> None:
        now, offers = self._context.clock.now(), self._open.get(person, [])
        standing = [offer for offer in offers if person.session and now < offer.until and offer.stands()]
        if len(standing) < len(offers):
            self._keep(person, standing)

    def _keep(self, person: Person, offers: list[_OpenOffer], alert: Alert | None = None) -> None:
        if offers:
            self._open[person] = offers
        else:
            self._open.pop(person, None)
        person.inbox = replace(person.inbox, offers=tuple([offer.view for offer in offers]))
        if person.session:
            person.session.inbox_changed(alert)
