"""Why Presidenten refuses a move."""

from cardtable.engine import Reason

LEADER_MUST_PLAY = Reason("LEADER_MUST_PLAY", en="You lead this trick, so you can't pass.")
CARD_NAMED_TWICE = Reason("CARD_NAMED_TWICE", en="You named {card} more often than you hold it.")
NOT_A_SET = Reason("NOT_A_SET", en="These cards are not a set: {cards}. Play cards of one rank; a 2 stands in for any.")
JOKER_GOES_ALONE = Reason("JOKER_GOES_ALONE", en="A joker is played on its own.")
WRONG_SET_SIZE = Reason("WRONG_SET_SIZE", en="Play as many cards as were led ({count}), or pass.")
SET_TOO_LOW = Reason("SET_TOO_LOW", en="Play a higher rank than {cards}, or pass.")
WRONG_NUMBER_TO_GIVE = Reason("WRONG_NUMBER_TO_GIVE", en="Give back as many cards as you received ({count}).")
