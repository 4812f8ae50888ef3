"""The rules reference."""

from engine.chance import Auction, Betting, Naming, Opening, Over, Rolling, View
from tui.presenter import Topic

_IN_SHORT = Topic(
    "In short",
    (
        "Two to six players start with $5,000 each. A card is turned up: it pictures five dice, allows a few rolls "
        "and pays a prize to whoever matches all five.",
        "Bid: The dice go to the highest bidder.",
        "Bet: Everyone else bets on whether that player will make the card.",
        "Roll: Make the card, and you take it and its prize. Miss, and you lose your bid. The dice that matched "
        "stay where they are, so the card is auctioned again, easier than before.",
        "Win: Be the richest when the last card is made, and hold at least one card yourself.",
        "Where the printed rules are silent we have decided for ourselves. Each such place is marked as a ruling.",
    ),
)
_CARDS = Topic(
    "The cards",
    (
        "Each card has five places for dice, a limit of 2 to 5 rolls, and a payoff from $1,500 to $4,000. The "
        "harder the card, the more it pays. A game lasts 7 cards unless the table picks another number.",
        "The deck: The publisher's list of 36 cards is not on record, so this deck is a reconstruction of our own.",
        "The banker: One player, picked by lot, speaks first in every auction and otherwise plays like the rest.",
        "Ruling: If the banker goes out, the next player clockwise takes over.",
    ),
)
_AUCTION = Topic(
    "The auction",
    (
        "You bid for the right to roll. A bid is a stake and not a price: you lose it only if you miss the card.",
        "After the banker's first word there are no turns. Anyone may raise at any time, by as many hundreds as "
        "they can afford. The sale is made when all the others have let the top bid stand.",
        "Pass: Lets one bid stand. If someone raises, you are asked again. Running out of time counts as a pass.",
        "Sit out: Passes until the auction is over. You still make your side bet.",
        "Ruling: A pass holds only until the next raise, and the high bidder cannot raise their own bid.",
        "Limit: Press m to name the most that you would bid. The table then tops each rival's bid by $100 for you, "
        "and asks you again once the limit is passed. Nobody else sees it, and m changes or withdraws it.",
        "If two players call the same amount at once, the later call is turned down. It is never raised for you.",
        "Ruling: With no bid at all, the richest player has to roll for $100. Among equals it is the first one "
        "clockwise, counting from the banker.",
    ),
)
_LAST_CHANCE = Topic(
    "LAST CHANCE",
    (
        "You have one LAST CHANCE chip for the whole game. Spend it when someone else's bid is too high for your "
        "cash to beat: the auction stops, and the dice are yours.",
        "Make the card and you collect as usual. Miss it and you leave the game.",
        "The player you took the dice from owes nothing, and bets on you like anyone else.",
        "Ruling: Your stake is everything you have, and you keep it if you make the card.",
    ),
)
_SIDE_BETS = Topic(
    "Side bets",
    (
        "Before the first roll, everyone but the roller puts $100 to $1,000 on the outcome. The bank pays "
        "even money: a right guess wins the amount, and a wrong one loses it.",
        "Yes: The roller makes the card within this turn's rolls.",
        "No: The roller misses.",
        "Running out of time puts $100 on No. A table may turn required bets off, and then you can skip one.",
        "Ruling: Bets are sealed, and opened together when the last one is in. A table may choose open bets "
        "instead, where each is shown as it is placed.",
    ),
)
_ROLLING = Topic(
    "Rolling",
    (
        "Each roll throws one die for every empty place on the card. A die that shows a needed number moves onto "
        "the card and stays. You roll until the card is full or its rolls are used up.",
        "Ruling: You cannot stop sooner.",
        "Made: You keep your bid, and gain the payoff and the card. Yes bets win. The next card is turned up.",
        "Missed: Your bid goes to the bank. No bets win. The card is auctioned again with its dice still on it, "
        "and the next roller has the full number of rolls.",
    ),
)
_JOKERS = Topic(
    "Jokers",
    (
        "A joker takes any number, but all the jokers on one card take the same number. It may be a number that "
        "is also printed on the card.",
        "After a throw, pick the number from the dice that did not land. Those dice fill jokers at once. From "
        "then on the number is fixed, for you and for anyone who rolls at this card later.",
        "Ruling: You may leave the jokers open and hope for a better throw. If naming them would finish the "
        "card, it is done for you.",
    ),
)
_WINNING = Topic(
    "Winning and losing",
    (
        "The game ends when its last card is made. Of the players who hold a card, the richest wins. No amount "
        "of money wins without a card.",
        "If a turn leaves you with nothing, you are out. You may stay and watch.",
        "Ruling: Equal fortunes share the win, and a player who is out cannot win.",
        "Ruling: The last player left wins on the spot if they hold a card, and otherwise plays on alone. If "
        "everyone goes broke, there is no winner.",
        "Ruling: A game that reaches 20,000 actions stops with no winner.",
    ),
)
_COACH = Topic(
    "The coach",
    (
        "A table may turn on the coach, which everyone there can see. Its figures are exact, and assume the best "
        "choice of joker at every throw.",
        "Chance: How often the card is made from here, within this turn.",
        "The highlight: It starts on a sensible bid or bet, with the reason beneath. You can do better by thinking.",
        "A bid or a side bet: The roller makes no side bet, so a bid has to average more than the best one would.",
        "Break-even bid: The most you can bid without losing money on average. A first card is worth more than "
        "its payoff, since you cannot win without one.",
        "On average: What a bid or a bet would gain or lose per try, if it were made very many times.",
        "Its verdict on LAST CHANCE is a rule of thumb, because going out costs more than money.",
    ),
)
_SCREEN = Topic(
    "Reading the table",
    (
        "The card: Outlined dice are still needed, and solid ones have landed. A star marks a joker.",
        "Chips: A square is $1,000, a diamond $500 and a ring $100. Beside the cash is what the last turn won or lost.",
        "Marks: An arrow points at whoever is awaited. B is the banker, LC an unspent LAST CHANCE chip, and a "
        "star the player who would win if the game ended now.",
    ),
)

RULES = (_IN_SHORT, _CARDS, _AUCTION, _LAST_CHANCE, _SIDE_BETS, _ROLLING, _JOKERS, _WINNING, _COACH, _SCREEN)

_BY_PHASE = {
    Opening: _AUCTION,
    Auction: _AUCTION,
    Betting: _SIDE_BETS,
    Rolling: _ROLLING,
    Naming: _JOKERS,
    Over: _WINNING,
}


def topic_of(view: View) -> Topic:
    me = view.me
    if me and me.out:
        return _WINNING
    if me and view.seat in view.awaited and me.cash <= view.standing_bid:
        return _LAST_CHANCE
    return _BY_PHASE[type(view.phase)]
