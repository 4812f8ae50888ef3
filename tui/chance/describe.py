"""The table as sentences, for a screen reader."""

from collections.abc import Iterator

from engine.chance import (
    JOKER,
    Auction,
    Betting,
    BidMade,
    Call,
    LastChanceCalled,
    Naming,
    Opening,
    Passed,
    PricedOut,
    SatOut,
    Settlement,
    View,
)
from engine.lobby.records.outcome import verdict
from engine.lobby.views import TableView
from engine.wording import counted, dollars, listed, percent, signed
from tui.chance.questions.advice import coach_advice
from tui.chance.wording import face_list, needed_dice, signed_average
from tui.presenter import seat_label


def describe(table: TableView) -> list[str]:
    view: View = table.position
    sentences = [
        _card(view),
        _progress(view),
        *[_player(table, seat) for seat in range(len(view.players))],
        f"The auction: {'; '.join([_call(table, call) for call in view.calls])}." if view.calls else "",
        *_turn(table),
        _settlement(table, view.settlement) if view.settlement else "",
        _coach(table),
        _ending(table),
    ]
    return list(filter(None, sentences))


def brief(table: TableView) -> list[str]:
    view: View = table.position
    card, me = view.board.card, view.me
    if table.result:
        return [_ending(table)]
    if isinstance(view.phase, Opening | Auction | Betting):
        parts = [f"The card needs {needed_dice(view.board)} in {card.rolls} rolls, and pays {dollars(card.payoff)}."]
        parts += [f"You have {dollars(me.cash)} and {counted(len(me.cards), 'card')}."] if me else []
        parts += [f"{table.names[bet.seat]} has {dollars(bet.amount)} on {bet.on.title()}." for bet in view.bets]
    else:
        parts = [f"The card needs {needed_dice(view.board)}, with {counted(view.throws_left, 'roll')} left."]
        if isinstance(view.phase, Naming) and view.throw:
            parts.append(f"The free dice show {face_list(view.throw.free)}.")
    return list(filter(None, [*parts, _coach(table)]))


def _card(view: View) -> str:
    card = view.board.card
    terms = f"allows {card.rolls} rolls and pays {dollars(card.payoff)}"
    return f"Card {view.card_number} of {view.card_count} shows {face_list(card.faces)}, {terms}."


def _progress(view: View) -> str:
    board = view.board
    if board.finished:
        return "It is made."
    on_card = tuple(face for face, filled in zip(board.faces, board.filled, strict=True) if filled)
    held = f"On it: {face_list(on_card)}. " if on_card else ""
    open_jokers = "The jokers have no number yet. " if JOKER in board.needs else ""
    return f"{held}{f'The joker is a {board.joker}. ' if board.joker else open_jokers}It needs {needed_dice(board)}."


def _player(table: TableView, seat: int) -> str:
    view: View = table.position
    player = view.players[seat]
    if player.out:
        return f"{seat_label(table.seats[seat], mine=seat == table.seat)}: out of the game."
    parts = [dollars(player.cash), counted(len(player.cards), "card")]
    parts.append("has LAST CHANCE" if player.last_chance else "LAST CHANCE spent")
    if seat == view.banker:
        parts.append("banker")
    if seat in view.awaited:
        parts.append("awaited")
    return f"{seat_label(table.seats[seat], mine=seat == table.seat)}: {', '.join(parts)}."


def _call(table: TableView, call: Call) -> str:
    name = table.seats[call.seat].name
    match call:
        case BidMade(amount=amount):
            return f"{name} bid {dollars(amount)}"
        case Passed():
            return f"{name} passed"
        case SatOut():
            return f"{name} sat out"
        case PricedOut():
            return f"{name} could not top it"
        case LastChanceCalled():
            return f"{name} called LAST CHANCE"


def _turn(table: TableView) -> Iterator[str]:
    view: View = table.position
    if view.sale is None:
        return
    names, left = table.names, counted(view.throws_left, "roll")
    yield f"{names[view.sale.roller]} rolls for {dollars(view.sale.stake)}, with {left} left."
    if isinstance(view.phase, Betting) and not view.open_bets:
        yield "Side bets are sealed until all are in."
        if bet := view.sealed_bet:
            yield f"Yours is {dollars(bet.amount)} on {bet.on.title()}."
    else:
        bets = [f"{names[bet.seat]} {dollars(bet.amount)} on {bet.on.title()}" for bet in view.bets]
        yield f"Side bets{' so far' if isinstance(view.phase, Betting) else ''}: {listed(bets) or 'none'}."
    if view.throw:
        kept = tuple(die.face for die in view.throw.dice if die.slot is not None)
        thrown = face_list(tuple(die.face for die in view.throw.dice))
        yield f"The latest throw was {thrown}, and {face_list(kept) or 'none'} went onto the card."


def _settlement(table: TableView, settlement: Settlement) -> str:
    names, roller = table.names, settlement.sale.roller
    outcome = "made the card" if settlement.made else "missed the card"
    parts = [f"{names[roller]} {outcome}, {signed(settlement.gains[roller])}"]
    parts += [f"{names[bet.seat]} {signed(bet.gain(settlement.made))} on {bet.on.title()}" for bet in settlement.bets]
    parts += [f"{names[seat]} went out" for seat in settlement.broke]
    return f"Last turn: {'; '.join(parts)}."


def _coach(table: TableView) -> str:
    advice, phase = coach_advice(table), table.position.phase
    if advice is None:
        return ""
    odds = f"Coach: the card is made {percent(advice.chance)} of the time"
    if advice.last_chance:
        return f"{odds}; {'spend' if advice.last_chance.spend else 'keep'} your LAST CHANCE. {advice.last_chance.why}"
    if isinstance(phase, Opening | Auction):
        limit = advice.best_bid_limit
        return f"{odds}, so {f'bids up to {dollars(limit)} beat' if limit else 'no bid beats'} a side bet."
    if isinstance(phase, Betting):
        yes, no = signed_average(advice.bet_worth("yes", 100)), signed_average(advice.bet_worth("no", 100))
        return f"{odds}, so each $100 averages {yes} on Yes and {no} on No."
    if advice.jokers:
        best = advice.jokers[0].face
        return f"{odds}; it is best to {f'make the joker a {best}' if best else 'leave the joker open'}."
    return f"{odds}."


def _ending(table: TableView) -> str:
    if table.result is None:
        return ""
    if not table.result.winners:
        return table.result.reason
    return f"{verdict(table.result, table.names, None, by_forfeit=table.by_forfeit)} {table.result.reason}"
