"""When a player is asked, what is highlighted, and what the page says of it."""

import re

import pytest

from engine.match import Match
from engine.stand import (
    LAST_STAND,
    NOPE,
    PASS,
    Ability,
    AddTwoDice,
    Assign,
    LoseOneDie,
    MoveOneCard,
    OneRemovesTwo,
    Place,
    Reroll,
    RerollOneDie,
    board_of,
    prepare,
)
from tests.support.screens import TableScene, table_view
from tests.tui.stand import positions as at
from tests.tui.stand.moments import doubles, rolled, under_fire
from tests.tui.stand.positions import NAMES, all_pass, crowded, duel, fresh
from tui.render.terminal_caps import TerminalCaps
from tui.stand import STAND_UI

THEIRS = {3: [at.NOPE, at.ADD_1]}
ALL_AT_ONE = f"1) All at {NAMES[1]}"


def page(match, seat=0):
    return TableScene(table_view(match, seat, NAMES))


def labels(scene):
    return [choice.label for choice in scene.cursor.question.choices]


def shot_at(mine, dice, hand, their_hand=()):
    return duel(mine, THEIRS, hand=hand, their_hand=their_hand, starter=1, dice=dice).play(1, Reroll())


def bystander(hand):
    """Seat 1 has aimed everything at seat 2."""
    return rolled(starter=1, dice=(1, 2, 4), hand=hand).play(1, Reroll()).play(1, Assign((2, 2, 2)))


class RecordingPresenter:
    """A presenter, and the actions that it has sent."""

    def __init__(self):
        self.sent = []
        self.presenter = STAND_UI.presenter(self.sent.append)


def test_enter_accepts_the_suggested_board():
    assert page(fresh()).press("enter").sent == [fresh().prompt(0).default]


def test_the_first_screen_says_what_the_game_is():
    assert "The last board with a card on it wins." in page(fresh()).text()


def test_a_card_that_would_help_is_named_but_enter_still_passes():
    scene = page(under_fire())
    assert "You will lose 2 cards. MOVE ONE CARD would save 1." in scene.text()
    assert scene.press("enter").sent == [PASS]


def test_enter_alone_plays_the_card_that_escapes_a_knockout():
    match = shot_at({1: [at.NOPE]}, (1, 3, 5), (at.REROLL_1, at.MOVE))
    scene = page(match)
    assert "These dice will knock you out! MOVE ONE CARD would save you." in scene.text()
    assert scene.press("enter").sent == [MoveOneCard(0, 1, 2)]


def test_enter_alone_says_nope_to_a_card_that_would_knock_you_out():
    match = shot_at({1: [at.ADD_1, at.ADD_2]}, (1, 3, 5), (at.NOPE,), (at.TWO,)).play(1, OneRemovesTwo(0))
    assert page(match).press("enter").sent == [NOPE]


def test_enter_alone_lets_any_other_card_happen():
    match = shot_at({1: [at.ADD_1, at.ADD_2, at.MOVE]}, (1, 3, 5), (at.NOPE,), (at.TWO,)).play(1, OneRemovesTwo(0))
    assert page(match).press("enter").sent == [PASS]


def test_a_highlighted_target_shows_its_effect_before_anything_is_played():
    scene = page(under_fire()).press("x", "2")
    assert "You lose 1 card, not 2." in scene.text() and "8→7" in scene.text().split("(you)")[1]
    assert not scene.sent


def test_a_card_that_cannot_be_played_says_what_it_does_and_when():
    scene = page(under_fire()).press("left")
    assert "Roll one more die. Play it on your own turn, before you roll." in scene.text()
    assert not scene.press("enter").sent


def test_escape_takes_back_one_step():
    scene = page(doubles(Ability.TELEPORT)).press("u", "1", "escape")
    assert "Teleport which card?" in scene.text()
    assert "Use your ability?" in scene.press("escape").text()


def test_the_last_dice_and_what_they_took_stay_in_sight():
    text = page(all_pass(under_fire())).text()
    assert "took 3 cards" in text and "5 ↑1" in text and "↑" in text.split("Your hand")[1]


def test_the_best_play_of_a_card_is_its_key_and_is_shown_before_it_is_made():
    scene = page(under_fire()).press("right")
    assert "Slide your top card from 2 to 1. You lose 1 card, not 2." in scene.text() and "PREVIEW" in scene.text()
    assert page(under_fire()).press("2").sent == [MoveOneCard(0, 2, 1)]


