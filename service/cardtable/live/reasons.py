"""Why a message is refused."""

from cardtable.texts import Kind, Reason

CHAT_IS_OFF = Reason(
    "CHAT_IS_OFF",
    Kind.FORBIDDEN,
    en="There is no talking at this table.",
    nl="Aan deze tafel wordt niet gepraat.",
    ru="За этим столом не разговаривают.",
)
ONLY_EMOTES = Reason(
    "ONLY_EMOTES",
    Kind.FORBIDDEN,
    en="At this table you can send emotes, but no text.",
    nl="Aan deze tafel kun je emotes sturen, maar geen tekst.",
    ru="За этим столом можно отправлять эмоции, но не текст.",
)
TOO_MANY_MESSAGES = Reason(
    "TOO_MANY_MESSAGES",
    Kind.TOO_MANY,
    en="That is a lot of messages at once. Try again in {retry_after} s.",
    nl="Dat zijn veel berichten tegelijk. Probeer het over {retry_after} s opnieuw.",
    ru="Слишком много сообщений подряд. Повторите через {retry_after} с.",
)
