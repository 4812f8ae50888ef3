"""What a spectator's table has besides the game: the commentary, picking a winner, and going on to the next game."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.analysis import chance_text, chances_line
from engine.game import Seat
from engine.lobby.views import TableView
from engine.wording import counted
from tui.navigator import Navigator
from tui.pages.menu import MenuPage
from tui.question import Choice, Question, WinChance


def add_commentary(question: Question, table: TableView) -> Question:
    """While the spectator is not in the middle of something, such as looking through a board."""
    if (commentary := table.commentary) and not question.choices:
        question.note = commentary.swing or commentary.odds or question.note
        trends = commentary.trends or (0,) * len(commentary.chances)
        question.win_chances = tuple(map(WinChance, table.names, commentary.chances, trends))
    return question


def commentary_sentences(table: TableView) -> list[str]:
    if table.commentary is None or not table.commentary.chances:
        return []
    return [line for line in (table.commentary.odds, chances_line(table.commentary.chances, table.names)) if line]


def pick_key(navigator: Navigator, shown_table: Callable[[], TableView]) -> Choice:
    session = navigator.session

    def pick(seat: Seat) -> None:
        session.pick_winner(seat)
        navigator.back()
        navigator.inform(f"You pick {shown_table().names[seat]}. The end will show who called it.")

    def choices() -> Sequence[Choice]:
        table, own = shown_table(), session.picked_winner
        if (commentary := table.commentary) is None:
            return ()
        why_not = "" if own is None else f"You have picked {table.names[own]}."
        chances = [f"{chance_text(chance)} to win · " for chance in commentary.chances] or [""] * len(table.seats)
        return [
            Choice(name, partial(pick, seat), why_not=why_not, detail=chance + counted(count, "pick"))
            for seat, (name, chance, count) in enumerate(zip(table.names, chances, commentary.picks, strict=True))
        ]

    def open_menu() -> None:
        navigator.open(MenuPage(navigator, "pick a winner", "Who will win? Your pick is final.", choices))

    return Choice("pick winner", open_menu, "p")


def pick_verdict(navigator: Navigator, table: TableView) -> str:
    """To follow `Game over`."""
    own = navigator.session.picked_winner
    if own is None or table.result is None or not table.result.winners:
        return ""
    return " You called it!" if own in table.result.winners else f" You picked {table.names[own]}."


def next_game_choice(navigator: Navigator) -> Choice:
    hint = "It follows by itself in a moment, unless you open Review or Replay."
    if not navigator.session.moves_on:
        hint = "The best game in the room, or else an exhibition."
    return Choice("Next game", partial(navigator.session.watch, None), "g", hint)
