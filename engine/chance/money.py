"""Money is one whole number of dollars. Chips are only how a screen draws it."""

Dollars = int

CHIP = 100
"""The smallest chip: every bid, bet and payoff is a multiple of it."""
STARTING_CASH = 5_000
MAX_SIDE_BET = 1_000


def in_chips(amount: float) -> Dollars:
    """The amount rounded down to what chips can make."""
    return int(amount // CHIP) * CHIP


def chip_stacks(cash: Dollars) -> dict[Dollars, int]:
    """How many chips of each value show this much. Small ones come first, as in a player's opening stacks."""
    hundreds = min(cash // CHIP, 5 + cash % 500 // CHIP)
    rest = cash - hundreds * CHIP
    thousands = max(rest - 1_500, 0) // 1_000
    return {CHIP: hundreds, 500: (rest - thousands * 1_000) // 500, 1_000: thousands}
