"""Seating with no connection behind it, a table's own time control, and its listeners."""

import pytest

from engine.game import Refused
from engine.lobby.tables.time_control import TimeControl
from engine.registry import GAMES
from tests.support.lobby import asked_first

CHANCE, STAND = GAMES["chance"], GAMES["stand"]


def offline(harness, *names):
    return [harness.lobby.people.with_key(f"key-{name}", name) for name in names]


async def test_people_who_are_not_connected_are_seated_and_find_their_game_after_a_restart(harness):
    seating = harness.lobby.seating
    table = seating.create_table(CHANCE, offline(harness, "ada", "lin"))
    seating.seat(*offline(harness, "kim"), table)
    table.start()
    await harness.wait(600)
    assert (table.status, harness.lobby.sessions) == ("paused", {})
    await harness.restart()
    viewers = [harness.arrive(name) for name in ("ada", "lin", "kim")]
    assert [(viewer.view.code, viewer.view.seat) for viewer in viewers] == [(table.code, seat) for seat in range(3)]
    await harness.play(*viewers)
    assert len(harness.history("kim")) == 1


async def test_someone_connected_is_taken_to_the_seat_from_wherever_they_are(harness):
    ada, lin, kim = await harness.table("ada", "lin") + [harness.arrive("kim")]
    table = harness.lobby.seating.create_table(STAND, [ada.person])
    kim.watch(table.code)
    harness.lobby.seating.seat(kim.person, table)
    assert (ada.view.code, kim.view.seat, kim.view.spectators) == (table.code, 1, 0)
    assert (ada.presence, lin.presence["ada"]) == ({"ada": "here", "kim": "here"}, "away")


async def test_a_table_is_made_for_all_of_its_people_or_not_at_all(open_harness):
    harness = open_harness(tables_per_person=1)
    seating, (ada, lin, *others) = harness.lobby.seating, offline(harness, "ada", "lin", *"cdefgjk")
    table = seating.create_table(CHANCE, [lin])
    for people, cause in (
        ([ada, lin], rf"limit of seats \({table.code}\)"),
        ([ada, ada], "two of its seats"),
        ([], "at least one person"),
        ([ada, *others], "takes at most"),
    ):
        with pytest.raises(Refused, match=cause):
            seating.create_table(STAND, people)
    with pytest.raises(Refused, match="already"):
        seating.seat(lin, table)
    assert (list(harness.lobby.tables), ada.table_codes) == ([table.code], [])
    harness.lobby.close_table(table)
    with pytest.raises(Refused, match="has closed"):
        seating.seat(ada, table)


async def test_a_check_refuses_in_the_same_words_as_its_action(open_harness):
    harness = open_harness(tables=1)
    ada, _ = await harness.table("ada", "lin")
    seating, kim, code = harness.lobby.seating, harness.arrive("kim"), ada.view.code
    for cause, *attempts in (
        ("has started", lambda: seating.check_join(kim.person, code, ""), lambda: kim.join(code)),
        ("in use", lambda: seating.check_quick_match(kim.person, None), kim.quick_match),
        ("opponents", lambda: seating.check_play_bots(kim.person, STAND, 0), lambda: kim.play_bots("stand", [])),
    ):
        reasons = set()
        for attempt in attempts:
            with pytest.raises(Refused, match=cause) as refusal:
                attempt()
            reasons.add(str(refusal.value))
        assert len(reasons) == 1


async def test_a_table_keeps_its_own_time_control_through_a_restart_and_others_follow_the_rooms(harness):
    own = TimeControl(arranging=500, away=1000, pace=0)
    harness.lobby.seating.create_table(STAND, offline(harness, "ada", "lin"), time_control=own).start()
    await harness.table("kim", "raj", game="stand")
    await harness.restart()
    ada, lin, kim, _ = (harness.arrive(name) for name in ("ada", "lin", "kim", "raj"))
    assert (ada.view.time_control, ada.view.allowed, kim.view.allowed) == (own, 500, 60)
    lin.end()
    await harness.wait(499)
    assert (ada.view.moves, ada.presence["lin"]) == (0, "away") and kim.view.moves
    await harness.wait(2)
    assert ada.view.moves


async def test_listeners_hear_of_each_match_once_it_is_stored(harness):
    ada, lin = await harness.table("ada", "lin", cards=1)
    heard = []
    ada.table.match_listeners.append(lambda record: heard.append((record, harness.store.record(record.id, None))))
    await harness.play(ada, lin)
    ada.rematch()
    lin.rematch()
    await harness.wait()
    asked_first(ada, lin)[0].answer()
    ada.leave()
    lin.leave()
    await harness.wait()
    assert [(record.ending.manner, stored.id == record.id) for record, stored in heard] == [
        ("played", True),
        ("abandoned", True),
    ]


async def test_a_listener_may_seat_the_players_again_and_one_that_fails_harms_nobody(harness):
    ada, lin = await harness.table("ada", "lin", cards=1)
    first = ada.table
    first.match_listeners += [
        lambda record: 1 / 0,
        lambda record: harness.lobby.seating.create_table(STAND, [ada.person, lin.person]).start(),
    ]
    await harness.play(ada, lin, until=lambda: ada.view.game == "stand")
    assert [event for event, _ in harness.failures()] == ["listener_failed"]
    assert (lin.view.status, list(harness.lobby.tables), first.match_listeners) == ("playing", [lin.view.code], [])
