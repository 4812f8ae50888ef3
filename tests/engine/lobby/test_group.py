"""A table is a group: its next game, its score, its queue, its host and what a restart keeps of them."""

import pytest

from engine.game import Refused
from engine.lobby.records.verify import verify
from engine.lobby.tables.seating import RESERVED_SECONDS
from engine.registry import GAMES
from tests.support.stored_tables import live_tables


async def finished(harness, *names, **options):
    viewers = await harness.table(*names, cards=1, **options)
    await harness.play(*viewers)
    return viewers


async def watching(harness, name, code, *, queued=False, **options):
    viewer = harness.arrive(name, **options)
    viewer.watch(code)
    if queued:
        viewer.membership().join_queue()
    await harness.wait(1)
    return viewer


def points(viewer):
    return {line.name: line.points for line in viewer.view.group.score}


def points_due(view):
    places = view.result.places
    return {name: sum(other > place for other in places) for name, place in zip(view.names, places, strict=True)}


def reserve(harness, maker="ada", origin="home"):
    maker = maker and harness.lobby.people.id_of_key(f"key-{maker}")
    return harness.lobby.seating.reserve_table(GAMES["stand"], maker, origin, private=False, time_control=None).code


async def test_the_group_goes_on_to_the_other_game_with_its_code_chat_spectators_and_score(harness):
    ada, lin, raj = players = await finished(harness, "ada", "lin", "raj")
    kim, code, first = await watching(harness, "kim", ada.view.code), ada.view.code, points_due(ada.view)
    ada.say("again?")
    assert points(kim) == first
    for player in players:
        player.rematch("stand")
    await harness.wait()
    assert (kim.view.code, kim.view.game, kim.view.status, kim.heard) == (code, "stand", "playing", ["again?"])
    await harness.play(*players)
    assert points(lin) == {name: first[name] + won for name, won in points_due(raj.view).items()}
    assert {line.games for line in ada.view.group.score} == {2}


async def test_the_other_game_is_sealed_at_game_over_and_takes_the_words_given_then(harness):
    ada, lin = await finished(harness, "ada", "lin")
    seals = dict(ada.view.next_seals)
    ada.give_words("new game")
    ada.rematch("stand")
    lin.rematch("stand")
    await harness.play(ada, lin)
    record = ada.finished_record()
    verify(GAMES, record)
    assert (record.seal, record.seats[0].words) == (seals["stand"], "new game") and len(set(seals.values())) == 2


async def test_the_host_changes_the_game_under_a_seal_on_show_and_each_game_keeps_its_options(harness):
    (ada,) = await harness.table("ada", cards=3, start=False)
    seals = dict(ada.view.next_seals)
    ada.hosting().set_game("stand")
    assert (ada.view.game, ada.view.seal) == ("stand", seals["stand"])
    ada.hosting().set_game("chance")
    assert (ada.view.options.cards, ada.view.seal) == (3, seals["chance"])


async def test_a_split_vote_deals_nothing_and_the_host_breaks_the_tie(harness):
    ada, lin = await finished(harness, "ada", "lin")
    ada.hosting().make_host("lin")
    ada.rematch()
    lin.rematch("stand")
    assert (ada.view.status, ada.view.game, ada.view.names) == ("waiting", "stand", ("ada", "lin"))


async def test_whoever_does_not_fit_the_next_game_watches_first_in_the_queue(harness):
    players = await finished(harness, "ada", "lin", "kim", "raj", "zoe", bots=1)
    for player in players:
        player.rematch("stand")
    zoe = players[-1]
    assert (zoe.view.names, zoe.view.seat, zoe.view.group.queue) == (("ada", "lin", "kim", "raj"), None, ("zoe",))
    players[1].membership().stand_up()
    assert (zoe.view.seat, zoe.view.group.watching) == (3, ("lin",))


async def test_whoever_does_not_answer_keeps_the_seat_and_has_no_rating_staked_until_ready(harness):
    ada, lin = await finished(harness, "ada", "lin")
    lin.rematch()
    await harness.wait(3600)
    lin.hosting().set_option("cards", 7)
    assert (ada.view.status, ada.view.seat, ada.view.host) == ("waiting", 0, 1)
    assert ada.view.why_unrated == "ada is not ready"
    ada.rematch()
    assert (ada.view.rated, ada.view.host) == (True, 0)


