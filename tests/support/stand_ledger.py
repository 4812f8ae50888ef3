"""Where every Last Stand card should be, followed from the events alone, to hold the engine's state against."""

from engine.stand import actions, events
from engine.stand.cards import Card


class Holdings:
    """One player's deck. Cards only ever move from one of these lists to another."""

    def __init__(self, deck):
        self.aside = list(deck.cards)
        self.board = [[] for _ in range(6)]
        self.hand = []
        self.discards = []


def move(card, source, target):
    assert card in source, f"{card} came from nowhere"
    source.remove(card)
    target.append(card)


class StandLedger:
    """Tracks every card apart from the engine, and asserts that the two agree."""

    event_type = events.Event

    def __init__(self, seats, options, deck):
        self.seats = [Holdings(deck) for _ in range(seats)]
        self.options = options
        self.abilities = [None] * seats
        self.drafts = {}
        self.out = set()
        self.active = None

    def record(self, seat, action, match):
        if isinstance(action, actions.Arrange):
            self.drafts[seat] = action.board
        for event in match.events:
            self._note(event, match.state)
        self._compare(match.state)
        if match.result is not None:
            standing = tuple(seat for seat, own in enumerate(self.seats) if any(own.board))
            assert len(standing) == 1 and match.result.winners == standing, "the winner is not the last one standing"

    def allows_unlisted(self, match, seat, action, legal):
        """Whether the action is one of the many orders or pairs that a listed one stands for."""
        listed = [other for other in legal if type(other) is type(action)]
        match action:
            case actions.Arrange(board) if listed:
                dealt = sorted(sum(listed[0].board, ()))
                return list(map(len, board)) == [3] * 6 and sorted(sum(board, ())) == dealt
            case actions.Reorder(owner, column, order) if any((o.owner, o.column) == (owner, column) for o in listed):
                cards = self.seats[owner].board[column - 1]
                return sorted(order) == sorted(cards) and list(order) != cards
            case actions.Discard(cards):
                return any(sorted(cards) == sorted(other.cards) for other in listed)
            case actions.Reroll(dice):
                return any(sorted(dice) == sorted(other.dice) for other in listed)
            case actions.GarageSale((first, second)) if self.options.garage_sale == "one_for_one":
                return (
                    all(actions.GarageSale((swap,)) in listed for swap in (first, second))
                    and (first.column, first.row) != (second.column, second.row)
                    and (first.give != second.give or self.seats[seat].hand.count(first.give) > 1)
                )
        return False

    def _note(self, event, state):
        own = self.seats[event.seat] if hasattr(event, "seat") else None
        match event:
            case events.AbilityDealt(seat, ability):
                self.abilities[seat] = ability
            case events.BoardsShown():
                kinds = {"dealt": len(self.seats), "one_for_all": 1, "none": 0}[self.options.abilities]
                assert len(set(self.abilities) - {None}) == kinds, "the abilities are not those of the table's option"
                for seat, holdings in enumerate(self.seats):
                    for column, cards in zip(holdings.board, self.drafts[seat], strict=True):
                        for card in cards:
                            move(card, holdings.aside, column)
                    assert len(holdings.aside) == 7, "seven cards are not set aside"
            case events.TurnBegan(seat):
                assert self.active is None or len(self.seats[self.active].hand) <= 4, "a hand was not cut to four"
                self.active = seat
            case events.Played(play=play):
                move(play.card, own.hand, own.discards)
            case events.Noped():
                move(Card.NOPE, own.hand, own.discards)
            case events.Discarded(cards=cards):
                for card in cards:
                    move(card, own.hand, own.discards)
            case events.PickedUp(column=column, cards=cards):
                taken = [own.board[column - 1].pop() for _ in cards]
                assert tuple(taken) == cards, "the cards picked up were not on top"
                own.hand += taken
            case events.KnockedOut(seat):
                self.out.add(seat)
            case events.Resolved(play=play):
                self._carry_out(own, play)
            case events.AbilityUsed(seat, use):
                assert use.ability is self.abilities[seat], "an ability is used that was not dealt"
                self._use(own, use, state.secrets[seat])

    def _use(self, own, use, secret):
        match use:
            case actions.AlternateReality():
                # The event keeps the card secret, so the state is asked which one, and it must have been set aside.
                move(secret.drawn[-1], own.aside, own.hand)
            case actions.GarageSale(swaps) if self.options.garage_sale == "two_for_one":
                column, row = own.board[swaps[0].column - 1], swaps[0].row
                own.hand.append(column.pop(row))
                for swap in reversed(swaps):
                    own.hand.remove(swap.give)
                    column.insert(row, swap.give)
            case _:
                self._carry_out(own, use)

    def _carry_out(self, own, play):
        board = self.seats[play.owner].board if hasattr(play, "owner") else own.board
        match play:
            case actions.Revive(revived, to):
                move(revived, own.discards, board[to - 1])
            case actions.MoveOneCard(_, column, to):
                board[to - 1].append(board[column - 1].pop())
            case actions.CombineTwo(_, column, to):
                board[to - 1] += board[column - 1]
                board[column - 1] = []
            case actions.Reorder(_, column, order):
                assert sorted(order) == sorted(board[column - 1]), "REORDER changed the cards"
                board[column - 1] = list(order)
            case actions.Teleport(column, row, to):
                board[to - 1].append(board[column - 1].pop(row))
            case actions.GarageSale(swaps):
                taken = [board[swap.column - 1][swap.row] for swap in swaps]
                for swap in swaps:
                    own.hand.remove(swap.give)
                    board[swap.column - 1][swap.row] = swap.give
                own.hand += taken

    def _compare(self, state):
        assert len(state.table.dice) <= 6, "there are more than six dice"
        for seat, (own, player, secret) in enumerate(zip(self.seats, state.table.players, state.secrets, strict=True)):
            assert (
                list(map(list, player.board)) == own.board
                and sorted(player.known + secret.drawn) == sorted(own.hand)
                and sorted(player.discards) == sorted(own.discards)
                and sorted(player.unseen) == sorted((*own.aside, *secret.drawn))
                and player.unknown == len(secret.drawn)
            ), f"cards are not conserved at seat {seat}"
            fallen = self.active is not None and not any(own.board)
            assert player.out == fallen == (seat in self.out), "out is not the same as an empty board"
