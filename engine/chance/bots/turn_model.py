"""Everyone's chance to win for each way that this turn could be staked, and so what each would bid and bet.

The exact odds weigh the made card against the missed one, and each is worth the chance of winning the game from
there. That chance is counted when the last card is made, and estimated otherwise. All of it is public knowledge.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from math import exp, sqrt
from operator import mul

from engine.chance.bots.win_estimate import WEIGHTS, Weights, horizon_after, strength
from engine.chance.cards import Card
from engine.chance.coach import chance_now
from engine.chance.money import CHIP, MAX_SIDE_BET, Dollars
from engine.chance.stakes import Sale
from engine.chance.state import Player
from engine.chance.view import View
from engine.game import Seat

Wager = int
"""A side bet as one number: what it gains if the card is made. So a bet on No is negative."""

Mix = Mapping[Wager, float]
"""How often a player makes each wager."""

Mixes = Mapping[Seat, Mix]

EDGE = 0.1
"""How much better a player expects to be than each rival after the first. Taking a crowd for its equals, it risks
going broke too readily. In a duel the same belief is what a rival could exploit, and it gains next to nothing."""
_TIMID_EDGE_FACTOR = 2.5
"""How much more it expects of itself among players who have just bet timidly."""
_DETERRENCE = 3
"""In a crowd, a raise must gain this many times what it would save a leader who has overbid. Otherwise a rival could
run up the price of every card that it does not want, at no risk."""
_USUAL_BETS = ((0.55, 1.0), (0.2, 0.5), (0.15, 0.0), (0.1, -1.0))
"""The first guess at a bettor: how often they put which share of the most they can on the likelier side."""
_TELLING_LEAD = 4
"""A rival who ends a duel this many cards behind is hardly an expert, and is expected to make the usual bets."""
_ROUNDS_WHILE_BIDDING = 4
_STAKE_STEP = 1_000
"""While bidding, several bettors' mixes are worked out once for each step of this size in the stake."""
_WORTH_OF_A_DOLLAR = 1e-9
"""Breaks ties, so that a game already won or lost is still played sensibly."""


