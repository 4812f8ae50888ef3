from engine.stand import PASS, Ability, Assign, Card, Discard, Reroll, Teleport, Twins
from tests.engine.stand.positions import ADA, KIM, LIN, PLAIN, ScriptedGame, dealt, player


def default(game):
    return game.match.prompt(ADA).default


def test_the_default_rerolls_only_the_dice_that_have_nothing_left_to_take():
    assert default(ScriptedGame(player(), player({1: [PLAIN], 6: [PLAIN]}), dice=[1, 1, 2])) == Reroll((1, 2))


def test_the_default_aims_at_the_fullest_board_that_a_die_can_hit():
    game = ScriptedGame(player(), player({1: [PLAIN] * 9}), player({1: [PLAIN], 2: [PLAIN] * 3}), dice=[1, 1, 2])
    assert default(game.play(ADA, Reroll())) == Assign((LIN, LIN, KIM))


def test_the_default_knocks_a_player_out_when_it_can():
    game = ScriptedGame(player(), player(), player({1: [PLAIN], 2: [PLAIN]}), dice=[1, 2, 3]).play(ADA, Reroll())
    assert default(game) == Assign((KIM, KIM, LIN))


def test_the_default_uses_an_ability_that_costs_nothing():
    board = {1: [PLAIN], 4: [PLAIN] * 3}
    offers = [
        ScriptedGame(player(board, hand=[PLAIN], ability=ability), player(), dice=[1, 1, 2]).aim()
        for ability in (Ability.TWINS, Ability.TELEPORT, Ability.GARAGE_SALE)
    ]
    assert [default(game) for game in offers] == [Twins(), Teleport(1, 0, 4), PASS]


def test_the_default_never_spends_a_card_and_discards_the_weakest():
    game = ScriptedGame(
        player(hand=[Card.REORDER, *[Card.NOPE] * 4]), player({1: [Card.NOPE, Card.REVIVE]}), dice=[2, 3, 4]
    )
    assert default(game.aim()) == PASS
    assert default(game.play(ADA, PASS)) == Discard((Card.REORDER,))


def test_a_table_of_people_who_only_press_enter_reaches_the_end():
    for seats in (2, 3, 4):
        match = dealt(seats, "enter")
        while match.result is None:
            seat = match.awaited[0]
            match = match.play(seat, match.prompt(seat).default)
        assert len(match.result.winners) == 1
