"""Advice from the exact odds, on what a view shows and nothing else."""

from fractions import Fraction

from engine.chance.actions import Side
from engine.chance.board import name_joker
from engine.chance.money import MAX_SIDE_BET, Dollars, in_chips
from engine.chance.odds import JokerOption, exact, joker_options, shape_of
from engine.chance.phases import Auction, Naming, Over
from engine.chance.view import View
from engine.game import Value
from engine.wording import dollars

_MIN_LAST_CARD_ODDS = 0.4
"""Below this, a roller is likely enough to miss that waiting for the card to come up again is the better hope."""


class LastChanceAdvice(Value, frozen=True):
    spend: bool
    worth: float
    """The expected change in cash from calling."""
    why: str


class Advice(Value, frozen=True):
    """The coach's figures for one moment of a turn."""

    chance: float
    """Of the card being made this turn, from here, with the best joker choices. From 0 to 1."""
    payoff: Dollars
    break_even_bid: Dollars
    """The highest bid that loses nothing on average over a whole turn. It may be more than anyone has."""
    jokers: tuple[JokerOption, ...]
    """While the joker may be named: every answer, the best first."""
    last_chance: LastChanceAdvice | None
    """While the viewer may call it."""
    side_bet: Dollars = MAX_SIDE_BET
    """The most that the viewer could put on a side bet, which a roller gives up."""

    @property
    def best_side(self) -> Side:
        return "yes" if self.chance > 0.5 else "no"

    @property
    def side_bet_worth(self) -> float:
        """The expected gain of that bet, on the likelier side."""
        return self.bet_worth(self.best_side, self.side_bet)

    @property
    def best_bid_limit(self) -> Dollars:
        """In an auction, the highest bid that averages at least as much as that bet. 0 if none does."""
        return max(in_chips((self.chance * self.payoff - self.side_bet_worth) / (1 - self.chance)), 0)

    def bet_worth(self, on: Side, amount: Dollars) -> float:
        """The expected gain of a side bet."""
        return amount * (2 * self.chance - 1) * (1 if on == "yes" else -1)

    def bid_worth(self, amount: Dollars) -> float:
        """The expected gain of rolling for this stake."""
        return self.chance * self.payoff - (1 - self.chance) * amount


def exact_chance(view: View) -> Fraction:
    boards = [view.board]
    if isinstance(view.phase, Naming) and view.throw:
        boards += [name_joker(view.board, view.throw, face)[0] for face in view.phase.faces]
    return max(exact(shape_of(board.needs), view.throws_left) for board in boards)


def chance_now(view: View) -> float:
    """The chance, from 0 to 1, that the card is made this turn with the best joker choices from here on."""
    return float(exact_chance(view))


def advise(view: View) -> Advice | None:
    """The coach's figures for this moment. `None` once the game is over."""
    if isinstance(view.phase, Over):
        return None
    card = view.board.card
    whole_turn = exact(shape_of(view.board.needs), card.rolls)
    return Advice(
        chance=chance_now(view),
        payoff=card.payoff,
        break_even_bid=in_chips(card.payoff * whole_turn // (1 - whole_turn)),
        jokers=joker_options(view.board, view.throw) if isinstance(view.phase, Naming) and view.throw else (),
        last_chance=weigh_last_chance(view),
        side_bet=min(view.me.cash, MAX_SIDE_BET) if view.me and view.me.cash else MAX_SIDE_BET,
    )


def weigh_last_chance(view: View) -> LastChanceAdvice | None:
    """The figures are exact. The verdict is a rule of thumb, since a miss costs the game and not only the stake."""
    me = view.me
    if me is None or not isinstance(view.phase, Auction) or view.seat not in view.awaited or me.cash > view.phase.bid:
        return None
    odds, payoff = chance_now(view), view.board.card.payoff
    worth = odds * payoff - (1 - odds) * me.cash
    side_bet = min(me.cash, MAX_SIDE_BET)
    rivals = [player for seat, player in enumerate(view.players) if seat != view.seat and not player.out]
    to_beat = max((player.cash for player in rivals if player.cards), default=0)
    last_card = view.card_number == view.card_count

    def advice(spend: bool, why: str) -> LastChanceAdvice:
        return LastChanceAdvice(spend, worth, why)

    if last_card and me.cash + payoff < to_beat:
        return advice(False, "Making the last card now would end the game with you still behind.")
    if last_card and not me.cards and odds >= _MIN_LAST_CARD_ODDS:
        return advice(True, f"You need this last card to win, and make it {odds:.0%} of the time.")
    if last_card and me.cash + side_bet < to_beat and odds >= _MIN_LAST_CARD_ODDS:
        return advice(True, f"Only this payoff can take the lead, and it comes {odds:.0%} of the time.")
    if worth <= abs(2 * odds - 1) * side_bet:
        return advice(False, f"A side bet earns more on average, and {1 - odds:.0%} of calls put you out.")
    # The further behind a player is, the less there is to lose by going out.
    share = me.cash / max(player.cash for player in rivals)
    if 1 - odds > 0.6 - 0.5 * share:
        return advice(False, f"It pays on average, but a {1 - odds:.0%} risk of going out is too much.")
    return advice(True, f"It gains {dollars(round(worth))} on average, for a {1 - odds:.0%} risk of going out.")
