from collections import Counter

import pytest

from engine.chance import Board, Card, Deck, Opening, Options, Player, chip_stacks, prepare
from engine.game import Refused
from tests.engine.chance.positions import GAME, ScriptedGame, card, holder, seed

DECK = GAME.builtin_deck()


def start(seats=3, number=0, deck=DECK, **options):
    return GAME.start(Options(**options), deck, seats, seed(number))[0]


def dealt(state):
    return [state.board.card, *state.pile]


@pytest.mark.parametrize("seats", range(2, 7))
def test_two_to_six_players_each_get_5000_and_a_last_chance(seats):
    assert start(seats).players == (Player(cash=5_000, cards=(), last_chance=True),) * seats


@pytest.mark.parametrize("seats", [0, 1, 7])
def test_fewer_than_two_or_more_than_six_cannot_play(seats):
    with pytest.raises(Refused, match="2 to 6 players"):
        start(seats)


def test_5000_is_five_100_chips_three_500_chips_and_three_1000_chips():
    assert chip_stacks(5_000) == {100: 5, 500: 3, 1_000: 3}


def test_the_chips_shown_always_add_up_to_the_cash():
    for cash in range(0, 30_000, 100):
        stacks = chip_stacks(cash)
        assert sum(value * count for value, count in stacks.items()) == cash
        assert min(stacks.values()) >= 0


def test_seven_cards_are_chosen_at_random_and_the_leftover_cards_are_out_of_play():
    hands = [dealt(start(number=number)) for number in range(60)]
    assert {len(set(hand)) for hand in hands} == {7}
    assert {chosen for hand in hands for chosen in hand} == set(DECK.cards)
    assert len(set(map(tuple, hands))) == 60


@pytest.mark.parametrize("cards", [1, 10, 36])
def test_seven_is_only_a_suggested_value(cards):
    state = start(cards=cards)
    assert len(set(dealt(state))) == GAME.view(state, None).card_count == cards


@pytest.mark.parametrize("cards", [-1, 0, 37])
def test_a_table_chooses_from_1_to_36_cards(cards):
    with pytest.raises(Refused, match="1 to 36 cards"):
        start(cards=cards)


def test_a_deck_too_short_for_seven_cards_is_played_whole():
    short = Deck(DECK.cards[:3])
    assert set(dealt(start(deck=short))) == set(short.cards)
    assert GAME.table_options(short)[0].values == (1, 2, 3)


def test_every_table_option_on_offer_can_be_played():
    offered = GAME.table_options(DECK)
    assert [option.field for option in offered] == ["cards", "side_bets_required", "open_bets"]
    for option in offered:
        for value in option.values:
            assert getattr(start(**{option.field: value}).options, option.field) == value


def test_the_banker_is_drawn_by_lot():
    bankers = Counter(start(seats=4, number=number).banker for number in range(400))
    assert all(70 < bankers[seat] < 130 for seat in range(4))


def test_the_banker_flips_the_card_face_up_and_lets_everyone_know():
    game = ScriptedGame("11JJJ in 3 pays 3100", "12345 in 2 pays 3000", banker="lin")
    assert game.view().board == Board(card("11JJJ in 3 pays 3100"))
    assert game.log == ["lin is the banker.", "Card 1 of 2: 1 1 J J J in 3 rolls pays $3,100."]


def test_the_same_seed_sets_up_the_same_match():
    assert start(number=5) == start(number=5) != start(number=6)


def test_a_prepared_position_has_the_chosen_cards_players_banker_and_dice():
    cards = [Card.of("11122", 2, 3_000), Card.of("JJJJJ", 3, 3_900)]
    state, _ = prepare(cards, [Player(), holder(700)], banker=1, dice=[1, 2, 3])
    assert (dealt(state), state.players[1], state.banker, state.phase) == (cards, holder(700), 1, Opening())
    assert state.luck.roll(3)[0] == (1, 2, 3)


def test_a_prepared_position_goes_on_with_fair_dice_when_the_loaded_ones_run_out():
    game = ScriptedGame("66666 in 5 pays 3600", dice="666").sell("ada", 100).bet().throw()
    assert len(game.view().throw.dice) == 5
    assert game.on_card.startswith("666")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"cards": []}, "needs a card"),
        ({"players": [Player()]}, "2 to 6 players"),
        ({"players": [Player(), Player(150)]}, "steps of"),
        ({"players": [Player(), Player(0)]}, "only a player who is out"),
        ({"players": [Player(0, out_on_turn=0), Player()]}, "banker"),
        ({"banker": 2}, "banker"),
        ({"dice": [1, 7]}, "1 to 6"),
    ],
)
def test_an_impossible_position_cannot_be_prepared(change, cause):
    with pytest.raises(Refused, match=cause):
        prepare(**{"cards": DECK.cards[:1], "players": [Player(), Player()]} | change)
