import re
from functools import cache

import pytest

from engine.game import Refused
from engine.lobby.daily import day_seed
from engine.lobby.daily_views import DAY_SECONDS, DailyTry
from engine.puzzles import daily_puzzles
from engine.registry import GAMES
from server.store import SqliteStore
from tests.support.ssh_client import connect
from tests.support.ui import SSH
from tui.stand.questions.menu import prompt_context
from tui.stand.questions.move_builder import MoveBuilder


@cache
def five():
    return daily_puzzles(list(GAMES.values()), day_seed(b"a year", 0))


@pytest.fixture
def seeds(harness):
    """The seed of each job. Every day is given the same positions, which saves making them."""
    asked = []

    def run_job(job, done, failed):
        asked.append(job.args[1])
        harness.clock.later(0.2, lambda: done(five()))

    harness.lobby.context.run_job = run_job
    return asked


async def answers(harness, user, marks):
    for is_right in marks:
        page = user.navigator.page
        puzzle = five()[page._number]
        wrong = next(one for one in page.table.legal[::-1] if not puzzle.is_solved_by(one))
        page._is_warned = True
        page.send(puzzle.best if is_right else wrong)
        await harness.settle()
        await user.does("enter")
    return user.text()


async def plays(harness, name, marks, **options):
    user = await harness.arrives(name, "daily", **options)
    await answers(harness, user, marks)
    return user


async def test_daily_goes_straight_to_the_first_position_and_the_answer_comes_with_its_reason(harness, seeds):
    ada = await harness.arrives("ada", "daily")
    assert "daily 1 of 5" in ada.text() and "Bet on the side" in ada.text() and "%" not in ada.text()
    text = await ada.does(five()[0].best.on[0], "enter")
    assert "Right! 1 of 1" in text and re.search(r"wins \d\d\.\d%", text)
    assert "daily 2 of 5" in await ada.does("enter")


def moves_in(menu, depth):
    for option in menu.options:
        if not callable(option.then):
            yield option.then
        elif depth:
            yield from moves_in(option.then(), depth - 1)


async def test_last_stands_table_recommends_nothing_and_the_answer_can_be_reached_on_it(harness, seeds):
    ada = await harness.arrives("ada", "daily")
    for puzzle in five():
        table = ada.navigator.page.table
        if table.game == "stand":
            menu = MoveBuilder(prompt_context(table, table.seat, table.prompt.default)).menu
            assert any(map(puzzle.is_solved_by, moves_in(menu, 4)))
            assert menu.options[menu.default].then == table.prompt.default
            assert not re.search("would save|might help", menu.text)
            assert not any(hasattr(move, "column") or hasattr(move, "die") for move in moves_in(menu, 0))
        await answers(harness, ada, [1])


async def test_one_enter_too_many_does_not_spend_the_try(harness, seeds):
    ada = await harness.arrives("ada", "daily")
    assert "You have one try" in await ada.does("enter")
    assert "Not this time. 0 of 1" in await ada.does("enter")


@pytest.mark.parametrize("size", [(40, 18), (80, 24), (120, 40)])
async def test_enter_alone_reaches_the_result_and_every_goal_and_answer_is_shown_whole(harness, seeds, size):
    ada = await harness.arrives("ada", "daily", size=size)
    shown = set()
    for _ in range(20):
        if "You got" in ada.text():
            break
        words = ada.navigator.page.lesson_text
        assert all(word in ada.text() for word in words.split()), ada.text()
        shown.add(words)
        await ada.does("enter")
    assert len(shown) == 10 and "You got 0 of 5" in ada.text()


async def test_the_room_shares_one_set_a_day_and_the_board_ranks_accounts_by_score(harness, seeds):
    await plays(harness, "ada", [1, 0, 1, 0, 0])
    await plays(harness, "bob", [1, 1, 1, 1, 1])
    guest = await plays(harness, "gus", [1, 1, 1, 1, 1], guest=True)
    await plays(harness, "dee", [1, 1, 1])
    cyd = await plays(harness, "cyd", [0, 0, 0, 1, 1], size=(120, 40))
    assert len(seeds) == 1
    assert "You are 2nd of 3" in cyd.text() and "1st, with 5: bob" in cyd.text()
    assert "2nd, with 2: ada, cyd" in cyd.text()
    assert f"Last Call daily 2027-01-15: 2/5 [---++] | {SSH} daily" in cyd.text()
    assert "Connect with an SSH key" in guest.text()


