"""A whole game: the public table, each seat's secrets, and the luck."""

from typing import Literal

from msgspec.structs import replace

from engine.game import Seat, Value
from engine.luck import Luck
from engine.stand.board import Board
from engine.stand.cards import Cards
from engine.stand.phases import Phase
from engine.stand.public_state import Table

AbilityRule = Literal["dealt", "one_for_all", "none"]
SaleRule = Literal["one_for_one", "two_for_one"]


class Options(Value, frozen=True, forbid_unknown_fields=True):
    abilities: AbilityRule = "dealt"
    garage_sale: SaleRule = "one_for_one"


class Secret(Value, frozen=True):
    drawn: Cards = ()
    """The unknown cards in hand. The rest of the player's `unseen` cards are still set aside."""
    draft: Board | None = None
    """Until the boards are shown: the suggested arrangement, and then the chosen one."""


class State(Value, frozen=True):
    """A whole match, including what is secret."""

    table: Table
    secrets: tuple[Secret, ...]
    luck: Luck

    def with_table(self, table: Table) -> "State":
        return State(table, self.secrets, self.luck)

    def with_secret(self, seat: Seat, secret: Secret) -> "State":
        return State(self.table, (*self.secrets[:seat], secret, *self.secrets[seat + 1 :]), self.luck)

    def asking(self, phase: Phase) -> "State":
        """The same position with a new question open."""
        return self.with_table(replace(self.table, phase=phase, question=self.table.question + 1))

    def hand(self, seat: Seat) -> Cards:
        return self.table.players[seat].known + self.secrets[seat].drawn
