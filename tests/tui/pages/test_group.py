"""A group's evening at one table, by keys and in plain mode."""

from tests.support.any_window import assert_fits_any_window


async def at_a_table(harness, *names, cards=1):
    host = await harness.regular(names[0])
    host.session.create("chance")
    others = [await harness.regular(name, f"join {host.session.table.code}") for name in names[1:]]
    host.session.hosting().set_option("cards", cards)
    await harness.settle()
    return host, *others


async def play_out(harness, table):
    while table.status != "finished":
        for seat, open_prompt in list(table.live_match.timers.open_prompts.items())[:1]:
            table.live_match.act(seat, open_prompt.prompt.id, open_prompt.prompt.default)
        await harness.settle(1)
    await harness.settle(2)


async def at_game_over(harness, *names):
    players = await at_a_table(harness, *names)
    await players[0].does("s")
    await play_out(harness, players[0].session.table)
    for player in players:
        player.text()
    await harness.settle(2)
    return players


async def test_one_key_each_takes_the_group_to_the_other_game(harness):
    ada, lin = await at_game_over(harness, "ada", "lin")
    table = ada.session.table
    assert "Running score: " in ada.text()
    await ada.does("s")
    assert "Last Stand: ada." in lin.text()
    assert_fits_any_window(lin, count=2)
    assert "LAST STAND" in await lin.does("s")
    assert (lin.session.table, table.status) == (table, "playing")


async def test_a_reader_stays_in_the_review_and_keeps_the_seat(harness):
    ada, lin = await at_game_over(harness, "ada", "lin")
    await lin.does("v")
    review = lin.navigator.page
    await ada.does("r")
    assert "ada wants to play on" in lin.text()
    await harness.settle(120)
    assert lin.navigator.page is review and "Your seat is kept" in lin.text()
    assert "not ready" in ada.line_with("│   lin")
    await lin.does("escape")
    assert lin.highlighted == "I am ready"
    await lin.does("enter", "v")
    assert type(lin.navigator.page) is type(review)
    await ada.does("s")
    assert lin.navigator.page.table.seat == 1 and lin.session.table.status == "playing"


async def test_a_spectator_queues_and_the_waiting_table_lists_who_watches(harness):
    ada, lin = await at_a_table(harness, "ada", "lin")
    table = ada.session.table
    await ada.does("s")
    kim, _ = [await harness.regular(name, f"watch {table.code}") for name in ("kim", "raj")]
    await kim.does("e", "enter")
    await play_out(harness, table)
    await ada.does("e", "n")
    assert kim.session.seat_state and "watching" in ada.line_with("raj   ")
    assert f"watch {table.code}" in ada.text()
    assert_fits_any_window(ada, count=3)
    await lin.does("u")
    assert lin.highlighted == "Take a seat" and "watching" in ada.line_with("│   lin")


async def test_the_host_hands_over_and_the_new_host_removes_someone(harness):
    ada, lin, kim = await at_a_table(harness, "ada", "lin", "kim")
    await ada.does("e")
    assert_fits_any_window(ada, count=2)
    await ada.press("h").move_to("lin").does("enter")
    assert lin.highlighted == "Start"
    await lin.click("kim").move_to("Remove kim").does("enter")
    assert "The host has removed you" in kim.text() and kim.session.table is None


async def test_a_pause_is_asked_for_agreed_to_and_ended_by_keys(harness):
    ada, lin = await at_a_table(harness, "ada", "lin")
    await ada.does("s", "e", "p")
    assert "ada asks for a pause" in lin.text()
    assert "Paused. The players are taking a break." in await lin.does("e", "p")
    await harness.settle(600)
    for player in (ada, lin):
        await player.does("enter")
    assert ada.session.table.status == "playing"


async def test_plain_mode_picks_a_quick_game_stands_up_queues_and_hears_the_score(harness):
    ada = await harness.listener("ada", "quick chance")
    table = ada.navigator.session.table
    lin = await harness.regular("lin")
    lin.close()
    lin = await harness.listener("lin")
    assert "Either game" in await lin.types("quick")
    assert f"watch {table.code}" in await lin.types("last chance")
    await lin.types("stand up and watch")
    assert "Watching: lin." in await ada.types("look")
    await ada.types("start")
    await lin.types("table")
    assert "lin queues for the next game." in await lin.types("queue")
    await play_out(harness, table)
    await ada.types("table")
    assert " in 1 game" in await ada.types("score")
    for line in ("back", "back", "play last stand"):
        await ada.types(line)
    assert (table.game.name, [seat.name for seat in table.seats if seat.person]) == ("stand", ["ada", "lin"])
