"""Making, joining, watching and leaving tables, and playing again."""

import pytest

from engine.game import Refused
from engine.lobby.records.codec import record_json
from engine.lobby.records.verify import verify
from engine.registry import GAMES
from tests.support.lobby import asked_first
from tests.support.stored_tables import live_tables


async def test_a_new_table_is_listed_for_those_in_the_lobby(harness):
    kim = harness.arrive("kim")
    ada, _ = await harness.table("ada", "lin", bots=1, start=False)
    await harness.wait(1)
    (listing,) = kim.lobby_view.tables
    assert (listing.code, listing.status, listing.free_seats) == (ada.view.code, "waiting", 3)
    assert listing.players[:2] == ("ada", "lin")
    assert kim.lobby_view.people == ("kim", "ada", "lin")


@pytest.mark.parametrize("game", GAMES)
async def test_people_a_bot_and_a_spectator_see_a_game_through_to_a_record_that_verifies(game, harness):
    ada, lin = await harness.table("ada", "lin", game=game, bots=1)
    kim = harness.arrive("kim", guest=True)
    kim.watch(None)
    assert kim.view.position is not None and kim.view.seat is None
    await harness.play(ada, lin)
    record = harness.store.record(ada.view.match_id, None)
    verify(GAMES, record)
    assert kim.view.result == lin.view.result == record.ending.result
    assert kim.view.seed == record.seed
    assert record_json(kim.finished_record()) == record_json(record)


async def test_a_code_may_be_typed_in_any_case_and_with_dashes(harness):
    (ada,) = await harness.table("ada", start=False)
    code, lin = ada.view.code, harness.arrive("lin")
    lin.join(f"{code[:2].lower()}-{code[2:]}")
    assert lin.view.names == ("ada", "lin")


async def test_a_full_table_and_one_that_has_started_can_only_be_watched(harness):
    (ada,) = await harness.table("ada", game="stand", bots=3, start=False)
    lin = harness.arrive("lin")
    with pytest.raises(Refused, match="is full, but you can watch"):
        lin.join(ada.view.code)
    with pytest.raises(Refused, match="Every seat is taken"):
        ada.hosting().add_bot("easy")
    ada.hosting().remove_bot(3)
    ada.start()
    with pytest.raises(Refused, match="but you can watch"):
        lin.join(ada.view.code)
    await harness.wait()
    with pytest.raises(Refused, match="has started"):
        lin.join(ada.view.code)
    assert lin.view is None


async def test_only_the_host_arranges_the_table_and_the_next_person_takes_over(harness):
    ada, lin = await harness.table("ada", "lin", start=False)
    for deed in (lin.start, lin.hosting):
        with pytest.raises(Refused, match="Only the host"):
            deed()
    with pytest.raises(Refused, match="no bot in that seat"):
        ada.hosting().remove_bot(1)
    ada.leave()
    lin.start()
    await harness.wait()
    assert [seat.kind for seat in lin.view.seats] == ["account", "bot"]


@pytest.mark.parametrize(("field", "value"), [("cards", 0), ("cards", True), ("side_bets_required", 1), ("dice", 5)])
async def test_an_option_that_the_game_does_not_offer_is_refused(field, value, harness):
    (ada,) = await harness.table("ada", start=False)
    with pytest.raises(Refused, match="no such option"):
        ada.hosting().set_option(field, value)


async def test_a_waiting_table_goes_with_the_last_of_its_players_and_spectators(harness):
    (ada,) = await harness.table("ada", bots=1, start=False)
    kim = harness.arrive("kim")
    kim.watch(ada.view.code)
    ada.leave()
    await harness.wait()
    assert kim.view.status == "waiting"
    kim.leave()
    await harness.wait()
    assert kim.lobby_view.tables == ()
    assert live_tables(harness.store) == []


async def test_a_dropped_person_keeps_a_seat_at_a_waiting_table_for_three_minutes(harness):
    ada, lin = await harness.table("ada", "lin", start=False)
    lin.end()
    await harness.wait(179)
    assert ada.presence == {"ada": "here", "lin": "away"}
    await harness.wait(1)
    assert ada.view.names == ("ada",)


async def test_nobody_holds_more_than_three_seats(harness):
    ada = harness.arrive("ada")
    for _ in range(3):
        ada.create("chance")
    (lin,) = await harness.table("lin", start=False)
    for deed in (lambda: ada.create("stand"), lambda: ada.join(lin.view.code), ada.quick_match):
        with pytest.raises(Refused, match=r"limit of seats \([A-Z0-9]{4}, [A-Z0-9]{4}, [A-Z0-9]{4}"):
            deed()
    assert len(harness.lobby.tables) == 4


async def test_a_full_room_makes_way_by_calling_off_the_deserted_game_that_would_expire_first(open_harness):
    harness = open_harness(tables=2)
    ada, lin, kim = harness.arrive("ada"), harness.arrive("lin", guest=True), harness.arrive("kim")
    for viewer in (ada, lin):
        viewer.play_bots("chance", ["easy"])
    await harness.wait()
    with pytest.raises(Refused, match="Every table is in use"):
        kim.create("chance")
    ada.end()
    lin.end()
    await harness.wait(180)
    kim.create("chance")
    await harness.wait()
    assert set(harness.lobby.tables) == {ada.view.code, kim.view.code}


async def test_the_listing_counts_a_spectator_who_comes_just_before_a_move(harness):
    first, _ = asked_first(*await harness.table("ada", "lin"))
    harness.arrive("kim").watch(None)
    first.answer()
    await harness.wait(1)
    assert [listing.spectators for listing in harness.lobby.listings()] == [1]


