from collections import Counter
from itertools import permutations

import pytest

from engine.chance import JOKER, Card, Deck, fresh_odds
from engine.game import DeckError
from tests.engine.chance.positions import GAME

CARDS = GAME.builtin_deck().cards
HEADER = "faces,rolls,payoff\n"
TWO_CARDS = Deck((Card.of("11JJJ", 3, 2_600), Card.of("12345", 4, 3_000)))


def odds(card):
    return fresh_odds(card.pattern, card.rolls)


def test_there_are_36_different_cards():
    assert len({(tuple(sorted(card.faces)), card.rolls) for card in CARDS}) == len(CARDS) == 36


def test_the_deck_has_none_to_five_jokers_and_every_roll_limit():
    assert {card.faces.count(JOKER) for card in CARDS} == {0, 1, 2, 3, 4, 5}
    assert {card.rolls for card in CARDS} == {2, 3, 4, 5}


def test_the_deck_has_straights_full_houses_pairs_and_four_and_five_of_a_kind():
    plain = [card for card in CARDS if JOKER not in card.faces]
    kinds = {tuple(sorted(Counter(card.faces).values(), reverse=True)) for card in plain}
    assert {"12345", "23456"} <= {card.pattern for card in plain}
    assert {(3, 2), (2, 1, 1, 1), (2, 2, 1), (4, 1), (5,)} <= kinds


def test_a_harder_card_never_pays_less():
    assert [(a, b) for a, b in permutations(CARDS, 2) if odds(a) < odds(b) and a.payoff < b.payoff] == []


def test_each_payoff_is_in_the_band_for_its_odds():
    for card in CARDS:
        least, most = (1_500, 2_000) if odds(card) > 0.35 else (2_100, 2_900) if odds(card) >= 0.15 else (3_000, 4_000)
        assert least <= card.payoff <= most, card


def test_the_exported_deck_reads_back_the_same():
    assert GAME.read_deck(GAME.write_deck(GAME.builtin_deck()).encode()) == GAME.builtin_deck()


@pytest.mark.parametrize(
    "data",
    [
        b"faces;rolls;payoff\r\n11JJJ;3;$2,600\r\n12345;4;3.000\r\n",
        "Faces\tRolls\tPayoff\n11jjj\t3\t2600\n12345\t4\t3000\n".encode("utf-16"),
        '\ufeffMine,,\n,,\nPAYOUT,Pattern,Roll range\n"$2,600",1 1 joker joker joker,3\n\n3000,1-2-3-4-5,4'.encode(),
        b"D1,D2,D3,D4,D5,RR,Pays\n1,1,J,J,J,3,2600\n1,2,3,4,5,4,3000\n",
        b'faces,rolls,payoff\n11JJJ,3.0,2600.00\n"12,345.00",4,3000\n',
    ],
)
def test_a_file_as_people_really_save_it_loads_the_same_as_a_clean_one(data):
    assert GAME.read_deck(data) == TWO_CARDS


def test_a_count_column_repeats_a_card():
    deck = GAME.read_deck(b"faces,rolls,payoff,copies\n11JJJ,3,2600,2\n12345,4,3000,\n")
    assert deck.cards == (TWO_CARDS.cards[0], *TWO_CARDS.cards)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "11JJJ,3,2600\n1234,3,2600", r'Row 3: "1234" is not a card.*has 4'),
        (HEADER + "\n\n12347,3,2600", r"Row 4: .*has '7' in it"),
        (HEADER + "11JJJ,3,2600\n,3,2600", "Row 3: the faces cell is empty"),
        (HEADER + ",3,2600", "Row 2: the faces cell is empty"),
        (HEADER + "11JJJ,1,2600", "Row 2: rolls must be from 2 to 5"),
        (HEADER + "11JJJ,6,2600", "Row 2: rolls must be from 2 to 5"),
        (HEADER + "11JJJ,three,2600", 'Row 2: rolls must be a whole number, not "three"'),
        (HEADER + "11JJJ,3,", "Row 2: the payoff cell is empty"),
        (HEADER + "11JJJ,3,0", "Row 2: payoff must be from 100 to 10,000"),
        (HEADER + "11JJJ,3,10100", "Row 2: payoff must be from 100 to 10,000"),
        (HEADER + "11JJJ,3,2650", r"Row 2: the smallest chip is \$100"),
        (HEADER + "11JJJ,3,2600\n" * 201, "Row 202: a deck holds at most 200 cards"),
        (HEADER, "Row 1: there are no cards"),
        ("faces,rolls\n11JJJ,3", "Row 1: the header has no payoff column"),
        ("rolls,payoff\n3,2600", "Row 1: the header has no faces column"),
        ("11JJJ,3,2600", "No row is a header.*faces,rolls,payoff"),
        ("faces,pattern,rolls,payoff\n11JJJ,11JJJ,3,2600", "Row 1: two columns"),
        ("faces,d1,d2,d3,d4,d5,rolls,payoff\n11JJJ,1,2,3,4,5,3,2600", "Row 2: the faces cell and d1 to d5 disagree"),
        ("d1,d2,d3,d4,d5,rolls,payoff\n1,2,,4,5,3,2600", "Row 2: .*has 4"),
        ("d1,d2,d3,d4,d5,rolls,payoff\n1,2,,34,5,3,2600", "Row 2: .*one face"),
        ("faces,rolls,payoff,count\n11JJJ,3,2600,0", "Row 2: count must be from 1 to 200"),
    ],
    ids=lambda text: text[-40:],
)
def test_anything_ambiguous_or_unplayable_gets_a_message_naming_the_row_and_the_cause(text, message):
    with pytest.raises(DeckError, match=message):
        GAME.read_deck(text.encode())


def test_a_checked_deck_shows_each_cards_odds_and_points_out_repeats():
    assert GAME.describe_deck(Deck((*TWO_CARDS.cards, Card.of("JJJ11", 3, 900)))) == [
        "card  faces  rolls   payoff     odds",
        "   1  11JJJ      3   $2,600   14.30%",
        "   2  12345      4   $3,000   31.08%",
        "   3  JJJ11      3     $900   14.30%  (a repeat)",
        "3 cards.",
    ]
