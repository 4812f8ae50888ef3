"""Tables of Last Chance as a viewer sees them, with the longest names."""

from collections.abc import Iterator
from functools import cache
from random import Random

from engine.chance import LAST_CHANCE, Card, Options, Player, prepare
from engine.lobby.views import SeatView, TableView
from engine.match import Match
from tests.support.screens import game_panels
from tui.chance import CHANCE_UI
from tui.presenter import AnimationFrame, Scene

SEATS = (
    SeatView("Alexandrina9", "account"),
    SeatView("山田太郎花子", "guest", presence="away"),
    SeatView("Gambit", "bot", "normal"),
    SeatView("Wolfgang Amd", "account", presence="stand-in"),
    SeatView("Maximilianne", "program"),
    SeatView("WWWWWWWWWWWW", "guest"),
)
SMALLEST, LARGE = (80, 24), (120, 40)


def view_of(match: Match, seat: int | None = 0, *, coach: bool = True) -> TableView:
    prompt = None if seat is None else match.prompt(seat)
    return TableView(
        code="K7PM",
        game="chance",
        status="finished" if match.result else "playing",
        seats=SEATS[: match.seats],
        seat=seat,
        coach=coach,
        moves=match.moves,
        position=match.view(seat),
        events=match.events,
        awaited=match.awaited,
        prompt=prompt,
        legal=tuple(match.legal_actions(seat)) if prompt else (),
        result=match.result,
    )


def scripted_match(*cards: str, cash=(5_000, 5_000, 5_000), dice="", rolls=3, payoff=2_600, **more) -> Match:
    deck = [Card.of(pattern, rolls, payoff) for pattern in cards]
    faces = [int(face) for face in dice if face != " "]
    return Match(LAST_CHANCE, len(cash), *prepare(deck, [Player(amount) for amount in cash], dice=faces, **more))


def played(match: Match, *moves) -> Match:
    for seat, action in moves:
        match = match.play(seat, action)
    return match


@cache
def random_game(seed: int) -> tuple[Match, ...]:
    """Every position of a short game of bot and random moves. Every third is played for big money."""
    rng, seats, deck = Random(seed), 6 - seed % 5, LAST_CHANCE.builtin_deck()
    if seed % 3:
        match = Match.start(LAST_CHANCE, Options(3, seed % 4 == 0, seed % 2 == 0), deck, seats, rng.randbytes(32))
    else:
        cards = [Card(card.faces, card.rolls, 10_000) for card in rng.sample(deck.cards, 2)]
        players = [Player(rng.randrange(100, 89_000, 100), deck.cards[: rng.randrange(12)]) for _ in range(seats)]
        match = Match(LAST_CHANCE, seats, *prepare(cards, players, seed=rng.randbytes(32)))
    positions = [match]
    while match.result is None:
        seat = rng.choice(match.awaited)
        legal = match.legal_actions(seat)
        sensible = LAST_CHANCE.choose("normal", match.view(seat), legal, rng)
        match = match.play(seat, rng.choice((sensible, sensible, sensible, rng.choice(legal), legal[-1])))
        positions.append(match)
    return tuple(positions)


class RecordingPresenter:
    """A presenter, and the actions that it has sent."""

    def __init__(self) -> None:
        self.sent = []
        self.presenter = CHANCE_UI.presenter(self.sent.append)

    def choice(self, table: TableView, label: str):
        return next(choice for choice in self.presenter.question(table).choices if choice.label == label)

    def enter(self, table: TableView) -> None:
        question = self.presenter.question(table)
        question.choices[question.default].choose()


def frames(before: TableView, after: TableView) -> Iterator[Scene]:
    animation = RecordingPresenter().presenter.animation(after)
    for frame in range(len(animation.beats) if animation else 0):
        yield Scene(after, playback=AnimationFrame(after.events, before, frame))


def panels(scene: Scene, size=SMALLEST):
    return game_panels(RecordingPresenter().presenter, scene, size)


def panel_texts(scene: Scene, size=SMALLEST) -> dict[str, str]:
    return {name: panel.text for name, panel in panels(scene, size).items()}