async def test_a_bot_gives_its_seat_to_the_queue_after_the_game(harness):
    ada, lin = await harness.table("ada", "lin", bots=4, cards=1)
    kim = await watching(harness, "kim", ada.view.code, queued=True)
    zoe = await watching(harness, "zoe", ada.view.code, queued=True)
    assert ada.view.group.queue == ("kim", "zoe")
    zoe.go_to_lobby()
    await harness.play(ada, lin)
    ada.rematch()
    lin.rematch()
    assert (kim.view.status, kim.view.seat, len(kim.view.seats), kim.view.group.queue) == ("waiting", 5, 6, ())


async def test_the_queue_gets_the_table_when_the_players_have_gone(harness):
    (ada,) = await finished(harness, "ada", bots=1)
    kim = await watching(harness, "kim", ada.view.code, queued=True)
    ada.leave()
    assert (kim.view.status, kim.view.host) == ("waiting", kim.view.seat)


async def test_the_only_person_can_stand_up_and_sit_down_again(harness):
    (ada,) = await harness.table("ada", start=False)
    ada.membership().stand_up()
    await harness.wait(3600)
    assert (ada.view.seat, ada.view.group.watching) == (None, ("ada",))
    ada.join(ada.view.code)
    assert (ada.view.seat, ada.view.spectators) == (0, 0)


async def test_a_restart_keeps_a_finished_tables_code_seats_score_queue_host_and_removals(harness):
    ada, lin = await harness.table("ada", "lin", bots=4, cards=1, private=True)
    code = ada.view.code
    await watching(harness, "zoe", code, queued=True, guest=True)
    await watching(harness, "eve", code)
    ada.hosting().remove("eve")
    ada.hosting().make_host("lin")
    await harness.play(ada, lin)
    score = ada.view.group.score
    for _ in range(2):
        await harness.restart()
        ada, lin, zoe = harness.arrive("ada"), harness.arrive("lin"), harness.arrive("zoe", guest=True)
        assert (zoe.view.code, zoe.view.status, zoe.view.host, ada.view.seat) == (code, "waiting", lin.view.seat, 0)
        assert (zoe.view.group.score, zoe.view.group.queue) == (score, ("zoe",))
    with pytest.raises(Refused, match="removed you"):
        harness.arrive("eve").watch(code)


async def test_the_score_is_stored_with_the_match_that_it_counts(harness, monkeypatch):
    ada, lin = await harness.table("ada", "lin", cards=1)
    for later_write in ("save_table", "drop_table"):
        monkeypatch.setattr(harness.store, later_write, lambda _: None)
    await harness.play(ada, lin)
    due = points_due(ada.view)
    await harness.restart()
    assert points(harness.arrive("ada")) == due


async def test_someone_removed_cannot_sit_watch_quick_match_or_come_as_a_guest_until_let_back_in(harness):
    ada, lin = await harness.table("ada", "lin", start=False)
    code = ada.view.code
    with pytest.raises(Refused, match="Only the host"):
        lin.hosting().remove("ada")
    ada.hosting().remove("LIN")
    assert (ada.view.names, lin.view, lin.notices) == (("ada",), None, ["The host has removed you from that table."])
    disguised = harness.arrive("lynn", guest=True, origin="home of lin")
    for way_in in (lin.join, lin.watch, lin.join_or_watch, disguised.join, disguised.watch):
        with pytest.raises(Refused, match="has removed"):
            way_in(code)
    lin.quick_match("chance")
    assert lin.view.code != code
    harness.arrive("kim", origin="home of lin").join(code)
    ada.hosting().readmit()
    lin.join(code)
    assert ada.view.names == ("ada", "kim", "lin")


async def test_removal_from_a_rated_game_changes_no_result_and_no_rating(open_harness):
    outcomes = []
    for removes in (False, True):
        harness = open_harness()
        ada, lin = await harness.table("ada", "lin", game="stand")
        if removes:
            ada.hosting().remove("lin")
            with pytest.raises(Refused, match="cannot chat"):
                lin.say("hey")
        await harness.play(ada, lin)
        assert (lin.view is None) == removes
        outcomes.append((ada.view.result, ada.view.rated, harness.rating("ada"), harness.rating("lin")))
    assert outcomes[0] == outcomes[1] and outcomes[0][1]


async def test_a_removed_player_is_sent_the_end_of_the_rated_game_before_being_sent_away(harness):
    ada, lin = await harness.table("ada", "lin", game="stand")
    seen = []
    lin.on_view = seen.append
    ada.hosting().remove("lin")
    await harness.play(ada, lin)
    assert seen[-1].result == ada.view.result and "has removed you" in lin.notices[-1]


