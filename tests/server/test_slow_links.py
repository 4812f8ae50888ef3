"""Keys that cross a slow link, over real SSH. What a player saw is what their emulated terminal showed."""

import re
import secrets
from collections import deque
from random import Random

import pytest

from engine.chance import Bid
from engine.lobby.player_session import PlayerSession
from server.limits import Limits
from tests.support.clocks import ManualClock
from tests.support.lobby import without_fsync
from tests.support.slow_link import SlowNetwork
from tests.support.ssh_client import until
from tui.app import LastCallApp
from tui.late_keys import LateKeyGuard
from tui.question import Choice
from tui.text_mode import TextFrontend


@pytest.fixture
async def network(start_server, monkeypatch):
    rng, clock = Random(5), ManualClock()
    monkeypatch.setattr(secrets, "token_bytes", rng.randbytes)
    with without_fsync():
        server = await start_server(clock, limits=Limits(input_bytes_per_second=10_000_000))
    server.lobby.context.rng.seed(5)
    network = SlowNetwork(server, clock)
    yield network
    network.close()
    await network.wait()


async def seated(network, game="chance", *, bots=0, cards=2, plain=False):
    """ada and lin, each with a terminal that knows its `session`."""
    terminals = []
    for name in ("ada", "lin"):
        command = "plain" if plain and name == "lin" else None
        terminal = await network.connect(name, command, **({"term": None} if command else {}))
        terminal.send("\n" if command else "\r")
        await network.wait(0.5)
        terminal.session = next(
            one.viewer.navigator.session for one in network.server.lobby.sessions if one.person.name == name
        )
        terminals.append(terminal)
    ada, lin = terminals
    ada.session.create(game)
    lin.session.join(ada.session.table.code)
    for _ in range(bots):
        ada.session.hosting().add_bot("normal")
    if game == "chance":
        ada.session.hosting().set_option("cards", cards)
    ada.session.start()
    await network.wait(1)
    return ada, lin


def table_of(terminal):
    return terminal.session.subscriber.viewer.navigator.base.table


def moves_of(terminal):
    moves, seat = terminal.session.table.live_match.move_queue._moves, table_of(terminal).seat
    return [move.action for move in moves if move.seat == seat and move.by == "person"]


async def play(network, terminal, action, seconds=0.0):
    terminal.session.act(table_of(terminal).prompt.id, action)
    await network.wait(seconds)


async def auction(network, round_trip):
    """The first is asked to top $100, over a link that has been measured. The second, who bid it, has no delay."""
    rival, player = sorted(await seated(network), key=lambda one: table_of(one).prompt is None)
    player.one_way = lambda: round_trip / 2
    link = player.session.subscriber.viewer.navigator.link
    for _ in range(5 if round_trip else 0):
        link.request_receipt()
        await network.wait(round_trip)
    await play(network, rival, Bid(100), round_trip + 0.5)
    assert "Bid $200" in player.text
    return player, rival


async def raise_past(network, player, rival, amount):
    """The rival's bid, by way of one made for the player that their screen has no time to show."""
    player.session.table.live_match.act(table_of(player).seat, table_of(player).prompt.id, Bid(200))
    await network.wait()
    await play(network, rival, Bid(amount))


@pytest.mark.parametrize("round_trip", [0.3, 0.6, 2.0])
async def test_a_bid_pressed_on_the_old_screen_is_not_played_at_the_new_amount(network, round_trip):
    player, rival = await auction(network, round_trip)
    await raise_past(network, player, rival, 3000)
    await network.wait(round_trip / 2 - 0.05)
    assert "Bid $200" in player.text
    player.send("b")
    await network.wait(0.15)
    player.send("\r")
    await network.wait(round_trip + 0.1)
    assert moves_of(player) == [{"type": "bid", "amount": 200}]
    assert "nothing was played" in player.text


async def test_the_key_for_plain_mode_is_never_late_in_a_window_that_shows_no_question(network):
    player, rival = await auction(network, 0.6)
    player.resize(38, 17)
    await network.wait(1)
    player.send("p")
    await raise_past(network, player, rival, 3000)
    await network.wait(1)
    assert "type: screens" in player.raw


async def test_a_question_that_opened_behind_too_small_a_window_counts_as_unseen_until_it_is_drawn(network):
    player, rival = await auction(network, 0.6)
    player.resize(38, 17)
    await network.wait(1)
    await raise_past(network, player, rival, 3000)
    await network.wait(2)
    await until(lambda: not any(channel._resize_timer for channel in network.server.listener.channels))
    player.resize(80, 24)
    await network.wait(0.1)
    player.send("\r")
    await network.wait(1)
    assert moves_of(player) == [{"type": "bid", "amount": 200}]
    assert "nothing was played" in player.text


async def test_a_typed_amount_is_bid_whichever_bid_the_screen_showed(network):
    player, rival = await auction(network, 0.6)
    await raise_past(network, player, rival, 300)
    player.send("12\r")
    await network.wait(1)
    assert moves_of(player)[-1] == {"type": "bid", "amount": 1200}


async def test_an_amount_turned_past_what_the_screen_shows_is_not_bid(network):
    player, _ = await auction(network, 0.6)
    player.send("b\x1b[A\x1b[A\r")
    await network.wait(1)
    assert moves_of(player) == []
    player.send("\r")
    await network.wait(1)
    assert moves_of(player) == [{"type": "bid", "amount": 400}]


