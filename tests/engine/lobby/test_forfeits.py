"""Going out, leaving, dropping and restarting: the table, the history and the ratings tell one story."""

from random import Random

import pytest

from engine.lobby.records.outcome import outcome_of, verdict
from engine.lobby.records.verify import verify
from engine.lobby.tables.move_queue import PendingMove
from engine.registry import GAMES
from tests.support.store_builders import sql

WEEK = 7 * 24 * 3600


def is_out(viewer):
    return viewer.table.live_match.is_out(viewer.view.seat)


def recklessly(view):
    """In Last Chance, the move that stakes the most."""
    return max(view.legal, key=lambda action: (getattr(action, "amount", 0), action == view.prompt.default))


async def go_broke(harness, loser, *others):
    while not is_out(loser):
        assert not loser.view.result, "the game ended first"
        if loser.view.prompt:
            loser.act(loser.view.prompt.id, recklessly(loser.view))
        elif asked := next((other for other in others if other.view.prompt), None):
            asked.answer()
        else:
            harness.clock.fire_next()
        await harness.wait()


@pytest.fixture
async def ada_is_broke(open_harness):
    harness = open_harness(pace=1)
    ada, lin = await harness.table("ada", "lin", bots=2, cards=12)
    await go_broke(harness, ada, lin)
    return harness, ada, lin


def last_match(harness, name):
    (line,) = harness.history(name)
    return line.outcome, line.place, line.rating_change


def texts(viewer):
    return [notice.text for notice in viewer.account.take_notices()]


async def test_of_two_who_go_broke_and_leave_both_lose_and_the_later_is_placed_higher(ada_is_broke):
    harness, ada, lin = ada_is_broke
    ada.leave()
    await go_broke(harness, lin)
    lin.leave()
    await harness.wait()
    assert [last_match(harness, name) for name in ("ada", "lin")] == [("lost", 4, -11), ("lost", 3, 11)]


async def test_nobody_who_is_out_wins_or_gains_when_the_other_walks_out(ada_is_broke):
    harness, ada, lin = ada_is_broke
    ada.leave()
    lin.leave()
    await harness.wait()
    assert [last_match(harness, name) for name in ("ada", "lin")] == [("lost", 3, None), ("walked out", 4, -53)]
    assert harness.history("ada")[0].winners == ()


async def test_someone_who_went_broke_and_left_stays_gone_after_a_restart(ada_is_broke):
    harness, ada, _ = ada_is_broke
    ada.leave()
    await harness.restart()
    ada, lin = harness.arrive("ada"), harness.arrive("lin")
    assert (ada.view, lin.presence["ada"]) == (None, "left")
    lin.leave()
    await harness.wait()
    assert harness.lobby.tables == {}


async def test_a_table_does_not_wait_for_someone_who_is_out_and_has_dropped(ada_is_broke):
    harness, ada, lin = ada_is_broke
    ada.end()
    lin.leave()
    await harness.wait()
    assert harness.lobby.tables == {}


@pytest.mark.parametrize("game", GAMES)
async def test_a_stand_ins_win_is_a_forfeit_and_the_lobby_says_so_once_even_after_a_restart(game, harness):
    ada, lin = await harness.table("ada", "lin", game=game)
    lin.end()
    await harness.play(ada)
    view = ada.view
    assert ada.finished_record().ending.result.winners == (1,)
    assert verdict(view.result, view.names, view.seat, by_forfeit=view.by_forfeit) == "You win by forfeit."
    assert (view.result.places, harness.history("ada")[0].winners) == ((1, 2), ("ada",))
    await harness.restart()
    assert texts(harness.arrive("lin")) == [
        f"{GAMES[game].title} with ada ended. A bot finished for you, so you lost by forfeit. Rating -53."
    ]
    await harness.restart()
    assert texts(harness.arrive("lin")) == texts(harness.arrive("ada")) == []


async def test_a_guest_in_the_lobby_is_told_too_and_nothing_is_stored_for_them(harness):
    (ada,) = await harness.table("ada", start=False)
    kim = harness.arrive("kim", guest=True)
    kim.join(ada.view.code)
    ada.start()
    kim.go_to_lobby()
    assert texts(kim) == []
    await harness.play(ada)
    assert "Last Chance with ada ended." in texts(kim)[0]
    assert sql(harness.folder, "SELECT * FROM notices") == []