def test_move_one_card_never_preselects_a_move_that_gains_nothing():
    scene = page(shot_at({1: [at.NOPE, at.ADD_1], 4: [at.TWO, at.ADD_2]}, (3, 5, 6), (at.MOVE,))).press("1")
    assert not scene.sent and scene.cursor.choice.label == "Pass"
    assert scene.press("1").cursor.choice.label == "Pass"
    assert scene.press("2").sent == [MoveOneCard(0, 1, 2)]


def test_the_hint_for_pass_names_every_victim_or_gives_the_total():
    match = rolled(starter=2, dice=(2, 3, 5)).play(2, Reroll()).play(2, Assign((0, 1, 3)))
    hint = TableScene(table_view(match, 0, ("Al", "Bo", "Cy", "Di"))).cursor.choice.explain()
    assert "You lose 1 card. Bo loses 1 card. Di loses 1 card." in hint
    assert "3 cards fall from 3 boards." in page(match, 2).cursor.choice.explain()


def test_with_the_coach_enter_plays_a_card_that_plainly_helps_and_says_why():
    scene = TableScene(table_view(under_fire(), 0, NAMES, coach=True))
    assert "Coach: It saves 1 card. Slide your top card from 2 to 1." in scene.text()
    assert scene.press("enter").sent == [MoveOneCard(0, 2, 1)] and under_fire().prompt(0).default == PASS


@pytest.mark.parametrize(
    ("card", "starter", "hint"),
    [
        (at.LOSE_1, 1, "Coach: The roller loses 1 die."),
        (at.ADD_2, 0, "Coach: You roll 2 dice more."),
        (at.EXTRA, 0, "Coach: It gives you another turn."),
    ],
)
def test_the_coachs_reason_is_not_followed_by_the_same_in_other_words(card, starter, hint):
    match = at.duel({1: [at.NOPE]}, {3: [at.NOPE]}, hand=(card,), starter=starter)
    assert TableScene(table_view(match, 0, NAMES, coach=True)).cursor.choice.explain() == hint


def test_with_the_coach_enter_keeps_a_card_that_would_only_hurt_a_bystander():
    assert TableScene(table_view(bystander((at.TWO,)), 0, NAMES, coach=True)).press("enter").sent == [PASS]


def with_secret(card):
    places = (
        Place(
            Ability.ALTERNATE_REALITY,
            board_of({1: [at.NOPE] * 5}),
            drawn=(card,),
            aside=tuple({at.NO_ODDS, at.ADD_2, at.MOVE} - {card}),
        ),
        Place(Ability.TELEPORT, board_of(THEIRS)),
    )
    return Match(LAST_STAND, 2, *prepare(places, starter=1, dice=(2, 4, 6))).play(1, Reroll())


def test_a_player_awaited_only_for_a_secret_card_is_asked_nothing():
    question = RecordingPresenter().presenter.question(table_view(with_secret(at.ADD_2), 0, NAMES))
    assert not question.choices and "nothing to play" in question.text


def test_a_secret_card_in_a_full_hand_is_marked():
    hand = (at.NOPE, at.MOVE, at.REORDER, at.LOSE_1, at.LOSE_2)
    mine = Place(Ability.ALTERNATE_REALITY, board_of(THEIRS), hand, drawn=(at.ADD_2,))
    match = Match(LAST_STAND, 2, *prepare((mine, Place(Ability.TELEPORT, board_of(THEIRS)))))
    assert "3)✦ADD TWO DICE ?" in TableScene(table_view(match, 0, NAMES), (120, 40)).text()


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_tumbling_dice_give_nothing_away(size):
    pages = set()
    for dice in ((1, 2, 3), (5, 5, 5)):
        before = crowded(dice=dice).play(1, PASS)
        pages.add(TableScene(table_view(before, 2, NAMES), size).show(table_view(all_pass(before), 2, NAMES)).text())
    assert len(pages) == 1


def test_a_screen_reader_hears_the_dice_the_danger_and_the_hand():
    said = " ".join(RecordingPresenter().presenter.brief(table_view(under_fire(), 0, NAMES)))
    assert "a 2 at you" in said and "You would lose 2 cards." in said
    assert "3 in column 1" in said and "You hold NOPE, MOVE ONE CARD, NO ODDS and ADD ONE DIE." in said


