"""Seeded random play of any game through the protocol, with its invariants checked after every action.

A game's number decides its seats, its options, its dice and every choice, so a failure repeats from that alone.
"""

from collections import Counter
from functools import cache
from hashlib import sha256
from random import Random

import msgspec
from msgspec import json

from engine.game import IllegalAction
from engine.match import MAX_ACTIONS, Match, read_action
from tests.support.chance_ledger import ChanceLedger
from tests.support.stand_ledger import StandLedger

LEDGERS = {"chance": ChanceLedger, "stand": StandLedger}
NAMES = ("ada", "lin", "kim", "raj", "zoe", "eve")


class InvariantError(AssertionError):
    pass


def table_for(game, number):
    """Seats and options. Of ten games, one has the default options and one has any.

    The rest take each option from its first three values. That makes short games, so endings are tried often.
    """
    rng = Random(f"table {number}")
    offered = game.table_options(game.builtin_deck()) if number % 10 else ()
    reach = None if number % 10 == 1 else 3
    options = game.options_type(**{option.field: rng.choice(option.values[:reach]) for option in offered})
    return rng.randint(game.min_seats, game.max_seats), options


def play_at_random(game, number, *, thorough=True):
    """Play one game and count what happened in it, or raise `InvariantError`.

    Thorough play tries, at each step, every legal action, illegal ones from every seat, and every view.
    Otherwise it tries one of each, drawn at random. Both ways play the same game.
    """
    random_game = RandomGame(game, number, thorough)
    try:
        random_game.run()
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise InvariantError(f"{game.name} game {number}, after {len(random_game.record)} actions: {cause}") from error
    return random_game.counts


