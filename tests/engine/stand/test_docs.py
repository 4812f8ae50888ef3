"""Bot authors rely on docs/last-stand.md, so its JSON is held against the engine's."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import get_args

import msgspec

from engine.match import read_action
from engine.stand import LAST_STAND, Ability, Action, Card, Phase
from tests.engine.stand.positions import LIN, ScriptedGame, player

PAGE = (Path(__file__).parents[3] / "docs" / "last-stand.md").read_text(encoding="utf-8")


def block(language):
    return re.search(rf"```{language}\n(.*?)\n```", PAGE, re.DOTALL)[1]


def plain(value):
    return json.loads(msgspec.json.encode(value))


def test_the_example_view_is_a_real_one():
    ada = player({6: [Card.NOPE]}, hand=[Card.NOPE], aside=[Card.REORDER], ability=Ability.TWINS)
    lin = player(
        {2: [Card.REVIVE, Card.NO_ODDS]}, hand=[Card.MOVE_ONE_CARD], drawn=[Card.NO_EVENS], aside=[Card.EXTRA_TURN]
    )
    assert plain(ScriptedGame(ada, lin, dice=[2, 5, 6]).aim().view(LIN)) == json.loads(block("json"))


def test_every_kind_of_action_has_an_example_that_reads_and_writes_as_shown():
    examples = [json.loads(line) for line in block("jsonl").splitlines()]
    actions = [read_action(LAST_STAND, example) for example in examples]
    assert set(map(type, actions)) == set(get_args(Action))
    assert plain(actions) == examples


def test_every_phase_is_listed():
    assert all(f"\n| `{phase.__struct_config__.tag}` |" in PAGE for phase in get_args(Phase))


def test_the_table_of_cards_is_the_built_in_deck():
    listed = {title: int(copies) for title, copies in re.findall(r"^\| ([A-Z ]+) \| (\d) \|", PAGE, re.MULTILINE)}
    assert listed == Counter(LAST_STAND.builtin_deck().cards)
