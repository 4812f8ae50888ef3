"""The options that each kind of table starts with."""

from engine import chance, stand
from engine.game import preset_options
from tests.support.third_game import THREE_GAMES


def test_a_tournament_plays_by_the_book_with_one_ability_for_all():
    assert preset_options(chance.LAST_CHANCE, "tournament") == chance.Options(side_bets_required=True)
    assert preset_options(stand.LAST_STAND, "tournament") == stand.Options(abilities="one_for_all")
    assert preset_options(stand.LAST_STAND, "people") == stand.Options()


def test_a_game_that_declares_no_presets_has_its_plain_options():
    *_, game = THREE_GAMES.values()
    assert preset_options(game, "people") == preset_options(game, "tournament") == game.options_type()


async def test_side_bets_are_required_of_a_person_against_bots_but_not_of_a_program(harness):
    seating, people = harness.lobby.seating, harness.lobby.people
    for person, required in ((harness.arrive("ada").person, True), (people.program("owner", "tin"), False)):
        seating.play_bots(person, chance.LAST_CHANCE, ["easy"])
        (table,) = seating.tables_of(person)
        assert table.options.side_bets_required is required