async def test_a_spectator_cannot_move_and_a_late_or_untimely_move_is_refused(harness):
    first, second = asked_first(*await harness.table("ada", "lin"))
    prompt, kim = first.view.prompt, harness.arrive("kim")
    kim.watch(None)
    with pytest.raises(Refused, match="no seat"):
        kim.act(prompt.id, prompt.default)
    second.act(prompt.id, prompt.default)
    first.answer()
    first.answer()
    await harness.wait()
    assert second.refusals == ["The banker speaks first."]
    assert first.refusals == ["Too late: the game has moved on."]
    assert kim.view.moves == 1


async def test_a_rematch_starts_with_a_new_seal_once_everyone_wants_it(harness):
    ada, lin = await harness.table("ada", "lin", bots=1, cards=1)
    with pytest.raises(Refused, match="after the game"):
        ada.rematch()
    await harness.play(ada, lin)
    before = ada.view
    ada.rematch()
    assert lin.view.seats[0].wanted_game == "chance" and lin.view.status == "finished"
    lin.rematch()
    await harness.wait()
    assert (ada.view.status, ada.view.names, ada.view.seed) == ("playing", before.names, "")
    assert ada.view.seal != before.seal and ada.view.match_id != before.match_id


async def test_the_countdown_to_a_rematch_goes_with_the_one_who_asked(harness):
    ada, lin = await harness.table("ada", "lin", cards=1)
    await harness.play(ada, lin)
    ada.rematch()
    assert lin.view.starts_at == harness.clock.now() + 30
    ada.leave()
    assert (lin.view.status, lin.view.starts_at) == ("finished", None)


async def test_a_rematch_is_played_under_the_name_of_today(harness):
    ada, lin = await harness.table("ada", "lin", cards=1)
    await harness.play(ada, lin)
    ada.account.rename("Ada L")
    ada.rematch()
    lin.rematch()
    await harness.wait()
    assert lin.view.names == ("Ada L", "lin")


async def test_a_quick_match_fills_up_with_bots_after_15_seconds(harness):
    ada, lin = harness.arrive("ada"), harness.arrive("lin", guest=True)
    ada.quick_match("stand")
    await harness.wait(10)
    lin.quick_match("STAND")
    await harness.wait(4)
    assert (lin.view.status, lin.view.names) == ("waiting", ("ada", "lin"))
    await harness.wait(1)
    assert lin.view.status == "playing"
    assert [seat.kind for seat in lin.view.seats] == ["account", "guest", "bot", "bot"]


async def test_anyone_may_skip_the_wait_of_a_quick_match(harness):
    ada, lin = harness.arrive("ada"), harness.arrive("lin")
    ada.quick_match()
    lin.quick_match()
    lin.start()
    await harness.wait()
    assert (ada.view.status, len(ada.view.seats)) == ("playing", 4)


async def test_a_quick_match_starts_with_its_fourth_person(harness):
    viewers = [harness.arrive(name) for name in ("ada", "lin", "kim", "raj", "zoe")]
    for viewer in viewers:
        viewer.quick_match("chance")
    await harness.wait()
    assert [viewer.view.status for viewer in viewers] == ["playing"] * 4 + ["waiting"]


async def test_a_quick_match_passes_over_private_tables_other_games_and_hosts_who_wait_for_friends(harness):
    await harness.table("ada", private=True, start=False)
    await harness.table("lin", game="stand", start=False)
    kim, raj = harness.arrive("kim"), harness.arrive("raj")
    kim.quick_match("chance")
    kim.hosting().keep_waiting()
    raj.quick_match("chance")
    await harness.wait(15)
    assert (kim.view.status, kim.view.names) == ("waiting", ("kim",))
    assert raj.view.names[0] == "raj"


async def test_a_private_table_is_in_no_listing_and_has_a_long_code(harness):
    ada, _ = await harness.table("ada", "lin", private=True)
    kim = harness.arrive("kim")
    assert (kim.lobby_view.tables, kim.lobby_view.table_count, harness.lobby.listings()) == ((), 0, [])
    kim.watch(None)
    assert kim.view.code == "exhibition"
    assert len(ada.view.code) == 10
    assert ada.view.code not in repr(harness.events)
    kim.watch(ada.view.code)
    assert kim.view.names == ("ada", "lin")


async def test_after_six_wrong_codes_an_address_is_refused_the_right_one_too_for_a_while(harness):
    (ada,) = await harness.table("ada", private=True, start=False)
    (lin,) = await harness.table("lin", start=False)
    for number in range(6):
        with pytest.raises(Refused, match="no table with the code"):
            harness.arrive(f"eve{number}", guest=True, origin="cafe").join("WRONGCODE2")
    eve = harness.arrive("eve", origin="cafe")
    for code in ("WRONGCODE3", ada.view.code):
        with pytest.raises(Refused, match="Too many wrong codes"):
            eve.watch(code)
    eve.watch(lin.view.code)
    harness.arrive("kim").join(ada.view.code)
    await harness.wait(10)
    eve.join(ada.view.code)
    assert ada.view.names == ("ada", "kim", "eve")


async def test_lucky_words_reach_the_record_before_the_start_and_with_the_next_move(harness):
    ada, lin = await harness.table("ada", "lin", cards=1, start=False)
    seal = lin.view.seal
    lin.give_words("red sky")
    assert ada.view.seats[1].gave_words
    ada.start()
    await harness.wait()
    ada.give_words("at night")
    await harness.play(ada, lin)
    record = ada.finished_record()
    assert (record.seal, [seat.words for seat in record.seats]) == (seal, ["", "red sky"])
    assert [given for move in record.moves for given in move.given_words.items()] == [(0, "at night")]
