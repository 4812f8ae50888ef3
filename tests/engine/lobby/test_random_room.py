"""People do anything at all, in any order, with the disk a little behind. The room must stay in order."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from engine.game import LEVELS, Refused
from engine.lobby.verify import verify
from engine.registry import GAMES
from tests.server.store.doings import sql

ACCOUNTS = ("ada", "lin", "kim", "raj")
GUESTS = ("zoe", "eve")


class Crowd:
    def __init__(self, saloon, whim):
        self.saloon, self.whim = saloon, whim
        self.patrons = {}
        self.shown = Counter()
        """The most moves of each match that anyone has seen."""

    def note(self, view):
        assert bool(view.seed) == bool(view.result)
        if view.match_id:
            assert view.moves >= self.shown[view.match_id]
            self.shown[view.match_id] = view.moves
        assert view.seat is None or all(entry.kind != "gallery" for entry in view.chat)

    def do_something(self):
        saloon, whim = self.saloon, self.whim
        name = whim.choice(ACCOUNTS + GUESTS)
        patron = self.patrons.get(name)
        if patron is None or whim.random() < (0.02 if patron.visit in saloon.lobby.visits else 0.7):
            patron = self.patrons[name] = saloon.arrive(name, guest=name in GUESTS)
            patron.on_view = self.note
            return
        view, game = patron.view, whim.choice(list(GAMES))
        if view and view.prompt and whim.random() < 0.9:
            patron.act(view.prompt.id, whim.choice(view.legal))
            return
        code = whim.choice([*saloon.lobby.tables, "NONE"])
        staying = {
            lambda: patron.start(): 3,
            lambda: patron.rematch(): 8,
            lambda: patron.take_back_seat(): 4,
            lambda: patron.say("hello"): 2,
            lambda: patron.give_words("red sky"): 1,
            lambda: patron.rename(whim.choice(["Ann", "Bea", name])): 1,
            lambda: patron.hosting().add_bot(whim.choice(LEVELS[:2])): 1,
            lambda: patron.hosting().remove_bot(whim.randrange(4)): 1,
            lambda: patron.hosting().set_option("cards", 1): 8,
        }
        going = {
            lambda: patron.create(game, private=whim.random() < 0.3): 2,
            lambda: patron.quick_match(whim.choice([game, None])): 3,
            lambda: patron.play_bots(game, ["easy"]): 0.5,
            lambda: patron.join(code): 6,
            lambda: patron.watch(code): 2,
            lambda: patron.resume(): 2,
            lambda: patron.go_to_lobby(): 1,
            lambda: patron.leave(): 3,
            lambda: patron.end(): 2,
            lambda: code in saloon.lobby.tables and saloon.lobby.close_table(saloon.lobby.tables[code]): 0.3,
        }
        deeds = staying if view and view.seat is not None and whim.random() < 0.85 else going
        whim.choices(list(deeds), deeds.values())[0]()


def check_always(lobby):
    for table in lobby.tables.values():
        seated = [chair.person for chair in table.chairs if chair.person and not chair.left]
        assert len(set(seated)) == len(seated) and len(table.chairs) <= table.game.max_seats
        assert all(table in person.tables for person in seated)
        for chair in table.chairs:
            visit = chair.person and not chair.left and chair.person.visit
            assert chair.present == bool(visit and visit.table is table)
        assert all(visit in lobby.visits and visit.table is table and not visit.chair for visit in table.spectators)
    for visit in lobby.visits:
        assert visit.person.visit is visit
        assert (visit in lobby.hall.viewers) == (visit.table is None)
        assert visit.table is None or lobby.tables[visit.table.code] is visit.table
        assert visit.table is None or visit.chair or visit in visit.table.spectators
    for person in lobby.people:
        assert person.visit or person.tables or person.unwritten
        assert lobby.people.named(person.name) is person
        assert all(lobby.tables[table.code].seat_of(person) is not None for table in person.tables)


def check_at_rest(crowd):
    lobby = crowd.saloon.lobby
    public = {code: table.listing() for code, table in lobby.tables.items() if not table.private}
    assert lobby.hall.listings == public
    for patron in crowd.patrons.values():
        if table := patron.visit in lobby.visits and patron.table:
            seat, due = table.seat_of(patron.person), table.showing.public()
            assert patron.view == (due if seat is None else table.showing.for_seat(due, seat))
            if patron.view.prompt:
                assert patron.view.legal == tuple(table.play.sitting.match.legal_actions(seat))
    for table in lobby.tables.values():
        if table.status == "playing":
            turns, people = table.play.pacer.turns, sum(chair.present for chair in table.chairs)
            assert set(turns) == set(table.play.sitting.match.awaited), "a bot has fallen asleep"
            assert all(turn.pass_for.at if turn.forced else turn.clock.at or people == 1 for turn in turns.values())


@pytest.mark.parametrize("seed", range(4))
async def test_the_room_stays_in_order_whatever_people_do(seed, open_saloon):
    saloon, whim = open_saloon(seed), Random(seed)
    crowd = Crowd(saloon, whim)
    for _ in range(400):
        for _ in range(whim.choice([1, 2, 6])):
            with suppress(Refused):
                crowd.do_something()
            check_always(saloon.lobby)
        if whim.random() < 0.1:
            saloon.clock.advance(whim.choice([8, 30, 200]))
        if whim.random() < 0.005:
            await saloon.restart()
            crowd.patrons.clear()
        await saloon.wait(whim.choice([0.1, 0.1, 3]))
        check_always(saloon.lobby)
        if saloon.clock.now() and not any(t.showing._soon.at for t in saloon.lobby.tables.values()):
            check_at_rest(crowd)

    for visit in list(saloon.lobby.visits):
        visit.end()
    await saloon.wait(8 * 24 * 3600)
    assert (saloon.lobby.tables, len(saloon.lobby.people), saloon.clock.running) == ({}, 0, 0)
    assert sql(saloon.folder, "SELECT count(*) FROM tables") == [(0,)]
    assert len(crowd.shown) > 5
    for match_id, moves in crowd.shown.items():
        ((person,), *_) = sql(
            saloon.folder, "SELECT person FROM history JOIN matches ON match = serial WHERE id = ?", match_id
        )
        record = saloon.store.record(match_id, person)
        verify(GAMES, record)
        assert len(record.moves) >= moves
    for name in ACCOUNTS:
        for tally in saloon.store.tallies(saloon.lobby.people.id_of_key(f"key-{name}")):
            changes = [played.rating_change for played in saloon.history(name) if played.game == tally.game]
            assert tally.played == len(changes)
            assert (tally.standing.rating if tally.standing else 1000) == 1000 + sum(filter(None, changes))
