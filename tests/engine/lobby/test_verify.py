from functools import cache

import msgspec
import pytest
from msgspec.structs import replace

from engine.game import Refused
from engine.lobby.records.record import Record, unfinished
from engine.lobby.records.verify import has_builtin_deck, verify
from engine.luck import seal
from engine.registry import GAMES
from tests.support.matches import play_match

played = cache(play_match)
OTHER_SEED = "ab" * 32


def cause(record):
    with pytest.raises(Refused) as refusal:
        verify(GAMES, record)
    return str(refusal.value)


def with_move(record, index, **fields):
    moves = list(record.moves)
    moves[index] = replace(moves[index], **fields)
    return replace(record, moves=tuple(moves))


def with_seat(record, seat, **fields):
    return replace(record, seats=tuple(replace(e, **fields) if s == seat else e for s, e in enumerate(record.seats)))


def with_ending(record, **fields):
    return replace(record, ending=replace(record.ending, **fields))


def with_result(record, **fields):
    return with_ending(record, result=replace(record.ending.result, **fields))


def first(record, wanted):
    return next(index for index, move in enumerate(record.moves) if wanted(move))


def by(mover):
    return lambda move: move.by == mover


def loaded(draws):
    (sides, value), *rest = draws
    return ((sides, value % sides + 1), *rest)


def rolled(record):
    return first(record, lambda move: move.draws)


TAMPERING = {
    "seed": (lambda r: replace(r, seed=OTHER_SEED), "does not match the seal"),
    "seal": (lambda r: replace(r, seal=OTHER_SEED), "does not match the seal"),
    "seed and seal": (lambda r: replace(r, seed=OTHER_SEED, seal=seal(b"\xab" * 32)), "The set-up disagrees"),
    "short seed": (lambda r: replace(r, seed="ab", seal=seal(b"\xab")), "not 64 hexadecimal digits"),
    "unknown game": (lambda r: replace(r, game="poker"), "lacks: 'poker'"),
    "other game": (lambda r: replace(r, game=next(name for name in GAMES if name != r.game)), "The deck is not one"),
    "rules version": (lambda r: replace(r, rules_version=99), "rules version 99"),
    "no deck": (lambda r: replace(r, deck={}), "The deck is not one"),
    "a card less": (lambda r: replace(r, deck={"cards": r.deck["cards"][1:]}), "set-up disagrees|deck is not one"),
    "a seat less": (lambda r: replace(r, seats=r.seats[:2]), "The set-up disagrees"),
    "no seats": (lambda r: replace(r, seats=(), moves=()), "players"),
    "seats exchanged": (lambda r: replace(r, seats=(r.seats[1], r.seats[0], r.seats[2])), "disagrees"),
    "opening words": (lambda r: with_seat(r, 0, words="other"), "The set-up disagrees"),
    "a bot's words": (lambda r: with_seat(r, 2, words="mine"), "A bot has lucky words"),
    "opening draw": (lambda r: replace(r, draws=loaded(r.draws)), "The set-up disagrees with the seed: its draw 1 "),
    "die": (lambda r: with_move(r, rolled(r), draws=loaded(r.moves[rolled(r)].draws)), r"Move \d+ disagrees"),
    "hidden dice": (lambda r: with_move(r, rolled(r), draws=()), "is nothing in the record"),
    "extra die": (lambda r: with_move(r, 0, draws=(*r.moves[0].draws, (6, 6))), "6 of 6 in the record"),
    "words": (lambda r: with_move(r, first(r, lambda move: move.words), words=""), "disagrees with the seed"),
    "unstirred words": (lambda r: with_move(r, first(r, by("clock")), words="hello"), "disagrees with the seed"),
    "a bot stirs": (lambda r: with_move(r, first(r, by("bot")), by="person"), "a bot holds that seat"),
    "mover's seat": (lambda r: with_move(r, 0, seat=-1), "Move 1 breaks the rules"),
    "action": (lambda r: with_move(r, 0, action={"type": "cheat"}), "Move 1 breaks the rules"),
    "a move less": (lambda r: replace(r, moves=r.moves[1:]), r"Move \d+"),
    "last move cut": (lambda r: replace(r, moves=r.moves[:-1]), "stop before the game is over"),
    "a move more": (lambda r: replace(r, moves=(*r.moves, r.moves[-1])), "The game is over"),
    "winner": (lambda r: with_result(r, winners=((r.ending.result.winners[0] + 1) % 3,)), "recorded result"),
    "places": (lambda r: with_result(r, places=(1, 1, 1)), "recorded result"),
    "called off": (lambda r: with_ending(r, manner="closed", result=unfinished(3, "closed")), "play it to the end"),
    "no ending": (lambda r: replace(r, ending=None), "still live"),
    "walked out": (lambda r: replace(r, walked_out=(0, 0)), "those who walked out"),
    "absent": (lambda r: with_ending(r, absent=(3,)), "those who were absent"),
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("tampering", TAMPERING)
def test_tampering_is_named(game, tampering):
    tamper, expected = TAMPERING[tampering]
    with pytest.raises(Refused, match=expected):
        verify(GAMES, tamper(played(game)))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("manner", ["abandoned", "closed"])
def test_a_match_cut_short_verifies_only_with_no_winner(game, manner):
    record = played(game, moves=30, manner=manner)
    verify(GAMES, record)
    assert "recorded result" in cause(with_result(record, winners=(0,)))


def test_other_options_give_another_match():
    record = played()
    assert "The game is over" in cause(replace(record, options={**record.options, "cards": 1}))
    assert "cards" in cause(replace(record, options={"cards": 10**30}))
    assert "cannot be read" in cause(replace(record, options={"cards": "many"}))


@pytest.mark.parametrize(
    "card", [{"rolls": 10**9}, {"rolls": 0}, {"payoff": 10**30}, {"faces": [9] * 5}, {"faces": []}]
)
def test_a_card_that_no_deck_file_could_hold_is_refused_before_any_replay(card):
    record = played()
    assert "The deck is not one" in cause(
        replace(record, deck={"cards": [{**c, **card} for c in record.deck["cards"]]})
    )


def test_a_match_with_a_deck_of_the_hosts_own_verifies_and_is_known_for_one():
    record = play_match(deck={"cards": played().deck["cards"][::-1]}, options={"cards": 2})
    verify(GAMES, record)
    assert not has_builtin_deck(GAMES["chance"], record) and has_builtin_deck(GAMES["chance"], played())


def test_the_order_of_an_actions_keys_does_not_matter():
    record = msgspec.json.decode(msgspec.json.encode(played(), order="sorted"), type=Record)
    assert any(next(iter(move.action)) != "type" for move in record.moves if move.by == "person")
    verify(GAMES, record)


def test_a_fault_in_the_rules_is_a_refusal():
    class Broken:
        rules_version = 1

    with pytest.raises(Refused, match=r"the rules fail on it \(AttributeError\)"):
        verify({"chance": Broken()}, played())


def test_what_a_file_says_cannot_act_on_the_terminal():
    message = cause(with_move(played(), 0, action={"type": "pass", "\x1b[2J\n\u202e" * 500: 1}))
    assert message.isprintable() and len(message) < 2000
