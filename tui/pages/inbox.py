"""The inbox: invitations and other offers, and private messages. One key opens it over any page."""

from functools import partial

from engine.lobby.views import Entry, Offer
from tui.entries import entry_text
from tui.navigator import Navigator
from tui.pages.menu import MenuPage
from tui.pages.people import ask_for_message, open_people
from tui.pages.reader import ReaderPage
from tui.presenter import Topic
from tui.question import Choice, Question

_TITLE = "inbox"


def open_inbox(navigator: Navigator) -> None:
    if navigator.connection.ssh and navigator.page.heading().detail != _TITLE:
        navigator.open(MenuPage(navigator, _TITLE, "Inbox", partial(_choices, navigator)))


def correspondent(message: Entry) -> tuple[str, str]:
    """The id and the name of the other person."""
    return (message.recipient_id, message.recipient) if message.recipient else (message.speaker_id, message.speaker)


class ConversationPage(ReaderPage):
    """The private messages to and from one person, the latest first."""

    def __init__(self, navigator: Navigator, person_id: str, name: str) -> None:
        reply = Choice("Reply", partial(ask_for_message, navigator, person_id, name), "r")
        super().__init__(navigator, "messages", Topic(f"You and {name}, latest first", ()), [reply])
        self._person_id = person_id
        self._read_messages()

    def question(self) -> Question:
        self._read_messages()
        return super().question()

    def _read_messages(self) -> None:
        messages = self._navigator.session.inbox.messages
        lines = [entry_text(one) for one in reversed(messages) if correspondent(one)[0] == self._person_id]
        self.topic = Topic(self.topic.title, tuple(lines))
        if messages and correspondent(messages[-1])[0] == self._person_id:
            self._navigator.session.contacts.mark_read()


def _choices(navigator: Navigator) -> list[Choice]:
    session = navigator.session
    session.contacts.mark_read()
    kept = " You keep your seat here." if navigator.base.is_seated else ""
    choices = []
    for offer in session.inbox.offers:
        choices += [
            Choice(offer.label, partial(_answer, navigator, offer, accept=True), hint=offer.text + kept),
            Choice(f"Decline: {offer.label}", partial(_answer, navigator, offer, accept=False), hint=offer.text),
        ]
    latest = {correspondent(message)[0]: message for message in session.inbox.messages}
    for message in sorted(latest.values(), key=lambda message: -message.serial):
        person_id, name = correspondent(message)
        read = partial(_open_conversation, navigator, person_id, name)
        choices.append(Choice(f"Messages: {name}", read, hint=entry_text(message), aside=message.text))
    empty = "" if choices else "Invitations and private messages arrive here. You have none."
    return [*choices, Choice("Who is here", partial(open_people, navigator), "w", empty)]


def _open_conversation(navigator: Navigator, person_id: str, name: str) -> None:
    navigator.open(ConversationPage(navigator, person_id, name))


def _answer(navigator: Navigator, offer: Offer, *, accept: bool) -> None:
    page = navigator.page
    navigator.session.answer_offer(offer.id, accept=accept)
    if accept:
        navigator.back_to_base()
    elif navigator.page is page and not navigator.session.inbox.offers:
        navigator.back()
