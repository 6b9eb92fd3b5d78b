"""Why a call about players or ratings is refused."""

from cardtable.texts import Kind, Reason

PLAYER_NOT_FOUND = Reason("PLAYER_NOT_FOUND", Kind.NOT_FOUND, en="No finished games are known of this player.")
RESULTS_ARE_PRIVATE = Reason("RESULTS_ARE_PRIVATE", Kind.FORBIDDEN, en="You can look through your own results only.")
NOT_YOUR_DATA = Reason("NOT_YOUR_DATA", Kind.FORBIDDEN, en="You can export or erase your own data only.")
GAME_NOT_RATED = Reason(
    "GAME_NOT_RATED", Kind.UNREADABLE, en="{game} has no ratings. They are for games of skill against other people."
)
RATED_NEEDS_BACKEND = Reason(
    "RATED_NEEDS_BACKEND",
    Kind.FORBIDDEN,
    en="You can't make a rated table yourself. Look for a rated game with quick match.",
)
NOT_A_USER = Reason(
    "NOT_A_USER",
    Kind.FORBIDDEN,
    en="Only a signed-in user can take over a guest. A backend names that user in the header Cardtable-Player.",
)
GUEST_TOKEN_INVALID = Reason(
    "GUEST_TOKEN_INVALID", Kind.FORBIDDEN, en="The guest's token is not valid, has expired, or was signed out."
)
GUEST_IS_BANNED = Reason("GUEST_IS_BANNED", Kind.FORBIDDEN, en="This guest is banned, and can't be taken over.")
GUEST_ALREADY_LINKED = Reason("GUEST_ALREADY_LINKED", Kind.CONFLICT, en="Another user has taken this guest over.")
TOO_MANY_LINKS = Reason(
    "TOO_MANY_LINKS", Kind.CONFLICT, en="You have taken over as many guests as one user may, which is {limit}."
)
