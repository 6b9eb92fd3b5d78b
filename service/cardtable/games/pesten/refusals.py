"""Why Pesten refuses a move."""

from cardtable.engine import Reason

DOES_NOT_FIT = Reason("CARD_DOES_NOT_FIT", en="{card} does not fit on {top}. Play {suit}, or the same rank.")
MUST_ANSWER_PENALTY = Reason(
    "MUST_ANSWER_PENALTY",
    en="{card} does not answer the penalty. Pass it on, or draw {penalty} card.",
    plural="{card} does not answer the penalty. Pass it on, or draw {penalty} cards.",
    by="penalty",
)
ONLY_A_TWO = Reason("ONLY_A_TWO_ANSWERS", en="At this table only a 2 answers a joker.")
JOKER_CAME_BACK = Reason(
    "JOKER_CAME_BACK",
    en="The penalty has come round to your own joker, so you must draw {penalty} card.",
    plural="The penalty has come round to your own joker, so you must draw {penalty} cards.",
    by="penalty",
)
MUST_PLAY_QUEEN = Reason("MUST_PLAY_QUEEN", en="A 5 demands a queen. Play one, or draw until you have one.")
ONLY_THE_DRAWN_CARD = Reason("ONLY_THE_DRAWN_CARD", en="You have drawn {card}. Play that card if it fits, or pass.")
MUST_PLAY = Reason("MUST_PLAY", en="You hold a card that fits, so you must play.")
PLAY_OR_PASS = Reason("PLAY_OR_PASS", en="You hold a card that fits on your 5. Play it, or pass.")
MUST_DRAW = Reason("MUST_DRAW", en="You may pass only after drawing a card.")
NOTHING_TO_DRAW = Reason("NOTHING_TO_DRAW", en="There is nothing left to draw. Pass instead.")
MUST_NAME_SUIT = Reason("MUST_NAME_SUIT", en="With {card} you must name a suit.")
MUST_CHANGE_SUIT = Reason("MUST_CHANGE_SUIT", en="At this table a jack must name another suit than {suit}.")
ONLY_A_JACK_NAMES = Reason("ONLY_A_JACK_NAMES_A_SUIT", en="Only a jack names a suit.")
NOTHING_TO_ANNOUNCE = Reason(
    "NOTHING_TO_ANNOUNCE",
    en="There is nothing to announce: a last card is announced once, when it is the one that you have left.",
)
TABLE_ANNOUNCES = Reason("TABLE_ANNOUNCES", en="This table announces last cards by itself.")
NOTHING_TO_CATCH = Reason(
    "NOTHING_TO_CATCH",
    en="You can't catch {seat:seat}: only another player who has just forgotten to say “last card”.",
)
