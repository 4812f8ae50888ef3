"""Numbers, lists and sentences in English, worded the same on every screen and in every log."""

from collections.abc import Sequence

_ORDINAL_SUFFIXES = {1: "st", 2: "nd", 3: "rd"}


def listed(items: Sequence[str]) -> str:
    """Such as "Ada, Bo and Cy"."""
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def counted(count: int, singular: str, plural: str = "", *, zero: str = "0") -> str:
    """Such as "1 card" or "1,200 cards". `plural` is for a noun that does not just take an s."""
    number = f"{count:,}" if count else zero
    return f"{number} {singular if count == 1 else plural or singular + 's'}"


def ordinal(number: int) -> str:
    """Such as "1st", "12th" or "22nd"."""
    suffix = "th" if number % 100 in (11, 12, 13) else _ORDINAL_SUFFIXES.get(number % 10, "th")
    return f"{number}{suffix}"


def percent(chance: float) -> str:
    """To one decimal place, but a small chance is never rounded to nothing."""
    return "<0.1%" if 0 < chance < 0.001 else f"{chance:.1%}"


def dollars(amount: int) -> str:
    """Such as "$1,200"."""
    return f"${amount:,}"


def signed(amount: int) -> str:
    """A change in dollars, such as "+$1,200", "-$300" or "$0"."""
    return f"{'-' if amount < 0 else '+' if amount else ''}{dollars(abs(amount))}"


def full_stop(words: str) -> str:
    """Ends a sentence, unless it ends in a title such as IT'S TWINS! already."""
    return words if words.endswith("!") else f"{words}."


def time_left(seconds: float) -> str:
    """To the nearest hour from two hours up, and otherwise in whole minutes."""
    return f"{round(seconds / 3600)} h" if seconds >= 2 * 3600 else f"{max(int(seconds // 60), 0)} min"
