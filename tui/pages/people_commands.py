"""The chat line's commands for reaching one person."""

from engine.game import Refused
from engine.lobby.people.views import Contact
from tui.navigator import Navigator
from tui.pages.people import invite, open_people, open_person, send_message

PEOPLE_COMMANDS = ("/who", "/msg", "/reply", "/invite", "/follow", "/unfollow")
_MOST_WORDS_IN_A_NAME = 6


def run_people_command(navigator: Navigator, command: str, rest: str) -> None:
    session = navigator.session
    if command == "/msg":
        contact, text = _name_and_text(navigator, rest)
        send_message(navigator, contact.id, text)
    elif command == "/reply":
        received = [message for message in session.inbox.messages if not message.recipient]
        if not received:
            raise Refused("Nobody has sent you a message. /msg NAME WORDS sends one.")
        send_message(navigator, received[-1].speaker_id, rest)
    elif command == "/who" and not rest.strip():
        open_people(navigator)
    elif (named := session.contacts.named(rest)) is None:
        raise Refused(f"Nobody else has that name. Type {command} NAME.")
    elif command == "/who":
        open_person(navigator, named)
    elif command == "/invite":
        invite(navigator, named)
    else:
        session.contacts.follow(named.id, on=command == "/follow")


def _name_and_text(navigator: Navigator, rest: str) -> tuple[Contact, str]:
    """A name may hold spaces. Where the words could be either of two people's, nothing is guessed."""
    words = rest.split()
    found: dict[str, tuple[Contact, str]] = {}
    for count in range(1, min(len(words), _MOST_WORDS_IN_A_NAME + 1)):
        if contact := navigator.session.contacts.named(" ".join(words[:count])):
            found.setdefault(contact.id, (contact, " ".join(words[count:])))
    here = [one for one in found.values() if one[0].is_here]
    if len(here) > 1:
        raise Refused(f"That could be for {here[0][0].name} or {here[1][0].name}. Pick one with /who NAME.")
    if not found:
        raise Refused("Type /msg NAME WORDS, with the name of someone who is here.")
    return (here or list(found.values()))[0]