async def test_an_account_has_one_try_however_often_it_connects(harness, seeds):
    first = await plays(harness, "ada", [0, 1])
    first.navigator.end()
    ada = await harness.arrives("ada", "daily")
    assert "daily 3 of 5" in ada.text()
    daily, day = ada.session.daily(), ada.session.daily().today().day
    with pytest.raises(Refused, match="only one try"):
        daily.answer(day, 0, five()[0].best, print, print)
    with pytest.raises(Refused, match="in their order"):
        daily.position(day, 3)
    assert daily.position(day, 1).solution and not daily.position(day, 2).solution
    daily.answer(day, 2, five()[2].best, lambda *_: None, print)
    with pytest.raises(Refused, match="only one try"):  # While the first is on its way to the disk.
        daily.answer(day, 2, five()[2].best, print, print)
    await harness.settle()
    assert daily.today().marks == (False, True, True)


async def test_a_finished_try_shows_its_answers_and_takes_no_more(harness, seeds):
    ada = await plays(harness, "ada", [1, 1, 1, 1, 0])
    assert "The answer: bet" in await ada.does("a")
    assert "You got 4 of 5" in await ada.does("q")
    await ada.does("l")
    assert "4/5 1d" in ada.line_with("Daily five")


async def test_a_streak_grows_each_day_and_a_missed_day_ends_it(harness, seeds):
    for streak in ("1 day.", "2 days."):
        ada = await plays(harness, "ada", [0] * 5)
        assert f"Streak: {streak}" in ada.text()
        ada.navigator.end()
        harness.clock.time += DAY_SECONDS
    ada = await harness.regular("ada")
    assert "new 2d" in ada.line_with("Daily five")
    harness.clock.time += DAY_SECONDS
    assert "Streak: 1 day." in (await plays(harness, "ada", [0] * 5)).text()
    assert len(set(seeds)) == 3


async def test_the_five_change_at_midnight_utc_and_an_open_try_may_be_finished_just_after(harness, seeds):
    harness.clock.time += DAY_SECONDS - harness.clock.date() % DAY_SECONDS - 10
    ada, bob = await plays(harness, "ada", [1] * 4), await plays(harness, "bob", [1] * 4)
    day = ada.session.daily().today().day
    with pytest.raises(Refused, match="not today's"):
        ada.session.daily().position(day + 1, 0)
    harness.clock.time += 60
    assert "You got 5 of 5" in await answers(harness, ada, [1])
    assert ada.session.daily().today() == DailyTry(day + 1, (), 1)
    harness.clock.time += 15 * 60
    with pytest.raises(Refused, match="not today's"):
        await answers(harness, bob, [1])


async def test_the_positions_follow_from_a_secret_that_each_database_keeps(harness, seeds, tmp_path_factory):
    ada, folder = await harness.arrives("ada", "daily"), tmp_path_factory.mktemp("other")
    secrets = []
    for _ in range(2):
        store = SqliteStore(folder)
        secrets.append(store.daily_secret())
        await store.close()
    assert secrets[0] == secrets[1] != harness.store.daily_secret() and len(secrets[0]) == 32
    assert seeds == [day_seed(harness.store.daily_secret(), ada.session.daily().today().day)]


async def test_linking_two_keys_joins_their_streaks_and_gives_no_second_try(harness, seeds):
    await plays(harness, "old", [1] * 5)
    harness.clock.time += DAY_SECONDS
    await plays(harness, "old", [1] * 5)
    ada = await plays(harness, "ada", [0] * 5)
    person, day = ada.session.person.id, ada.session.daily().today().day
    harness.store.link_key("SHA256:key-of-old", person, lambda: None)
    await harness.settle()
    assert harness.store.daily_try(person, day) == DailyTry(day, (False,) * 5, 2)
    assert harness.store.daily_board(day, person, 5).players == 1


async def test_a_deleted_account_leaves_no_try_behind(harness, seeds):
    ada = await plays(harness, "ada", [1] * 5)
    person, day = ada.session.person, ada.session.daily().today().day
    harness.lobby.deletion.delete(person, lambda: None, print)
    await harness.settle(1)
    assert harness.store.daily_try(person.id, day) == DailyTry(day)
    assert harness.store.daily_board(day, person.id, 5).players == 0


async def test_leaving_while_the_positions_are_made_loses_nothing(harness, seeds):
    ada = await harness.regular("ada")
    assert "Setting up" in await ada.does("d")
    await ada.does("escape")
    await harness.settle(1)
    assert ada.navigator.page is ada.navigator.base
    assert "daily 1 of 5" in await ada.does("d") and len(seeds) == 1


async def test_plain_mode_plays_the_five(harness, seeds):
    ada = await harness.listener("ada", "daily")
    heard = ada.heard()
    assert "Daily 1 of 5. Bet on the side" in heard
    for _ in range(15):
        heard += await ada.types("")
    assert heard.count("The answer: ") == 5 and "You got 0 of 5" in heard


async def test_the_five_are_made_in_the_worker_and_played_over_ssh(server):
    async with await connect(server.port) as client:
        done = await client.run("plain daily", input="\n" * 15, encoding="utf-8")
    assert done.stdout.count("The answer: ") == 5 and "You got 0 of 5" in done.stdout
