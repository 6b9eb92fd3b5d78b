"""The refusals that the gateway gives by itself."""

from cardtable.texts import Kind, Reason

INVALID_HTTP = Reason(
    "INVALID_HTTP", Kind.UNREADABLE, en="This is not a valid HTTP/1.1 request. gRPC has a port of its own."
)
INVALID_JSON = Reason(
    "INVALID_JSON", Kind.UNREADABLE, en="The body is not valid JSON at line {line}, column {column}: {detail}."
)
INVALID_ENCODING = Reason("INVALID_ENCODING", Kind.UNREADABLE, en="{field} is not valid UTF-8 at byte {offset}.")
NESTED_TOO_DEEPLY = Reason("NESTED_TOO_DEEPLY", Kind.UNREADABLE, en="{field} is nested more than {limit} levels deep.")
UNKNOWN_FIELD = Reason("UNKNOWN_FIELD", Kind.UNREADABLE, en="There is no field {field}. Allowed here: {allowed}.")
UNKNOWN_PARAMETER = Reason(
    "UNKNOWN_PARAMETER", Kind.UNREADABLE, en="There is no query parameter {field}. Allowed in the query: {allowed}."
)
DUPLICATE_FIELD = Reason("DUPLICATE_FIELD", Kind.UNREADABLE, en="{field} is given twice.")
EXCLUSIVE_FIELDS = Reason("EXCLUSIVE_FIELDS", Kind.UNREADABLE, en="Give {other} or {field}, not both.")
MALFORMED_AUTHORIZATION = Reason(
    "MALFORMED_AUTHORIZATION", Kind.UNAUTHENTICATED, en="The Authorization header must read: Bearer TOKEN."
)
NOT_A_TICKET = Reason(
    "NOT_A_TICKET",
    Kind.UNAUTHENTICATED,
    en="Only a ticket from POST /v1/tickets may stand in a URL. Send a token in the Authorization header.",
)
NOT_A_WEBSOCKET = Reason(
    "NOT_A_WEBSOCKET",
    Kind.UNREADABLE,
    en="{path} takes only a WebSocket, and a proxy must pass its Upgrade header on. Subprotocols: {allowed}.",
)
ORIGIN_NOT_ALLOWED = Reason(
    "ORIGIN_NOT_ALLOWED", Kind.FORBIDDEN, en="Pages from {origin} may not connect. --cors-origin names those that may."
)
TOO_MANY_COMMANDS = Reason(
    "TOO_MANY_COMMANDS", Kind.TOO_MANY, en="This WebSocket has {limit} commands open, which is the limit."
)
NO_SUCH_ROUTE = Reason(
    "NO_SUCH_ROUTE", Kind.NOT_FOUND, en="There is nothing at {path}. The routes are listed at /docs."
)
WRONG_METHOD = Reason("WRONG_METHOD", Kind.WRONG_METHOD, en="{path} does not take {method}. Allowed: {allowed}.")
