"""Makes what a person typed fit to show to strangers: names and chat."""

import unicodedata
from itertools import accumulate, takewhile

import regex

_UNSEEN = r"[\p{Cc}\p{Cs}\p{Cf}\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}\U0001D159]"
_NEEDED_OR_UNSEEN = regex.compile(
    rf"""(?P<needed>
        \N{{WAVING BLACK FLAG}} [\U000E0030-\U000E007A]{{3,7}} \N{{CANCEL TAG}}  # the flag of a region, such as Wales
      | (?<=\p{{Emoji}}) [\uFE0E\uFE0F]  # as text or as a picture
      | (?<=\p{{Ideographic}}|\p{{Script=Mongolian}}) \p{{Variation_Selector}}  # which form of a character
      | (?<=\p{{ExtPict}} [\uFE0F\p{{Emoji_Modifier}}]?) \u200D (?=\p{{ExtPict}})  # joins two emoji
      | (?<=[\p{{Joining_Type=D}}\p{{ccc=Virama}}]\p{{Mn}}*) [\u200C\u200D]  # spelling, as in Persian and Hindi
    ) | \x1B\[[0-9;]*m  # a terminal's colour code
      | {_UNSEEN}""",
    regex.VERBOSE,
)
_MARKS_ON_NOTHING = regex.compile(r"(?<!\S)[\p{M}\u200C\u200D]+")
_PILE_OF_MARKS = regex.compile(r"(?<=\p{M}{5})\p{M}+")  # it would cover the lines above and below


def clean_text(text: str) -> str:
    """One line, without characters that are invisible or that turn the text round. Empty if nothing shows.

    An invisible character stays where an emoji or a language's spelling needs it.
    """
    shown = _NEEDED_OR_UNSEEN.sub(lambda found: found["needed"] or "", " ".join(text.split()))
    shown = _PILE_OF_MARKS.sub("", _MARKS_ON_NOTHING.sub("", unicodedata.normalize("NFC", shown)))
    return " ".join(shown.split())


def cut(text: str, limit: int) -> str:
    """At most `limit` code points, without splitting an emoji or a letter from its accents."""
    ends = accumulate(map(len, regex.findall(r"\X", text[: limit + 1])), initial=0)
    return text[: max(takewhile(lambda end: end <= limit, ends))].rstrip()
