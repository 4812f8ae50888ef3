"""From the lobby's views to pages."""

from collections.abc import Mapping

from engine.lobby.session import OpenSession
from engine.lobby.tournaments.views import TournamentView
from engine.lobby.views import Alert, LobbyView, TableView
from tui.connection import ConnectionInfo, PaintPriority
from tui.navigator import Navigator
from tui.pages.lobby import LobbyPage
from tui.pages.table import TablePage
from tui.pages.tournament import TournamentPage
from tui.pages.waiting import WaitingPage
from tui.presenter import GameUi


class PageViewer:
    """The lobby's `Viewer` for a person. It hands each view to its page, and opens that page if need be."""

    def __init__(self, open_session: OpenSession, connection: ConnectionInfo, game_uis: Mapping[str, GameUi]) -> None:
        self.navigator = Navigator(open_session(self), connection, game_uis)

    def show_lobby(self, view: LobbyView) -> None:
        navigator = self.navigator
        if isinstance(navigator.base, LobbyPage):
            navigator.base.view = view
        else:
            navigator.replace_base(LobbyPage(navigator, view))
        if navigator.page is navigator.base or navigator.page.is_live:
            navigator.changed()

    def show_table(self, view: TableView) -> None:
        navigator = self.navigator
        base, answered, navigator.move_pending = navigator.base, navigator.move_pending, False
        was_over = isinstance(base, TablePage) and base.table.code == view.code and base.table.result is not None
        if view.position is None:
            if isinstance(base, WaitingPage) and base.table.code == view.code:
                base.update(view)
            else:
                navigator.replace_base(WaitingPage(navigator, view), keep_above=was_over)
                if was_over and view.seat is not None and not view.seats[view.seat].is_ready:
                    navigator.notice = "The table is setting up its next game. Your seat is kept."
        elif isinstance(base, TablePage) and base.table.match_id == view.match_id:
            base.update(view)
        else:
            navigator.replace_base(TablePage(navigator, view), keep_above=was_over and view.seat is None)
        navigator.changed(PaintPriority.OWN if answered else None)

    def show_tournament(self, view: TournamentView) -> None:
        navigator = self.navigator
        if isinstance(navigator.base, TournamentPage) and navigator.base.view.listing.code == view.listing.code:
            navigator.base.view = view
        else:
            navigator.replace_base(TournamentPage(navigator, view))
        navigator.changed()

    def refused(self, reason: str) -> None:
        self.navigator.move_pending = False
        if isinstance(self.navigator.base, TablePage):
            self.navigator.base.ask_again()
        self.inform(reason)

    def inform(self, text: str) -> None:
        self.navigator.inform(text)

    def inbox_changed(self, alert: Alert | None) -> None:
        if alert:
            self.navigator.alert(alert)
        self.navigator.changed()

    def dismiss(self, reason: str) -> None:
        connection = self.navigator.connection
        connection.leave(reason + self.navigator.reconnect_hint() if connection.rejoin_line else reason, 1)
