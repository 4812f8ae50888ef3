import pytest

from engine.game import Refused
from engine.lobby.tournaments.rounds import BREAK_SECONDS
from engine.lobby.tournaments.views import TournamentPlan
from tests.support.lobby import FakeViewer

NAMES = ["ada", "bob", "cyd", "dee", "eve", "fay", "gus", "hal", "ivy"]


def made(harness, rounds=2, game="chance", **plan):
    organiser = harness.arrive("olga")
    organiser.tournaments().create(TournamentPlan(game, rounds, **plan))
    return organiser, organiser.tournament_view.listing.code


def entered(harness, code, names):
    players = [harness.arrive(name) for name in names]
    for player in players:
        player.join(code)
    return players


async def started(harness, count, rounds=2, **plan):
    organiser, code = made(harness, rounds, **plan)
    players = entered(harness, code, NAMES[:count])
    organiser.tournaments().start()
    await harness.wait()
    return code, players


def shown(harness, code):
    return harness.lobby.tournaments.get(code).view()


def rows(harness, code):
    return {one.name: one for one in shown(harness, code).standings}


async def play_round(harness, code, players):
    """Those who are connected take every default until the round has no table left."""
    number = shown(harness, code).listing.round
    while (view := shown(harness, code)).tables and view.listing.round == number:
        asked = [player for player in players if player.view and player.view.prompt and player.person.session]
        for player in asked:
            player.answer()
        await harness.wait(0 if asked else 1)
        assert harness.clock.now() < 7200, "the round is stuck"


def mates(player, players):
    return [other for other in players if other.view and other.view.code == player.view.code]


async def test_a_tournament_is_played_to_its_podium_and_kept(harness):
    code, players = await started(harness, 5)
    assert sorted(len(table.players) for table in shown(harness, code).tables) == [2, 3]
    assert players[0].view.options.side_bets_required
    for _ in range(2):
        await play_round(harness, code, players)
    with pytest.raises(Refused, match="plays one game"):
        players[0].rematch()
    players[0].leave()
    final = players[0].tournament_view
    assert (final.listing.status, final.standings[final.own_row].name) == ("finished", "ada")
    assert [one.games for one in final.standings] == [2] * 5
    assert sum(one.points for one in final.standings) == 2 * 5 * 6
    await harness.restart()
    assert shown(harness, code).standings == final.standings
    ada, zoe = harness.arrive("ada"), harness.arrive("zoe")
    assert [result.code for result in zoe.tournaments().results(ada.person.id, 5)] == [""]
    (result,) = ada.tournaments().results(ada.person.id, 5)
    assert (result.code, result.place, result.entrants) == (code, final.standings[final.own_row].place, 5)


async def test_last_stand_gives_everyone_one_ability(harness):
    _, players = await started(harness, 3, game="stand")
    assert players[0].view.options.abilities == "one_for_all"


async def test_a_break_comes_between_rounds_and_then_everyone_is_taken_to_a_seat(open_harness):
    harness = open_harness(pace=1)
    code, players = await started(harness, 3)
    await play_round(harness, code, players)
    players[0].leave()
    players[1].go_to_lobby()
    await harness.wait(BREAK_SECONDS - 2)
    assert players[0].tournament_view.next_round_at > harness.clock.now()
    await harness.wait(2)
    assert [player.view.tournament_round for player in players] == [2, 2, 2]


async def test_an_absentee_has_a_stand_in_at_once_scores_nothing_and_sits_out_until_back(harness):
    organiser, code = made(harness, 3)
    *players, dee = entered(harness, code, NAMES[:4])
    dee.end()
    organiser.tournaments().start()
    await harness.wait()
    assert players[0].presence["dee"] == "stand-in"
    await play_round(harness, code, players)
    assert harness.clock.now() < 5
    assert (rows(harness, code)["dee"].points, rows(harness, code)["dee"].participation) == (0, "away")
    assert "dee" not in players[0].view.names
    dee = harness.arrive("dee")
    assert "Round 1 of your Last Chance tournament has begun" in dee.account.take_notices()[0].text
    assert dee.tournaments().resume()
    await play_round(harness, code, players)
    assert dee.view.tournament_round == 3


async def test_a_latecomer_plays_the_next_round_and_a_drop_out_keeps_their_points(open_harness):
    harness = open_harness(pace=1)
    code, players = await started(harness, 3)
    (late,) = entered(harness, code, ["zoe"])
    players[0].watch(code)
    with pytest.raises(Refused, match="Finish or leave your game"):
        players[0].tournaments().drop_out()
    players[0].join(code)
    await play_round(harness, code, players)
    players[0].leave()
    players[0].tournaments().drop_out()
    await harness.wait(BREAK_SECONDS)
    assert sorted(late.view.names) == ["bob", "cyd", "zoe"]
    assert (rows(harness, code)["ada"].games, rows(harness, code)["ada"].participation) == (1, "dropped")
    with pytest.raises(Refused, match="last round has begun"):
        harness.arrive("yan").join(code)


