"""Reasons that more than one layer gives."""

from cardtable.texts.refusal import Kind, Reason

INVALID_FIELD = Reason("INVALID_FIELD", Kind.UNREADABLE, en="{field} can't be {value}. Expected: {expected}.")
UNREADABLE_MESSAGE = Reason("UNREADABLE_MESSAGE", Kind.UNREADABLE, en="The request is not a valid {message}.")
TOO_LARGE = Reason("TOO_LARGE", Kind.TOO_LARGE, en="{field} is too large. The limit is {limit}.")
UNAVAILABLE = Reason(
    "UNAVAILABLE", Kind.UNAVAILABLE, en="The service can't be reached just now. Try again in a moment."
)
OVERLOADED = Reason(
    "OVERLOADED",
    Kind.UNAVAILABLE,
    en="The service is too busy, and did not carry this out. Try again in {retry_after} s.",
)
INTERNAL = Reason("INTERNAL", Kind.INTERNAL, en="The server failed. Its log has the cause.")
REQUEST_ID_REUSED = Reason("REQUEST_ID_REUSED", Kind.CONFLICT, en="You have used this requestId for another request.")
