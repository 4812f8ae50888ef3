"""Every language survives, and nothing invisible sets two names apart."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.game import Refused
from engine.lobby.accounts.names import name_key, proper_name
from engine.lobby.sanitize import sanitize
from engine.text_width import width_of

NAMES = ["राहुल दुनिया", "ကျော်", "မြွှော်", "علی\u200cرضا", "ශ්\u200dරී", "র\u200d্যাব", "น้ำ", "བསྒྲུབས་པ", "Nguyễn", "한글"]
NAMES += ["ស្ត្រី", "שָּׁלוֹם", "葛\U000e0100城", "ada 🩷", "\U00031350", "ジョン・ドウ"]


@pytest.mark.parametrize("text", [*NAMES, "ᄒᆞᆫ", "ㅋㅋㅠ", "അവന്\u200d", "ᠠ\u180bᠨ", "مُحَمَّدٌ", "\U0001faff"])
def test_what_a_language_needs_is_kept(text):
    assert sanitize(text) == unicodedata.normalize("NFC", text)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_may_be_in_any_script(name):
    assert proper_name(name) == unicodedata.normalize("NFC", name)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("x\u3000y\u00a0z\u202f!", "x y z !"),
        ("a\u200cd\u200da\u200b\u2060\ufe0f\U000e0041\u3164\U00013441", "ada"),
        ("\u200dی\u200c\u200c\u200dخ", "ی\u200cخ"),
        ("1\u200d2 \u093e\u0301a", "12 a"),
        ("\u1112\u1161\u11ab Vie\u0323\u0302t", "한 Việt"),
        ("a\u1161", "aㅏ"),
        ("ก" + "้" * 40, "ก้้"),
    ],
)
def test_spaces_are_plain_and_needless_invisibles_go(typed, shown):
    assert sanitize(typed) == shown


@pytest.mark.parametrize(
    ("name", "twin"), [("علیرضا", "علی\u200cرضا"), ("ශ්රී", "ශ්\u200dරී"), ("葛城", "葛\U000e0100城"), ("O'Hara", "O’Hara")]
)
def test_a_joiner_or_a_selector_makes_no_new_name(name, twin):
    assert name_key(proper_name(twin)) == name_key(name)


@pytest.mark.parametrize("name", ["ad\u200da", "राहुुल", "राहु\u200dुल", "ada\U00013441", "\U0001ccd6da", "ada\ufe0f"])
def test_a_name_that_hides_a_difference_is_refused(name):
    with pytest.raises(Refused):
        proper_name(name)


@pytest.mark.parametrize(("name", "key"), [("Alice", "allce"), ("น้ำ", "น้ํา"), ("राहुल", "राहुल")])
def test_stored_keys_are_unchanged(name, key):
    assert name_key(name) == key


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.text("ae <\n\u0301\u0323\u200c\u200d\u202eیकाु्\u1112\u1161\u11ab\ufe00葛🩷\x1b", max_size=12))
def test_sanitized_text_has_no_control_and_begins_with_something_visible(text):
    shown = sanitize(text)
    assert not set(shown) & set("\n\u202e\x1b")
    assert all(width_of(word[0]) for word in shown.split())
