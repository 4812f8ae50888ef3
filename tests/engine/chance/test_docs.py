"""Bot authors rely on the JSON that docs/last-chance.md shows, so it is held against the engine."""

import json
import re
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from engine.chance import Action, Bid, Event, Pass, Phase, SideBet
from engine.game import IllegalAction
from engine.match import read_action
from tests.engine.chance.positions import GAME, ScriptedGame

PAGE = (Path(__file__).parents[3] / "docs" / "last-chance.md").read_text(encoding="utf-8")


def test_the_documented_view_is_what_a_seat_is_sent():
    game = ScriptedGame("11JJJ in 3 pays 3100", *["12345 in 3 pays 2700"] * 6, ada=5_000, lin=5_000, dice="14462")
    game.play("ada", Bid(300)).play("lin", Pass()).play("lin", SideBet("no", 500)).throw()
    (documented,) = re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)
    assert json.loads(documented) == json.loads(msgspec.json.encode(game.view("ada")))


def test_every_action_is_documented_in_a_form_that_is_accepted():
    examples = re.findall(r'^\| `(\{"type".*?\})` \|', PAGE, re.MULTILINE)
    assert {type(read_action(GAME, json.loads(example))) for example in examples} == set(get_args(Action))


@pytest.mark.parametrize("kind", [*get_args(Phase), *get_args(Event)])
def test_every_phase_and_event_is_documented_with_its_fields(kind):
    (row,) = re.findall(rf"^\| `{kind.__struct_config__.tag}` \|(.*?)\|", PAGE, re.MULTILINE)
    assert tuple(re.findall(r"`(\w+)`", row)) == kind.__struct_fields__


@pytest.mark.parametrize(
    "plain",
    [
        {"type": "bid"},
        {"type": "bid", "amount": "600"},
        {"type": "bid", "amount": 600.5},
        {"type": "pass", "amount": 600},
        {"type": "side_bet", "on": "maybe", "amount": 100},
        {"type": "fold"},
    ],
)
def test_a_malformed_action_is_refused(plain):
    with pytest.raises(IllegalAction, match="not an action of Last Chance"):
        read_action(GAME, plain)