@pytest.mark.parametrize(
    ("round_trip", "gaps"), [(0.3, [0.15]), (0.1, [0.15]), (0.3, [0.03] * 40)], ids=["twice", "twice nearby", "held"]
)
async def test_a_repeated_enter_does_not_fall_through_to_the_side_bet(network, round_trip, gaps):
    player, _ = await auction(network, round_trip)
    for gap in [*gaps, 1]:
        player.send("\r")
        await network.wait(gap)
    assert moves_of(player) == [{"type": "pass"}]
    assert "Side bet" in player.text
    player.send("\r")
    await network.wait(1)
    assert len(moves_of(player)) == 2


async def test_a_terminal_behind_a_relay_is_believed_over_its_ssh_client(network):
    network.terminals_report = True
    player, rival = await auction(network, 0)
    held_reports = []
    player.screen.write_process_input = held_reports.append
    await raise_past(network, player, rival, 3000)
    await network.wait(0.6)
    player.send("b\r" + "".join(held_reports))
    await network.wait(1)
    assert len(moves_of(player)) == 1
    player.send("b\r")
    await network.wait()
    assert moves_of(player)[-1] == {"type": "bid", "amount": 3100}, player.text


@pytest.mark.parametrize(("round_trip", "given_back"), [(0.6, 0.6), (5, 2)])
async def test_the_delay_is_given_back_on_the_clock_up_to_a_cap_and_the_link_is_marked(network, round_trip, given_back):
    player, rival = await auction(network, round_trip)
    assert "lag" in rival.text
    moves = table_of(rival).moves
    await network.wait(table_of(player).deadline + given_back - 0.05 - network.clock.now())
    assert table_of(rival).moves == moves
    await network.wait(0.1)
    assert table_of(rival).moves == moves + 1
    await network.wait(round_trip)
    assert "Your time ran out, so the clock passed for you." in player.text


async def test_whoever_answers_what_they_see_at_once_is_never_refused(network):
    terminals = await seated(network, bots=2)
    while not table_of(terminals[0]).result:
        for terminal in terminals:
            if table_of(terminal).prompt:
                played = len(moves_of(terminal))
                terminal.send("\r")
                await network.wait(0.005)
                assert len(moves_of(terminal)) == played + 1, terminal.text
        await network.wait(0.005)


class Oracle:
    """Pairs each key with what its player could see, and each action played with the key that played it."""

    def __init__(self, monkeypatch):
        self.offered, self.not_offered = 0, []
        self._in_flight, self._seen, self._chosen = {}, None, None
        take_input, handle_line, choose, act = (
            LastCallApp._take_input,
            TextFrontend.handle_line,
            Choice.choose,
            PlayerSession.act,
        )

        async def taking_input(app, event):
            self._seen = self._in_flight[app.navigator.session].popleft()
            await take_input(app, event)

        def handling_line(frontend, line, **options):
            self._seen = self._in_flight[frontend._navigator.session].popleft()
            handle_line(frontend, line, **options)

        def choosing(choice, amount=None):
            self._chosen = choice, amount or (choice.amount_input and choice.amount_input.start)
            choose(choice, amount)

        def acting(session, prompt_id, action):
            if self._chosen:
                self._judge(session.subscriber.viewer.navigator.page.question().text, *self._chosen, action)
            self._chosen = None
            act(session, prompt_id, action)

        monkeypatch.setattr(LastCallApp, "_take_input", taking_input)
        monkeypatch.setattr(TextFrontend, "handle_line", handling_line)
        monkeypatch.setattr(Choice, "choose", choosing)
        monkeypatch.setattr(PlayerSession, "act", acting)

    def press(self, terminal, key, *, plain):
        # A listener has the last list that was read out, and the question that led into it.
        seen = terminal.raw[terminal.raw.rfind("\n", 0, terminal.raw.rfind("\n1. ")) :] if plain else terminal.text
        self._in_flight.setdefault(terminal.session, deque()).append(seen)
        terminal.send(key)

    def _judge(self, question, choice, amount, action):
        needed = [re.match(r"(?:(?![.?!])[ -~]){0,30}", question)[0], *([f"${amount:,}"] if amount else [])]
        if all(words in self._seen for words in needed):
            self.offered += 1
        else:
            self.not_offered.append((action, choice.label, question, self._seen))


async def play_blindly(network, monkeypatch, game, seed):
    """One on the screens and one in plain mode press keys when they please, over links of 0 to 1,000 ms."""
    rng = Random(seed)
    ada, lin = await seated(network, game, bots=1 if game == "chance" else 0, plain=True)
    oracle = Oracle(monkeypatch)
    keys = {ada: ["\r"] * 6 + ["p", "b" if game == "chance" else "1"], lin: ["\n"] * 4 + ["1\n", "2\n"]}
    for terminal in keys:
        terminal.one_way = lambda: rng.uniform(0, 0.5)
    while not table_of(ada).result and not oracle.not_offered:
        terminal = rng.choice([one for one in keys if table_of(one).prompt] or [ada, lin])
        for _ in range(rng.choice((1, 1, 2))):
            oracle.press(terminal, rng.choice(keys[terminal]), plain=terminal is lin)
            await network.wait(rng.uniform(0.03, 0.3))
        await network.wait(rng.uniform(0, 1))
    return oracle


@pytest.mark.parametrize("game", ["chance", "stand"])
async def test_in_a_whole_game_nothing_is_played_that_the_screen_did_not_offer(network, monkeypatch, game):
    oracle = await play_blindly(network, monkeypatch, game, seed=1)
    assert oracle.not_offered == []
    assert oracle.offered > 15


async def test_the_oracle_sees_what_happens_with_no_guard(network, monkeypatch):
    monkeypatch.setattr(LateKeyGuard, "check", lambda *arguments: None)
    assert (await play_blindly(network, monkeypatch, "chance", seed=1)).not_offered
