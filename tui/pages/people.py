"""Who is here, and what can be done with each of them."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.game import Refused
from engine.lobby.accounts.names import MAX_WIDTH
from engine.lobby.people.views import Contact
from tui.navigator import Navigator
from tui.pages.menu import MenuPage
from tui.pages.profile import ProfilePage
from tui.question import Choice, Field

PAGE = 40
_KINDS = {"guest": " (guest)", "program": " (bot)"}


def open_people(navigator: Navigator, search: str = "", offset: int = 0) -> None:
    title = f"Names with {search}" if search else "Who is here"
    navigator.open(MenuPage(navigator, "people", title, partial(_list, navigator, search, offset), is_live=True))


def open_person(navigator: Navigator, contact: Contact) -> None:
    navigator.open(MenuPage(navigator, "people", contact.name, partial(_actions, navigator, contact), is_live=True))


def ask_for_message(navigator: Navigator, person_id: str, name: str) -> None:
    send = partial(send_message, navigator, person_id)
    navigator.ask(Field(f"Privately to {name}:", send, navigator.session.chat_length))


def send_message(navigator: Navigator, person_id: str, text: str) -> None:
    navigator.session.contacts.send_message(person_id, text)
    if text.strip() and navigator.page is not navigator.base and not navigator.connection.plain:
        navigator.inform("Sent.")


def invite(navigator: Navigator, contact: Contact) -> None:
    navigator.session.contacts.invite(contact.id)
    navigator.inform(f"You have invited {contact.name}.")


def _list(navigator: Navigator, search: str, offset: int) -> list[Choice]:
    contacts = navigator.session.contacts
    here = contacts.here(search, offset, PAGE + 1)
    choices = _rows(navigator, here[:PAGE])
    if len(here) > PAGE:
        choices.append(Choice("More people", partial(open_people, navigator, search, offset + PAGE), "m"))
    if search or offset:
        return choices
    find = partial(navigator.ask, Field("A name, or part of one:", partial(_find, navigator), 2 * MAX_WIDTH))
    alone = "" if here else "Nobody else is here. "
    choices.append(Choice("Find by name", find, "f", f"{alone}A whole name also finds someone who is away."))
    return [*choices, Choice("People you follow", partial(_open_followed, navigator), "p", "Here or not.")]


def _rows(navigator: Navigator, contacts: Sequence[Contact]) -> list[Choice]:
    return [
        Choice(
            contact.name + _KINDS.get(contact.kind, ""),
            partial(open_person, navigator, contact),
            aside="followed" if contact.is_followed else "",
            detail=contact.activity,
        )
        for contact in sorted(contacts, key=lambda one: (not one.is_here, not one.is_followed, one.name.casefold()))
    ]


def _open_followed(navigator: Navigator) -> None:
    def rows() -> list[Choice]:
        return _rows(navigator, navigator.session.contacts.followed())

    if not rows():
        raise Refused("You follow nobody yet. Choose a person, then Follow.")
    navigator.open(MenuPage(navigator, "people", "People you follow", rows, is_live=True))


def _find(navigator: Navigator, typed: str) -> None:
    contacts = navigator.session.contacts
    if contact := contacts.named(typed):
        open_person(navigator, contact)
    elif contacts.here(typed, 0, 1):
        open_people(navigator, typed.strip())
    else:
        raise Refused("Nobody else has a name like that.")


def _actions(navigator: Navigator, known: Contact) -> list[Choice]:
    session = navigator.session
    contact = session.contacts.contact(known.id)
    if contact is None:
        return [Choice(f"{known.name} has left", navigator.back)]
    name, follows = contact.name, contact.is_followed
    away = "" if contact.is_here else f"{name} is not here."
    unreachable = f"{name} is a program." if contact.kind == "program" else away
    hidden = "" if contact.can_be_watched else f"{name} is {contact.activity}."
    unseated = "" if navigator.base.is_seated else "Sit at a table first, or challenge them."
    unfollowable = "" if contact.kind == "account" else "Only someone with an account can be followed."
    watch = partial(_then_show_table, navigator, partial(session.contacts.watch, contact.id))
    challenge, write = partial(_ask_for_game, navigator, contact), partial(ask_for_message, navigator, contact.id, name)
    follow = partial(session.contacts.follow, contact.id, on=not follows)
    return [
        Choice(
            "Profile", lambda: navigator.open(ProfilePage(navigator, contact)), "p", "With your record against them."
        ),
        Choice("Watch", watch, "w", "Go to their table.", hidden, detail=contact.activity),
        Choice("Challenge", challenge, "c", "Open a private table, and invite them to it.", unreachable),
        Choice("Invite", partial(invite, navigator, contact), "i", "To your table.", unreachable or unseated),
        Choice("Message", write, "m", "Nobody else sees it, and it is not stored.", unreachable),
        Choice("Unfollow" if follows else "Follow", follow, "f", "Followers are told of an arrival.", unfollowable),
        Choice(
            "Hear again" if contact.is_ignored else "Ignore",
            lambda: navigator.inform(session.account.ignore(name)),
            hint="Ignoring stops their chat, messages and invitations. They are not told.",
        ),
    ]


def _ask_for_game(navigator: Navigator, contact: Contact) -> None:
    def challenge(game: str) -> None:
        navigator.session.contacts.challenge(contact.id, game)
        navigator.inform(f"You have challenged {contact.name}. Start once they sit down.")

    choices = [
        Choice(game.title, partial(challenge, name), navigator.game_uis[name].hot_key, game.blurb)
        for name, game in navigator.session.games.items()
    ]
    navigator.open(MenuPage(navigator, "people", f"Challenge {contact.name} to which game?", lambda: choices))


def _then_show_table(navigator: Navigator, go: Callable[[], object]) -> None:
    """It may be the table that lies under these pages already."""
    go()
    navigator.back_to_base()
