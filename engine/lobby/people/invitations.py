"""One person asking another to their table."""

from functools import partial

from engine.game import AnyGame, Refused
from engine.lobby.accounts.person import Person
from engine.lobby.chat import Chat
from engine.lobby.context import LobbyContext
from engine.lobby.people.offers import Offers
from engine.lobby.session import Session
from engine.lobby.tables.seating import Seating
from engine.lobby.tables.table import Table
from engine.rate_limit import KeyedRateLimiter

_TO_ONE_PERSON_PER_MINUTE = 2


class Invitations:
    """Turns an invitation into an offer. The table's code stays here, so only accepting leads to it."""

    def __init__(self, context: LobbyContext, seating: Seating, chat: Chat, offers: Offers) -> None:
        self._seating = seating
        self._chat = chat
        self._offers = offers
        self._by_pair = KeyedRateLimiter(context.clock.now, _TO_ONE_PERSON_PER_MINUTE, _TO_ONE_PERSON_PER_MINUTE)

    def invite(self, sender: Person, invited: Person, table: Table) -> None:
        if table.seat_of(invited) is not None:
            raise Refused(f"{invited.name} has a seat at this table already.")
        self._charge(sender, invited)
        verb = "play" if table.free_seats else "watch"
        self._send(sender, invited, table, f"{sender.name} invites you to {verb} {table.game.title}.")

    def challenge(self, sender: Person, invited: Person, game: AnyGame) -> None:
        self._seating.check_create(game, [sender], sender)
        self._charge(sender, invited)
        table = self._seating.create_table(game, [sender], private=True, opened_by=sender)
        self._send(sender, invited, table, f"{sender.name} challenges you to {game.title}.")

    def _charge(self, sender: Person, invited: Person) -> None:
        # A guest who reconnects is a new person.
        pair = f"{sender.id if sender.kind == 'account' else sender.origin} {invited.id}"
        if not self._by_pair.allows(pair):
            raise Refused(f"{invited.name} has just been invited. Wait a minute.")
        self._chat.require_may_speak(sender)
        self._by_pair.take(pair)

    def _send(self, sender: Person, invited: Person, table: Table, text: str) -> None:
        is_to_play = bool(table.free_seats)

        def stands() -> bool:
            is_hosted = table.code in sender.table_codes and table.seat_of(invited) is None
            has_begun = is_to_play and table.status != "waiting"
            return is_hosted and not has_begun and sender.id not in invited.ignored

        def declined() -> None:
            if sender.session and invited.id not in sender.ignored:
                sender.session.inform(f"{invited.name} declines your invitation.")

        if stands():
            label, accept = f"Join {sender.name}", partial(_go_to, table.code)
            self._offers.make(invited, text, label, accept, topic=sender.id, stands=stands, declined=declined)


def _go_to(code: str, session: Session) -> None:
    try:
        session.join_or_watch(code)
    except Refused as refusal:
        raise Refused(str(refusal).replace(f" {code}", "")) from None