async def test_a_bot_takes_over_at_once_from_someone_removed_from_an_unrated_game(harness):
    ada, lin = await harness.table("ada", "lin", cards=1)
    ada.hosting().remove("lin")
    await harness.play(ada)
    assert (lin.view, ada.presence["lin"], harness.rating("ada")) == (None, "left", None)


async def test_a_pause_needs_everyone_stops_the_clocks_and_outlasts_a_restart(harness):
    ada, lin, kim = await harness.table("ada", "lin", "kim", game="stand")
    ada.hosting().ask_to_pause()
    lin.answer_offer(lin.inbox.offers[0].id, accept=True)
    assert ada.view.status == "playing"
    kim.membership().agree_to_pause()
    ada.answer()
    kim.end()
    await harness.wait(3600)
    assert (ada.view.moves, ada.refusals, ada.presence["kim"]) == (0, ["The players are taking a break."], "away")
    await harness.restart()
    ada, lin = harness.arrive("ada"), harness.arrive("lin")
    ada.membership().end_pause()
    assert ada.view.status == "paused"
    lin.membership().end_pause()
    assert ada.view.status == "playing"


async def test_one_no_or_a_silence_stops_a_pause_and_nobody_can_keep_a_game_paused(harness):
    ada, lin = await harness.table("ada", "lin")
    ada.hosting().ask_to_pause()
    lin.answer_offer(lin.inbox.offers[0].id, accept=False)
    with pytest.raises(Refused, match="Nobody is asking"):
        lin.membership().agree_to_pause()
    ada.hosting().ask_to_pause()
    await harness.wait(61)
    assert (ada.view.group.want_change, ada.view.group.is_paused, lin.inbox.offers) == ((), False, ())
    for player in (ada, lin):
        player.take_back_seat()
    ada.hosting().ask_to_pause()
    lin.membership().agree_to_pause()
    lin.membership().end_pause()
    await harness.wait(59)
    assert ada.view.group.is_paused
    await harness.wait(1)
    assert ada.view.status == "playing"


async def test_a_table_made_in_advance_waits_a_day_through_visits_and_a_restart(harness):
    code = reserve(harness)
    lin = harness.arrive("lin")
    lin.join(code)
    lin.leave()
    await harness.restart()
    await harness.wait(RESERVED_SECONDS - 1)
    assert code in harness.lobby.tables
    await harness.wait(2)
    assert (harness.lobby.tables, live_tables(harness.store)) == ({}, [])


async def test_the_maker_is_the_host_whenever_they_sit(harness):
    code, lin, ada = reserve(harness), harness.arrive("lin"), harness.arrive("ada")
    lin.join(code)
    assert lin.view.host == 0
    ada.join(code)
    assert lin.view.host == ada.view.seat == 1


async def test_tables_made_in_advance_are_limited_and_a_hoard_gives_way_in_a_full_room(open_harness):
    harness = open_harness(tables=12)
    honest = reserve(harness, "lin", "elsewhere")
    for _ in range(10):
        reserve(harness, None)
    with pytest.raises(Refused, match="10 tables waiting"):
        reserve(harness, None)
    hoarded = reserve(harness, "ada")
    harness.arrive("kim").create("chance")
    assert honest in harness.lobby.tables and hoarded not in harness.lobby.tables


@pytest.mark.parametrize("game", GAMES)
async def test_a_quick_match_for_either_game_becomes_the_one_that_the_next_person_wants(harness, game):
    ada, lin, kim = map(harness.arrive, ("ada", "lin", "kim"))
    ada.quick_match()
    lin.quick_match(game)
    kim.quick_match(next(other for other in GAMES if other != game))
    assert (ada.view.names, ada.view.game, kim.view.names) == (("ada", "lin"), game, ("kim",))


async def test_someone_alone_with_bots_is_offered_a_person_who_starts_waiting_and_keeps_their_game(harness):
    ada, kim, lin = map(harness.arrive, ("ada", "kim", "lin"))
    for alone in (ada, kim):
        alone.play_bots("chance", ["easy"])
    kim.account.ignore("lin")
    company = await harness.table("raj", "zoe", private=True)
    assert ada.inbox.offers == ()
    lin.quick_match("stand")
    assert [len(one.inbox.offers) for one in (ada, kim, *company)] == [1, 0, 0, 0]
    ada.answer_offer(ada.inbox.offers[0].id, accept=True)
    assert lin.view.names == ("lin", "ada")
    assert [table.status for table in ada.own_tables()] == ["paused", "waiting"]
