"""What the dice panel has to show."""

from functools import lru_cache

from engine.stand import Die, Table
from engine.stand.losses import loss
from tui.stand.panels.dice import DieStatus, TrayDie, TrayProps
from tui.stand.questions.menu import DIE_KEYS
from tui.stand.wording import card_count, dice_count

Note = tuple[str, ...]


@lru_cache(maxsize=1024)
def tray_of(
    table: Table, names: tuple[str, ...], cursor: int | None = None, marked: tuple[int, ...] = (), keys: bool = False
) -> TrayProps:
    roller = names[table.active]
    turns: tuple[Note, ...] = (("extra turn next", "+1 turn"),) if table.extra_turns else ()
    if table.step == 5 or (table.step == 1 and table.last_dice and not table.dice_change):
        # The dice lie where they fell until the next throw, or until a card changes how many it will have.
        dice = tuple([TrayDie(die.face, "landed", die.doubled, "", _aimed_at(die, names)) for die in table.last_dice])
        taken = sum(len(pickup.cards) for pickup in table.last_pickup)
        return TrayProps(
            dice, table.step, ((f"The last roll took {card_count(taken)}", f"Last roll took {taken}"), *turns)
        )
    if table.step == 1:
        due = table.dice_due
        change = f"{table.dice_change:+} from cards" if table.dice_change else ""
        notes = (
            (f"{roller} will roll {dice_count(due)}", f"{dice_count(due)} to roll"),
            (change, f"{table.dice_change:+}") if change else (),
        )
        return TrayProps((TrayDie(0, "blank"),) * due, 1, (*notes, *turns))
    shown = []
    for index, die in enumerate(table.dice):
        state: DieStatus = "marked" if index in marked else "live" if table.counts(die.face) else "spared"
        caption = "reroll" if index in marked else _aimed_at(die, names)
        shown.append(TrayDie(die.face, state, die.doubled, DIE_KEYS[index] if keys else "", caption))
    return TrayProps(tuple(shown), table.step, (*_notes(table, roller), *turns), cursor)


def _aimed_at(die: Die, names: tuple[str, ...]) -> str:
    return "" if die.target is None else f"→ {names[die.target]}"


def _notes(table: Table, roller: str) -> list[Note]:
    if not table.dice:
        return [(f"{roller} has no dice", "No dice")]
    if all(die.target is None for die in table.dice):
        notes: list[Note] = [(f"{roller} has rolled", roller)]
    else:
        taken = sum(loss(table, seat) for seat in table.living)
        notes = [(f"{roller} takes {card_count(taken)}", f"{roller} takes {taken}", f"takes {taken}")]
    return [*notes, ("doubles!",)] if table.doubles and not table.ability_used else notes


def tumbling(tray: TrayProps, dice: tuple[int, ...], frame: int, roller: str) -> TrayProps:
    """The faces shown in the air are the same for every throw, so they say nothing of how it lands."""
    shown = [
        TrayDie((index * 2 + frame * 3 + index // 3) % 6 + 1, "tumbling") if index in dice else die
        for index, die in enumerate(tray.dice)
    ]
    return TrayProps(tuple(shown), tray.step, ((f"{roller} throws", "In the air"),))
