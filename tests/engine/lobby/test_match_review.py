"""Mistakes found in a record, and the positions of a shared replay."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from engine.chance.actions import Bid, NoBet, Pass
from engine.lobby.records.match_review import LISTED, review_match
from engine.lobby.records.record import replay
from engine.lobby.records.replays import MOVES_KEPT, SEGMENT, Replays
from engine.registry import GAMES
from tests.support.matches import play_match

CHANCE = GAMES["chance"]


def test_someone_who_passes_on_everything_is_shown_the_bids_and_bets_that_were_there():
    def passing(match, seat):
        return next((one for one in match.legal_actions(seat) if seat == 0 and one in (Pass(), NoBet())), None)

    record = play_match(choose=passing)
    reviewed, matches = review_match(CHANCE, record), list(replay(CHANCE, record))
    own = [one for one in reviewed.mistakes_of(0) if one.is_own]
    assert len(own) == LISTED and {one.played_text.split()[0] for one in own} == {"pass", "make"}
    assert any(isinstance(one.comparison.better.action, Bid) for one in own)
    costs = [one.comparison.cost for one in reviewed.mistakes]
    assert costs == sorted(costs, reverse=True)
    for mistake in reviewed.mistakes:
        move = record.moves[mistake.move - 1]
        assert (move.seat, move.action) == (mistake.seat, msgspec.to_builtins(mistake.comparison.played.action))
        assert mistake.comparison.better.action in matches[mistake.move - 1].legal_actions(move.seat)


@pytest.mark.parametrize(("by", "words"), [("clock", "by the clock"), ("bot", "by a stand-in")])
def test_a_move_made_for_someone_says_so_and_is_not_in_their_total(by, words):
    record = play_match(options={"cards": 3}, choose=lambda match, seat: match.prompt(seat).default)
    reviewed = review_match(CHANCE, replace(record, moves=tuple(replace(move, by=by) for move in record.moves)))
    assert reviewed.mistakes_of(0) and all(words in one.label for one in reviewed.mistakes_of(0))
    assert reviewed.totals[0] == "no mistakes"


@pytest.mark.parametrize("name", GAMES)
def test_a_replay_gives_the_folds_own_positions_in_any_order(name):
    record = play_match(name)
    matches, shared = list(replay(GAMES[name], record)), Replays().of(GAMES[name], record)
    assert len(matches) > 3 * SEGMENT
    for number in (len(record.moves), *Random(1).sample(range(len(matches)), 40), SEGMENT, 0):
        while not shared.work_towards(number):
            pass
        assert shared.at(number) == matches[number]


def test_everyone_shares_one_replay_and_only_so_many_are_kept_once_closed():
    replays, record = Replays(), play_match(moves=4)
    held = replays.of(CHANCE, record)
    for number in range(5):
        replays.of(CHANCE, replace(record, id=f"long{number}", moves=record.moves * (MOVES_KEPT // 8)))
    assert sorted(replays._open) == [record.id, "long3", "long4"]
    assert replays.of(CHANCE, replace(record)) is held
    assert replays.of(CHANCE, replace(record, seats=record.seats[::-1])) is not held