class TurnModel:
    """Prices bids and side bets for any seat, taking every player to want first place."""

    def __init__(
        self,
        players: tuple[Player, ...],
        card: Card,
        odds: float,
        cards_left: int,
        bets_required: bool,
        weights: Weights,
        edge: float,
        wager_step: Dollars,
    ) -> None:
        self.players, self.payoff, self.odds, self.weights = players, card.payoff, odds, weights
        self.living = [seat for seat, player in enumerate(players) if not player.out]
        self.is_last_card = cards_left == 1
        self.horizons = [horizon_after(made, cards_left, card.rolls, odds, len(self.living)) for made in (False, True)]
        self.skill = [exp(edge * (len(self.living) - 2) * sqrt(left.turns)) for left in self.horizons]
        self.wagers = {seat: _wagers(players[seat].cash, bets_required, wager_step) for seat in self.living}
        self._judges_rival = edge > 0 and len(players) == len(self.living) == 2 and self.is_last_card
        self._usual_bets = {seat: self._usual(seat) for seat in self.living}
        self._roller_strengths: dict[tuple[Seat, Dollars, bool], float] = {}
        self._bettor_strengths: dict[tuple[Seat, bool], dict[Wager, float]] = {}
        self._mixes: dict[tuple[Sale, int], Mixes] = {}
        self._worths: dict[tuple[Seat, Sale], float] = {}
        self._limits: dict[tuple[Seat, Seat], Dollars] = {}

    def limit(self, seat: Seat, leader: Seat) -> Dollars:
        """The highest bid at which rolling beats betting on `leader` at $100 less, by enough. 0 if none does."""

        def too_expensive(amount: Dollars) -> bool:
            raised, left = Sale(seat, amount, "bid"), self.sale(leader, amount - CHIP)
            gain = self.worth(seat, raised) - self.worth(seat, left)
            if gain <= 0 or len(self.living) == 2:
                return gain <= 0
            return gain <= _DETERRENCE * (self.worth(leader, raised) - self.worth(leader, left))

        if (seat, leader) not in self._limits:
            amounts = range(CHIP, self.players[seat].cash + 1, CHIP)
            self._limits[seat, leader] = CHIP * bisect_left(amounts, True, key=too_expensive)
        return self._limits[seat, leader]

    def calls_last_chance(self, seat: Seat, leader: Seat, bid: Dollars) -> bool:
        player = self.players[seat]
        if not player.last_chance or player.cash > bid:
            return False
        return self.worth(seat, Sale(seat, player.cash, "last_chance")) > self.worth(seat, self.sale(leader, bid))

    def richest_rival(self, seat: Seat) -> Seat:
        return max((rival for rival in self.living if rival != seat), key=lambda rival: self.players[rival].cash)

    def sale(self, roller: Seat, price: Dollars) -> Sale:
        return Sale(roller, min(max(price, CHIP), self.players[roller].cash), "bid")

    def worth(self, seat: Seat, sale: Sale) -> float:
        """The seat's chance to win once the dice are sold so, with its best side bet unless it rolls."""
        if (seat, sale) not in self._worths:
            self._worths[seat, sale] = max(self.worths(seat, sale, self._likely_mixes(sale)).values())
        return self._worths[seat, sale]

    def _likely_mixes(self, sale: Sale) -> Mixes:
        """`mixes`, worked out quickly enough to be asked for at every price."""
        if self._judges_rival:
            rival = 1 - sale.roller
            if len(self.players[sale.roller].cards) - len(self.players[rival].cards) >= _TELLING_LEAD:
                return {rival: self._usual_bets[rival]}
        near = sale
        if len(self.living) > 2 and sale.how == "bid":
            near = self.sale(sale.roller, sale.stake // _STAKE_STEP * _STAKE_STEP + _STAKE_STEP // 2)
        return self.sealed_mixes(near, _ROUNDS_WHILE_BIDDING)

    def sealed_mixes(self, sale: Sale, rounds: int) -> Mixes:
        """`mixes` with no bet shown. They are the same for every seat, so they are kept."""
        if (sale, rounds) not in self._mixes:
            self._mixes[sale, rounds] = self.mixes(sale, rounds)
        return self._mixes[sale, rounds]

    def mixes(self, sale: Sale, rounds: int, placed: Mixes | None = None) -> Mixes:
        """How everyone bets, by fictitious play: in each round, each best answers all that the others have done.

        Only on the last card does one bettor's best answer turn on another's, so elsewhere one round is played.
        """
        mixes = {seat: mix for seat, mix in self._usual_bets.items() if seat != sale.roller} | dict(placed or {})
        answers = {seat: Counter[Wager]() for seat in mixes if seat not in (placed or ())}
        for played in range(1, 1 + (rounds if self.is_last_card and len(answers) > 1 else 1)):
            for seat, counts in answers.items():
                counts[best_wager(self.worths(seat, sale, mixes))] += 1
                mixes[seat] = {wager: count / played for wager, count in counts.items()}
        return mixes

    def worths(self, seat: Seat, sale: Sale, mixes: Mixes) -> dict[Wager, float]:
        """The seat's chance to win after each of its wagers, if the others bet so. The roller has the one wager 0."""
        if_missed, if_made = self.chances(seat, sale, mixes, False), self.chances(seat, sale, mixes, True)
        odds, dollar = self.odds, (2 * self.odds - 1) * _WORTH_OF_A_DOLLAR
        if seat == sale.roller:
            gain = odds * self.payoff - (1 - odds) * sale.stake
            return {0: odds * if_made[0] + (1 - odds) * if_missed[0] + gain * _WORTH_OF_A_DOLLAR}
        return {
            wager: odds * made + (1 - odds) * missed + wager * dollar
            for wager, made, missed in zip(self.wagers[seat], if_made, if_missed, strict=True)
        }

    def chances(self, seat: Seat, sale: Sale, mixes: Mixes, made: bool) -> list[float]:
        """For each of the seat's wagers, its chance to win after this outcome."""
        if made and self.is_last_card:
            return self._finishing_first(seat, sale, mixes)
        roller, rivals = self._roller_strength(sale, made), 0.0
        for rival, mix in mixes.items():
            if rival != seat:
                strengths = self._strengths(rival, made)
                rivals += sum([strengths[wager] * often for wager, often in mix.items()])
        own = [roller] if seat == sale.roller else self._strengths(seat, made).values()
        rivals = (rivals if seat == sale.roller else rivals + roller) / self.skill[made]
        return [each / (each + rivals) if each else 0.0 for each in own]

    def _usual(self, seat: Seat) -> Mix:
        wagers, mix = self.wagers[seat], dict[Wager, float]()
        for often, share in _USUAL_BETS:
            wished = share * wagers[-1] * (1 if self.odds > 0.5 else -1)
            wager = wagers[bisect_left(wagers, wished)]
            mix[wager] = mix.get(wager, 0.0) + often
        return mix

    def _roller_strength(self, sale: Sale, made: bool) -> float:
        player = self.players[sale.roller]
        cash = player.cash + (self.payoff if made else -sale.stake)
        chip = player.last_chance and sale.how != "last_chance"
        if (key := (sale.roller, cash, chip)) not in self._roller_strengths:
            holder = made or bool(player.cards)
            self._roller_strengths[key] = strength(cash, holder, chip, self.horizons[made], self.weights)
        return self._roller_strengths[key]

    def _strengths(self, seat: Seat, made: bool) -> dict[Wager, float]:
        if (seat, made) not in self._bettor_strengths:
            player, sign = self.players[seat], 1 if made else -1
            rest = bool(player.cards), player.last_chance, self.horizons[made], self.weights
            self._bettor_strengths[seat, made] = {
                wager: strength(player.cash + sign * wager, *rest) for wager in self.wagers[seat]
            }
        return self._bettor_strengths[seat, made]

    def _finishing_first(self, seat: Seat, sale: Sale, mixes: Mixes) -> list[float]:
        """When the last card is made. Only card holders count, and a tie is half a win."""
        gains = [self.payoff] if seat == sale.roller else self.wagers[seat]
        totals = [self.players[seat].cash + gain for gain in gains]
        can_win = seat == sale.roller or bool(self.players[seat].cards)
        chances = [float(can_win and total > 0) for total in totals]
        for rival in self.living:
            if rival != seat and (rival == sale.roller or self.players[rival].cards):
                steps = [0.0] * (len(totals) + 1)
                for gain, often in ({self.payoff: 1.0} if rival == sale.roller else mixes[rival]).items():
                    to_beat = self.players[rival].cash + gain
                    steps[bisect_left(totals, to_beat)] += often / 2
                    steps[bisect_left(totals, to_beat + 1)] += often / 2
                chances = list(map(mul, chances, accumulate(steps)))
        return chances


def model_of(view: View, weights: Weights = WEIGHTS, edge: float = EDGE) -> TurnModel:
    """Before the first throw of a turn. One model serves every seat.

    Before the last card an expert nearly always bets all that it can, so the auction leaves out the amounts between.
    """
    cards_left = view.card_count - view.card_number + 1
    step = MAX_SIDE_BET if cards_left > 1 and view.sale is None else CHIP
    turn = view.players, view.board.card, chance_now(view), cards_left, view.side_bets_required
    return _model(*turn, weights, edge * (_TIMID_EDGE_FACTOR if bet_timidly(view) else 1), step)


def bet_timidly(view: View) -> bool:
    """Whether the last turn's bettors, between them, held back a whole side bet. That is costly to feign."""
    if (last := view.settlement) is None:
        return False
    before = [player.cash - gain for player, gain in zip(view.players, last.gains, strict=True)]
    allowed = sum(min(cash, MAX_SIDE_BET) for seat, cash in enumerate(before) if seat != last.sale.roller)
    return allowed - sum(bet.amount for bet in last.bets) >= MAX_SIDE_BET


_model = lru_cache(maxsize=32)(TurnModel)


def best_wager(worths: Mapping[Wager, float]) -> Wager:
    return max(worths, key=worths.__getitem__)


def _wagers(cash: Dollars, required: bool, step: Dollars) -> list[Wager]:
    most = min(cash, MAX_SIDE_BET)
    amounts = {*range(CHIP, most, step), most}
    return sorted({*amounts, *(-amount for amount in amounts), *(() if required else (0,))})
