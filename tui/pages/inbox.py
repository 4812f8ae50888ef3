"""The inbox: invitations and other offers, to accept or decline. One key opens it over any page."""

from functools import partial

from engine.lobby.views import Offer
from tui.navigator import Navigator
from tui.pages.menu import MenuPage
from tui.question import Choice

_TITLE = "inbox"


def open_inbox(navigator: Navigator) -> None:
    if navigator.page.heading().detail != _TITLE:
        navigator.open(MenuPage(navigator, _TITLE, "Inbox", partial(_choices, navigator)))


def _choices(navigator: Navigator) -> list[Choice]:
    kept = " Your seat here is kept, as when you step out." if navigator.base.is_seated else ""
    choices = []
    for offer in navigator.session.inbox.offers:
        choices += [
            Choice(offer.label, partial(_answer, navigator, offer, accept=True), hint=offer.text + kept),
            Choice(f"Decline: {offer.label}", partial(_answer, navigator, offer, accept=False), hint=offer.text),
        ]
    return choices


def _answer(navigator: Navigator, offer: Offer, *, accept: bool) -> None:
    page = navigator.page
    navigator.session.answer_offer(offer.id, accept=accept)
    if navigator.page is page and (accept or not navigator.session.inbox.offers):
        navigator.back()
