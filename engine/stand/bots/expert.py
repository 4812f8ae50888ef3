"""A player who tries every move and takes the one with the best chance to win, NOPEs in reply included."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, combinations_with_replacement
from math import comb

from msgspec.structs import replace

from engine.game import Seat
from engine.stand import actions
from engine.stand.board import COLUMNS
from engine.stand.bots.arranging import arrange
from engine.stand.bots.strength import Evaluator, weight_set
from engine.stand.bots.win_estimate import Chances, TurnOutcome, WinEstimator
from engine.stand.cards import Ability, Card, without
from engine.stand.effects import effect
from engine.stand.phases import AbilityOffer, Arranging, Assigning, CardWindow, NopeWindow, Rerolling
from engine.stand.preview import preview
from engine.stand.suggestions import suggest_ability
from engine.stand.view import View

OPPONENT_NOPE_RATE = 0.7
"""How far an opponent is trusted to play a NOPE that would pay."""
SHORTLIST = 4
"""How many of the best plays are checked against NOPEs."""
LONGEST_CHAIN = 3
"""How many NOPEs ahead it looks."""
MARGIN = 1 + 1e-9


def choose(
    view: View, seat: Seat, legal: Sequence[actions.Action], evaluators: Mapping[str, Evaluator]
) -> actions.Action:
    estimator = WinEstimator(evaluators[weight_set(len(view.living))])
    match view.phase:
        case Arranging():
            return actions.Arrange(arrange(view.draft or ()))
        case CardWindow():
            return _card(estimator, view, seat, legal)
        case NopeWindow():
            passed, noped = (chance_after(estimator, view, seat, action) for action in (actions.PASS, actions.NOPE))
            return actions.NOPE if noped > passed * _margin(estimator, view) else actions.PASS
        case Rerolling():
            return _reroll(estimator.turn_outcome(view), seat)
        case Assigning():
            return _aim(estimator.turn_outcome(view), legal)
        case AbilityOffer():
            return _ability(estimator, view, seat, legal)
    return _best(estimator, view, seat, legal)


def chance_after(estimator: WinEstimator, view: View, seat: Seat, action: actions.Action) -> float:
    """The seat's chance to win after any action but a reroll or an arrangement, NOPEs in reply included."""
    if isinstance(chain := view.phase, NopeWindow):
        if action == actions.PASS:
            return _settled(estimator, view, chain, refused=(seat,))[seat]
        return _answered(estimator, *_with_nope(view, chain, seat))[seat]
    if isinstance(action, actions.CardPlay):
        return _answered(estimator, _without(view, seat, action.card), NopeWindow((), seat, action))[seat]
    if isinstance(action, actions.Twins | actions.AlternateReality):
        outcome = estimator.turn_outcome(view)
        return outcome.shares(outcome.hits, doubles=True)[seat]
    return estimator.chances(preview(view, action))[seat]


def _margin(estimator: WinEstimator, view: View) -> float:
    """By what factor a card must beat holding it. In a crowd the roller asks more, since bystanders share its gains."""
    return MARGIN + estimator.evaluator.weights.get("thrift", 0.0) if view.seat == view.active else MARGIN


def _best(estimator: WinEstimator, view: View, seat: Seat, candidates: Iterable[actions.Action]) -> actions.Action:
    return max(candidates, key=lambda action: estimator.chances(preview(view, action))[seat])


def _card(estimator: WinEstimator, view: View, seat: Seat, legal: Sequence[actions.Action]) -> actions.Action:
    to_beat = estimator.chances(view)[seat] * _margin(estimator, view)
    spent: dict[Card, View] = {}
    promising = []
    for play in _worth_trying(view, seat, legal):
        if play.card not in spent:
            spent[play.card] = _without(view, seat, play.card)
        if (chance := estimator.chances(effect(spent[play.card], seat, play))[seat]) > to_beat:
            promising.append((chance, play))
    promising.sort(key=lambda entry: -entry[0])
    best_of_title: dict[Card, actions.CardPlay] = {}
    for _, play in promising:
        best_of_title.setdefault(play.card, play)
    best: actions.Action = actions.PASS
    for play in list(best_of_title.values())[:SHORTLIST]:
        if (chance := _answered(estimator, spent[play.card], NopeWindow((), seat, play))[seat]) > to_beat:
            best, to_beat = play, chance
    return best


def _worth_trying(view: View, seat: Seat, legal: Sequence[actions.Action]) -> Iterator[actions.CardPlay]:
    """Leaves out the many ways to shuffle a board that this turn's dice do not touch, unless it is the bot's own."""
    attacked = {(die.target, die.face) for die in view.dice}
    for play in legal:
        match play:
            case actions.Reorder(owner, column) if (owner, column) not in attacked:
                continue
            case actions.CombineTwo(owner, _, to) if owner != seat and (owner, to) not in attacked:
                continue
        if isinstance(play, actions.CardPlay):
            yield play


def _without(view: View, seat: Seat, card: Card) -> View:
    """The view with that card gone from a hand, where it may be one of the unknown ones."""
    player = view.players[seat]
    if card in player.known:
        player = replace(player, known=without(player.known, card))
    else:
        player = replace(player, unknown=player.unknown - 1, unseen=without(player.unseen, card))
    view = view.with_player(seat, player)
    return replace(view, hand=without(view.hand, card)) if seat == view.seat else view