@pytest.mark.parametrize("fate", ["disconnected", "asleep", "walked out", "closed", "set aside"])
async def test_no_table_can_hang_a_round(harness, fate):
    code, players = await started(harness, 6, rounds=1)
    unlucky = mates(players[0], players)
    others, table = [player for player in players if player not in unlucky], players[0].table
    for player in unlucky:
        {"disconnected": player.end, "walked out": player.leave}.get(fate, lambda: None)()
    if fate == "closed":
        harness.lobby.close_table(table)
    elif fate == "set aside":
        table.guard.trip()
    await play_round(harness, code, others)
    assert harness.clock.now() < 400
    assert shown(harness, code).listing.status == "finished"
    points = [rows(harness, code)[player.person.name].points for player in unlucky]
    assert points == [6 if fate in ("closed", "set aside") else 0] * 3


async def test_the_last_person_at_a_table_still_has_a_clock(harness):
    code, (_, bob, cyd) = await started(harness, 3, rounds=1)
    bob.leave()
    cyd.leave()
    await harness.wait(400)
    assert shown(harness, code).listing.status == "finished"


async def test_a_field_that_shrinks_below_two_ends_the_tournament(open_harness):
    harness = open_harness(pace=1)
    code, players = await started(harness, 3, rounds=5)
    await play_round(harness, code, players)
    for player in players[1:]:
        player.leave()
        player.tournaments().drop_out()
    await harness.wait()
    assert (shown(harness, code).listing.status, shown(harness, code).listing.round) == ("finished", 1)


async def test_a_tournament_that_everybody_has_left_ends_by_itself_and_frees_them(harness):
    code, players = await started(harness, 3, rounds=5)
    for player in players:
        player.end()
    await harness.wait(3500)
    assert shown(harness, code).listing.status == "playing"
    await harness.wait(4000)
    assert shown(harness, code).listing.status == "finished"
    assert [person.name for person in harness.lobby.people] == ["olga"]


async def test_a_game_with_people_is_not_interrupted_but_one_with_bots_is_even_at_the_seat_limit(harness):
    organiser, code = made(harness)
    ada, bob, _ = entered(harness, code, NAMES[:3])
    for _ in range(3):
        bob.play_bots("chance", ["easy"])
    ada.create("chance")
    harness.arrive("zoe").join(own := ada.view.code)
    ada.start()
    organiser.tournaments().start()
    await harness.wait()
    assert (ada.view.code, bob.view.tournament_round, bob.presence["ada"]) == (own, 1, "stand-in")
    ada.answer_offer(ada.inbox.offers[0].id, accept=True)
    assert bob.presence["ada"] == "here"


async def test_a_slow_tournament_goes_on_by_visits_with_no_stand_ins_and_over_a_restart(harness):
    organiser, code = made(harness, clock="slow")
    for player in entered(harness, code, NAMES[:3]):
        player.end()
    organiser.tournaments().start()
    await harness.wait(20 * 3600)
    await harness.restart()
    await harness.wait(2 * 3600)
    players = entered(harness, code, NAMES[:3])
    await harness.wait()
    assert (players[0].view.moves, set(players[0].presence.values())) == (0, {"here"})
    await harness.play(*players)
    await harness.wait(1)
    assert (shown(harness, code).listing.round, players[0].view.tournament_round) == (2, 1)
    assert [one.participation for one in shown(harness, code).standings] == ["in"] * 3
    players[0].answer_offer(players[0].inbox.offers[0].id, accept=True)
    assert players[0].view.tournament_round == 2
    assert players[0].presence["bob"] == "away"


async def test_a_result_that_was_stored_just_before_a_crash_counts_once(harness):
    code, players = await started(harness, 6, rounds=1)
    harness.lobby.tournaments.stop()  # So that only the store learns of the first result.
    first = mates(players[0], players)
    await harness.play(*first)
    for _ in range(2):
        await harness.restart()
        await harness.wait()
        assert sorted(one.games for one in shown(harness, code).standings) == [0, 0, 0, 1, 1, 1]
    await play_round(harness, code, [harness.arrive(name) for name in NAMES[:6]])
    assert [one.games for one in shown(harness, code).standings] == [1] * 6


