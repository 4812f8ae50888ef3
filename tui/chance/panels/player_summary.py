"""What there is to say of each player's fortune, for both ways of drawing the chips."""

from typing import NamedTuple

from engine.chance import Player, Settlement, signed
from engine.game import Seat
from engine.lobby.views import SeatView
from tui.chance import styles
from tui.chance.wording import dollars
from tui.presenter import seat_tag
from tui.render import theme
from tui.render.lines import Span


class ChipsProps(NamedTuple):
    players: tuple[Player, ...]
    seats: tuple[SeatView, ...]
    viewer: Seat | None
    banker: Seat
    awaited: tuple[Seat, ...]
    settlement: Settlement | None


class Purse(NamedTuple):
    name: str
    tag: str
    cash: int
    gain: int
    cards: int
    last_chance: bool
    out: bool
    banker: bool
    awaited: bool
    leading: bool
    """Would win if the game ended now."""


def purses_of(props: ChipsProps) -> list[Purse]:
    best = max((player.cash for player in props.players if player.cards and not player.out), default=None)
    return [
        Purse(
            sitter.name,
            seat_tag(sitter, mine=seat == props.viewer),
            player.cash,
            props.settlement.gains[seat] if props.settlement else 0,
            len(player.cards),
            player.last_chance and not player.out,
            player.out,
            seat == props.banker and not player.out,
            seat in props.awaited,
            bool(player.cards) and player.cash == best,
        )
        for seat, (player, sitter) in enumerate(zip(props.players, props.seats, strict=True))
    ]


def cash_of(purse: Purse) -> Span:
    return ("OUT", theme.BAD) if purse.out else (dollars(purse.cash), theme.TITLE if purse.leading else theme.STRONG)


def gain_of(purse: Purse) -> Span:
    return signed(purse.gain) if purse.gain else "", theme.GOOD if purse.gain > 0 else theme.BAD


def cards_of(purse: Purse, width: int) -> Span:
    if not purse.cards:
        return "·", theme.FAINT
    return (
        "▮" * purse.cards if purse.cards <= width else f"▮{purse.cards}",
        theme.FAINT if purse.out else styles.HELD_CARD,
    )
