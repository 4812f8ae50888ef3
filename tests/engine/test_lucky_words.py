import pytest

from engine.lucky_words import MAX_WORDS, could_be_typed, read_words


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("  Red\u3000SKY! ", "red sky"),
        ("Straße №7", "strasse no7"),
        ("a\ufe00b\u200b ☘ c", "ab c"),
        ("ﬃ" * 64, "ffi" * 21 + "f"),
    ],
)
def test_only_plain_letters_and_digits_are_kept(typed, words):
    assert read_words(typed) == words and could_be_typed(words, 1) and could_be_typed(words, 2)


@pytest.mark.parametrize(
    "words",
    [
        "Come on, 7!",
        "удача ☘ 幸运",
        "e\u0301",  # What was left of a letter, a joiner and an accent.
        "\u0915\u093c" * MAX_WORDS,  # One typed character each, which normalising takes apart.
        "\U0001fa77",  # Kept by a server on Python 3.12, and unassigned on 3.11.
    ],
)
def test_what_the_first_release_recorded_still_counts_as_typed(words):
    assert could_be_typed(words, 1)


@pytest.mark.parametrize(
    "words", ["a\u200db", "\u0301a", "a \u0301", "x\u0301\u0302\u0303", "\U0001f1e6", "\x1b", "\u3164"]
)
def test_what_the_first_release_took_out_does_not(words):
    assert not could_be_typed(words, 1)
