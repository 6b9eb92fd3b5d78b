"""Why a call about players or ratings is refused."""

from cardtable.texts import Kind, Reason

PLAYER_NOT_FOUND = Reason(
    "PLAYER_NOT_FOUND",
    Kind.NOT_FOUND,
    en="No finished games are known of this player.",
    nl="Van deze speler zijn geen uitgespeelde partijen bekend.",
    ru="У этого игрока нет завершённых партий.",
)
RESULTS_ARE_PRIVATE = Reason(
    "RESULTS_ARE_PRIVATE",
    Kind.FORBIDDEN,
    en="You can look through your own results only.",
    nl="Je kunt alleen je eigen uitslagen inzien.",
    ru="Просматривать можно только свои результаты.",
)
GAME_NOT_RATED = Reason(
    "GAME_NOT_RATED",
    Kind.UNREADABLE,
    en="{game} has no ratings. They are for games of skill against other people.",
    nl="{game} heeft geen ratings. Die zijn er voor spellen tegen anderen waarin kunde telt.",
    ru="В игре {game} нет рейтинга. Он есть только в играх с соперниками, где важно мастерство.",
)
RATED_NEEDS_BACKEND = Reason(
    "RATED_NEEDS_BACKEND",
    Kind.FORBIDDEN,
    en="You can't make a rated table yourself. Look for a rated game with quick match.",
    nl="Je kunt zelf geen tafel maken die voor de rating telt. Zoek zo'n partij met snel spelen.",
    ru="Самостоятельно создать рейтинговый стол нельзя. Найдите рейтинговую партию через быстрый подбор.",
)
