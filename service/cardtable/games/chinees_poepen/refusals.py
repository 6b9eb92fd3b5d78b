"""Why Chinees poepen refuses a move."""

from cardtable.engine import Reason

BID_OUT_OF_RANGE = Reason(
    "BID_OUT_OF_RANGE", en="You can't bid {bid}. Bid from 0 to {tricks}, the number of cards in your hand."
)
BIDS_MAY_NOT_ADD_UP = Reason(
    "BIDS_MAY_NOT_ADD_UP",
    en="You bid last, and may not bid {bid}: the bids would add up to the {tricks} tricks of this round.",
)
