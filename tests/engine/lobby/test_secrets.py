"""What the lobby adds to a game's views gives nothing away: not the seed, and not a hand."""

from random import Random

import msgspec
import pytest

from engine.lobby.tables import table
from engine.match import Match
from engine.registry import GAMES
from engine.stand import LAST_STAND, Ability, AddOneDie, Card
from engine.stand.scripted import Place, board_of, prepare
from tests.support.stored_tables import live_tables


@pytest.mark.parametrize("game", GAMES)
async def test_no_view_holds_the_seed_or_anothers_position_until_the_end(game, harness):
    ada, lin = await harness.table("ada", "lin", game=game, start=False)
    kim, at, live = harness.arrive("kim"), ada.table, []
    kim.watch(at.code)

    def keep(view, viewer, seat):
        if not view.result:
            live.append(msgspec.json.encode(view))
            assert viewer.finished_record() is None and harness.store.record(view.match_id, viewer.person.id) is None
            assert view.position == (at.live_match and at.live_match.move_queue.match.view(seat))
            assert seat is not None or (view.prompt, view.legal) == (None, ())

    for viewer, seat in ((ada, 0), (lin, 1), (kim, None)):
        viewer.on_view = lambda view, viewer=viewer, seat=seat: keep(view, viewer, seat)
    ada.start()
    await harness.play(ada, lin)
    seed = kim.view.seed
    assert len(seed) == 64 and len(live) >= 3 * kim.view.moves
    assert not any(seed.encode() in view or b'"luck"' in view or b'"pile"' in view for view in live)
    assert seed not in repr(harness.events)


class Steady(Random):
    """The same pause every time, however often it has been asked."""

    def random(self):
        return 0.5


async def seen_while_lin_is_asked_for_a_nope(harness, monkeypatch, *, drawn, aside, passes_after):
    """ada plays a card. The others know only that lin has drawn one of two cards, of which one is a NOPE."""
    board = board_of({column: [Card.REORDER] * 2 for column in range(1, 7)})
    places = [
        Place(Ability.TWINS, board, hand=(Card.ADD_ONE_DIE,)),
        Place(Ability.TWINS, board, drawn=(drawn,), aside=(aside,)),
        Place(Ability.TWINS, board_of({1: [Card.REORDER] * 6}), hand=(Card.NOPE,)),  # So lin is the target.
    ]
    monkeypatch.setattr(table, "set_up", lambda *_: Match(LAST_STAND, 3, *prepare(places, dice=(1, 2, 3, 4))))
    ada, lin = await harness.table("ada", "lin", game="stand", bots=1)
    kim, seen = harness.arrive("kim"), []
    kim.watch(None)
    lin.give_words("red sky")
    for viewer in (ada, kim):
        viewer.on_view = lambda view: seen.append((harness.clock.now(), view))
    ada.act(ada.view.prompt.id, AddOneDie())
    await harness.wait(passes_after)
    if lin.view.prompt:
        lin.answer()
    await harness.play(lin, until=lambda: kim.view.moves >= 3)
    return seen


async def test_nobody_can_tell_a_pass_made_for_an_empty_hand_from_a_real_one(open_harness, monkeypatch):
    seen = []
    for drawn, aside in ((Card.NOPE, Card.NO_ODDS), (Card.NO_ODDS, Card.NOPE)):
        harness = open_harness(pace=10, rng=Steady())
        cards = {"drawn": drawn, "aside": aside}
        seen.append(await seen_while_lin_is_asked_for_a_nope(harness, monkeypatch, **cards, passes_after=1.6))
        ((_, record),) = live_tables(harness.store)
        assert [move.by for move in record.moves[:2]] == ["person", "person" if drawn is Card.NOPE else "clock"]
    assert seen[0] == seen[1]
    assert any(view.awaited == (1, 2) and view.deadline == 8 for _, view in seen[0])
