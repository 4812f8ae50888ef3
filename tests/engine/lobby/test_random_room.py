"""People do anything at all, in any order, with the disk a little behind. The room must stay in order."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from engine.game import LEVELS, Refused
from engine.lobby.records.verify import verify
from engine.registry import GAMES
from tests.support.leaks import no_leaks
from tests.support.store_builders import sql

ACCOUNTS = ("ada", "lin", "kim", "raj")
GUESTS = ("zoe", "eve")


class RandomUsers:
    def __init__(self, harness, rng):
        self.harness, self.rng = harness, rng
        self.viewers = {}
        self.shown = Counter()
        """The most moves of each match that anyone has seen."""
        self.finished = set()

    def check_view(self, view):
        assert bool(view.seed) == bool(view.result)
        if view.result and view.result.winners:
            self.finished.add(view.match_id)
        if view.match_id:
            assert view.moves >= self.shown[view.match_id]
            self.shown[view.match_id] = view.moves
        assert view.seat is None or all(entry.kind != "gallery" for entry in view.chat)

    def do_something(self):
        harness, rng = self.harness, self.rng
        name = rng.choice(ACCOUNTS + GUESTS)
        viewer = self.viewers.get(name)
        if viewer is None or rng.random() < (0.02 if viewer.subscriber in harness.lobby.sessions else 0.7):
            viewer = self.viewers[name] = harness.arrive(name, guest=name in GUESTS)
            viewer.on_view = self.check_view
            return
        view, game = viewer.view, rng.choice(list(GAMES))
        if view and view.prompt and rng.random() < 0.9:
            viewer.act(view.prompt.id, rng.choice(view.legal))
            return
        code = rng.choice([*harness.lobby.tables, "NONE"])
        other = rng.choice(view.names if view and view.names and rng.random() < 0.7 else ACCOUNTS + GUESTS)
        staying = {
            lambda: viewer.start(): 3,
            lambda: viewer.rematch(rng.choice([None, None, game])): 8,
            lambda: viewer.hosting().set_game(game): 1,
            lambda: viewer.hosting().set_up_next_game(): 1,
            lambda: viewer.hosting().make_host(other): 1,
            lambda: viewer.hosting().remove(other): 1,
            lambda: viewer.hosting().readmit(): 1,
            lambda: viewer.hosting().ask_to_pause(): 1,
            lambda: viewer.membership().agree_to_pause(): 2,
            lambda: viewer.membership().refuse_pause(): 0.5,
            lambda: viewer.membership().end_pause(): 4,
            lambda: viewer.membership().stand_up(): 0.5,
            lambda: viewer.take_back_seat(): 4,
            lambda: viewer.say("hello"): 2,
            lambda: viewer.give_words("red sky"): 1,
            lambda: viewer.account.rename(rng.choice(["Ann", "Bea", name])): 1,
            lambda: viewer.hosting().add_bot(rng.choice(LEVELS[:2])): 1,
            lambda: viewer.hosting().remove_bot(rng.randrange(4)): 1,
            lambda: viewer.hosting().set_option("cards", 1): 8,
            lambda: viewer.hosting().set_clock(rng.choice(["slow", "slow", "brisk"])): 4,
        }
        going = {
            lambda: viewer.create(game, private=rng.random() < 0.3): 2,
            lambda: viewer.quick_match(rng.choice([game, None])): 3,
            lambda: viewer.play_bots(game, ["easy"]): 0.5,
            lambda: viewer.join(code): 6,
            lambda: viewer.watch(code): 2,
            lambda: viewer.watch(None): 0.5,
            lambda: viewer.pick_winner(rng.randrange(3)): 0.5,
            lambda: viewer.membership().join_queue(): 6,
            lambda: viewer.membership().leave_queue(): 1,
            lambda: harness.lobby.seating.reserve_table(GAMES[game], name, "", private=False, time_control=None): 0.2,
            lambda: viewer.resume(): 2,
            lambda: viewer.go_to_lobby(): 1,
            lambda: viewer.leave(): 3,
            lambda: viewer.end(): 2,
            lambda: code in harness.lobby.tables and harness.lobby.close_table(harness.lobby.tables[code]): 0.3,
        }
        actions = staying if view and view.seat is not None and rng.random() < 0.85 else going
        rng.choices(list(actions), actions.values())[0]()


def check_always(lobby):
    exhibitions = lobby.best_game.exhibitions.tables
    assert all(table.spectators for table in exhibitions)
    for table in lobby.tables.values():
        seated = [seat_state.person for seat_state in table.seats if seat_state.person and not seat_state.left]
        assert len(set(seated)) == len(seated) and len(table.seats) <= table.game.max_seats
        assert all(table.code in person.table_codes for person in seated)
        assert all(table.code in person.queue_codes and person not in seated for person in table.group.queue)
        for seat_state in table.seats:
            session = seat_state.person and not seat_state.left and seat_state.person.session
            assert seat_state.present == bool(session and session.table is table)
        assert all(
            session in lobby.sessions and session.table is table and not session.seat_state
            for session in table.spectators
        )
    for session in lobby.sessions:
        assert session.person.session is session
        assert (session in lobby.directory.viewers) == (session.table is None)
        assert session.table is None or session.table in (lobby.tables.get(session.table.code), *exhibitions)
        assert session.table is None or session.seat_state or session in session.table.spectators
    for person in lobby.people:
        assert person.session or person.table_codes or person.queue_codes or person.unwritten
        assert all(person in lobby.tables[code].group.queue for code in person.queue_codes)
        assert lobby.people.named(person.name) is person
        assert all(lobby.tables[code].seat_of(person) is not None for code in person.table_codes)


def check_at_rest(users):
    lobby = users.harness.lobby
    public = {code: table.listing() for code, table in lobby.tables.items() if not table.private}
    assert lobby.directory.listings == public
    for viewer in users.viewers.values():
        if table := viewer.subscriber in lobby.sessions and viewer.table:
            seat, due = table.seat_of(viewer.person), table.broadcaster.public()
            views = table.broadcaster
            assert viewer.view == (views.for_spectators(due) if seat is None else views.for_seat(due, seat))
            if viewer.view.prompt:
                assert viewer.view.legal == tuple(table.live_match.move_queue.match.legal_actions(seat))
    for table in lobby.tables.values():
        if table.live_match and table.status == "playing":
            turns, people = table.live_match.timers.open_prompts, sum(seat_state.present for seat_state in table.seats)
            assert set(turns) == set(table.live_match.move_queue.match.awaited), "a bot has no timer"
            assert all(turn.auto_pass.at if turn.forced else turn.clock.due or people == 1 for turn in turns.values())


@pytest.mark.parametrize("seed", range(4))
async def test_the_room_stays_in_order_whatever_people_do(seed, open_harness, monkeypatch):
    monkeypatch.setattr("engine.lobby.uptime.HEARTBEAT", 6 * 3600)
    harness = open_harness(seed)
    with no_leaks():
        await run_random_room(harness, Random(seed))
        await harness.idle_writer()


async def run_random_room(harness, rng):
    users = RandomUsers(harness, rng)
    for _ in range(400):
        for _ in range(rng.choice([1, 2, 6])):
            with suppress(Refused):
                users.do_something()
            check_always(harness.lobby)
        if rng.random() < 0.1:
            harness.clock.advance(rng.choice([8, 30, 200]))
        if rng.random() < 0.005:
            await harness.restart()
            users.viewers.clear()
        await harness.wait(rng.choice([0.1, 0.1, 3]))
        check_always(harness.lobby)
        if harness.clock.now() and not any(t.broadcaster._soon.at for t in harness.lobby.tables.values()):
            check_at_rest(users)

    for session in list(harness.lobby.sessions):
        session.end()
    users.viewers.clear()  # Each points back at `users`.
    for _ in range(40):  # A slow game takes three missed days from each player, and then a week.
        harness.clock.advance(24 * 3600)
        await harness.wait()
    assert (harness.lobby.tables, len(harness.lobby.people), harness.clock.running) == ({}, 0, 0)
    assert sql(harness.folder, "SELECT count(*) FROM tables") == [(0,)]
    assert len(users.shown) > 5
    for match_id, moves in users.shown.items():
        people = sql(harness.folder, "SELECT person FROM history JOIN matches ON match = serial WHERE id = ?", match_id)
        if not people:
            assert match_id not in users.finished, "a match that was played to its end was not kept"
            continue
        record = harness.store.record(match_id, people[0][0])
        verify(GAMES, record)
        assert len(record.moves) >= moves
    for name in ACCOUNTS:
        for stats in harness.store.player_stats(harness.lobby.people.id_of_key(f"key-{name}")):
            changes = [played.rating_change for played in harness.history(name) if played.game == stats.game]
            assert stats.played == len(changes)
            assert (stats.standing.rating if stats.standing else 1000) == 1000 + sum(filter(None, changes))
