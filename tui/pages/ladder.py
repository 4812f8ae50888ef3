"""The ladders: each game's rungs, and the way to the next."""

from collections.abc import Sequence
from functools import partial

from engine.game import AnyGame, Level
from engine.lobby.ladder import is_climbed, rungs
from engine.lobby.session import Session
from engine.lobby.views import TableView
from engine.wording import counted
from tui.navigator import Navigator
from tui.pages.menu import MenuPage
from tui.question import Choice


def ladder_choice(navigator: Navigator) -> Choice:
    return Choice("Ladder", partial(_open_ladders, navigator), "k", "Climb from one easy bot to a table of experts.")


def progress(game: AnyGame, rung: int) -> str:
    top = len(rungs(game))
    return "not begun" if not rung else f"all {top} rungs" if rung >= top else f"rung {rung} of {top}"


def after_the_game(session: Session, table: TableView) -> tuple[str, list[Choice]]:
    """What to add to the verdict at a ladder's table, and the choice that goes on from there."""
    if not table.rung or table.seat is None or not table.result or (record := session.finished_record()) is None:
        return "", []
    game = session.game(table.game)
    if not is_climbed(record):
        return (" A bot stood in, so the rung is still to climb." if table.seat in table.result.winners else ""), []
    if table.rung == len(rungs(game)):
        return " That is the top of the ladder!", []
    hint = f"Against {_opponents(rungs(game)[table.rung])}."
    return f" Rung {table.rung} climbed.", [
        Choice("Next rung", partial(session.play_rung, game.name, table.rung + 1), "k", hint)
    ]


def _open_ladders(navigator: Navigator) -> None:
    session = navigator.session
    climbed = {stats.game: stats.rung for stats in session.account.stats()}
    choices = [
        Choice(
            game.title,
            partial(_open_ladder, navigator, game, climbed.get(name, 0)),
            navigator.game_uis[name].hot_key,
            "Win a full game with no coach, and you go up a rung. Losing costs nothing.",
            detail=progress(game, climbed.get(name, 0)),
        )
        for name, game in session.games.items()
    ]
    navigator.open(MenuPage(navigator, "ladder", "Which ladder?", lambda: choices))


def _open_ladder(navigator: Navigator, game: AnyGame, climbed: int) -> None:
    choices = [
        Choice(
            f"Rung {rung}: {_opponents(levels)}",
            partial(navigator.session.play_rung, game.name, rung),
            hint="Play it again." if rung <= climbed else "Win to climb it. There is no coach.",
            why_not=f"Climb rung {climbed + 1} first." if rung > climbed + 1 else "",
            detail="climbed" if rung <= climbed else "next" if rung == climbed + 1 else "",
        )
        for rung, levels in enumerate(rungs(game), 1)
    ]
    default = min(climbed, len(choices) - 1)
    navigator.open(MenuPage(navigator, "ladder", f"The {game.title} ladder", lambda: choices, default=default))


def _opponents(levels: Sequence[Level]) -> str:
    return counted(len(levels), f"{levels[0]} bot")
