"""Refusals that any game may give."""

from cardtable.texts import Kind, Reason

UNREADABLE_MOVE = Reason(
    "UNREADABLE_MOVE", Kind.UNREADABLE, en="“{text}” can't be read as a move. Moves look like this: {examples}."
)
UNKNOWN_CARD = Reason(
    "UNKNOWN_CARD", Kind.UNREADABLE, en="“{card}” is not a card. Write a rank and a suit, as in 7H, TS or QD."
)
UNKNOWN_OPTION = Reason("UNKNOWN_OPTION", Kind.UNREADABLE, en="This game has no option “{option}”. It has: {known}.")
INVALID_OPTION = Reason(
    "INVALID_OPTION", Kind.UNREADABLE, en="“{option:option}” can't be {value:choice}. It can be {expected:choice or}."
)
UNKNOWN_PRESET = Reason("UNKNOWN_PRESET", Kind.UNREADABLE, en="This game has no preset “{preset}”. It has: {known}.")
OPTIONS_CONFLICT = Reason(
    "OPTIONS_CONFLICT", Kind.UNREADABLE, en="These house rules contradict each other: {options:option and}."
)
OPTIONS_DO_NOT_FIT = Reason(
    "OPTIONS_DO_NOT_FIT", Kind.UNREADABLE, en="These house rules don't work with {seats} players: {options:option and}."
)
WRONG_SEAT_COUNT = Reason(
    "WRONG_SEAT_COUNT", Kind.UNREADABLE, en="{game:game} is for {min} to {max} players, not {seats}."
)
CARDS_NOT_IN_PACK = Reason(
    "CARDS_NOT_IN_PACK",
    Kind.UNREADABLE,
    en="The practice deal names cards that the pack lacks, or has fewer of: {cards}.",
)
UNPLAYABLE_MOVES = Reason(
    "UNPLAYABLE_MOVES", Kind.UNREADABLE, en="The table can't begin with practice.moves[{index}], “{text}”. {cause}"
)
UNPLAYABLE_DEAL = Reason(
    "UNPLAYABLE_DEAL",
    Kind.UNREADABLE,
    en="The game can't start from these practice hands. Check their number and sizes, and what they leave to draw.",
)
NOT_STARTED = Reason("NOT_STARTED", Kind.CONFLICT, en="The game has not started yet.")
ALREADY_FINISHED = Reason("ALREADY_FINISHED", Kind.CONFLICT, en="The game is over.")
NOT_YOUR_TURN = Reason("NOT_YOUR_TURN", en="It is not your turn. Play is waiting for {waiting_for:seat and}.")
NOT_IN_YOUR_HAND = Reason("NOT_IN_YOUR_HAND", en="You don't hold {card}.")
OUT_OF_THE_GAME = Reason("OUT_OF_THE_GAME", en="You are out of the game.")
WRONG_MOMENT = Reason("WRONG_MOMENT", en="This is not the moment for “{move}”.")
OPTION_IS_OFF = Reason("OPTION_IS_OFF", en="This table plays without the house rule “{option:option}”.")
NO_SUCH_POSITION = Reason("NO_SUCH_POSITION", en="There is no card at that place.")
TOO_LATE = Reason("TOO_LATE", Kind.CONFLICT, en="Too late: another player was quicker.")
MOVE_NOT_OFFERED = Reason("MOVE_NOT_OFFERED", en="“{move}” is not among your moves now.")
NO_SUCH_PILE = Reason(
    "NO_SUCH_PILE", Kind.UNREADABLE, en="That pile won't do for this move. Choose from: {known:zone}."
)
ALREADY_THERE = Reason("CARD_ALREADY_THERE", en="{card} already lies there.")
RULES_CHANGED = Reason(
    "RULES_CHANGED",
    Kind.CONFLICT,
    en="This game began under rules that this server can no longer play or replay: version {version}.",
)
