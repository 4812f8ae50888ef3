"""What is behind `?`: the rules, the keys, and the facts of this table."""

from collections.abc import Sequence
from functools import partial

from engine.lobby.views import EXHIBITION, TableView
from tui.entries import entry_text, merged
from tui.navigator import Navigator
from tui.page import Heading, Page
from tui.pages.reader import ReaderPage
from tui.presenter import Topic, is_command
from tui.question import Choice, Question

_THIS_TABLE = "This table"
_WHOLE_WIDTH = "Enter shows it at full width, for copying."

KEYS = Topic(
    "Keys",
    (
        "The highlighted choice is always a safe one, so Enter alone gets you through a game.",
        "Arrows: move the highlight, or turn an amount up and down.",
        "Digits: type an amount. 12 is short for $1,200.",
        "Marked letters: choose at once. The mouse works too.",
        "Esc: go back a step.",
        "On a phone: tap a choice or a key in the bottom row. Comma and full stop move the highlight, minus and plus "
        "turn an amount, @ is Tab and Backspace is Esc.",
        "z: enlarge the coach, the chat or the log, one after another.",
        "< and >: scroll the chat back and on again.",
        "t: chat. There, /ignore NAME hides someone, or shows them again.",
        "!: your inbox, with invitations, private messages and who is here.",
        "In the chat: /msg NAME WORDS, /reply WORDS, /invite NAME, /follow NAME and /who.",
        "w: give lucky words for the dice.",
        "e: this table. Queue for its next game, stand up, see the running score, or as host pause and remove.",
        "q: leave. A live game asks first.",
        "Ctrl+L: redraw the screen.",
        "Ctrl+C: disconnect. Your seat is kept.",
    ),
)
ROOM = Topic(
    "The room",
    (
        "With other people at the table you have 30 seconds for a decision, 8 to answer a bid or a card, and 60 to "
        "arrange a board. When time runs out, the safe choice is made for you. Alone with bots there is no clock.",
        "The host can choose another clock: relaxed, none, or slow. In a slow game you have a day for each answer, "
        "being away is normal, and g goes to the next game that awaits you.",
        "After three timeouts in a row, or 30 seconds cut off, a bot stands in. Come back, or press any key, and the "
        "seat is yours again.",
        "After a game the table goes on to either game, with a running score: a point for each player you finish "
        "ahead of. Your seat is kept while you read the review.",
        "A game is rated if two or more people with SSH keys play it at full length, with the coach off. A newcomer, "
        "or the same opponent again, is worth little. Walking out is a loss, and so is leaving a stand-in to finish.",
        "The daily five, d in the lobby, are the same for everyone and change at midnight UTC. You have one try. "
        "Answering all five, right or wrong, keeps your streak going.",
    ),
)


class HelpPage(Page):
    """A list of topics, of which the highlighted one is shown."""

    def __init__(self, navigator: Navigator, title: str, topics: Sequence[Topic], first: str = "") -> None:
        self._navigator = navigator
        self._title = title
        self.topics = topics
        self._first = next((index for index, topic in enumerate(topics) if topic.title == first), 0)
        self.pages_turned = 0
        """How often the reader has asked to read on."""
        self._has_read = False

    def heading(self) -> Heading:
        return Heading(self._title, "rules and help")

    def question(self) -> Question:
        back = self._navigator.back
        choices = [
            Choice(topic.title, partial(self._read, topic), hint=_WHOLE_WIDTH if _commands(topic) else "")
            for topic in self.topics
        ]
        extras = (Choice("", back, "?"), Choice("", back, "q"))
        note = "Enter or PgDn reads on."
        return Question("Topics", choices, self._first, extras=extras, back=back, menu=True, note=note)

    def describe(self) -> Sequence[str]:
        topic = self.topics[self._first]
        return () if self._has_read else [topic.title, *topic.paragraphs]

    def _read(self, topic: Topic) -> None:
        navigator = self._navigator
        if navigator.connection.plain:
            self._has_read = True
            navigator.open(ReaderPage(navigator, "help", topic))
        elif commands := _commands(topic):
            copies = [Choice(f"Copy the {line.split()[-2]} line", partial(navigator.copy, line)) for line in commands]
            navigator.open(ReaderPage(navigator, "help", topic, copies))
        else:
            self.pages_turned += 1


def _commands(topic: Topic) -> list[str]:
    return list(filter(is_command, topic.paragraphs)) if topic.title == _THIS_TABLE else []


def open_rules(navigator: Navigator, game: str, first: str = "", table: TableView | None = None) -> None:
    topics = [*navigator.game_uis[game].rules, KEYS, ROOM]
    if table:
        said = tuple([entry_text(entry) for entry in reversed(merged(table.log, table.chat))])
        topics += [_about(navigator, table), Topic("Log, latest first", said or ("Nothing has happened yet.",))]
    navigator.open(HelpPage(navigator, navigator.session.game(game).title, topics, first))


def _about(navigator: Navigator, table: TableView) -> Topic:
    connection = navigator.connection
    lines = [f"{seat.name}: {seat.level or 'outside'} bot" for seat in table.seats if seat.kind in ("bot", "program")]
    if table.code == EXHIBITION:
        lines += ["This is an exhibition. It runs only while someone watches, and is in no history or rating."]
    if table.commentary:
        lines += ["The chances to win are estimates, from what everyone can see. Press p to pick a winner."]
    if connection.ssh and table.code:
        if table.status == "waiting":
            lines += ["A friend can sit down with this line.", f"{connection.ssh} join {table.code}"]
        lines += ["A friend can watch with this line.", f"{connection.ssh} watch {table.code}"]
    is_queued = table.group is not None and navigator.session.me.name in table.group.queue
    if connection.rejoin_line and (table.seat is not None or is_queued):
        lines += ["If you are cut off, this secret line brings you back.", connection.rejoin_line]
    lines += ["The dice come from a secret seed, fixed before the game. This is its seal, a SHA-256 hash.", table.seal]
    if table.seed:
        lines += ["The game is over, so here is the seed.", table.seed]
    if table.seed and connection.ssh and table.code != EXHIBITION:
        lines += ["To check every roll, save the record and run lastcall verify on it."]
        lines += [f"{connection.ssh.replace(' -t', '')} record {table.match_id}"]
        lines += ["This prints everyone's costliest decisions."]
        lines += [f"{connection.ssh.replace(' -t', '')} review {table.match_id}"]
    for game, seal in table.next_seals:
        if seal != table.seal:
            title = navigator.session.game(game).title
            lines += [f"If {title} comes next, it has this seal. Lucky words given now (w) go into its deal.", seal]
    return Topic(_THIS_TABLE, tuple(lines))
