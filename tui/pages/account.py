"""Settings, the name, linking another key, and who is ignored."""

from functools import partial
from typing import TYPE_CHECKING

from engine.lobby.names import MAX_WIDTH
from engine.lobby.people import LINK_MINUTES
from tui.kit.presenter import Topic
from tui.kit.question import Choice, Field
from tui.pages.listpage import ListPage
from tui.pages.name import ask_for_name
from tui.pages.reader import ReaderPage
from tui.settings import SETTINGS

if TYPE_CHECKING:
    from tui.usher import Usher


def open_settings(usher: "Usher") -> None:
    kept = "Settings" if usher.visit.person.kind == "account" else "Settings, for this visit"
    usher.open(ListPage(usher, "settings", kept, partial(_choices, usher)))


def _choices(usher: "Usher") -> list[Choice]:
    person = usher.visit.person
    choices = [Choice("Name", partial(ask_for_name, usher), hint="What the others see.", detail=person.name)]
    for name, setting in SETTINGS.items():
        turn = partial(_turn, usher, name)
        choices.append(
            Choice(setting.label, partial(turn, 1), "", setting.about, detail=usher.setting(name), turn=turn)
        )
    if usher.venue.ssh:
        guest = "Guests have no account. Connect with an SSH key to get one." * (person.kind != "account")
        choices.append(
            Choice("Link another key", partial(_link, usher), "", "Be yourself from another computer.", guest)
        )
        ignore = partial(usher.ask, Field("Ignore whom?", partial(_ignore, usher), 2 * MAX_WIDTH))
        choices.append(Choice("Ignore someone", ignore, hint="You will not see their chat. They are not told."))
        choices += [Choice(f"Hear {name} again", partial(_ignore, usher, name)) for name in person.ignored.values()]
    return choices


def _turn(usher: "Usher", name: str, step: int) -> None:
    values = SETTINGS[name].values
    usher.choose_setting(name, values[(values.index(usher.setting(name)) + step) % len(values)])


def _ignore(usher: "Usher", name: str) -> None:
    if name.strip():
        usher.inform(usher.visit.ignore(name))


def _link(usher: "Usher") -> None:
    line = f"{(usher.venue.ssh or '').replace(' -t', '')} link {usher.visit.lobby.people.link_code(usher.visit.person)}"
    warning = (
        f"It works once, within {LINK_MINUTES} minutes. Whoever runs it gets your account, so keep it to yourself."
    )
    topic = Topic("Link another key", ("Run this on the computer that has your other key.", line, warning))
    usher.open(ReaderPage(usher, "settings", topic, [Choice("Copy the line", partial(usher.copy, line), "c")]))
