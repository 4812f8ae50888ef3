"""A scripted player for plain mode, and the count of the words that it hears."""

import re
from statistics import mean, median

_CHOICE = re.compile(r"^(\d+)\. (.*)", re.MULTILINE)
_QUESTION = re.compile(r"^.*\n(?:\d+\. .*\n)+Your choice\?.*", re.MULTILINE)
_NEVER = re.compile(r"not allowed|Auto-pass|Pick a card|LAST CHANCE|Sit out|Limit")
_OWN_IDEAS = 0.3


def setup_lines(game, coach):
    """From the question of a name to a game against three bots."""
    return ["", "new", f"last {game}", "b", "b", "b", *(["coach"] if coach else []), "s"]


def answer(heard, rng):
    """Mostly the default, and otherwise any number that was read out."""
    numbers = [number for number, text in _CHOICE.findall(_QUESTION.findall(heard)[-1]) if not _NEVER.search(text)]
    return rng.choice(numbers) if numbers and rng.random() < _OWN_IDEAS else ""


def word_counts(stretches):
    """A stretch is all that was heard from one answer to the next. Its question is the longest in it."""
    whole = [len(heard.split()) for heard in stretches]
    asked = [max(len(question.split()) for question in _QUESTION.findall(heard)) for heard in stretches]
    return {
        "answers": len(whole),
        "median": median(whole),
        "mean": round(mean(whole)),
        "90th percentile": sorted(whole)[len(whole) * 9 // 10],
        "question's median": median(asked),
    }
