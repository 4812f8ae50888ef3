"""Money is one whole number of dollars. Chips are only how a screen draws it."""

Dollars = int

CHIP = 100
"""The smallest chip: every bid, bet and payoff is a multiple of it."""
STARTING_CASH = 5_000
MAX_SIDE_BET = 1_000


def in_chips(amount: float) -> Dollars:
    """The amount rounded down to what chips can make."""
    return int(amount // CHIP) * CHIP


def signed(amount: Dollars) -> str:
    return f"{'-' if amount < 0 else '+' if amount else ''}${abs(amount):,}"
