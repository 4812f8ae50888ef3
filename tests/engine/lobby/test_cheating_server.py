"""A server that knows the seed tries each choice that it has. Either no die changes, or `verify` tells of it."""

from functools import cache
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from engine.game import Refused
from engine.lobby.records.record import Move, RecordedPlayer, latest_words, replay, set_up, stirred, with_draws
from engine.lobby.records.verify import MoveCounts, verify
from engine.lucky_words import fingerprint
from engine.registry import GAMES
from tests.support.matches import SEATS, play_match
from tests.support.stored_tables import live_tables

played = cache(play_match)
each_game = pytest.mark.parametrize("game", GAMES)
DUEL = (RecordedPlayer("ada", "account", words="seven of cups"), RecordedPlayer("Rook", "bot", "normal"))


def redrawn(record, moves=None):
    """The record with the draws that its moves really give, as a server would store it."""
    record = replace(record, moves=tuple(moves or record.moves))
    first, *later = replay(GAMES[record.game], record)
    return replace(record, draws=first.draws, moves=tuple(map(with_draws, record.moves, later)))


def dice(record):
    return [*record.draws, *(draw for move in record.moves for draw in move.draws)]


def by_turn(record):
    turns = {}
    for move in record.moves:
        for turn, (sides, value) in zip(move.turns, move.draws, strict=True):
            turns.setdefault(turn, []).append(value if sides == 6 else None)
    return turns


def adas_wins(method, *, cheating, matches=30):
    """The server files each of ada's rolls as hers or as the clock's, whichever lands fewer dice."""
    game, wins = GAMES["chance"], 0
    for seed in range(matches):
        record, rng = play_match(seed=seed, seats=DUEL, moves=0, options={"cards": 3}, dice_method=method), Random(seed)
        match, words = set_up(game, record), latest_words(DUEL, ())
        while match.result is None:
            seat = match.awaited[0]
            action = game.choose("normal", match.view(seat), match.legal_actions(seat), rng)
            plain = msgspec.to_builtins(action)
            marks = ["bot"] if seat else ["person", "clock"] if cheating and plain["type"] == "roll" else ["person"]
            outcomes = [stirred(match, record, Move(seat, plain, by), words).play(seat, action) for by in marks]
            match = max(outcomes, key=lambda after: (-after.state.players[0].cash, len(after.state.board.needs)))
        wins += 0 in match.result.winners
    return wins


def test_filing_rolls_as_the_clocks_rigs_method_1_and_gains_nothing_now():
    assert adas_wins(1, cheating=True) <= adas_wins(1, cheating=False) / 2
    assert adas_wins(2, cheating=True) == adas_wins(2, cheating=False) > 8


@each_game
@pytest.mark.parametrize("by", ["person", "clock", "bot"])
def test_who_is_said_to_have_moved_changes_no_die(game, by):
    record = played(game)
    assert dice(redrawn(record, [replace(move, by=by) for move in record.moves])) == dice(record)


@each_game
def test_names_and_the_spelling_of_actions_change_no_die(game):
    record = played(game)
    seats = tuple(replace(player, name="eve") for player in record.seats)
    spelled = [
        replace(move, action={key: value for key, value in reversed(move.action.items()) if value != []})
        for move in record.moves
    ]
    assert dice(redrawn(replace(record, seats=seats), spelled)) == dice(record)


@each_game
def test_the_order_of_simultaneous_moves_changes_no_die(game):
    record, exchanged = played(game), 0
    moves = list(record.moves)
    for index, match in enumerate(list(replay(GAMES[game], record))[:-2]):
        one, other = moves[index : index + 2]
        quiet = {one.action["type"], other.action["type"]} <= {"pass", "arrange", "side_bet", "no_bet"}
        if quiet and one is record.moves[index] and one.seat != other.seat and other.seat in match.awaited:
            moves[index : index + 2] = other, one
            exchanged += 1
    assert exchanged > 3 and dice(redrawn(record, moves)) == dice(record)


@each_game
def test_no_choice_of_a_bot_a_stand_in_or_a_rival_changes_the_dice_of_any_turn(game):
    """Wholly different play from one seed: other bids, sealed bets, arrangements, cards and rerolls."""
    bots = tuple(replace(player, kind="bot") for player in SEATS)  # Which give no words after the start.
    sealed = played(game, seats=bots)
    turns, compared = by_turn(sealed), 0
    for seed in (2, 3):
        other = play_match(game, seed, seats=bots, sealed_as=sealed)
        assert other.draws == sealed.draws and other.moves != sealed.moves
        for turn, values in by_turn(other).items():
            pairs = [pair for pair in zip(values, turns.get(turn, ()), strict=False) if None not in pair]
            assert all(one == another for one, another in pairs)
            compared += len(pairs)
    assert compared > 100


@pytest.mark.parametrize("variant", ["seven 0f cups", "sevenof cups", "s even of cups"])
def test_words_that_look_alike_give_the_same_dice(variant):
    record = played()
    seats = (replace(SEATS[0], words=variant), *SEATS[1:])
    assert dice(redrawn(replace(record, seats=seats))) == dice(record)


def test_whose_words_they_are_said_to_be_does_not_change_the_deal():
    seats = (replace(SEATS[0], words=""), replace(SEATS[1], words=SEATS[0].words), SEATS[2])
    assert played(seats=seats, moves=0).draws == played().draws


