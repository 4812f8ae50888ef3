"""What must hold of every game's analysis, at every position of seeded games under each table option."""

from hashlib import sha256
from random import Random

import pytest

from engine.analysis import analysis_of, chance_text, compare, cost_text
from engine.match import Match
from engine.registry import GAMES
from tests.engine.stand.positions import with_other_secrets

NAMES = ("ada", "bo", "cy", "di", "ed", "flo")
TABLES = [
    ("chance", 2, {"cards": 2}),
    ("chance", 3, {"cards": 2, "side_bets_required": True}),
    ("chance", 6, {"cards": 1, "open_bets": True}),
    ("stand", 2, {"abilities": "none"}),
    ("stand", 2, {"abilities": "one_for_all"}),
    ("stand", 4, {"garage_sale": "two_for_one"}),
]


def positions(name, seats, options):
    game, rng = GAMES[name], Random(seats)
    match = Match.start(game, game.options_type(**options), game.builtin_deck(), seats, sha256(bytes(seats)).digest())
    while match.result is None:
        seat = rng.choice(match.awaited)
        yield match, seat
        match = match.play(seat, game.choose("normal", match.view(seat), match.legal_actions(seat), rng))
    yield match, None


@pytest.mark.parametrize(("name", "seats", "options"), TABLES)
def test_every_action_has_a_price_and_the_chances_are_public_and_sum_to_one(name, seats, options):
    analysis, rng = analysis_of(GAMES[name]), Random(1)
    for match, seat in positions(name, seats, options):
        view, chances = match.view(seat), analysis.win_chances(match.view(None))
        assert sum(chances) == pytest.approx(1)
        assert analysis.win_chances(view) == chances
        assert analysis.odds(view, NAMES) == analysis.odds(match.view(None), NAMES)
        assert not any(chance for other, chance in enumerate(chances) if match.game.is_out(match.state, other))
        legal = match.legal_actions(seat) if seat is not None else ()
        if actions := rng.sample(legal, min(len(legal), 5)):
            prices = analysis.prices(view, actions)
            assert [price.action for price in prices] == actions
            assert all(0 <= price.win_chance <= 1 and price.reason.endswith(".") for price in prices)
            assert all(analysis.describe(view, action, NAMES) for action in actions)
            assert compare(analysis, view, actions, actions[0]).cost >= 0
    assert tuple(seat for seat, chance in enumerate(chances) if chance) == match.result.winners


def test_no_price_depends_on_a_card_that_the_seat_cannot_see():
    analysis, rng, hidden = analysis_of(GAMES["stand"]), Random(2), 0
    for match, seat in positions("stand", 4, {}):
        other = with_other_secrets(match, seat, rng)
        if seat is not None and other != match and (hidden := hidden + 1) < 30:
            legal = match.legal_actions(seat)[:4]
            assert analysis.prices(other.view(seat), legal) == analysis.prices(match.view(seat), legal)
    assert hidden


def test_an_estimate_is_called_one_and_only_what_is_settled_is_certain():
    assert cost_text(1149.4, "dollars", exact=True) == "$1,149"
    assert cost_text(4.24, "points", exact=False) == "about 4.2 points"
    assert [chance_text(chance) for chance in (0, 0.004, 0.5, 0.996, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
