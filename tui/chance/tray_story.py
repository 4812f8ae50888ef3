"""What the dice tray has to tell at each moment, apart from how much room there is to tell it in."""

from typing import Literal, NamedTuple

from engine.chance import JOKER, Board, Sale, Settlement, Throw, signed
from engine.game import Result, Seat
from tui.chance import inks
from tui.chance.cues import Cue
from tui.chance.wording import counted, dollars, wanted
from tui.kit.lines import Line, width_of
from tui.kit.presenter import listed
from tui.kit.theme import Ink

Mark = Literal["plain", "tumbling", "kept", "free", "picked"]
Dice = tuple[tuple[int, Mark], ...]

_BLUR = (3, 6, 1, 4, 5, 2, 6, 3, 2, 5, 1, 4, 2)


class Going(NamedTuple):
    """The auction is about to close."""

    gavel: int
    leader: Seat
    bid: int


class TrayFacts(NamedTuple):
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
    banner: tuple[str, Ink] | None = None
    captions: tuple[Line, ...] = ()
    """The first matters most. Each fits the narrowest tray."""
    wordy: bool = False
    """Where there is room for only one of them, the captions come before the dice."""


def story_of(facts: TrayFacts) -> Story:
    settlement = facts.settlement
    if facts.result:
        return _ending(facts, facts.result)
    if facts.going:
        return _going(facts, facts.going)
    if settlement and facts.cue.kind == "broke":
        return _ruin(facts, settlement)
    if settlement:
        return _verdict(facts, settlement) if facts.cue.kind == "verdict" else _last_turn(facts, settlement)
    if facts.sale:
        return _turn(facts, facts.sale)
    caption = (("the top bidder gets to roll", inks.TRAY_TEXT),)
    return Story(
        (("The dice", inks.TRAY_TITLE),), (("up for auction", inks.TRAY_TEXT),), _unthrown(facts), None, (caption,)
    )


def _going(facts: TrayFacts, going: Going) -> Story:
    banner = (("ONCE", inks.TRAY_TITLE), ("TWICE", inks.TRAY_GOLD), ("LAST CALL", inks.TRAY_BAD))[going.gavel - 1]
    caption = ((f"{dollars(going.bid)} to {facts.names[going.leader]}", inks.TRAY_GOLD),)
    return Story((("Going", inks.TRAY_TITLE),), banner=banner, captions=(caption,))


def _unthrown(facts: TrayFacts) -> Dice:
    return ((JOKER, "plain"),) * len(facts.board.needs)


def _thrown(throw: Throw) -> Dice:
    return tuple((die.face, "plain" if die.slot is None else "kept") for die in throw.dice)


def _turn(facts: TrayFacts, sale: Sale) -> Story:
    name, cue, throw, left = facts.names[sale.roller], facts.cue, facts.throw, facts.throws_left
    all_in = sale.how == "last_chance"
    if cue.kind == "call":
        banner = ("LAST CHANCE", inks.TRAY_TITLE if cue.step % 2 else inks.TRAY_GOLD)
        stake = ((f"all in, for {dollars(sale.stake)}", inks.TRAY_GOLD),)
        return Story(((f"{name} calls", inks.TRAY_TITLE),), banner=banner, captions=(stake,))
    if cue.kind == "sold":
        price = ((f"to {name} for {dollars(sale.stake)}", inks.TRAY_GOLD),)
        return Story((("The dice", inks.TRAY_TITLE),), banner=("SOLD", inks.TRAY_GOLD), captions=(price,))
    if throw is None:
        dice = _unthrown(facts)
    elif cue.kind == "tumble":
        # These faces depend on nothing that was thrown, so they hint at nothing.
        dice = tuple(
            (_BLUR[(3 * n + 5 * cue.step + throw.number) % len(_BLUR)], "tumbling") for n in range(len(throw.dice))
        )
    elif facts.naming:
        dice = _for_naming(throw, facts.picked, facts.board.needs.count(JOKER))
    else:
        dice = _thrown(throw)
    rolls = facts.board.card.rolls
    count = ("1 left!", inks.TRAY_BAD) if left == 1 else (f"{left} left", inks.TRAY_TEXT)
    risk = (
        "LAST CHANCE: make it or go out"
        if all_in
        else f"risks {dollars(sale.stake)} to win {dollars(facts.board.card.payoff)}"
    )
    tally = (("○" * (rolls - left), inks.TRAY_EDGE), ("●" * left + " ", inks.TRAY_GOLD))
    return Story(
        ((name, inks.TRAY_TITLE), (" ALL IN" * all_in, inks.TRAY_BAD)),
        (count,) if all_in else (*tally, count),
        dice,
        captions=(((risk, inks.TRAY_BAD if all_in else inks.TRAY_TEXT),), _needs(facts.board)),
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
    return ((text, inks.TRAY_TITLE),)


def _verdict(facts: TrayFacts, settlement: Settlement) -> Story:
    roller, made = settlement.sale.roller, settlement.made
    ink = inks.TRAY_GOOD if made else inks.TRAY_BAD
    amount = dollars(abs(settlement.gains[roller]))
    caption = ((f"wins {amount} and the card" if made else f"loses {amount}", ink),)
    title = ((facts.names[roller], inks.TRAY_TITLE),)
    return Story(title, (), _thrown(settlement.throw), ("MADE IT!" if made else "MISSED", ink), (caption,))


def _ruin(facts: TrayFacts, settlement: Settlement) -> Story:
    who = _few([facts.names[seat] for seat in settlement.broke])
    caption = (("out of the game", inks.TRAY_BAD),)
    return Story(((who, inks.TRAY_TITLE),), banner=("BROKE", inks.TRAY_BAD), captions=(caption,))


def _last_turn(facts: TrayFacts, settlement: Settlement) -> Story:
    roller, made, throw = settlement.sale.roller, settlement.made, settlement.throw
    outcome = f"{facts.names[roller]} {'made it' if made else 'missed'}  {signed(settlement.gains[roller])}"
    faces = " ".join([str(die.face) for die in throw.dice])
    why = f"threw {faces} on roll {throw.number}"
    paid = f"bets on {'Yes' if made else 'No'} win" if settlement.bets else "no side bets"
    short = "" if made else f"{counted(len(settlement.board.needs), 'die', 'dice')} short · "
    captions = (
        ((outcome, inks.TRAY_GOOD if made else inks.TRAY_BAD),),
        ((why, inks.TRAY_TEXT),),
        ((short + paid, inks.TRAY_TEXT),),
    )
    note = (("LAST CHANCE", inks.TRAY_GOLD),) if settlement.sale.how == "last_chance" else ()
    return Story((("Last turn", inks.TRAY_TITLE),), note, _thrown(throw), None, captions, wordy=True)


def _ending(facts: TrayFacts, result: Result) -> Story:
    if not result.winners:
        return Story((("Game over", inks.TRAY_TITLE),), captions=((("Nobody wins.", inks.TRAY_TITLE),),))
    ink = (inks.TRAY_GOLD, inks.TRAY_TITLE)[facts.cue.step % 2]
    names = ((f"★ {_few([facts.names[seat] for seat in result.winners], 25)} ★", inks.TRAY_GOLD),)
    return Story(
        (("Game over", inks.TRAY_TITLE),),
        banner=("WINNER" if len(result.winners) == 1 else "WINNERS", ink),
        captions=(names,),
    )


def _few(names: list[str], room: int = 20) -> str:
    return listed(names) if width_of(listed(names)) <= room else f"{len(names)} players"