@pytest.mark.parametrize("method", [1, 2])
@pytest.mark.parametrize(
    "words", ["\ufe00", "cups\ufe0f", "cups\u200b", "cups ", "a  b", "a\u00a0b", "\U000e0100", "\U000e0080", "x" * 65]
)
def test_invisible_words_are_caught(method, words):
    record = played(dice_method=method, moves=1, manner="closed", seats=(DUEL[0], SEATS[1]))
    for forged in (
        replace(record, seats=(replace(SEATS[0], words=words), SEATS[1])),
        replace(record, moves=(replace(record.moves[0], words=words),)),
    ):
        with pytest.raises(Refused, match="no player could have typed"):
            verify(GAMES, forged)


@pytest.mark.parametrize("words", ["s\u0435ven", "Seven", "seven."])
def test_letters_of_other_scripts_capitals_and_punctuation_are_caught(words):
    with pytest.raises(Refused, match="no player could have typed"):
        verify(GAMES, played(seats=(replace(SEATS[0], words=words), *SEATS[1:])))


@pytest.mark.parametrize(
    ("others", "cause"), [(((2, "x"),), "A bot has"), (((9, "x"),), "A bot has"), (((1, "x"), (1, "y")), "twice")]
)
def test_words_from_nobody_are_caught(others, cause):
    record = played()
    with pytest.raises(Refused, match=cause):
        verify(GAMES, replace(record, moves=(replace(record.moves[0], others_words=others), *record.moves[1:])))


@pytest.mark.parametrize("method", [1, 2])
def test_a_bid_by_the_clock_is_caught(method):
    record = played(dice_method=method)
    bid = next(n for n, move in enumerate(record.moves) if move.action["type"] == "bid" and not move.words)
    moves = (*record.moves[:bid], replace(record.moves[bid], by="clock"), *record.moves[bid + 1 :])
    with pytest.raises(Refused, match=f"Move {bid + 1} is marked as the clock's, but is not what the clock plays"):
        verify(GAMES, replace(record, moves=moves))


def test_moves_taken_from_a_player_are_counted():
    record = played(seats=DUEL)
    rolls = sum(move.seat == 0 and move.action["type"] == "roll" for move in record.moves)
    others = sum(move.seat == 0 for move in record.moves) - rolls
    moves = [
        replace(move, by="clock" if (move.seat, move.action["type"]) == (0, "roll") else "bot") for move in record.moves
    ]
    assert verify(GAMES, replace(record, moves=tuple(moves))) == [MoveCounts(rolls, rolls, others), MoveCounts()]


def test_a_deck_put_in_another_order_after_the_seal_is_caught():
    record = played(moves=0, manner="closed")
    with pytest.raises(Refused, match="not the one that was sealed"):
        verify(GAMES, replace(record, deck={"cards": record.deck["cards"][::-1]}))


def test_a_throw_taken_from_another_turn_is_caught():
    record = played()
    moves = [replace(move, turns=("0.99",) * len(move.turns)) for move in record.moves]
    with pytest.raises(Refused, match="names other turns"):
        verify(GAMES, replace(record, moves=tuple(moves)))


def log_of(viewer):
    return [entry.text for entry in viewer.view.log]


async def test_words_go_in_with_the_very_next_move_whoever_makes_it_and_everyone_sees_that(harness):
    viewers = await harness.table("ada", "lin", cards=1)
    mover, giver = sorted(viewers, key=lambda viewer: viewer.view.prompt is None)
    giver.give_words("Été,  rouge! ☘")
    await harness.play(mover, until=lambda: mover.view.moves)
    assert f"Lucky words from {giver.me.name}: {fingerprint('ete rouge')}" in log_of(mover)
    await harness.restart()
    viewers = [harness.arrive("ada"), harness.arrive("lin")]
    await harness.play(*viewers)
    record = viewers[0].finished_record()
    assert record.moves[0].others_words == ((giver.view.seat, "ete rouge"),)
    assert not any(move.given_words for move in record.moves[1:])
    verify(GAMES, record)


async def test_a_rematch_is_sealed_before_its_words_are_given(harness):
    ada, lin = await harness.table("ada", "lin", cards=1)
    await harness.play(ada, lin)
    seal = ada.view.next_seals[0][1]
    ada.give_words("once more")
    assert log_of(lin)[-1] == f"Lucky words from ada: {fingerprint('once more')}"
    ada.rematch()
    lin.rematch()
    await harness.play(ada, lin)
    record = ada.finished_record()
    assert (record.seal, record.seats[0].words) == (seal, "once more") and ada.view.next_seals[0][1] != seal
    verify(GAMES, record)


async def test_words_need_a_letter_or_a_digit_and_cannot_flood_a_table(harness):
    (ada,) = await harness.table("ada", start=False)
    with pytest.raises(Refused, match="digits, or letters from a to z"):
        ada.give_words("удача ☘")
    with pytest.raises(Refused, match="too fast"):
        for number in range(10):
            ada.give_words(str(number))


async def test_a_live_match_of_method_1_plays_on_by_that_method(harness):
    ada, lin = await harness.table("ada", "lin", cards=1)
    ((saved, record),) = live_tables(harness.store)
    harness.store.drop_table(saved.code)
    harness.store.open_match(saved, redrawn(replace(record, dice_method=1)), lambda: None)
    await harness.restart()
    ada, lin = harness.arrive("ada"), harness.arrive("lin")
    ada.give_words("red sky")
    await harness.play(ada, lin)
    record = ada.finished_record()
    assert record.dice_method == 1 and [move.seat for move in record.moves if move.words] == [0]
    verify(GAMES, record)