async def test_a_stand_in_is_still_there_after_a_restart(harness):
    _, lin = await harness.table("ada", "lin")
    lin.end()
    await harness.wait(31)
    await harness.restart()
    assert harness.arrive("ada").presence["lin"] == "stand-in"


def make_an_automatic_move(live_match):
    match = live_match.move_queue.match
    seat = match.awaited[0]
    prompt, mover = match.prompt(seat), "bot" if live_match.seats[seat].played_by_bot else "clock"
    action = prompt.default
    if mover == "bot":
        action = match.game.choose("easy", match.view(seat), match.legal_actions(seat), Random(match.moves))
    live_match.move_queue.submit(PendingMove(seat, prompt.id, action, mover))


async def random_match(harness, rng, *, restarts):
    """One seeded story. With `restarts` the server also restarts along the way, and those who were there return.

    The clock stands still, and the story does what the timers would: a restart resets those, and would change the dice.
    """
    names = ["ada", "lin", "kim"][: rng.choice((2, 2, 3))]
    game = rng.choice(["chance", "chance", "stand"])
    here = dict(zip(names, await harness.table(*names, game=game, bots=rng.randrange(2)), strict=True))
    (code,), away = harness.lobby.tables, set()
    while here and (table := harness.lobby.tables.get(code)) and table.status != "finished":
        name, chance, restart = rng.choice(names), rng.random(), rng.random() < 0.04
        if name in here and chance < (0.3 if is_out(here[name]) else 0.006):
            here.pop(name).leave()
        elif name in here and chance > 0.985:
            here.pop(name).end()
            away.add(name)
        elif away and 0.9 < chance <= 0.985:
            table.live_match._give_up_waiting()
        elif name in away and chance < 0.02:
            away.remove(name)
            here[name] = harness.arrive(name)
        elif asked := [viewer for viewer in here.values() if viewer.view.prompt]:
            view = asked[0].view
            asked[0].act(view.prompt.id, recklessly(view) if chance < 0.5 else view.prompt.default)
        else:
            make_an_automatic_move(table.live_match)
        await harness.written()
        if restart and restarts and table.is_live:
            await harness.restart()
            here = {name: harness.arrive(name) for name in here}
            await harness.written()
    shown = {name: viewer.view for name, viewer in here.items() if viewer.view}
    for viewer in here.values():
        viewer.end()
    await harness.wait()
    for table in harness.lobby.tables.values():
        staying = [seat for seat, each in enumerate(table.seats) if each.person and not each.left]
        assert not all(map(table.live_match.is_out, staying)), "the table waits for nobody"
    await harness.wait(WEEK)
    assert harness.lobby.tables == {}
    return {name: harness.history(name)[0] for name in names}, shown


@pytest.mark.parametrize("seed", range(16))
async def test_the_table_the_history_and_the_ratings_agree_and_a_restart_changes_no_outcome(seed, open_harness):
    stories = []
    for restarts in (False, True):
        harness = open_harness(seed, pace=1)
        lines, shown = await random_match(harness, Random(seed), restarts=restarts)
        stories.append({name: (line.outcome, line.place, line.rating_change) for name, line in lines.items()})
        record = harness.store.record(lines["ada"].id, None)
        verify(GAMES, record)
        outcome = outcome_of(record)
        for name, line in lines.items():
            change, is_winner = line.rating_change or 0, name in line.winners
            assert (line.outcome, line.place) == (outcome.outcomes[line.seat], outcome.result.places[line.seat])
            assert is_winner == (line.outcome == "won")
            assert (harness.rating(name) or 1000) == 1000 + change
            if is_winner:
                assert line.place == 1 and change >= 0
            elif line.outcome == "walked out" or line.place == max(other.place for other in lines.values()):
                assert change <= 0
            if record.ending.out[line.seat]:
                assert line.outcome != "unfinished"
                assert not is_winner or outcome.by_forfeit
            if view := shown.get(name):
                assert (view.result, view.seats[line.seat].rating_change) == (outcome.result, line.rating_change)
    assert stories[0] == stories[1]
