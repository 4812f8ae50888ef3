from tests.support.ssh_client import new_key, open_terminal, server_process


async def hears(terminal, line, words):
    start = len(terminal.raw)
    terminal.send(f"{line}\r")
    await terminal.wait(lambda: words in terminal.raw[start:], words)


async def test_a_follow_and_its_notification_outlive_a_kill(tmp_path):
    adas_key, bobs_key = new_key(), new_key()
    async with server_process(tmp_path) as (_, port):
        bob = await open_terminal(port, "plain", bobs_key, "bob")
        await hears(bob, "", "Lobby")
        ada = await open_terminal(port, "plain", adas_key, "ada")
        await hears(ada, "", "Lobby")
        await hears(ada, "settings", "Notifications")
        await hears(ada, "notifications", "\x1b]9;Last Call: This is how")
        await hears(ada, "back", "Lobby")
        await hears(ada, "say /follow bob", "You will be told when bob arrives.")
    async with server_process(tmp_path) as (_, port):
        ada = await open_terminal(port, None, adas_key, "ada")
        await ada.sees("Who is here")
        bob = await open_terminal(port, "plain", bobs_key, "bob")
        await ada.sees("bob has arrived")
        assert ada.raw.count("\x1b]9;Last Call: bob has arrived.\x07") == 1
        assert "\x1b]" not in bob.raw
