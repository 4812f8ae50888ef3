"""A second count of Last Chance's money, from the actions and the dice alone, to check the engine against."""

from engine import chance


class ChanceLedger:
    """Tracks cash, chips and cards apart from the engine, and asserts that the two agree."""

    event_type = chance.Event

    def __init__(self, seats, options, deck):
        self.options = options
        self.cash = [5000] * seats
        self.held = [[] for _ in range(seats)]
        self.chips = [True] * seats
        self.cards_due = min(options.cards, len(deck.cards))
        self.deck = list(deck.cards)
        self.pile = None
        self.card = None
        self.needs = []

    def record(self, seat, action, match):
        match action:
            case chance.Bid(amount):
                assert self.stake < amount <= self.cash[seat], "a bid is too low or is not covered"
                self.roller, self.stake = seat, amount
            case chance.LastChance():
                assert self.chips[seat] and self.cash[seat] <= self.stake, "LAST CHANCE was not earned"
                self.roller, self.stake, self.chips[seat] = seat, self.cash[seat], False
            case chance.SideBet(on, amount):
                assert seat != self.roller and seat not in self.bets, "a side bet is out of turn"
                assert 100 <= amount <= min(1000, self.cash[seat]), "a side bet is outside the limits"
                self.bets[seat] = (on, amount)
        if isinstance(action, chance.SideBet | chance.NoBet):
            self._check_what_is_shown(seat, match)
        for event in match.events:
            self._note(event)
        self._compare(match.state)
        self._check_ending(match.result)

    def allows_unlisted(self, match, seat, action, legal):
        return False

    def _check_what_is_shown(self, seat, match):
        assert seat in self.bets or not self.options.side_bets_required, "a required side bet was skipped"
        self.answered.append(seat)
        all_in = len(self.answered) == sum(map(bool, self.cash)) - 1
        due = [seat] if self.options.open_bets else sorted(self.answered) if all_in else []
        shown = [(event.seat, event.bet) for event in match.events if isinstance(event, chance.BetShown)]
        bets = {other: chance.Bet(other, *bet) for other, bet in sorted(self.bets.items())}
        assert shown == [(other, bets.get(other)) for other in due], "side bets are not shown when they are due"
        public = tuple(bets.values()) if due else ()
        assert match.state.phase.bets == public, "the table shows other side bets than those that are public"

    def _note(self, event):
        match event:
            case chance.CardTurned(card):
                assert self.card is None, "a card was turned before the last one was won"
                assert self.pile is None or card == self.pile.pop(0), "the card turned was not on top"
                self.card, self.needs = card, list(card.faces)
            case chance.AuctionOpened():
                self.roller, self.stake, self.bets, self.answered, self.throws = None, 0, {}, [], 0
            case chance.Sold(sale):
                if self.roller is None:
                    assert self.cash[sale.roller] == max(self.cash), "an unbid card missed the richest player"
                    self.roller, self.stake = sale.roller, 100
                assert (sale.roller, sale.stake) == (self.roller, self.stake), "the sale is not what was bid"
            case chance.Thrown(throw=throw):
                self.throws += 1
                assert len(throw.dice) == len(self.needs) and self.throws <= self.card.rolls, "dice are miscounted"
                self.free = self._land([die.face for die in throw.dice])
            case chance.JokerNamed(face=face):
                assert face in self.free, "the joker is not a free die"
                self.needs = [face if need == chance.JOKER else need for need in self.needs]
                self._land(self.free)
            case chance.Settled():
                self._settle(made=not self.needs)

    def _land(self, faces):
        free = []
        for face in faces:
            if face in self.needs:
                self.needs.remove(face)
            else:
                free.append(face)
        return free

    def _settle(self, made):
        assert made or self.throws == self.card.rolls, "the roller stopped early"
        self.cash[self.roller] -= self.stake
        if made:
            self.cash[self.roller] += self.stake + self.card.payoff
            self.held[self.roller].append(self.card)
            self.card = None
        for seat, (on, amount) in self.bets.items():
            self.cash[seat] += amount if on == ("yes" if made else "no") else -amount

    def _compare(self, state):
        if self.pile is None:
            self.pile = list(state.pile)
            assert 1 + len(self.pile) == self.cards_due, "the wrong number of cards was dealt"
            for card in (self.card, *self.pile):
                assert card in self.deck, "a card was dealt twice"
                self.deck.remove(card)
        players = state.players
        assert [player.cash for player in players] == self.cash, "money is not conserved"
        assert all(player.cash >= 0 and player.out == (player.cash == 0) for player in players), "out is not broke"
        assert [player.last_chance for player in players] == self.chips, "chips are not conserved"
        assert [list(player.cards) for player in players] == self.held, "the cards won are not conserved"
        assert list(state.pile) == self.pile and self.card in (None, state.board.card), "the pile is not conserved"
        assert sorted(state.board.needs) == sorted(self.needs), "the dice on the card are not those thrown"

    def _check_ending(self, result):
        living = [seat for seat, cash in enumerate(self.cash) if cash]
        holders = [seat for seat in living if self.held[seat]]
        played_out = self.card is None and not self.pile
        over = played_out or not living or len(living) == len(holders) == 1
        assert over == (result is not None), "the game ends at the wrong moment"
        if over:
            best = max((self.cash[seat] for seat in holders), default=None)
            richest = [seat for seat in holders if self.cash[seat] == best]
            assert list(result.winners) == richest, "the wrong player won"
