"""What the dice tray shows at each moment, whatever its size."""

from typing import Literal

from engine.chance import JOKER, Board, Sale, Settlement, Throw
from engine.game import Result, Seat, Value
from engine.wording import counted, dollars, signed
from tui.chance import styles
from tui.chance.animation import Keyframe
from tui.chance.wording import names_or_count, needed_dice
from tui.render.lines import Line
from tui.render.theme import TextStyle

DieMark = Literal["plain", "tumbling", "kept", "free", "picked"]
MarkedDice = tuple[tuple[int, DieMark], ...]

_TUMBLING_FACES = (3, 6, 1, 4, 5, 2, 6, 3, 2, 5, 1, 4, 2)


class AuctionClosing(Value, frozen=True):
    """The auction is about to close."""

    closing_call: int
    leader: Seat
    bid: int


class TrayProps(Value, frozen=True):
    names: tuple[str, ...]
    keyframe: Keyframe
    board: Board
    sale: Sale | None
    throw: Throw | None
    throws_left: int
    settlement: Settlement | None
    """Only while it is what the tray is about."""
    result: Result | None
    naming: bool
    closing: AuctionClosing | None = None
    picked: int | None = None
    """The number that the roller has highlighted for the joker."""
    tall_letters: bool = True


class TrayContent(Value, frozen=True):
    """The dice tray's title, dice, banner and captions."""

    title: Line
    note: Line = ()
    dice: MarkedDice = ()
    banner: tuple[str, TextStyle] | None = None
    captions: tuple[Line, ...] = ()
    """The first matters most. Each fits the narrowest tray."""
    captions_first: bool = False
    """Where there is room for only one of them, the captions come before the dice."""


def content_of(props: TrayProps) -> TrayContent:
    settlement = props.settlement
    if props.result:
        return _ending(props, props.result)
    if props.closing:
        return _closing(props, props.closing)
    if settlement and props.keyframe.kind == "broke":
        return _went_broke(props, settlement)
    if settlement:
        return _verdict(props, settlement) if props.keyframe.kind == "verdict" else _last_turn(props, settlement)
    if props.sale:
        return _turn(props, props.sale)
    caption = (("the top bidder gets to roll", styles.TRAY_TEXT),)
    return TrayContent(
        (("The dice", styles.TRAY_TITLE),), (("up for auction", styles.TRAY_TEXT),), _unthrown(props), None, (caption,)
    )


def _closing(props: TrayProps, closing: AuctionClosing) -> TrayContent:
    banner = (("ONCE", styles.TRAY_TITLE), ("TWICE", styles.TRAY_GOLD), ("LAST CALL", styles.TRAY_BAD))[
        closing.closing_call - 1
    ]
    caption = ((f"{dollars(closing.bid)} to {props.names[closing.leader]}", styles.TRAY_GOLD),)
    return TrayContent((("Going", styles.TRAY_TITLE),), banner=banner, captions=(caption,))


def _unthrown(props: TrayProps) -> MarkedDice:
    return ((JOKER, "plain"),) * len(props.board.needs)


def _thrown(throw: Throw) -> MarkedDice:
    return tuple((die.face, "plain" if die.slot is None else "kept") for die in throw.dice)


def _turn(props: TrayProps, sale: Sale) -> TrayContent:
    name, keyframe, throw, left = props.names[sale.roller], props.keyframe, props.throw, props.throws_left
    all_in = sale.how == "last_chance"
    if keyframe.kind == "call":
        banner = ("LAST CHANCE", styles.TRAY_TITLE if keyframe.step % 2 else styles.TRAY_GOLD)
        stake = ((f"all in, for {dollars(sale.stake)}", styles.TRAY_GOLD),)
        return TrayContent(((f"{name} calls", styles.TRAY_TITLE),), banner=banner, captions=(stake,))
    if keyframe.kind == "sold":
        price = ((f"to {name} for {dollars(sale.stake)}", styles.TRAY_GOLD),)
        return TrayContent((("The dice", styles.TRAY_TITLE),), banner=("SOLD", styles.TRAY_GOLD), captions=(price,))
    if throw is None:
        dice = _unthrown(props)
    elif keyframe.kind == "tumble":
        # These faces depend on nothing that was thrown, so they hint at nothing.
        dice = tuple(
            (_TUMBLING_FACES[(3 * n + 5 * keyframe.step + throw.number) % len(_TUMBLING_FACES)], "tumbling")
            for n in range(len(throw.dice))
        )
    elif props.naming:
        dice = _for_naming(throw, props.picked, props.board.needs.count(JOKER))
    else:
        dice = _thrown(throw)
    rolls = props.board.card.rolls
    count = ("1 left!", styles.TRAY_BAD) if left == 1 else (f"{left} left", styles.TRAY_TEXT)
    risk = (
        "LAST CHANCE: make it or go out"
        if all_in
        else f"risks {dollars(sale.stake)} to win {dollars(props.board.card.payoff)}"
    )
    tally = (("○" * (rolls - left), styles.TRAY_EDGE), ("●" * left + " ", styles.TRAY_GOLD))
    return TrayContent(
        ((name, styles.TRAY_TITLE), (" ALL IN" if all_in else "", styles.TRAY_BAD)),
        (count,) if all_in else (*tally, count),
        dice,
        captions=(((risk, styles.TRAY_BAD if all_in else styles.TRAY_TEXT),), _needs(props.board)),
    )