def test_a_preview_says_that_it_is_one_and_leaves_the_hands_as_they_are():
    scene = page(crowded(hand=(at.ADD_1,)))
    assert "PREVIEW" not in scene.text()
    text = scene.press("right").text()
    assert "will roll 4 dice" in text and "PREVIEW" in text
    assert "ADD ONE DIE" in text.split("Your hand")[1].splitlines()[2]
    assert "PREVIEW" in page(under_fire()).press("x", "2").text()


def test_a_key_stands_apart_from_the_title_without_any_colour():
    match = under_fire(hand=(at.MOVE, at.MOVE, at.NO_ODDS, at.TWO))
    text = TableScene(table_view(match, 0, NAMES), caps=TerminalCaps("none", ascii=True)).text()
    assert re.search(r"1\) = +x2 2\) - defend +3\) \* attack", text), text
    assert "press a card's number" in text


def test_the_number_of_a_card_that_cannot_be_played_says_why():
    scene = page(under_fire()).press("4")
    assert "Play it on your own turn" in scene.navigator.notice and not scene.sent


@pytest.mark.parametrize("hand", [(at.EXTRA,), (at.EXTRA, at.NOPE)], ids=["not-asked", "asked-to-nope"])
def test_a_key_that_another_players_card_overtook_is_explained(hand):
    match = crowded(hand=hand)
    scene, key = page(match), str(len(hand))
    assert "Others may play first." in scene.text()
    scene.show(table_view(match.play(1, LoseOneDie()), 0, NAMES)).clock.advance(2)
    assert "Another player got in first" in scene.press(key).text()
    scene.clock.advance(60)
    assert "got in first" not in scene.press(key).text() and not scene.sent


def test_a_column_too_deep_for_its_board_counts_the_cards_out_of_sight():
    assert "+9" in page(crowded()).text()


def test_the_highlight_stays_in_sight_all_the_way_down_a_deep_column():
    scene = page(under_fire()).press("tab", "tab", "right", "right")
    for card in at.TALL[::-1]:
        assert re.search(f"▸ ?{card.split()[0]}", scene.text()), scene.text()
        scene.press("down")


def test_one_die_is_aimed_by_picking_an_opponent():
    match = all_pass(bystander((at.REROLL_1,)).play(0, RerollOneDie(0)))
    scene = page(match, 1)
    assert labels(scene) == [f"{n}) At {NAMES[seat]}" for n, seat in enumerate(match.view(1).opponents, 1)]
    assert scene.press("1").sent == [Assign(match.view(1).opponents[:1])]


def test_dice_that_all_go_one_way_are_offered_once():
    scene = page(rolled(dice=(3, 3, 3)).play(0, Reroll()))
    assert labels(scene).count(ALL_AT_ONE) == 1 and "Aim as shown" not in labels(scene)
    assert "[Aim as shown]" in scene.press("a").text()


def test_a_step_with_one_way_on_is_skipped():
    mine = Place(Ability.TWINS, board_of(THEIRS), (at.REVIVE,), discards=(at.MOVE,))
    match = Match(LAST_STAND, 2, *prepare((mine, Place(Ability.TELEPORT, board_of(THEIRS)))))
    scene = page(match).press("x")
    assert "Put MOVE ONE CARD on which column?" in scene.text()
    assert "Play a card?" in scene.press("escape").text()


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_a_card_just_played_speaks_to_its_player_and_of_them_to_the_others(size):
    mine, theirs = "You roll two", "They roll two"
    match = crowded(hand=(at.ADD_2,)).play(0, AddTwoDice())
    own, watched = (TableScene(table_view(match, seat, NAMES), size).text() for seat in (0, None))
    assert mine in own and theirs not in own and theirs in watched


@pytest.mark.parametrize(("card", "called"), [(at.ADD_2, False), (at.MOVE, True)])
def test_the_bell_and_the_title_call_only_a_player_who_has_a_choice(card, called):
    match = with_secret(card)
    arriving = page(match)
    seated = TableScene(table_view(match, 0, NAMES, prompt=None, legal=())).show(table_view(match, 0, NAMES))
    for scene in (arriving, seated):
        assert (scene.navigator.take_bell(), "Your turn" in scene.navigator.title) == (called, called)


@pytest.mark.parametrize("seat", [1, None])
def test_the_others_cannot_tell_whether_a_secret_card_can_be_played(seat):
    scenes = [page(with_secret(card), seat) for card in (at.ADD_2, at.MOVE)]
    assert len({(scene.text(), scene.navigator.title, scene.navigator.take_bell()) for scene in scenes}) == 1
