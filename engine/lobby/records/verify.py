"""Check a finished record against its own seal and the rules. docs/fairness.md says what that proves."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import msgspec

from engine.game import AnyGame, Refused, has_deck
from engine.lobby.records.dice_keys import seed_for
from engine.lobby.records.outcome import knockouts
from engine.lobby.records.record import Ending, Move, Record, replay, unfinished
from engine.luck import SEED_BYTES, Draw, seal
from engine.lucky_words import could_be_typed
from engine.match import Match, read_action

_LONGEST_LINE = 300


@dataclass
class MoveCounts:
    """How many of a seat's moves the server says that it made."""

    clock: int = 0
    forced: int = 0
    """Those of the clock's for which there was no other legal action."""
    stand_in: int = 0


def verify(games: Mapping[str, AnyGame], record: Record) -> Sequence[MoveCounts]:
    """Each seat's counts, or `Refused`, naming the first thing that disagrees. The record may come from anywhere."""
    try:
        return _check(games, record)
    except Refused as refusal:
        raise Refused(one_line(str(refusal))) from None
    except Exception as error:
        # The rules are written for what a table can produce, and a file can hold more than that.
        raise Refused(f"The record cannot be replayed: the rules fail on it ({type(error).__name__}).") from None


def check_words(record: Record) -> None:
    """The server chooses for its bots, so nothing of theirs may reach the dice, and nor may what cannot be seen."""
    people = {seat for seat, player in enumerate(record.seats) if player.kind != "bot"}
    given = [("The set-up", seat, player.words) for seat, player in enumerate(record.seats) if player.words]
    for number, move in enumerate(record.moves, 1):
        if record.dice_method == 1 and (move.others_words or (move.words and move.by != "person")):
            raise Refused(f"Move {number} has lucky words that never reached the dice, since no person made it.")
        if len(move.given_words) != bool(move.words) + len(move.others_words):
            raise Refused(f"Move {number} lists a seat's lucky words twice, or lists empty ones.")
        given += [(f"Move {number}", seat, words) for seat, words in move.given_words.items()]
    for where, seat, words in given:
        if seat not in people:
            raise Refused(f"A bot has lucky words, which only people may give. {where} has them.")
        if not could_be_typed(words, record.dice_method):
            raise Refused(one_line(f"{where} has lucky words that no player could have typed: {words[:80]!a}."))


def has_builtin_deck(game: AnyGame, record: Record) -> bool:
    return bool(msgspec.convert(record.deck, game.deck_type) == game.builtin_deck())


def one_line(text: str) -> str:
    """Text out of a record, made safe to print."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:_LONGEST_LINE])
    return shown if len(text) <= _LONGEST_LINE else f"{shown}..."


def _check(games: Mapping[str, AnyGame], record: Record) -> Sequence[MoveCounts]:
    if record.game not in games:
        raise Refused(f"The record is of a game that this Last Call lacks: {record.game!r}.")
    if record.ending is None:
        raise Refused("The record has no ending: the match is still live, or its end was cut off.")
    game = games[record.game]
    _check_seal(record)
    _check_seats(record, record.ending)
    _check_movers(record)
    check_words(record)
    if record.rules_version == game.rules_version and has_deck(game):
        _check_deck(game, record)
    matches = replay(game, record)
    match = next(matches)
    _check_draws("The set-up", record.draws, match.draws)
    seed = bytes.fromhex(record.seed)
    if record.dice_method != 1 and seed != seed_for(record.deck, seed):
        raise Refused("The deck is not the one that was sealed with the seed.")
    counts = [MoveCounts() for _ in record.seats]
    out = knockouts(match)
    for move, after in zip(record.moves, matches, strict=True):
        if move.by == "clock":
            _check_clock(game, match, move)
            counts[move.seat].clock += 1
            counts[move.seat].forced += len(match.legal_actions(move.seat)) == 1
        elif move.by == "bot" and record.seats[move.seat].kind != "bot":
            counts[move.seat].stand_in += 1
        match, out = after, knockouts(after, out)
        _check_draws(f"Move {match.moves}", move.draws, match.draws)
        if move.turns != match.luck.drawn_in:
            raise Refused(f"Move {match.moves} names other turns for its draws than the rules give.")
    _check_ending(record.ending, match)
    if record.ending.out not in ((), out):
        raise Refused("The record's list of who went out, and when, is not the one that the moves lead to.")
    return counts


def _check_seal(record: Record) -> None:
    if not re.fullmatch(f"[0-9a-f]{{{2 * SEED_BYTES}}}", record.seed):
        raise Refused(f"The seed is not {2 * SEED_BYTES} hexadecimal digits.")
    if seal(bytes.fromhex(record.seed)) != record.seal:
        raise Refused("The seed does not match the seal: it is not the one that the server committed to.")


def _check_seats(record: Record, ending: Ending) -> None:
    for seats, who in ((record.walked_out, "walked out"), (ending.absent, "were absent")):
        if len(set(seats)) != len(seats) or not all(0 <= seat < len(record.seats) for seat in seats):
            raise Refused(f"The list of those who {who} names a seat twice, or one that does not exist.")


def _check_movers(record: Record) -> None:
    for number, move in enumerate(record.moves, 1):
        if move.by == "person" and 0 <= move.seat < len(record.seats) and record.seats[move.seat].kind == "bot":
            raise Refused(f"Move {number} is marked as a person's, but a bot holds that seat.")


def _check_clock(game: AnyGame, before: Match, move: Move) -> None:
    prompt = before.prompt(move.seat)
    if prompt is None or read_action(game, move.action) != prompt.default:
        raise Refused(f"Move {before.moves + 1} is marked as the clock's, but is not what the clock plays.")


def _check_deck(game: AnyGame, record: Record) -> None:
    """Every real deck came through `read_deck`, whose limits also bound the work of a replay."""
    try:
        deck = msgspec.convert(record.deck, game.deck_type)
        playable = game.read_deck(game.write_deck(deck).encode()) == deck
    except (Refused, ValueError) as error:
        raise Refused(f"The deck is not one that {game.title} can be played with: {error}") from None
    if not playable:
        raise Refused(f"The deck is not one that {game.title} can be played with.")


def _check_draws(where: str, recorded: Sequence[Draw], fair: Sequence[Draw]) -> None:
    for number, (claimed, drawn) in enumerate(zip_longest(recorded, fair), 1):
        if claimed != drawn:
            raise Refused(
                f"{where} disagrees with the seed: its draw {number} is {_describe_draw(claimed)} in the record, "
                f"but the seed, words and moves give {_describe_draw(drawn)}."
            )


def _describe_draw(draw: Draw | None) -> str:
    return "nothing" if draw is None else f"{draw[1]} of {draw[0]}"


def _check_ending(ending: Ending, match: Match) -> None:
    if ending.manner == "played" and match.result is None:
        raise Refused(f"The moves stop before the game is over, after move {match.moves}: some are missing.")
    if ending.manner != "played" and match.result is not None:
        raise Refused(f"The record says that the match was {ending.manner}, but its moves play it to the end.")
    due = match.result or unfinished(match.seats, ending.manner)
    # The reason is prose, which a later release may word differently.
    if (ending.result.winners, ending.result.places) != (due.winners, due.places):
        raise Refused("The recorded result is not the one that the moves lead to.")
