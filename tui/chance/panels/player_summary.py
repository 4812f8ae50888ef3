"""Each player's cash, cards and status, for both ways of drawing the chips."""

from engine.chance import Player, Settlement
from engine.game import Seat, Value
from engine.lobby.views import SeatView
from engine.wording import dollars, signed
from tui.chance import styles
from tui.presenter import seat_tag
from tui.render import theme
from tui.render.lines import Span


class ChipsProps(Value, frozen=True):
    players: tuple[Player, ...]
    seats: tuple[SeatView, ...]
    viewer: Seat | None
    banker: Seat
    awaited: tuple[Seat, ...]
    settlement: Settlement | None


class PlayerSummary(Value, frozen=True):
    """What the chips panel shows of one player."""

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


def summaries_of(props: ChipsProps) -> list[PlayerSummary]:
    best = max((player.cash for player in props.players if player.cards and not player.out), default=None)
    return [
        PlayerSummary(
            seat_view.name,
            seat_tag(seat_view, mine=seat == props.viewer),
            player.cash,
            props.settlement.gains[seat] if props.settlement else 0,
            len(player.cards),
            player.last_chance and not player.out,
            player.out,
            seat == props.banker and not player.out,
            seat in props.awaited,
            bool(player.cards) and player.cash == best,
        )
        for seat, (player, seat_view) in enumerate(zip(props.players, props.seats, strict=True))
    ]


def cash_of(summary: PlayerSummary) -> Span:
    return (
        ("OUT", theme.BAD) if summary.out else (dollars(summary.cash), theme.TITLE if summary.leading else theme.STRONG)
    )


def gain_of(summary: PlayerSummary) -> Span:
    return signed(summary.gain) if summary.gain else "", theme.GOOD if summary.gain > 0 else theme.BAD


def cards_of(summary: PlayerSummary, width: int) -> Span:
    if not summary.cards:
        return "·", theme.FAINT
    return (
        "▮" * summary.cards if summary.cards <= width else f"▮{summary.cards}",
        theme.FAINT if summary.out else styles.HELD_CARD,
    )
