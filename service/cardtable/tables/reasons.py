"""Why an operation on a table is refused."""

from cardtable.texts import Kind, Reason

TABLE_NOT_FOUND = Reason("TABLE_NOT_FOUND", Kind.NOT_FOUND, en="There is no such table. It may have expired.")
NOT_SEATED = Reason("NOT_SEATED", Kind.FORBIDDEN, en="You have no seat at this table. If you left, join again.")
NOT_HOST = Reason("NOT_HOST", Kind.FORBIDDEN, en="Only the host of the table may do that.")
NOT_YOUR_SEAT = Reason(
    "NOT_YOUR_SEAT", Kind.FORBIDDEN, en="That seat is not yours. Only the host may clear it, and only before the start."
)
WRONG_INVITE_CODE = Reason(
    "WRONG_INVITE_CODE", Kind.FORBIDDEN, en="This table is not public, and the invite code is missing or wrong."
)
TABLE_IS_PUBLIC = Reason(
    "TABLE_IS_PUBLIC", Kind.FORBIDDEN, en="A public table can't be ended by its host. Leave it instead."
)
TABLE_IS_RATED = Reason(
    "TABLE_IS_RATED", Kind.FORBIDDEN, en="A rated game can't be ended by its host. Play on, or resign."
)
SEATED_BY_RATING = Reason(
    "SEATED_BY_RATING", Kind.FORBIDDEN, en="Only quick match fills the seats of this rated table."
)
HINTS_ARE_OFF = Reason("HINTS_ARE_OFF", Kind.FORBIDDEN, en="This table plays without hints.")
SEAT_FORFEITED = Reason("SEAT_FORFEITED", Kind.FORBIDDEN, en="You ran out of time and forfeited your seat.")
SEAT_RESIGNED = Reason("SEAT_RESIGNED", Kind.FORBIDDEN, en="You have resigned this game.")
REMOVED_BY_HOST = Reason("REMOVED_BY_HOST", Kind.FORBIDDEN, en="The host has removed you from this table.")
NO_REMATCH = Reason("NO_REMATCH", Kind.FORBIDDEN, en="This table does not allow a rematch.")
CLOCKS_ARE_FIXED = Reason(
    "CLOCKS_ARE_FIXED", Kind.FORBIDDEN, en="No player may pause a public or rated game, or change its timer."
)
TIMER_TOO_SHORT = Reason(
    "TIMER_TOO_SHORT",
    Kind.FORBIDDEN,
    en="Running out of time loses the game here, so the timer can only be made longer.",
)
TABLE_PAUSED = Reason("TABLE_PAUSED", Kind.CONFLICT, en="The host has paused the game.")
SEAT_TAKEN = Reason("SEAT_TAKEN", Kind.CONFLICT, en="That seat is taken.")
TABLE_FULL = Reason("TABLE_FULL", Kind.CONFLICT, en="All seats are taken.")
ALREADY_STARTED = Reason("ALREADY_STARTED", Kind.CONFLICT, en="The game has already started.")
NOT_FINISHED = Reason("NOT_FINISHED", Kind.CONFLICT, en="The game is not over yet.")
STALE_VERSION = Reason("STALE_VERSION", Kind.CONFLICT, en="The table has changed meanwhile. Look again, and then move.")
STALE_PROMPT = Reason(
    "STALE_PROMPT", Kind.CONFLICT, en="You have been asked something new meanwhile. Look again, and then move."
)
FIELDS_CONFLICT = Reason("FIELDS_CONFLICT", Kind.UNREADABLE, en="These fields contradict each other: {fields}.")
MISSING_FIELD = Reason("MISSING_FIELD", Kind.UNREADABLE, en="The request needs {field}.")
DESERTED_TOO_OFTEN = Reason(
    "DESERTED_TOO_OFTEN",
    Kind.TOO_MANY,
    en="You have left several rated games before the end. You can look for another in {minutes} min.",
)
TOO_MANY_TABLES = Reason(
    "TOO_MANY_TABLES",
    Kind.TOO_MANY,
    en="You have {limit} unfinished tables, which is the limit. Finish or end one first.",
)
GAME_UNAVAILABLE = Reason(
    "GAME_UNAVAILABLE",
    Kind.UNAVAILABLE,
    en="This node can't open the table: it lacks the game {game}, or is of another release.",
)
HISTORY_LOST = Reason(
    "HISTORY_LOST", Kind.INTERNAL, en="The store has lost some or all of this table's history. Play can go on."
)
RULES_FAILED = Reason(
    "RULES_FAILED", Kind.INTERNAL, en="The rule module of {game} failed with {error}. The table is unchanged."
)
DEAL_NEEDS_BACKEND = Reason("DEAL_NEEDS_BACKEND", Kind.FORBIDDEN, en="Only the backend may seal a deal.")
DEAL_IS_SEALED = Reason(
    "DEAL_IS_SEALED", Kind.FORBIDDEN, en="Others may still play these cards, so wait until {reveal_time}."
)
NO_SPECTATORS = Reason(
    "NO_SPECTATORS", Kind.FORBIDDEN, en="This table's deal is sealed. Only its players may see it until {reveal_time}."
)
DEAL_ALREADY_PLAYED = Reason(
    "DEAL_ALREADY_PLAYED", Kind.CONFLICT, en="A player gets one table with this deal, and {player_id} has had theirs."
)
DEAL_KEY_IN_USE = Reason(
    "DEAL_KEY_IN_USE", Kind.CONFLICT, en="The deal with this key is revealed at {reveal_time}, and at no other time."
)
HAS_ANOTHER_SEAT = Reason("HAS_ANOTHER_SEAT", Kind.CONFLICT, en="That player has or had another seat at this table.")