class RandomGame:
    """Plays one seeded game at random, and checks the invariants after every action."""

    def __init__(self, game, number, thorough):
        self.game, self.thorough = game, thorough
        self.seats, self.options = table_for(game, number)
        self.deck = game.builtin_deck()
        self.seed = sha256(f"random play {number}".encode()).digest()
        self.rng = Random(f"moves {number}")
        self.sampler = Random(f"checks {number}")
        # Random bids go broke at once, so some tables mostly take the default, and reach the last card.
        self.default_rate = self.rng.choice((0, 0.5, 0.9))
        self.ledger = LEDGERS[game.name](self.seats, self.options, self.deck)
        self.prompt_ids = [0] * self.seats
        self.earlier = []
        self.record = []
        self.counts = Counter()

    def run(self):
        match = Match.start(self.game, self.options, self.deck, self.seats, self.seed)
        seat = action = None
        while True:
            before = msgspec.msgpack.encode(match.state)
            self.ledger.record(seat, action, match)
            self.check_what_is_shown(match)
            prompts, legal = self.check_who_is_asked(match)
            self.check_legal_actions(match, legal)
            self.check_illegal_actions(match, legal)
            following = None
            if match.result is None:
                seat, action, entropy = self.choose(match, prompts, legal)
                following = self.play(match, seat, prompts[seat], action, entropy)
            assert msgspec.msgpack.encode(match.state) == before, "trying an action changed the state"
            if following is None:
                break
            match = following
        self.check_result(match.result)
        self.check_replay(match)

    def some(self, things):
        return things if self.thorough or not things else (self.sampler.choice(things),)

    def choose(self, match, prompts, legal):
        rng = self.rng
        seat = rng.choice(match.awaited)
        entropy = rng.choice(("", "", "", "salt", "pepper"))
        # The kind is drawn first, or else fifty bids would drown out the one pass.
        kind = rng.choice(list(dict.fromkeys(map(type, legal[seat]))))
        alike = [action for action in legal[seat] if type(action) is kind]
        if rng.random() < self.default_rate:
            return seat, rng.choice((prompts[seat].default, alike[0])), entropy
        action = rng.choice(alike)
        if len(alike) > 1:
            varied = self.mutate(action, rng)
            if self.ledger.allows_unlisted(match, seat, varied, legal[seat]):
                action = varied
        return seat, action, entropy

    def play(self, match, seat, prompt, action, entropy):
        written = json.encode(action)
        assert read_action(self.game, json.decode(written)) == action, f"{action} does not survive JSON"
        assert not self.game.is_late(match.state, seat, prompt.id, action), "a timely answer is called late"
        assert self.game.is_late(match.state, seat, prompt.id - 1, prompt.default), "a late answer is let through"
        following = match.play(seat, action, entropy)
        self.record.append((seat, written, entropy, following.events))
        self.earlier.append(action)
        self.counts["actions"] += 1
        self.counts[type(action)] += 1
        return following

    def check_what_is_shown(self, match):
        for event in match.events:
            assert through_json(event, self.ledger.event_type) == event, f"{event} does not survive JSON"
            line = self.game.narrate(event, NAMES[: self.seats])
            assert isinstance(line, str) and line.isprintable(), f"{event} is narrated as {line!r}"
            self.counts[type(event)] += 1
        for seat in self.some((None, *range(self.seats))):
            view = match.view(seat)
            assert through_json(view, type(view)) == view, f"the view of seat {seat} does not survive JSON"

    def check_who_is_asked(self, match):
        assert match.moves < MAX_ACTIONS, "the game does not end"
        awaited = match.awaited
        assert bool(awaited) == (match.result is None), "someone must be awaited until the end, and nobody after"
        prompts = [match.prompt(seat) for seat in range(self.seats)]
        legal = [match.legal_actions(seat) for seat in range(self.seats)]
        asked = [seat for seat, prompt in enumerate(prompts) if prompt is not None]
        able = [seat for seat, actions in enumerate(legal) if actions]
        assert sorted(awaited) == asked == able, f"awaited {awaited}, prompted {asked} and able {able} disagree"
        for seat in awaited:
            prompt = prompts[seat]
            assert not self.game.is_out(match.state, seat), "a player who is out is awaited"
            assert prompt.default in legal[seat], f"the default {prompt.default} is not legal"
            assert prompt.id >= self.prompt_ids[seat], "a prompt id went down"
            self.prompt_ids[seat] = prompt.id
        return prompts, legal

    def check_legal_actions(self, match, legal):
        for seat in self.some(match.awaited):
            for action in self.some(legal[seat]):
                assert not refuses(match, seat, action), f"the legal {action} is refused from seat {seat}"
                self.counts["legal actions tried"] += 1

    def check_illegal_actions(self, match, legal):
        draw = self.sampler.choice
        # Awaited seats come up more often, since theirs are the mistakes that get past the first check.
        for seat in self.some((*range(self.seats), *match.awaited, *match.awaited)):
            pools = [pool for pool in (*legal, self.earlier) if pool]
            pool = draw(pools)
            action = self.mutate(draw(pool), self.sampler) if pool is legal[seat] else draw(pool)
            if action is None or action in legal[seat]:
                continue
            if self.ledger.allows_unlisted(match, seat, action, legal[seat]):
                assert not refuses(match, seat, action), f"the unlisted but legal {action} is refused from seat {seat}"
            else:
                assert refuses(match, seat, action), f"the illegal {action} is accepted from seat {seat}"
                self.counts["illegal actions tried"] += 1

    def mutate(self, action, rng):
        """The action with one part changed, as a faulty client might send it. `None` if that is no action at all."""
        plain = msgspec.to_builtins(action)
        if len(plain) == 1:
            return action
        try:
            return decoder(self.game.action_type).decode(json.encode(mutated(plain, rng)))
        except msgspec.ValidationError:
            return None

    def check_result(self, result):
        assert len(result.places) == self.seats, "not every seat has a place"
        assert all(result.places[seat] == 1 for seat in result.winners), "a winner is not in first place"

    def check_replay(self, final):
        options = through_json(self.options, self.game.options_type)
        deck = through_json(self.deck, self.game.deck_type)
        match = Match.start(self.game, options, deck, self.seats, self.seed)
        read = decoder(self.game.action_type).decode
        for seat, written, entropy, events in self.record:
            match = match.play(seat, read(written), entropy)
            assert match.events == events, "the replay has other events"
        assert match.state == final.state, "the replay ends in another state"


def refuses(match, seat, action):
    """Asks the game itself, past the checks that a match makes for it."""
    try:
        match.game.apply(match.state, seat, action)
    except IllegalAction as error:
        assert str(error), f"{action} is refused without a reason"
        return True
    return False


def mutated(plain, rng):
    if isinstance(plain, dict):
        field = rng.choice([field for field in plain if field != "type"])
        return plain | {field: mutated(plain[field], rng)}
    if isinstance(plain, int):
        return rng.choice((plain + 1, plain - 1, plain + 50, plain + 100, plain - 100, -plain, -1, 0, 7, 10**12))
    if isinstance(plain, str):
        return rng.choice(("yes", "no", "NOPE", "REVIVE", "REORDER"))
    items = list(plain)
    if not items:
        return [-1]
    place = rng.randrange(len(items))
    match rng.randrange(4):
        case 0:
            rng.shuffle(items)
        case 1:
            del items[place]
        case 2:
            items.append(items[place])
        case 3:
            items[place] = mutated(items[place], rng)
    return items


@cache
def decoder(kind):
    return json.Decoder(kind)


def through_json(value, kind):
    return decoder(kind).decode(json.encode(value))