def _for_naming(throw: Throw, picked: int | None, jokers: int) -> MarkedDice:
    takers = [place for place, die in enumerate(throw.dice) if die.slot is None and die.face == picked][:jokers]
    return tuple(
        (die.face, "kept" if die.slot is not None else "picked" if place in takers else "free")
        for place, die in enumerate(throw.dice)
    )


def _needs(board: Board) -> Line:
    text = f"needs {needed_dice(board)}"
    if len(text) > 33:
        text = f"needs {' '.join([str(face or '★') for face in board.needs])}"
    return ((text, styles.TRAY_TITLE),)


def _verdict(props: TrayProps, settlement: Settlement) -> TrayContent:
    roller, made = settlement.sale.roller, settlement.made
    style = styles.TRAY_GOOD if made else styles.TRAY_BAD
    amount = dollars(abs(settlement.gains[roller]))
    caption = ((f"wins {amount} and the card" if made else f"loses {amount}", style),)
    title = ((props.names[roller], styles.TRAY_TITLE),)
    return TrayContent(title, (), _thrown(settlement.throw), ("MADE IT!" if made else "MISSED", style), (caption,))


def _went_broke(props: TrayProps, settlement: Settlement) -> TrayContent:
    who = names_or_count([props.names[seat] for seat in settlement.broke], 20)
    caption = (("out of the game", styles.TRAY_BAD),)
    return TrayContent(((who, styles.TRAY_TITLE),), banner=("BROKE", styles.TRAY_BAD), captions=(caption,))


def _last_turn(props: TrayProps, settlement: Settlement) -> TrayContent:
    roller, made, throw = settlement.sale.roller, settlement.made, settlement.throw
    outcome = f"{props.names[roller]} {'made it' if made else 'missed'}  {signed(settlement.gains[roller])}"
    faces = " ".join([str(die.face) for die in throw.dice])
    why = f"threw {faces} on roll {throw.number}"
    paid = f"bets on {'Yes' if made else 'No'} win" if settlement.bets else "no side bets"
    short = "" if made else f"{counted(len(settlement.board.needs), 'die', 'dice')} short · "
    captions = (
        ((outcome, styles.TRAY_GOOD if made else styles.TRAY_BAD),),
        ((why, styles.TRAY_TEXT),),
        ((short + paid, styles.TRAY_TEXT),),
    )
    note = (("LAST CHANCE", styles.TRAY_GOLD),) if settlement.sale.how == "last_chance" else ()
    return TrayContent((("Last turn", styles.TRAY_TITLE),), note, _thrown(throw), None, captions, captions_first=True)


def _ending(props: TrayProps, result: Result) -> TrayContent:
    if not result.winners:
        return TrayContent((("Game over", styles.TRAY_TITLE),), captions=((("Nobody wins.", styles.TRAY_TITLE),),))
    style = (styles.TRAY_GOLD, styles.TRAY_TITLE)[props.keyframe.step % 2]
    names = ((f"★ {names_or_count([props.names[seat] for seat in result.winners], 25)} ★", styles.TRAY_GOLD),)
    return TrayContent(
        (("Game over", styles.TRAY_TITLE),),
        banner=("WINNER" if len(result.winners) == 1 else "WINNERS", style),
        captions=(names,),
    )
