"""Why a call about players or ratings is refused."""

from cardtable.texts import Kind, Reason

PLAYER_NOT_FOUND = Reason("PLAYER_NOT_FOUND", Kind.NOT_FOUND, en="No finished games are known of this player.")
RESULTS_ARE_PRIVATE = Reason("RESULTS_ARE_PRIVATE", Kind.FORBIDDEN, en="You can look through your own results only.")
GAME_NOT_RATED = Reason(
    "GAME_NOT_RATED", Kind.UNREADABLE, en="{game} has no ratings. They are for games of skill against other people."
)
RATED_NEEDS_BACKEND = Reason(
    "RATED_NEEDS_BACKEND",
    Kind.FORBIDDEN,
    en="You can't make a rated table yourself. Look for a rated game with quick match.",
)
