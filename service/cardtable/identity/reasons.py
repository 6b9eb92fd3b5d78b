"""Why a credential is refused."""

from cardtable.texts import Kind, Reason, Text

TOKEN_MISSING = Reason(
    "TOKEN_MISSING",
    Kind.UNAUTHENTICATED,
    en="This call needs the header Authorization: Bearer TOKEN, or on a WebSocket the field token in each command. "
    "POST /v1/players gives a guest a token.",
)
TOKEN_INVALID = Reason(
    "TOKEN_INVALID",
    Kind.UNAUTHENTICATED,
    en="This server does not recognise you. Sign in again, or go on as a new guest.",
)
TOKEN_EXPIRED = Reason(
    "TOKEN_EXPIRED", Kind.UNAUTHENTICATED, en="Your sign-in has expired. Sign in again, or go on as a new guest."
)
TOKEN_CLAIM_REFUSED = Reason(
    "TOKEN_CLAIM_REFUSED",
    Kind.UNAUTHENTICATED,
    en="Your sign-in is not valid for this server. Sign in again, or tell the app's makers about “{claim}”.",
)
TOKEN_ALGORITHM_REFUSED = Reason(
    "TOKEN_ALGORITHM_REFUSED",
    Kind.UNAUTHENTICATED,
    en="The token must be signed with one of these algorithms: {algorithms}.",
)
TOKEN_KEY_UNKNOWN = Reason(
    "TOKEN_KEY_UNKNOWN", Kind.UNAUTHENTICATED, en="This server can't check your sign-in. Sign in again."
)
TOKEN_KEY_PENDING = Reason(
    "TOKEN_KEY_PENDING", Kind.UNAVAILABLE, en="Your sign-in can't be checked yet. Try again in {retry_after} s."
)
TICKET_EXPIRED = Reason(
    "TICKET_EXPIRED", Kind.UNAUTHENTICATED, en="The ticket has expired. POST /v1/tickets gives a new one."
)
TICKET_ONLY_FOR_STREAMS = Reason(
    "TICKET_ONLY_FOR_STREAMS", Kind.UNAUTHENTICATED, en="A ticket only opens streams. Send the token with this call."
)
GUEST_TOKEN_REFUSED = Reason(
    "GUEST_TOKEN_REFUSED", Kind.UNAUTHENTICATED, en="This server no longer admits guests. Sign in with an account."
)
GUESTS_DISABLED = Reason(
    "GUESTS_DISABLED", Kind.FORBIDDEN, en="This server does not admit guests. Sign in with an account."
)
NOT_A_GUEST = Reason("NOT_A_GUEST", Kind.FORBIDDEN, en="Only a guest's own token can be renewed here.")
NOT_A_BACKEND = Reason("NOT_A_BACKEND", Kind.FORBIDDEN, en="Only a backend key may act for a named player.")
OPERATORS_ONLY = Reason(
    "OPERATORS_ONLY", Kind.FORBIDDEN, en="This call needs a backend key, without the header Cardtable-Player."
)
PLAYER_BANNED = Reason("PLAYER_BANNED", Kind.FORBIDDEN, en="You are banned from this server.")
BANNED_UNTIL = Text("You are banned from this server until {until}.")
SIGNED_OUT = Reason(
    "SIGNED_OUT", Kind.UNAUTHENTICATED, en="You have been signed out. Sign in again, or go on as a new guest."
)
