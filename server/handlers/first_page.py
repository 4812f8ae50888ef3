"""Where a person is taken on arrival."""

from server.handlers.commands import SshCommand
from tui.navigator import Navigator
from tui.pages.daily import open_daily
from tui.pages.lesson import LessonPage
from tui.pages.lobby import play_bots
from tui.pages.name import is_unnamed
from tui.pages.welcome import WelcomePage


def open_first_page(command: SshCommand, navigator: Navigator) -> None:
    session, argument = navigator.session, command.argument
    match command.verb:
        case "play":
            game = session.game(argument)
            if not session.resume(game.name):
                play_bots(navigator, game)
        case "quick":
            name = session.game(argument).name if argument else None
            if not session.resume(name):
                session.quick_match(name)
        case "join":
            session.join(argument)
        case "watch":
            session.watch(argument or None)
        case "daily":
            session.go_to_lobby()
            open_daily(navigator)
        case "learn":
            game = session.game(argument)
            session.go_to_lobby()
            navigator.open(LessonPage(navigator, game))
        case _ if not (session.resume() or session.tournaments().resume()):
            session.go_to_lobby()
            if is_unnamed(navigator):
                navigator.open(WelcomePage(navigator))
