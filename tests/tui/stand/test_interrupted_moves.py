"""A card half played when a rival's card closes the window."""

from engine.stand import PASS, MoveOneCard, OneRemovesTwo
from tests.support.screens import table_view
from tests.tui.stand.moments import under_fire
from tests.tui.stand.positions import MOVE, NOPE, TWO
from tui.presenter import Scene
from tui.stand.presenter import StandPresenter


def half_made(presenter, table):
    """MOVE ONE CARD from column 2 of the viewer's own board, with the highlight on column 3."""
    for label in ("Other targets", "Your board", TWO):
        for choice in presenter.question(table).choices:
            if choice.label == label:
                choice.choose()
    presenter.props(Scene(table, presenter.question(table).choices[-1]))
    return presenter.question(table)


def all_let_it_stand(match, presenter):
    question = match.prompt(match.awaited[0]).id
    while (prompt := match.prompt(match.awaited[0])).id == question and prompt.default == PASS:
        presenter.question(table_view(match))
        match = match.play(match.awaited[0], PASS)
    return match


def test_a_half_made_move_comes_back_with_its_highlight_when_the_window_opens_again():
    match, sent = under_fire(hand=(MOVE, NOPE)), []
    presenter = StandPresenter(sent.append)
    before = half_made(presenter, table_view(match))
    match = match.play(3, OneRemovesTwo(1))
    assert "NOPE" in presenter.question(table_view(match)).text
    after = presenter.question(table_view(all_let_it_stand(match, presenter)))
    assert after.text == before.text and after.back
    after.choices[after.default].choose()
    assert sent == [MoveOneCard(0, 2, 3)]


def test_a_move_that_was_played_does_not_come_back_for_a_second_copy_of_the_card():
    match, sent = under_fire(hand=(MOVE, MOVE)), []
    presenter = StandPresenter(sent.append)
    half_made(presenter, table_view(match)).choices[-1].choose()
    again = presenter.question(table_view(all_let_it_stand(match.play(0, *sent), presenter)))
    assert again.choices and again.back is None
