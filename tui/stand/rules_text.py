"""The rules and the cards, to be read behind `?` or as text."""

from engine.stand import ABILITY_TEXTS, CARD_TEXTS
from tui.presenter import Topic
from tui.stand.styles import ALL_FAMILIES

GOAL = Topic(
    "Last Stand in a minute",
    (
        "Two to four players each defend a board of 18 cards, in six columns numbered 1 to 6. Whoever still has "
        "a card on their board when all the other boards are bare wins.",
        "On your turn you roll three dice and aim each at an opponent. A die knocks the top card off the column "
        "with its number: a 4 hits column 4.",
        "A card knocked off your board is not lost. It goes into your hand, and you can play it to dodge dice, to "
        "change them, or to hit harder. The more you are hurt, the more you can do.",
        "Roll doubles, and you may also use your board's ability.",
    ),
)

SETTING_UP = Topic(
    "Arranging your board",
    (
        "Everyone has the same deck of 25 cards and is dealt one of the four abilities. Seven cards of each deck "
        "are set aside unseen, and you stack the other 18 in six columns of three.",
        "Top cards are knocked off first, so they reach your hand first. The suggested board puts the strongest "
        "on top. Accept it, or swap any two cards as often as you like.",
        "Ruling: everyone arranges at once and in private, and then all boards are shown.",
        "The highest roll of one die starts, with ties rolled again, and the turn passes down the table. Hands "
        "start empty.",
    ),
)

TURN = Topic(
    "A turn",
    (
        "Step 1, cards: the roller may play cards that add dice, and the others cards that take dice away. The "
        "count starts at three and ends up between none and six.",
        "Step 2, roll: throw the dice, and then throw any of them once more if you wish.",
        "Step 3, aim: assign each die to an opponent, split as you like. It attacks the column with its number, "
        "even an empty one. With one opponent left, the dice aim themselves. Doubles now earn your ability.",
        "Step 4, more cards: anyone may play cards to change where the dice land and what they take. A die stays "
        "on its column when cards move.",
        "Step 5, pick up: each die sends the top card of its column to its owner's hand. The roller, and nobody "
        "else, then discards down to four cards. A player whose board is bare is out, and plays no more cards.",
        "Ruling: step 1 takes only the cards marked for before the roll, and they are all added up before the limit "
        "of six applies. Every die must be aimed. A game that reaches 20,000 actions stops with no winner.",
    ),
)

PLAYING = Topic(
    "Playing cards, and NOPE",
    (
        "In steps 1 and 4 everyone may play at once, and the first card to arrive goes first. The step ends when "
        "all have passed since the last card.",
        "A card waits only to see whether someone answers it with a NOPE, and then it happens. A NOPE can be "
        "answered by another, so an odd number of them stops the card and an even number lets it through. Played "
        "and stopped cards alike go to their owner's discards.",
        "A die that a card rerolls is aimed afresh by the roller, at any opponent. If it was to take two cards, it "
        "still is.",
        "A card's number makes its best play, which the table previews while the card is highlighted. Other "
        "targets, or X, lets you choose each step yourself.",
        "Auto-pass: On the others' turns you are asked only when a card could save one of yours, knock someone out "
        "or hold back the roller while you are far ahead, nearly out or in a duel. Press O to be asked whenever you "
        "could play a card.",
        "The coach: When it is on, the highlight starts on a card that plainly helps, and says why. It sees only "
        "this turn, so you can do better by thinking.",
    ),
)

CARDS = Topic(
    "The cards",
    (
        *[f"{card}: {text.does} {text.when}." for card, text in CARD_TEXTS.items()],
        "Ruling: the printed rules only name EXTRA TURN, COMBINE TWO, REORDER and REROLL ALL DICE, so what they "
        "do is our reading. So is the reach of the cards that work on any board.",
        "Ruling: a die takes only one ONE REMOVES TWO.",
        "The deck is a reconstruction, since the printed rules list no counts. The built-in one has three each of "
        "NOPE, MOVE ONE CARD and REROLL ONE DIE; two each of ADD ONE DIE, LOSE ONE DIE, REVIVE and ONE REMOVES "
        "TWO; and one of every other card.",
    ),
)

ABILITIES = Topic(
    "Abilities",
    (
        "When two of your aimed dice are alike you may use your ability, once a turn, before anyone plays a card. "
        "It is not a card, so no NOPE can stop it.",
        *[f"{ability}: {text.does}" for ability, text in ABILITY_TEXTS.items()],
        "Ruling: an ability left unused is offered again if a card's reroll shows doubles.",
        "Ruling: ALTERNATE REALITY draws from your own seven cards, and not from everyone's.",
        "Ruling: GARAGE SALE can be read two ways, so the table chooses. One for one, each card that you give takes "
        "the place of one that you get. Two for one, you give up to two for a single card, and your board grows.",
        "A table may give everyone the same ability, drawn by lot, or play with none.",
    ),
)

READING = Topic(
    "Reading the table",
    (
        "Your board is the lowest, with a double border. Each board shows six numbered columns, top card uppermost, "
        "and a stripe for each card that has no room for its title. Beside a name stand the cards left on that board "
        "and, after an arrow, how many the dice would leave.",
        "Press Tab, or tap a board, to read every card in its columns, its owner's hand and the discards. In a "
        "narrow window each column is then a row, with its top card on the left.",
        *[f"{family.symbol} {family.name}: {family.purpose}" for family in ALL_FAMILIES],
        "[4]: a die that shows 4, aimed at the column under it.",
        "▼: the dice will take this card.",
        "↑: the last dice took cards from this column, or brought this card to a hand.",
        "»: this card moves here, or has just done so.",
        "◆: you have picked this card, or a card just played is about to move it.",
        "PREVIEW: the boards and dice show what the highlighted choice would do. Nothing is played yet.",
        "2): on a card in your hand, the key that picks it.",
        "?: on a die, it is marked for the reroll. On a card in your hand, the others have not seen it.",
        "×2: this die takes two cards, or a hand has two of this card.",
        "✗: NO ODDS or NO EVENS makes this die miss, or this column safe.",
        "Boards and discards lie face up, so every card picked up is known to all, and the table shows it. Only "
        "cards drawn by ALTERNATE REALITY are secret. Ruling: of two copies in a hand, the known one is spent first.",
        "The table waits for you only if, as far as the others can tell, you might have a card to play. So a wait "
        "gives no secret away.",
    ),
)

RULES = (GOAL, SETTING_UP, TURN, PLAYING, CARDS, ABILITIES, READING)
