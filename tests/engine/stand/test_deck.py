from collections import Counter
from random import Random

import pytest

from engine.game import LEVELS, DeckError
from engine.match import Match
from engine.stand import LAST_STAND, Card, Deck, Options

DECK = LAST_STAND.builtin_deck()
CLEAN = LAST_STAND.write_deck(DECK)
ROWS = [row.split(",") for row in CLEAN.splitlines()[1:]]


def test_each_player_has_the_same_25_cards_of_15_titles():
    counts = Counter(DECK.cards)
    assert (len(DECK.cards), set(counts)) == (25, set(Card))
    assert {card for card in Card if counts[card] == 3} == {Card.REROLL_ONE_DIE, Card.MOVE_ONE_CARD, Card.NOPE}
    pairs = {Card.ADD_ONE_DIE, Card.LOSE_ONE_DIE, Card.REVIVE, Card.ONE_REMOVES_TWO}
    assert {card for card in Card if counts[card] == 2} == pairs


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.lower().replace(",", ";").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").replace("\n", "\r\n\r\n").encode("utf-16"),
        ("My deck\n\nQty,Title\n" + "".join(f"{count},{title}\n" for title, count in ROWS[::-1])).encode(),
        ("Card\n" + "\n".join(DECK.cards)).encode(),
        CLEAN.replace("ONE", "1").replace("TWO DICE", "2 die").replace("ODDS", "odd").encode(),
        CLEAN.replace(",3", ",x3").replace(",2", ",two").encode() + b"Total,25\n",
    ],
    ids=["clean", "semicolons", "utf-16", "reordered", "a row a card", "numerals", "words and a total"],
)
def test_a_file_as_people_save_it_loads_like_the_clean_one(data):
    assert LAST_STAND.read_deck(data) == DECK


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("card,count\nNOPE,20\nREVIEV,5", 'Row 3: there is no card called "REVIEV". Did you mean REVIVE?'),
        ("card,count\nzzz,25", 'Row 2: there is no card called "zzz". The cards are: ADD ONE DIE, ADD TWO DICE,'),
        ("card,count\nTeleport,25", 'Row 2: "Teleport" is an ability, and abilities are not part of the deck.'),
        ("card,count\nNOPE,20\n\nnope,5", "Row 4: NOPE is in row 2 already. Give each title one row."),
        ("card,count\nNOPE,20\n,5", "Row 3: the card cell is empty."),
        ("card,count\nNOPE,24\nREVIVE,", "Row 3: the count cell is empty."),
        ("card,count\nNOPE,2.5", 'Row 2: count must be a whole number, not "2.5".'),
        ("card,count\nNOPE,-1", 'Row 2: count must be from 0 to 25, not "-1".'),
        ("card,count\nNOPE,20\nREVIVE,4", "Rows 2 to 3: one player's deck must have 25 cards, and this has 24."),
        ("card\nNOPE", "Row 2: one player's deck must have 25 cards, and this has 1. With no count column,"),
        ("NOPE,25", "No row is a header."),
    ],
)
def test_an_ambiguous_or_unplayable_deck_is_refused_with_the_row_and_the_cause(text, message):
    with pytest.raises(DeckError) as caught:
        LAST_STAND.read_deck(text.encode())
    assert str(caught.value).startswith(message)


def test_a_deck_is_described_for_checking_with_the_titles_that_it_lacks():
    lines = LAST_STAND.describe_deck(LAST_STAND.read_deck(b"card,count\nNOPE,20\nREVIVE,5\nREORDER,0"))
    assert lines[1:3] == ["  5 x REVIVE", " 20 x NOPE"]
    assert lines[3].startswith("Not in this deck: ADD ONE DIE,") and "REORDER" in lines[3]


@pytest.mark.parametrize("card", Card)
def test_bots_finish_a_game_with_a_deck_of_a_single_title(card):
    match, rng = Match.start(LAST_STAND, Options(), Deck((card,) * 25), 3, card.encode().ljust(32)), Random(0)
    while match.result is None:
        seat = rng.choice(match.awaited)
        match = match.play(seat, LAST_STAND.choose(LEVELS[seat], match.view(seat), match.legal_actions(seat), rng))
    assert len(match.result.winners) == 1
