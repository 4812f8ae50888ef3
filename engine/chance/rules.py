"""Setting up, and sending each action to the step that it belongs to."""

from engine.chance import auction, betting, rolling
from engine.chance.actions import Action, Bid, LastChance, Pass, Roll, SitOut
from engine.chance.board import Board
from engine.chance.cards import Card, Deck
from engine.chance.events import BankerChosen, CardTurned
from engine.chance.odds import joker_options
from engine.chance.phases import Auction, Betting, Naming, Opening, Over, Rolling
from engine.chance.state import DEFAULT_CARDS, MAX_GAME_CARDS, Options, Player, State, Transition, with_events
from engine.game import IllegalAction, Prompt, Refused, Seat
from engine.luck import Luck

MIN_SEATS = 2
MAX_SEATS = 6


def start(options: Options, deck: Deck, seats: int, seed: bytes) -> Transition:
    check_seats(seats)
    if not deck.cards:
        raise Refused("The deck has no cards.")
    most = min(len(deck.cards), MAX_GAME_CARDS)
    if not 1 <= options.cards <= max(most, DEFAULT_CARDS):  # A deck too short for the usual game is played whole.
        raise Refused(f"A game with this deck has 1 to {most} cards.")
    shuffled, luck = Luck(seed).shuffle(deck.cards)
    lot, luck = luck.draw(seats)
    return deal(options, shuffled[: options.cards], (Player(),) * seats, lot - 1, luck)


def check_seats(seats: int) -> None:
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise Refused(f"Last Chance takes {MIN_SEATS} to {MAX_SEATS} players.")


def deal(
    options: Options, cards: tuple[Card, ...], players: tuple[Player, ...], banker: Seat, luck: Luck
) -> Transition:
    state = State(luck, cards[1:], options, players, banker, Board(cards[0]), Opening())
    return with_events((BankerChosen(banker), CardTurned(cards[0], 1, len(cards))), auction.open_auction(state))


def awaited(state: State) -> tuple[Seat, ...]:
    match state.phase:
        case Opening():
            return (state.banker,)
        case Auction():
            return auction.bidders(state, state.phase)
        case Betting(waiting=waiting):
            return waiting
        case Rolling(sale) | Naming(sale):
            return (sale.roller,)
        case Over():
            return ()


def prompt(state: State, seat: Seat) -> Prompt[Action] | None:
    if seat not in awaited(state):
        return None
    default: Action
    match state.phase:
        case Opening() | Auction():
            default = Pass()
        case Betting():
            default = betting.default_bet(state)
        case Naming() if state.throw:
            default = rolling.joker_action(joker_options(state.board, state.throw)[0].face)
        case _:
            default = Roll()
    return Prompt(state.prompt_id, "auction" if isinstance(state.phase, Auction) else "decision", default)


def legal_actions(state: State, seat: Seat) -> tuple[Action, ...]:
    if seat not in awaited(state):
        return ()
    match state.phase:
        case Opening():
            return auction.legal_calls(state, Auction(), seat)
        case Auction():
            return auction.legal_calls(state, state.phase, seat)
        case Betting():
            return betting.legal_bets(state, seat)
        case Naming(faces=faces):
            return tuple(map(rolling.joker_action, (*faces, None)))
        case _:
            return (Roll(),)


def is_late(state: State, prompt_id: int, action: Action) -> bool:
    if isinstance(state.phase, Auction) and isinstance(action, Bid | SitOut | LastChance):
        # These mean the same whatever was bid meanwhile. A pass answers one bid only.
        return not state.auction_id <= prompt_id <= state.prompt_id
    return prompt_id != state.prompt_id


def apply(state: State, seat: Seat, action: Action) -> Transition:
    if not 0 <= seat < len(state.players):
        raise IllegalAction("There is no such seat.")
    match state.phase:
        case Over():
            raise IllegalAction("The game is over.")
        case _ if state.players[seat].out:
            raise IllegalAction("You are out of this game, but welcome to watch.")
        case Opening() if seat != state.banker:
            raise IllegalAction("The banker speaks first.")
        case Opening():
            return auction.call(state, Auction(), seat, action)
        case Auction():
            return auction.call(state, state.phase, seat, action)
        case Betting():
            return betting.place_bet(state, state.phase, seat, action)
        case Rolling():
            return rolling.roll(state, state.phase, seat, action)
        case Naming():
            return rolling.answer_joker(state, state.phase, seat, action)