def _with_nope(view: View, chain: NopeWindow, seat: Seat) -> tuple[View, NopeWindow]:
    return _without(view, seat, Card.NOPE), replace(chain, nopes=(*chain.nopes, seat))


def _answered(estimator: WinEstimator, view: View, chain: NopeWindow, depth: int = LONGEST_CHAIN) -> Chances:
    return _settled(estimator, view, chain, (), depth)


def _settled(
    estimator: WinEstimator, view: View, chain: NopeWindow, refused: tuple[Seat, ...], depth: int = LONGEST_CHAIN
) -> Chances:
    """The chances once the chain is over, if the first player who gains by a NOPE adds one."""
    chances = estimator.chances(effect(view, chain.seat, chain.play) if chain.stands else view)
    last = (chain.seat, *chain.nopes)[-1]
    for seat in (chain.waiting if refused else view.living) if depth else ():
        if seat == last or seat in refused or not (holds := holds_nope(view, seat)):
            continue
        noped = _answered(estimator, *_with_nope(view, chain, seat), depth - 1)
        if noped[seat] > chances[seat]:
            likely = holds if seat == view.seat else holds * OPPONENT_NOPE_RATE
            return [likely * one + (1 - likely) * other for one, other in zip(noped, chances, strict=True)]
    return chances


def holds_nope(view: View, seat: Seat) -> float:
    if seat == view.seat:
        return float(Card.NOPE in view.hand)
    player = view.players[seat]
    if Card.NOPE in player.known:
        return 1.0
    others = len(player.unseen) - player.unseen.count(Card.NOPE)
    return 1 - comb(others, player.unknown) / comb(len(player.unseen), player.unknown)


def _reroll(outcome: TurnOutcome, seat: Seat) -> actions.Reroll:
    dice = range(len(outcome.view.dice))
    choices = [chosen for count in range(len(dice) + 1) for chosen in combinations(dice, count)]
    return actions.Reroll(max(choices, key=reroll_chance(outcome, seat)))


def reroll_chance(outcome: TurnOutcome, seat: Seat) -> Callable[[tuple[int, ...]], float]:
    """The seat's chance to win for a choice of dice to reroll: the exact average over every throw of them."""
    faces = [die.face for die in outcome.view.dice]
    by_count = [list(combinations_with_replacement(COLUMNS, count)) for count in range(len(faces) + 1)]
    hits: dict[tuple[int, ...], list[int]] = {(): outcome.hits}
    for throws in by_count[1:]:
        hits |= {kept: outcome.aimed(hits[kept[:-1]], kept[-1]) for kept in throws}
    chance = {kept: outcome.shares(hits[kept], doubles=len(set(kept)) < len(kept))[seat] for kept in by_count[-1]}
    for throws in reversed(by_count[:-1]):
        for kept in throws:
            chance[kept] = sum([chance[tuple(sorted((*kept, face)))] for face in COLUMNS]) / len(COLUMNS)
    return lambda chosen: chance[tuple(sorted(face for at, face in enumerate(faces) if at not in chosen))]


def _aim(outcome: TurnOutcome, legal: Sequence[actions.Action]) -> actions.Action:
    die_hits = [outcome.hit(die.face, die.doubled) for die in outcome.view.dice if die.target is None]

    def opposition(assign: actions.Assign) -> float:
        hits = outcome.hits.copy()
        for target, hit in zip(assign.targets, die_hits, strict=True):
            hits[target] += hit
        return sum([outcome.caches[seat][hits[seat]] for seat in outcome.opponents])

    return min((action for action in legal if isinstance(action, actions.Assign)), key=opposition)


def _ability(estimator: WinEstimator, view: View, seat: Seat, legal: Sequence[actions.Action]) -> actions.Action:
    player = view.players[seat]
    if player.ability is Ability.TELEPORT:
        return _best(estimator, view, seat, legal)
    if player.ability is not Ability.GARAGE_SALE:
        return suggest_ability(player)
    if player.two_for_one:
        return _sale_for_one(estimator, view, seat, legal)
    singles = [sale.swaps[0] for sale in legal if isinstance(sale, actions.GarageSale) and len(sale.swaps) == 1]
    sale = _best(estimator, view, seat, (actions.PASS, *(actions.GarageSale((swap,)) for swap in singles)))
    if not isinstance(sale, actions.GarageSale):
        return sale
    (first,) = sale.swaps
    left = without(view.hand, first.give)
    seconds = [swap for swap in singles if swap.give in left and (swap.column, swap.row) != (first.column, first.row)]
    return _best(estimator, view, seat, (sale, *(actions.GarageSale((first, swap)) for swap in seconds)))


def _sale_for_one(estimator: WinEstimator, view: View, seat: Seat, legal: Sequence[actions.Action]) -> actions.Action:
    """Finds the best place for any one gift of cards, then the best gift for that place, and then the place again."""
    sales = [sale for sale in legal if isinstance(sale, actions.GarageSale)]
    best = max(sales, key=lambda sale: len(sale.swaps))
    for part in (_gift, _place, _gift):
        alike = [sale for sale in sales if part(sale) == part(best)]
        best = max(alike, key=lambda sale: estimator.chances(preview(view, sale))[seat])
    return _best(estimator, view, seat, (actions.PASS, best))


def _gift(sale: actions.GarageSale) -> object:
    return [swap.give for swap in sale.swaps]


def _place(sale: actions.GarageSale) -> object:
    return sale.swaps[0].column, sale.swaps[0].row
