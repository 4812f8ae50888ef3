"""The coach: exact odds for the decision at hand."""

from typing import Literal

from engine.chance import CHIP, Advice, JokerOption, Side
from engine.game import Value
from engine.wording import dollars, percent
from tui.chance.wording import signed_average
from tui.render import theme
from tui.render.lines import BLANK, Line, Span, gap, paragraph, spread
from tui.render.shapes import framed, meter, rule
from tui.widgets.panel import Panel

CoachStep = Literal["auction", "bets", "rolling", "settled", "over"]

_FRAMED_HEIGHT = 7
_WIDEST_ROW = 38
_SIDES: tuple[Side, ...] = ("yes", "no")


class CoachProps(Value, frozen=True):
    step: CoachStep
    advice: Advice | None
    amount: int
    """The lowest bid that would lead, or the roller's stake."""
    throws_left: int


def draw_coach(props: CoachProps, width: int, height: int) -> list[Line]:
    advice, is_framed = props.advice, height >= _FRAMED_HEIGHT
    room = width - (4 if is_framed else 3)
    headline: Line = ()
    if advice is None:
        body: list[Line] = [(("No dice are left to throw.", theme.MUTED),)]
    else:
        body = _figures(props, advice, room, is_framed)
        if props.step != "settled":
            headline = (("chance to make it ", theme.MUTED), (percent(advice.chance), theme.STRONG))
        if is_framed:
            body.insert(0, meter(advice.chance, room, theme.GOOD))
    if is_framed:
        return framed(body, width, height, "Coach", headline)
    return [rule(width, (("Coach", theme.GOLD),), headline), *[(gap(2), *line) for line in body[: height - 1]]]


def _figures(props: CoachProps, advice: Advice, width: int, is_framed: bool) -> list[Line]:
    """The first two lines are complete by themselves, since the smallest window shows no more."""

    def row(words: str, figure: Span) -> Line:
        return spread(((words, theme.TEXT),), (figure,), min(width, _WIDEST_ROW))

    if advice.jokers:
        return _jokers(advice.jokers, props.throws_left, width, is_framed)
    bets = [row(f"Each $100 on {on.title()} averages", _average(advice.bet_worth(on, CHIP))) for on in _SIDES]
    match props.step:
        case "auction":
            worth, side_bet = advice.bid_worth(props.amount), advice.side_bet_worth
            limit = (dollars(advice.best_bid_limit), theme.STRONG)
            best = row("Bids beat a bet up to", limit)
            if call := advice.last_chance:
                risk = (f"{1 - advice.chance:.0%} risk", theme.BAD)
                verdict = row(f"LAST CHANCE: {'spend' if call.spend else 'keep'} it", risk)
                return [best, verdict, *paragraph(call.why, width, theme.MUTED)]
            return [
                row(f"A bid of {dollars(props.amount)} averages", _average(worth, beaten=worth < side_bet)),
                row(
                    f"{dollars(advice.side_bet)} on {advice.best_side.title()} averages",
                    _average(side_bet, beaten=side_bet < worth),
                ),
                best,
                row("Break-even bid", (dollars(advice.break_even_bid), theme.TEXT)),
            ]
        case "bets":
            return [*bets, row("The roller averages", _average(advice.bid_worth(props.amount)))]
        case "settled":
            return [row("That last throw's chance was", (percent(advice.chance), theme.STRONG))]
        case _:
            roller = row("The roller now averages", _average(advice.bid_worth(props.amount)))
            return [roller, *bets] if is_framed else [meter(advice.chance, width, theme.GOOD), roller]


def _average(amount: float, *, beaten: bool = False) -> Span:
    """A gain is green only if nothing that it rules out gains more."""
    if round(amount) < 0:
        return signed_average(amount), theme.BAD
    return signed_average(amount), theme.GOOD if round(amount) and not beaten else theme.TEXT


def _jokers(options: tuple[JokerOption, ...], throws_left: int, width: int, is_framed: bool) -> list[Line]:
    def chance(option: JokerOption) -> float:
        return option.chance if throws_left else option.next_chance

    best, *others = options
    lead = "Best" if throws_left else "Easiest next turn"
    words = f"{lead}: {f'joker {best.face}' if best.face else 'leave open'}"
    first = spread(((words, theme.GREAT),), ((percent(chance(best)), theme.STRONG),), min(width, _WIDEST_ROW))
    rest = "  ".join([f"{option.face or 'open'}: {percent(chance(option))}" for option in others])
    if len(rest) > width:
        rest = " ".join([f"{option.face or 'open'}:{chance(option):.0%}" for option in others])
    last: Line = ((rest, theme.MUTED),)
    return [first, BLANK, last] if is_framed else [first, last]


class CoachPanel(Panel):
    """The exact odds for the decision at hand."""

    draw = draw_coach
