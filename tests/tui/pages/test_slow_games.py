from engine.chance import SideBet
from engine.chance.orders import Order
from engine.stand import AddOneDie, Card
from tests.support.slow_games import deal_a_secret_card
from tests.support.ui import code_in


async def start_slow_game(harness, host, guest, game="chance"):
    host.session.create(game)
    await harness.settle()
    code = code_in(host.text())
    host.move_to("Clock")
    for _ in range(3):
        await host.does("enter")
    assert "slow" in host.line_with("Clock")
    guest.navigator.session.join(code)
    host.session.start()
    await harness.settle(2)
    return code


async def test_a_turn_is_planned_in_three_steps(harness):
    ada, lin = await harness.regular("ada"), await harness.regular("lin")
    await start_slow_game(harness, ada, lin)
    assert "How far will you bid?" in ada.text() and "24 h left" in ada.text()
    assert "If another rolls" in await ada.does("7", "enter")
    assert "if the dice are yours" in await ada.does("y", "enter")
    await ada.does("enter")
    assert ada.navigator.base.table.order == Order(1, 700, True, SideBet("yes", 100), "roll and name")
    assert "Your plan: bid up to $700, $100 on Yes and the table rolls." in ada.text()
    await lin.does("enter", "enter", "enter")
    assert lin.navigator.base.table.position.turn == 2 and "How far will you bid?" in lin.text()


async def test_games_that_await_you_come_first_and_one_key_goes_to_the_next(harness):
    ada, lin = await harness.regular("ada"), await harness.regular("lin")
    codes = [await start_slow_game(harness, ada, lin, "stand") for _ in range(2)]
    ada.session.go_to_lobby()
    ada = await harness.arrives("ada")
    assert ada.highlighted == "Your turn" and "2 games" in ada.line_with("Your turn")
    assert "24 h left" in ada.line_with(f"{codes[1]} Last")
    assert f"table {codes[0]}" in await ada.does("enter")
    await harness.settle(2)
    assert f"table {codes[1]}" in await ada.does("g")


async def test_plain_mode_plans_and_goes_on(harness):
    ada, lin = await harness.regular("ada"), await harness.regular("lin")
    await start_slow_game(harness, ada, lin)
    name = "ada" if ada.session.turns() else "lin"
    for user in (ada, lin):
        user.session.go_to_lobby()
    listener = await harness.listener(name)
    assert "1. Your turn, 1 game" in listener.heard()
    heard = await listener.types("")
    assert "you have 24 h left" in heard and "How far will you bid?" in heard and "seconds" not in heard
    for _ in range(3):
        await listener.types("")
    assert "No other game awaits you." in await listener.types("go")
    assert listener.navigator.session.turns() == []


async def test_someone_whose_secret_card_does_not_fit_passes_with_enter(harness, monkeypatch):
    ada, lin = await harness.regular("ada"), await harness.regular("lin")
    deal_a_secret_card(monkeypatch, Card.REORDER, Card.NOPE)
    await start_slow_game(harness, ada, lin, "stand")
    ada.session.act(ada.navigator.base.table.prompt.id, AddOneDie())
    await harness.settle(2)
    asked = lin.navigator.base.table
    assert asked.legal == (asked.prompt.default,)
    await lin.does("enter")
    assert lin.navigator.base.table.moves > asked.moves


async def test_someone_in_the_lobby_is_told_when_their_turn_comes(harness):
    users = await harness.regular("ada"), await harness.regular("lin")
    await start_slow_game(harness, *users)
    waiting, asked = sorted(users, key=lambda user: len(user.session.turns()))
    waiting.session.go_to_lobby()
    await harness.settle()
    assert "Your turn" not in waiting.text()
    await asked.does("enter", "enter", "enter")
    await harness.settle(1)
    assert "It is your turn in a slow game of Last Chance." in waiting.text() and "Your turn" in waiting.text()
