"""Which screen shows which page."""

from typing import Any, cast

from textual.geometry import Size

from tui.navigator import Navigator
from tui.page import Page
from tui.pages.daily import DailyPage
from tui.pages.game import GamePage
from tui.pages.help import HelpPage
from tui.pages.inbox import ConversationPage
from tui.pages.leaderboard import LeaderboardPage
from tui.pages.lobby import LobbyPage
from tui.pages.menu import MenuPage
from tui.pages.profile import ProfilePage
from tui.pages.reader import ReaderPage
from tui.pages.review import ReviewPage
from tui.pages.starting import StartingPage
from tui.pages.tournament import TournamentPage
from tui.pages.waiting import WaitingPage
from tui.pages.welcome import WelcomePage
from tui.screens.base import PageScreen
from tui.screens.help import HelpScreen
from tui.screens.leaderboard import LeaderboardScreen
from tui.screens.lobby import LobbyScreen
from tui.screens.menu import MenuScreen
from tui.screens.profile import ProfileScreen
from tui.screens.reader import ReaderScreen
from tui.screens.review import ReviewScreen
from tui.screens.too_small import TooSmallScreen, fits
from tui.screens.tournament import TournamentScreen
from tui.screens.waiting import WaitingScreen
from tui.screens.welcome import WelcomeScreen

SCREENS: dict[type[Page], type[PageScreen[Any]]] = {
    DailyPage: ReaderScreen,
    ConversationPage: ReaderScreen,
    HelpPage: HelpScreen,
    LeaderboardPage: LeaderboardScreen,
    LobbyPage: LobbyScreen,
    MenuPage: MenuScreen,
    ProfilePage: ProfileScreen,
    ReaderPage: ReaderScreen,
    ReviewPage: ReviewScreen,
    StartingPage: PageScreen,
    TournamentPage: TournamentScreen,
    WaitingPage: WaitingScreen,
    WelcomePage: WelcomeScreen,
}


def screen_class_for(navigator: Navigator, size: Size) -> type[PageScreen[Any]]:
    page = navigator.page
    if not fits(size):
        return TooSmallScreen
    if isinstance(page, GamePage):
        return cast(type[PageScreen[Any]], page.ui.screen)
    return SCREENS[type(page)]
