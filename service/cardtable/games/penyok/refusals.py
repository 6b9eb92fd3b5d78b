"""Why Penyok refuses a move."""

from cardtable.engine import Reason

CARD_DOES_NOT_BEAT = Reason(
    "CARD_DOES_NOT_BEAT",
    en="{card} does not beat {top}. That takes a higher card of its suit, or a trump ({trump}) on another suit.",
)
MUST_BEAT_NOT_TAKE = Reason("MUST_BEAT_NOT_TAKE", en="You hold a card that beats {top}, so you may not take.")
NOTHING_TO_BEAT = Reason("NOTHING_TO_BEAT", en="You have no card to beat, and so nothing to take. Lay any card.")
STUMP_IS_CLOSED = Reason("STUMP_IS_CLOSED", en="Your stump stays closed until the stock and your hand are both empty.")
MUST_PLAY_FROM_STUMP = Reason("MUST_PLAY_FROM_STUMP", en="You have only your stump left. Play one of its cards unseen.")
