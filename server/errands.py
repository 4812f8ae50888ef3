"""Where a person is taken on arrival."""

from server.request import Request
from tui.pages.lobby import play_bots
from tui.pages.name import is_unnamed
from tui.pages.tutorial import TutorialPage
from tui.pages.welcome import WelcomePage
from tui.usher import Usher


def run_errand(request: Request, usher: Usher) -> None:
    visit, argument = usher.visit, request.argument
    match request.verb:
        case "play":
            game = visit.lobby.game(argument)
            if not visit.resume(game.name):
                play_bots(usher, game)
        case "quick":
            name = visit.lobby.game(argument).name if argument else None
            if not visit.resume(name):
                visit.quick_match(name)
        case "join":
            visit.join(argument)
        case "watch":
            visit.watch(argument or None)
        case "learn":
            game = visit.lobby.game(argument)
            visit.go_to_lobby()
            usher.open(TutorialPage(usher, game))
        case _ if not visit.resume():
            visit.go_to_lobby()
            if is_unnamed(usher):
                usher.open(WelcomePage(usher))
