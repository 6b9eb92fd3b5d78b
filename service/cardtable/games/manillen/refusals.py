"""Why Manillen refuses a move."""

from cardtable.engine import Reason

MUST_BEAT = Reason(
    "MUST_BEAT_WINNING_CARD",
    en="An opponent is winning with {winning}. You hold a higher card of that suit, so you must beat it.",
)
MUST_TRUMP = Reason("MUST_TRUMP", en="You can't follow suit and you hold a trump, so you must trump.")
MUST_OVERTRUMP = Reason(
    "MUST_OVERTRUMP", en="An opponent has trumped with {winning}. You hold a higher trump, so you must play one."
)
NO_UNDERTRUMPING = Reason(
    "NO_UNDERTRUMPING",
    en="{card} is a lower trump than {winning}. You may throw it only when you hold nothing but trumps.",
)
