"""Why Patience refuses a move."""

from cardtable.engine import Reason

CARD_NOT_FREE = Reason(
    "CARD_NOT_FREE",
    en="{card} can't move. Only a face-up card in a column can, or the top card of the waste or a foundation.",
)
CARD_LIES_ELSEWHERE = Reason("CARD_LIES_ELSEWHERE", en="{card} lies somewhere else: {pile:zone}.")
MUST_BUILD_DOWN = Reason(
    "MUST_BUILD_DOWN", en="{card} does not go on {top}. A column goes down one rank at a time, in alternating colours."
)
ONLY_A_KING = Reason("ONLY_A_KING_FILLS_A_COLUMN", en="Only a king goes to an empty column, not {card}.")
MUST_BUILD_UP = Reason(
    "MUST_BUILD_UP",
    en="{card} can't go to {pile:zone}. A foundation takes its own suit, in order from ace to king.",
)
ONE_CARD_AT_A_TIME = Reason(
    "CARD_IS_COVERED", en="Other cards lie on {card}, and a foundation takes one card at a time."
)
NO_PASSES_LEFT = Reason(
    "NO_PASSES_LEFT", en="The waste can't be turned over: this table limits trips through the stock to {passes}."
)
STOCK_USED_UP = Reason("STOCK_USED_UP", en="The stock and the waste are both empty.")
NOTHING_TO_UNDO = Reason("NOTHING_TO_UNDO", en="There is no move to take back.")
