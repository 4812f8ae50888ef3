"""What the roller is asked: to throw, and to name the joker."""

from collections.abc import Callable
from functools import partial

from engine.chance import JOKER, Action, DeclineJoker, NameJoker, Naming, Roll, Sale, View
from engine.game import Prompt
from engine.lobby.views import TableView
from engine.wording import counted, dollars, percent
from tui.chance.questions.advice import coach_advice
from tui.chance.wording import NUMBER_WORDS, needed_dice, same_faces
from tui.question import Choice, Question

Send = Callable[[Action], object]


def ask_for_throw(view: View, prompt: Prompt[Action], sale: Sale, send: Send) -> Question:
    board = view.board
    if view.throws_left > 1:
        text = f"Roll {view.throws_used + 1} of {board.card.rolls}. You need {needed_dice(board)}."
        hint = "Dice that match go onto the card by themselves, and stay there."
    else:
        text = f"Last roll! You need {needed_dice(board)}."
        loss = "you are out" if sale.stake >= view.players[sale.roller].cash else f"lose {dollars(sale.stake)}"
        hint = f"Make the card and win {dollars(board.card.payoff)}. Miss, and {loss}."
    label = f"Roll {counted(board.filled.count(False), 'die', 'dice')}"
    return Question(text, (Choice(label, partial(send, Roll()), "r", hint),), 0, prompt.id)


def ask_for_joker(table: TableView, prompt: Prompt[Action], naming: Naming, send: Send) -> Question:
    view: View = table.position
    jokers, free = view.board.needs.count(JOKER), view.throw.free if view.throw else ()
    advice = coach_advice(table)
    odds: dict[int | None, str] = {}
    for option in advice.jokers if advice else ():
        chance, who = (option.chance, "You then make it") if view.throws_left else (option.next_chance, "Next roller:")
        odds[option.face] = f" {who} {percent(chance)}."

    def take(face: int) -> Choice:
        kept = min(free.count(face), jokers)
        more = f", and need {NUMBER_WORDS[jokers - kept]} more" if kept < jokers else ""
        hint = f"Put {same_faces(kept, face)} on the card{more}.{odds.get(face, '')}"
        action = NameJoker(face)
        return Choice(f"Joker {face}", partial(send, action), str(face), hint, click_target=action, value=action)

    waiting = (
        "Hope for a better throw to name it from." if view.throws_left else "Leave it for the next roller to name."
    )
    choices = (
        *map(take, naming.faces),
        Choice("Leave open", partial(send, DeclineJoker()), "o", waiting + odds.get(None, "")),
    )
    default = prompt.default
    highlighted = naming.faces.index(default.face) if isinstance(default, NameJoker) else len(naming.faces)
    what = "the joker" if jokers == 1 else f"all {jokers} jokers"
    text = f"Which number should {what} be?" if view.throws_left else f"Out of rolls. Name {what} for the next roller?"
    return Question(text, choices, highlighted, prompt.id)
