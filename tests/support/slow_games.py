"""Slow tables for a `LobbyHarness`, and people who visit them."""

from engine.lobby.tables import table
from engine.lobby.tables.time_control import DAY
from engine.match import Match
from engine.stand import LAST_STAND, Ability, Card
from engine.stand.scripted import Place, board_of, prepare

HOUR = DAY // 24


async def slow_table(harness, *names, game="chance", bots=0, **options):
    """A slow game that has started, and that everybody has left. Gives its code."""
    host, *others = viewers = await harness.table(*names, game=game, bots=bots, start=False, **options)
    host.hosting().set_clock("slow")
    code = host.view.code
    for other in others:
        other.end()
    host.start()
    await harness.wait()
    for viewer in viewers:
        viewer.end()
    await harness.wait()
    return code


async def visit(harness, name, code):
    viewer = harness.arrive(name)
    viewer.join(code)
    await harness.wait()
    return viewer


def turns(harness, name):
    """The seconds left in each game that awaits them."""
    person = harness.lobby.people.with_id(harness.lobby.people.id_of_key(f"key-{name}"))
    found = harness.lobby.seating.turns_of(person) if person else []
    return {turn.code: round(turn.deadline - harness.clock.now()) for turn in found}


async def let_pass(harness, seconds):
    """An hour at a time, which saves waiting for the disk after each heartbeat."""
    while seconds > 0:
        harness.clock.advance(min(seconds, HOUR))
        await harness.wait()
        seconds -= HOUR


def deal_a_secret_card(monkeypatch, drawn, aside):
    """In Last Stand, the first seat has a card to play, and the second has drawn one of two that everybody knows."""
    board = board_of({column: [Card.REORDER] * 2 for column in range(1, 7)})
    places = [
        Place(Ability.TWINS, board, hand=(Card.ADD_ONE_DIE,)),
        Place(Ability.TWINS, board, drawn=(drawn,), aside=(aside,)),
    ]
    monkeypatch.setattr(table, "set_up", lambda *_: Match(LAST_STAND, 2, *prepare(places, dice=(1, 2, 3, 4))))
