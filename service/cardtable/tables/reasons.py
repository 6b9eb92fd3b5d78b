"""Why an operation on a table is refused."""

from cardtable.texts import Kind, Reason

TABLE_NOT_FOUND = Reason(
    "TABLE_NOT_FOUND",
    Kind.NOT_FOUND,
    en="There is no table {table_id}. It may have expired.",
    nl="Er is geen tafel {table_id}. Misschien is hij verlopen.",
    ru="Стола {table_id} нет. Возможно, срок его хранения истёк.",
)
NOT_SEATED = Reason(
    "NOT_SEATED",
    Kind.FORBIDDEN,
    en="You have no seat at this table. If you left, join again.",
    nl="Je zit niet aan deze tafel. Ben je weggegaan, schuif dan opnieuw aan.",
    ru="У вас нет места за этим столом. Если вы вышли, присоединитесь снова.",
)
NOT_HOST = Reason(
    "NOT_HOST",
    Kind.FORBIDDEN,
    en="Only the host of the table may do that.",
    nl="Dat mag alleen de gastheer van de tafel.",
    ru="Это может сделать только хозяин стола.",
)
NOT_YOUR_SEAT = Reason(
    "NOT_YOUR_SEAT",
    Kind.FORBIDDEN,
    en="Seat {seat} is not yours. Only the host may clear it, and only before the start.",
    nl="Plaats {seat} is niet van jou. Alleen de gastheer mag hem vrijmaken, en alleen voor het begin.",
    ru="Место {seat} не ваше. Освободить его может только хозяин стола и только до начала игры.",
)
WRONG_INVITE_CODE = Reason(
    "WRONG_INVITE_CODE",
    Kind.FORBIDDEN,
    en="This table is not public, and the invite code is missing or wrong.",
    nl="Deze tafel is niet openbaar, en de uitnodigingscode ontbreekt of klopt niet.",
    ru="Этот стол закрытый, а код приглашения не указан или неверен.",
)
TABLE_IS_PUBLIC = Reason(
    "TABLE_IS_PUBLIC",
    Kind.FORBIDDEN,
    en="A public table can't be ended by its host. Leave it instead.",
    nl="Een openbare tafel kan de gastheer niet beëindigen. Je kunt wel weggaan.",
    ru="Хозяин не может завершить игру за открытым столом. Можно только выйти.",
)
TABLE_IS_RATED = Reason(
    "TABLE_IS_RATED",
    Kind.FORBIDDEN,
    en="A rated game can't be ended by its host. Play on, or resign.",
    nl="Een partij die voor de rating telt, kan de gastheer niet beëindigen. Speel door of geef op.",
    ru="Хозяин не может прервать рейтинговую партию. Доиграйте или сдайтесь.",
)
SEATED_BY_RATING = Reason(
    "SEATED_BY_RATING",
    Kind.FORBIDDEN,
    en="Only quick match fills the seats of this rated table.",
    nl="Deze tafel telt voor de rating, dus alleen snel spelen vult de plaatsen.",
    ru="Места за этим рейтинговым столом заполняет только быстрый подбор.",
)
HINTS_ARE_OFF = Reason(
    "HINTS_ARE_OFF",
    Kind.FORBIDDEN,
    en="This table plays without hints.",
    nl="Deze tafel speelt zonder hints.",
    ru="За этим столом играют без подсказок.",
)
SEAT_FORFEITED = Reason(
    "SEAT_FORFEITED",
    Kind.FORBIDDEN,
    en="You ran out of time and forfeited your seat.",
    nl="Je tijd was om, en je hebt je plaats verspeeld.",
    ru="Ваше время вышло, и вам засчитано поражение.",
)
SEAT_TAKEN = Reason(
    "SEAT_TAKEN",
    Kind.CONFLICT,
    en="Seat {seat} is taken.",
    nl="Plaats {seat} is bezet.",
    ru="Место {seat} занято.",
)
TABLE_FULL = Reason(
    "TABLE_FULL",
    Kind.CONFLICT,
    en="All seats are taken.",
    nl="Alle plaatsen zijn bezet.",
    ru="Все места заняты.",
)
ALREADY_STARTED = Reason(
    "ALREADY_STARTED",
    Kind.CONFLICT,
    en="The game has already started.",
    nl="Het spel is al begonnen.",
    ru="Игра уже началась.",
)
NOT_FINISHED = Reason(
    "NOT_FINISHED",
    Kind.CONFLICT,
    en="The game is not over yet.",
    nl="Het spel is nog niet afgelopen.",
    ru="Игра ещё не окончена.",
)
STALE_VERSION = Reason(
    "STALE_VERSION",
    Kind.CONFLICT,
    en="The table is at version {version}, not {expected_version}.",
    nl="De tafel is bij versie {version}, niet {expected_version}.",
    ru="Версия стола — {version}, а не {expected_version}.",
)
STALE_PROMPT = Reason(
    "STALE_PROMPT",
    Kind.CONFLICT,
    en="You have been asked something new since then. The prompt is now {prompt}.",
    nl="Er is je intussen iets nieuws gevraagd. De prompt is nu {prompt}.",
    ru="С тех пор вам задали новый вопрос. Теперь prompt равен {prompt}.",
)
REQUEST_ID_REUSED = Reason(
    "REQUEST_ID_REUSED",
    Kind.CONFLICT,
    en="You have used this requestId for another request.",
    nl="Je hebt dit requestId al voor een ander verzoek gebruikt.",
    ru="Этот requestId вы уже использовали для другого запроса.",
)
FIELDS_CONFLICT = Reason(
    "FIELDS_CONFLICT",
    Kind.UNREADABLE,
    en="These fields contradict each other: {fields}.",
    nl="Deze velden spreken elkaar tegen: {fields}.",
    ru="Эти поля противоречат друг другу: {fields}.",
)
MISSING_FIELD = Reason(
    "MISSING_FIELD",
    Kind.UNREADABLE,
    en="The request needs {field}.",
    nl="In het verzoek ontbreekt {field}.",
    ru="В запросе не хватает поля {field}.",
)
DESERTED_TOO_OFTEN = Reason(
    "DESERTED_TOO_OFTEN",
    Kind.TOO_MANY,
    en="You have left several rated games before the end. You can look for another in {minutes} min.",
    nl="Je bent uit meerdere partijen voor de rating weggelopen. Over {minutes} min. kun je er weer een zoeken.",
    ru="Вы не доиграли несколько рейтинговых партий. Искать новую можно через {minutes} мин.",
)
TOO_MANY_TABLES = Reason(
    "TOO_MANY_TABLES",
    Kind.TOO_MANY,
    en="You have {limit} unfinished tables, which is the limit. Finish or end one first.",
    nl="Je hebt {limit} onafgemaakte tafels, en dat is de grens. Speel er eerst een uit of beëindig er een.",
    ru="У вас предельное число незаконченных столов: {limit}. Сначала завершите один из них.",
)
GAME_UNAVAILABLE = Reason(
    "GAME_UNAVAILABLE",
    Kind.UNAVAILABLE,
    en="This node can't open the table: it lacks the game {game}, or is of another release.",
    nl="Deze server kan de tafel niet openen: hij mist het spel {game} of heeft een andere versie.",
    ru="Этот узел не может открыть стол: на нём нет игры {game} или стоит другая версия.",
)
HISTORY_LOST = Reason(
    "HISTORY_LOST",
    Kind.INTERNAL,
    en="The store has lost some or all of this table's history. Play can go on.",
    nl="De opslag is de geschiedenis van deze tafel geheel of deels kwijt. Verder spelen kan wel.",
    ru="История этого стола в хранилище утрачена целиком или частично. Игру можно продолжать.",
)
RULES_FAILED = Reason(
    "RULES_FAILED",
    Kind.INTERNAL,
    en="The rule module of {game} failed with {error}. The table is unchanged.",
    nl="De regelmodule van {game} liep vast met {error}. De tafel is ongewijzigd.",
    ru="Модуль правил игры {game} дал сбой: {error}. Стол не изменился.",
)