async def test_after_a_restart_a_table_that_nobody_comes_back_to_does_not_hang_the_round(harness):
    code, players = await started(harness, 6, rounds=1)
    names = players[0].view.names
    await harness.restart()
    await harness.wait()
    await play_round(harness, code, [harness.arrive(name) for name in names])
    assert harness.clock.now() < 200
    assert sum(one.points for one in shown(harness, code).standings) == 3 * 6


async def test_a_crash_while_a_round_is_being_dealt_deals_the_rest(harness):
    organiser, code = made(harness)
    entered(harness, code, NAMES)
    organiser.tournaments().start()
    while not harness.lobby.tables:
        harness.clock.fire_next()
    await harness.restart()
    await harness.wait()
    assert sorted(seat.name for table in harness.lobby.tables.values() for seat in table.seats) == NAMES


async def test_a_set_start_and_a_guests_entry_survive_a_restart(harness):
    _, code = made(harness, start_time=int(harness.clock.date()) + 600)
    entered(harness, code, NAMES[:2])
    harness.arrive("gil", guest=True).join(code)
    await harness.restart()
    gil = harness.arrive("gil", guest=True)
    assert gil.tournaments().resume()
    await harness.wait(599)
    assert gil.view is None
    await harness.wait(1)
    assert sorted(gil.view.names) == ["ada", "bob", "gil"]


async def test_a_set_start_waits_for_a_third_entrant_and_lapses_after_a_week(harness):
    (_, code), (_, other) = [made(harness, start_time=int(harness.clock.date()) + 60) for _ in range(2)]
    ada, _ = entered(harness, code, NAMES[:2])
    await harness.wait(120)
    assert ada.view is None
    entered(harness, code, ["cyd"])
    await harness.wait()
    assert ada.view.tournament_round == 1
    (zoe,) = entered(harness, other, ["zoe"])
    harness.lobby.close_table(ada.table)
    harness.lobby.tournaments.cut_short(harness.lobby.tournaments.get(code), harness.lobby.people.id_of_key("key-olga"))
    await harness.wait(7 * 24 * 3600)
    assert zoe.lobby_view
    assert "not started within a week" in zoe.notices[-1]
    assert harness.lobby.tournaments.get(other) is None


async def test_a_private_code_is_in_no_list_or_log_and_is_guessed_no_faster_than_a_tables(harness):
    code, players = await started(harness, 3, private=True)
    stranger = harness.arrive("zoe")
    assert not stranger.tournaments().listings()
    assert not harness.lobby.listings()
    assert [listing.code for listing in players[0].tournaments().listings()] == [code]
    assert code not in str(harness.events)
    stranger.watch(players[0].view.code)
    stranger.leave()
    players[1].leave()
    assert (stranger.tournament_view, players[1].subscriber.tournament.code) == (None, code)
    for _ in range(6):
        with pytest.raises(Refused, match="no table"):
            stranger.join("22222222222")
    for attempt in (stranger.join, stranger.watch, lambda code: harness.lobby.tournaments.require(code, "home of zoe")):
        with pytest.raises(Refused, match="Too many wrong codes"):
            attempt(code)


async def test_who_may_make_start_and_enter(harness):
    organiser, code = made(harness)
    ada, _ = entered(harness, code, NAMES[:2])
    program = harness.lobby.enter(harness.lobby.people.program("key", "Robo"), FakeViewer())
    create = organiser.tournaments().create
    for action, reason in [
        (ada.tournaments().start, "Only the organiser"),
        (ada.tournaments().cut_short, "Only the organiser"),
        (organiser.tournaments().start, "needs 3 entrants, and this one has 2"),
        (lambda: program.join(code), "people only"),
        (lambda: harness.arrive("gil", guest=True).tournaments().create(TournamentPlan("chance", 1)), "an account"),
        (lambda: create(TournamentPlan("chance", 21)), "1 to 20 rounds"),
        (lambda: create(TournamentPlan("chance", 1, clock="blitz")), "brisk, relaxed, none"),
        (lambda: create(TournamentPlan("chance", 1, start_time=5)), "next 30 days"),
        (lambda: [create(TournamentPlan("chance", 1)) for _ in range(3)], "limit of tournaments"),
    ]:
        with pytest.raises(Refused, match=reason):
            action()
    organiser.tournaments().cut_short()
    create(TournamentPlan("chance", 1))


async def test_two_hundred_are_seated_and_a_guest_who_has_gone_makes_room(harness):
    organiser, code = made(harness)
    players = [harness.arrive(f"p{number}", guest=True) for number in range(202)]
    for player in players[:200]:
        player.join(code)
    players[0].end()
    players[200].join(code)
    with pytest.raises(Refused, match="full, at 200"):
        players[201].join(code)
    organiser.tournaments().start()
    await harness.wait(1)
    assert [len(player.view.seats) for player in players[1:201]] == [4] * 200
