"""The question of which game a quick match is for."""

from functools import partial

from tui.navigator import Navigator
from tui.pages.menu import MenuPage
from tui.question import Choice


def ask_which_game(navigator: Navigator) -> None:
    session = navigator.session
    choices = [Choice("Either game", session.quick_match, "e", "The shortest wait: whatever the others want to play.")]
    for name, game in session.games.items():
        key = navigator.game_uis[name].hot_key
        choices.append(Choice(game.title, partial(session.quick_match, name), key, game.blurb))
    navigator.open(MenuPage(navigator, "quick match", "Which game?", lambda: choices))
