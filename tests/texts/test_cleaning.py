"""Names and chat lose what is invisible or turns text round, and keep what emoji and spelling need."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cardtable.texts.cleaning import clean_text, cut

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
WHOLE = {
    "family": FAMILY,
    "skin tone": "👩🏽\u200d🚀",
    "rainbow flag": "🏳\ufe0f\u200d🌈",
    "region's flag": WALES,
    "country's flag": "🇧🇪",
    "keycap": "1\ufe0f\u20e3",
    "suit": "♥\ufe0f",
    "newer than Python's tables": "🙂\u200d↔\ufe0f \U0001fae8",
    "Persian": "علی\u200cرضا",
    "Sinhala": "ශ්\u200dරී",
    "Japanese": "葛\U000e0100城",
    "Hebrew": "שָׁלוֹם",
    "Vietnamese": "Nguyễn Thị",
}


@pytest.mark.parametrize("text", WHOLE.values(), ids=WHOLE)
def test_emoji_and_spelling_stay_whole(text):
    assert clean_text(text) == text


@pytest.mark.parametrize("unseen", "\u200b\u200c\u200d\u2060\ufeff\u00ad\u202e\u2067\u200f\u061c\u3164\uffa0\u2800\0")
def test_what_cannot_be_seen_is_dropped(unseen):
    assert clean_text(unseen * 3) == ""
    assert clean_text(f"{unseen} A{unseen}da {unseen} L{unseen}") == "Ada L"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Ada\r\n\tL\u00a0\u2028.", "Ada L ."),
        ("Zoe\u200b\u0308", "Zoë"),
        ("\u0301\ufe0f", ""),
        ("x" + "\u0336" * 50, "x" + "\u0336" * 5),
        ("Ada\U000e0068\U000e0069", "Ada"),
        ("👨\u200d", "👨"),
        ("\x1b[32mAda\x1b[0m", "Ada"),
    ],
)
def test_text_becomes_one_plain_line(typed, shown):
    assert clean_text(typed) == shown


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("a é\u0301\u200b\u200c\u200d\u202e\ufe0f👨🏽ل\u094d" + WALES))
@example("a\u0301\u094d\u200c")  # normalising swaps the two marks
def test_clean_text_stays_as_it_is(text):
    assert clean_text(clean := clean_text(text)) == clean


def test_a_cut_leaves_out_an_emoji_that_does_not_fit():
    assert [cut(f"Ada {FAMILY}", limit) for limit in range(4, 12)] == ["Ada"] * 7 + [f"Ada {FAMILY}"]
