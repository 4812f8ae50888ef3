"""What the dice tray has to tell at each moment, apart from how much room there is to tell it in."""

from typing import Literal, NamedTuple

from engine.chance import JOKER, Board, Sale, Settlement, Throw, signed
from engine.game import Result, Seat
from tui.chance import styles
from tui.chance.animation import Cue
from tui.chance.wording import counted, dollars, wanted
from tui.presenter import listed
from tui.render.lines import Line, width_of
from tui.render.theme import TextStyle

Mark = Literal["plain", "tumbling", "kept", "free", "picked"]
Dice = tuple[tuple[int, Mark], ...]

_BLUR = (3, 6, 1, 4, 5, 2, 6, 3, 2, 5, 1, 4, 2)


class Going(NamedTuple):
    """The auction is about to close."""

    gavel: int
    leader: Seat
    bid: int


class TrayProps(NamedTuple):
    names: tuple[str, ...]
    cue: Cue
    board: Board
    sale: Sale | None
    throw: Throw | None
    throws_left: int
    settlement: Settlement | None
    """Only while it is what the tray is about."""
    result: Result | None
    naming: bool
    going: Going | None = None
    picked: int | None = None
    """The number that the roller has highlighted for the joker."""
    tall_letters: bool = True


class Story(NamedTuple):
    title: Line
    note: Line = ()
    dice: Dice = ()
    banner: tuple[str, TextStyle] | None = None
    captions: tuple[Line, ...] = ()
    """The first matters most. Each fits the narrowest tray."""
    wordy: bool = False
    """Where there is room for only one of them, the captions come before the dice."""


def story_of(props: TrayProps) -> Story:
    settlement = props.settlement
    if props.result:
        return _ending(props, props.result)
    if props.going:
        return _going(props, props.going)
    if settlement and props.cue.kind == "broke":
        return _ruin(props, settlement)
    if settlement:
        return _verdict(props, settlement) if props.cue.kind == "verdict" else _last_turn(props, settlement)
    if props.sale:
        return _turn(props, props.sale)
    caption = (("the top bidder gets to roll", styles.TRAY_TEXT),)
    return Story(
        (("The dice", styles.TRAY_TITLE),), (("up for auction", styles.TRAY_TEXT),), _unthrown(props), None, (caption,)
    )


def _going(props: TrayProps, going: Going) -> Story:
    banner = (("ONCE", styles.TRAY_TITLE), ("TWICE", styles.TRAY_GOLD), ("LAST CALL", styles.TRAY_BAD))[going.gavel - 1]
    caption = ((f"{dollars(going.bid)} to {props.names[going.leader]}", styles.TRAY_GOLD),)
    return Story((("Going", styles.TRAY_TITLE),), banner=banner, captions=(caption,))


def _unthrown(props: TrayProps) -> Dice:
    return ((JOKER, "plain"),) * len(props.board.needs)


def _thrown(throw: Throw) -> Dice:
    return tuple((die.face, "plain" if die.slot is None else "kept") for die in throw.dice)


def _turn(props: TrayProps, sale: Sale) -> Story:
    name, cue, throw, left = props.names[sale.roller], props.cue, props.throw, props.throws_left
    all_in = sale.how == "last_chance"
    if cue.kind == "call":
        banner = ("LAST CHANCE", styles.TRAY_TITLE if cue.step % 2 else styles.TRAY_GOLD)
        stake = ((f"all in, for {dollars(sale.stake)}", styles.TRAY_GOLD),)
        return Story(((f"{name} calls", styles.TRAY_TITLE),), banner=banner, captions=(stake,))
    if cue.kind == "sold":
        price = ((f"to {name} for {dollars(sale.stake)}", styles.TRAY_GOLD),)
        return Story((("The dice", styles.TRAY_TITLE),), banner=("SOLD", styles.TRAY_GOLD), captions=(price,))
    if throw is None:
        dice = _unthrown(props)
    elif cue.kind == "tumble":
        # These faces depend on nothing that was thrown, so they hint at nothing.
        dice = tuple(
            (_BLUR[(3 * n + 5 * cue.step + throw.number) % len(_BLUR)], "tumbling") for n in range(len(throw.dice))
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
    return Story(
        ((name, styles.TRAY_TITLE), (" ALL IN" * all_in, styles.TRAY_BAD)),
        (count,) if all_in else (*tally, count),
        dice,
        captions=(((risk, styles.TRAY_BAD if all_in else styles.TRAY_TEXT),), _needs(props.board)),
    )


def _for_naming(throw: Throw, picked: int | None, jokers: int) -> Dice:
    takers = [place for place, die in enumerate(throw.dice) if die.slot is None and die.face == picked][:jokers]
    return tuple(
        (die.face, "kept" if die.slot is not None else "picked" if place in takers else "free")
        for place, die in enumerate(throw.dice)
    )


def _needs(board: Board) -> Line:
    text = f"needs {wanted(board)}"
    if len(text) > 33:
        text = f"needs {' '.join([str(face or '★') for face in board.needs])}"
    return ((text, styles.TRAY_TITLE),)


def _verdict(props: TrayProps, settlement: Settlement) -> Story:
    roller, made = settlement.sale.roller, settlement.made
    style = styles.TRAY_GOOD if made else styles.TRAY_BAD
    amount = dollars(abs(settlement.gains[roller]))
    caption = ((f"wins {amount} and the card" if made else f"loses {amount}", style),)
    title = ((props.names[roller], styles.TRAY_TITLE),)
    return Story(title, (), _thrown(settlement.throw), ("MADE IT!" if made else "MISSED", style), (caption,))


def _ruin(props: TrayProps, settlement: Settlement) -> Story:
    who = _few([props.names[seat] for seat in settlement.broke])
    caption = (("out of the game", styles.TRAY_BAD),)
    return Story(((who, styles.TRAY_TITLE),), banner=("BROKE", styles.TRAY_BAD), captions=(caption,))


def _last_turn(props: TrayProps, settlement: Settlement) -> Story:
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
    return Story((("Last turn", styles.TRAY_TITLE),), note, _thrown(throw), None, captions, wordy=True)


def _ending(props: TrayProps, result: Result) -> Story:
    if not result.winners:
        return Story((("Game over", styles.TRAY_TITLE),), captions=((("Nobody wins.", styles.TRAY_TITLE),),))
    style = (styles.TRAY_GOLD, styles.TRAY_TITLE)[props.cue.step % 2]
    names = ((f"★ {_few([props.names[seat] for seat in result.winners], 25)} ★", styles.TRAY_GOLD),)
    return Story(
        (("Game over", styles.TRAY_TITLE),),
        banner=("WINNER" if len(result.winners) == 1 else "WINNERS", style),
        captions=(names,),
    )


def _few(names: list[str], room: int = 20) -> str:
    return listed(names) if width_of(listed(names)) <= room else f"{len(names)} players"
