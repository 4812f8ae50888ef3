"""Plain mode from end to end, with a PTY and without one."""

import re

import pytest

from server.ssh.asyncssh_patches import asyncssh
from tests.support.clocks import ManualClock
from tests.support.ssh_client import new_key, run_command, until

TOO_SOON = "nothing was played|played nothing"


class Caller:
    """Time passes only while this waits, so the moment's grace after a changed question costs nothing."""

    def __init__(self, terminal, clock, term):
        self.terminal = terminal
        self.line_end = "\r\n" if term else "\n"
        self._clock = clock

    async def hears(self, pattern, start=0):
        def heard():
            self._clock.advance(0.05)
            return re.search(pattern, self.terminal.raw[start:])

        await until(heard)
        return self.terminal.raw[start:]

    async def answers(self, line, pattern):
        start = len(self.terminal.raw)
        self.terminal.send(line + self.line_end[0])
        return await self.hears(pattern, start)

    async def enters_until(self, words):
        """Press Enter once for each question read out, and again when told that it came too soon."""
        while words not in self.terminal.raw:
            if re.search(TOO_SOON, await self.answers("", rf"Your choice\?|{TOO_SOON}")):
                self._clock.advance(1)

    def assert_heard_plain_text(self):
        lines = self.terminal.raw.replace("\a", "").split(self.line_end)
        assert len(lines) > 20
        assert [line for line in lines if not (line.isascii() and line.isprintable())] == []


@pytest.fixture
async def server(start_server):
    return await start_server(ManualClock())


async def arrive(server, command, term, first_words, **options):
    caller = Caller(await server.open_terminal(command, term=term, **options), server.lobby.context.clock, term)
    await caller.hears(first_words)
    return caller


@pytest.mark.parametrize(("game", "term"), [("chance", None), ("stand", "dumb")])
async def test_enter_alone_plays_a_game_to_its_end(server, game, term):
    ada = await arrive(server, f"plain play {game}", term, "Your choice")
    await ada.enters_until("Game over")
    await ada.hears("Rematch")
    (table,) = server.lobby.tables.values()
    assert table.live_match.move_queue.result.reason in ada.terminal.raw
    ada.terminal.send("review" + ada.line_end[0])
    await ada.hears("ada: began with")  # From the start, since an Enter that was on its way opens the review too.
    await ada.answers("quit", "Thanks for playing")
    assert await ada.terminal.ends() == 0
    ada.assert_heard_plain_text()


@pytest.mark.parametrize(("game", "term"), [("chance", "xterm-256color"), ("stand", None)])
async def test_enter_alone_finishes_a_lesson(server, game, term):
    ada = await arrive(server, f"plain learn {game}", term, "Lesson: ")
    await ada.enters_until("Game over. You win!")
    ada.assert_heard_plain_text()


@pytest.mark.parametrize("term", [None, "dumb"])
async def test_the_whole_lobby_can_be_walked_and_a_friend_on_the_screens_joins(server, term):
    ada = await arrive(server, "plain", term, "Your name:", key=new_key())
    await ada.answers("Adele", "You are Adele")
    for line, words in [
        ("history", "not finished a game"),
        ("leaderboard", "nobody is ranked"),
        ("profile", "Key: SHA256"),
        ("rules", "which game"),
        ("learn", "Which game"),
        ("settings", "Link another key"),
    ]:
        await ada.answers(line, words)
        await ada.answers("back", "What would you like")
    await ada.answers("new", "Which table")
    code = re.search(r"join (\w{10})", await ada.answers("3", r"join \w{10}"))[1]
    lin = await server.open_terminal(f"join {code}", name="lin")
    await lin.sees("Adele")
    await ada.answers("say hello", "<Adele> hello")
    await lin.sees("<Adele> hello")
    await ada.answers("start", "Card 1 of 7")
    await ada.answers("leave", "Leave this game")
    await ada.answers("walk", "What would you like")
    ada.assert_heard_plain_text()


async def test_typing_on_a_pty_is_echoed_and_can_be_rubbed_out(server):
    ada = await arrive(server, "plain", "dumb", "Your name:")
    assert "Adx\b \ba\r\n" in await ada.answers("Adx\x7fa", "You are Ada ")
    ada.terminal.send("\x04")
    assert await ada.terminal.ends() == 0


async def test_input_that_ends_at_once_still_gets_the_first_page(start_server):
    server = await start_server()
    assert "Your name:" in (await run_command(server.port, "plain", stdin=asyncssh.DEVNULL)).stdout
    assert "Your choice?" in (await run_command(server.port, "plain play stand", stdin=asyncssh.DEVNULL)).stdout


async def test_piped_lines_each_wait_for_the_page_that_the_one_before_leads_to(start_server):
    server = await start_server()
    await run_command(server.port, "plain play stand", input="\nquit\n")

    (table,) = server.lobby.tables.values()
    view = table.live_match.move_queue.match.view(0)
    assert view.turn > 0 or 0 not in view.awaited  # The Enter handed the board in.


async def test_the_lobby_lists_a_newcomer_under_the_name_just_chosen(start_server):
    server = await start_server()
    assert "1 here: Grace." in (await run_command(server.port, "plain", input="Grace\n")).stdout


async def test_plain_mode_adds_nothing_to_the_count_of_frames_painted(server):
    listener = await server.open_terminal("plain", name="ada")
    await until(lambda: "help" in listener.raw and server.router.scheduler._due is False)
    assert server.router.scheduler.painted == 0
    await server.open_terminal(name="lin")
    await until(lambda: server.router.scheduler.painted > 0)
