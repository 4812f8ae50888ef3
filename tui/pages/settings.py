"""Settings, the name, linking another key, and who is ignored."""

from functools import partial

from engine.lobby.accounts.names import MAX_WIDTH
from engine.lobby.session import LINK_MINUTES
from tui.navigator import Navigator
from tui.pages.key_help import choosing_a_key, key_used, without_terminal
from tui.pages.menu import MenuPage
from tui.pages.name import ask_for_name
from tui.pages.own_data import open_own_data
from tui.pages.reader import ReaderPage
from tui.presenter import Topic
from tui.question import Choice, Field
from tui.settings import SETTINGS


def open_settings(navigator: Navigator) -> None:
    kept = "Settings" if navigator.session.me.kind == "account" else "Settings, for this visit"
    navigator.open(MenuPage(navigator, "settings", kept, partial(_choices, navigator)))


def _choices(navigator: Navigator) -> list[Choice]:
    person = navigator.session.me
    choices = [Choice("Name", partial(ask_for_name, navigator), hint="What the others see.", detail=person.name)]
    for name, setting in SETTINGS.items():
        turn = partial(_turn, navigator, name)
        choices.append(
            Choice(setting.label, partial(turn, 1), "", setting.about, detail=navigator.setting(name), turn=turn)
        )
    if navigator.connection.ssh:
        guest = "" if person.kind == "account" else "Guests have no account. Connect with an SSH key to get one."
        choices.append(
            Choice("Link another key", partial(_link, navigator), "", "Be yourself from another computer.", guest)
        )
        choices.append(Choice("Your data", partial(open_own_data, navigator), "", "Export it, or delete it.", guest))
        ignore = partial(navigator.ask, Field("Ignore whom?", partial(_ignore, navigator), 2 * MAX_WIDTH))
        choices.append(
            Choice(
                "Ignore someone",
                ignore,
                hint="Nothing of theirs reaches you. They are not told.",
            )
        )
        choices += [Choice(f"Hear {name} again", partial(_ignore, navigator, name)) for name in person.ignored]
    return choices


def _turn(navigator: Navigator, name: str, step: int) -> None:
    values = SETTINGS[name].values
    navigator.choose_setting(name, values[(values.index(navigator.setting(name)) + step) % len(values)])
    if name == "notifications":
        navigator.notify("This is how a notification looks.")


def _ignore(navigator: Navigator, name: str) -> None:
    if name.strip():
        navigator.inform(navigator.session.account.ignore(name))


def _link(navigator: Navigator) -> None:
    code = navigator.session.account.link_code()
    ssh = without_terminal(navigator.connection.ssh or "")
    line = f"{ssh} link {code}"
    warning = (
        f"It works once, within {LINK_MINUTES} minutes. Whoever runs it gets your account, so keep it to yourself."
    )
    lines = ("Run this on the computer that has your other key.", line, warning, key_used(navigator.connection))
    topic = Topic("Link another key", (*lines, *choosing_a_key(ssh, f"link {code}")))
    navigator.open(
        ReaderPage(navigator, "settings", topic, [Choice("Copy the line", partial(navigator.copy, line), "c")])
    )
