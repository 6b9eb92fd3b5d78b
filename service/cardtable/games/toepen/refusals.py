"""Why Toepen refuses a move."""

from cardtable.engine import Reason

TOO_EARLY_TO_TOEP = Reason("TOO_EARLY_TO_TOEP", en="You can toep once the opening of the round is over.")
ALREADY_FOLDED = Reason("ALREADY_FOLDED", en="You have folded this round, so you can't toep.")
RAISED_LAST = Reason("RAISED_LAST", en="You raised last. Somebody else must toep before you can again.")
NO_ROOM_TO_RAISE = Reason(
    "NO_ROOM_TO_RAISE",
    en="You can't raise the stake to {stake}: with your score of {points}, losing would take you past {max}.",
)
NO_ROOM_TO_FOLD = Reason(
    "NO_ROOM_TO_FOLD",
    en="A fold costs {cost}, and with your score of {points} that would put you out at {max}. You must stay.",
)
ON_PELT = Reason("ON_PELT", en="You are on pelt, one point from going out, so you can neither fold nor toep.")
FOLDED_TWICE = Reason("FOLDED_TWICE", en="You have folded on two toeps in a row, so you can't fold on this one.")
NOT_FOUR_OF_A_KIND = Reason("NOT_FOUR_OF_A_KIND", en="You don't hold four cards of one rank.")
NO_CARD_TO_PEEK_AT = Reason("NO_CARD_TO_PEEK_AT", en="The stock is empty, so there is no chance of a toep.")
