"""Why a message is refused."""

from cardtable.texts import Kind, Reason

CHAT_IS_OFF = Reason("CHAT_IS_OFF", Kind.FORBIDDEN, en="There is no talking at this table.")
ONLY_EMOTES = Reason("ONLY_EMOTES", Kind.FORBIDDEN, en="At this table you can send emotes, but no text.")
TOO_MANY_MESSAGES = Reason(
    "TOO_MANY_MESSAGES", Kind.TOO_MANY, en="That is a lot of messages at once. Try again in {retry_after} s."
)
