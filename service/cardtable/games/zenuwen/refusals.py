"""Why Zenuwen refuses a move."""

from cardtable.engine import Reason

NOT_ON_TOP = Reason("NOT_ON_YOUR_PILES", en="{card} is not on top of any of your piles.")
NOT_ON_THAT_PILE = Reason("NOT_ON_THAT_PILE", en="{card} is not the top card of your {pile:zone}.")
WHICH_PILE = Reason("MUST_NAME_PILE", en="{card} is on top of two of your piles. Say which you mean: {piles:zone or}.")
CENTRE_IS_EMPTY = Reason(
    "CENTRE_IS_EMPTY", en="Nothing goes on {pile:zone} while it is empty. Only a flip starts a centre pile."
)
NOT_NEXT_IN_RANK = Reason("NOT_NEXT_IN_RANK", en="{card} does not go on {top}. Play one rank higher or lower.")
NOT_THE_SAME_RANK = Reason(
    "MUST_STACK_SAME_RANK",
    en="{card} does not go on {top}. On your own piles a card goes on the same rank, or on an empty place.",
)
UNCOVERS_NOTHING = Reason(
    "MUST_UNCOVER_A_CARD", en="Moving {card} would uncover no face-down card, and free no place to uncover one with."
)
PLAY_BEFORE_FLIP = Reason(
    "MUST_PLAY_BEFORE_FLIP", en="You have a card that fits in the centre, so you can't ask for a flip."
)
ALREADY_READY = Reason("ALREADY_READY", en="You have already asked for a flip. It comes when everyone has.")
ALREADY_SLAPPED = Reason("ALREADY_SLAPPED", en="You have already slapped a pile.")
