import pytest

from engine.game import Refused
from engine.lobby.tables.time_control import TimeControl, named_clock


@pytest.mark.parametrize(("clock", "seconds"), [("brisk", 30), ("relaxed", 90), ("none", None)])
async def test_a_named_clock_sets_how_long_a_decision_waits(harness, clock, seconds):
    ada, bob = harness.arrive("ada"), harness.arrive("bob")
    control = named_clock(clock, harness.lobby.context.time_control)
    harness.lobby.seating.create_table(ada.game("chance"), [ada.person, bob.person], time_control=control).start()
    await harness.play(ada, bob, until=lambda: ada.view.prompt and ada.view.prompt.wait == "decision")
    assert (ada.view.deadline and ada.view.deadline - harness.clock.now()) == seconds
    moves = ada.view.moves
    await harness.wait(91)
    assert (ada.view.moves > moves) == (seconds is not None)


def test_an_unknown_clock_is_refused_with_the_names():
    with pytest.raises(Refused, match="brisk, relaxed, none"):
        named_clock("blitz", TimeControl())
