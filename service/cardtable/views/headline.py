"""The one or two sentences that tell a viewer where the table stands, and the badges beside them."""

from collections.abc import Iterable, Iterator

from cardtable.engine import EndReason, Game, Suit
from cardtable.engine.audience import viewer
from cardtable.engine.telling import Badge
from cardtable.engine.vocabulary import Vocabulary
from cardtable.texts import Text, Words
from cardtable.v1.views_pb2 import Result

_WAITING_FOR = Text("Waiting for {seats:seat and}.")
_FREE_SEATS = Text("Waiting for {count} more player.", "Waiting for {count} more players.")
_FOR_THE_START = Text("Waiting for the host to start.")
PAUSED = Text("The game is paused.")
RULES_ARE_GONE = Text("This game can't go on, since the server no longer has its rules.")
_WINS, _WIN, _NOBODY_WINS = Text("{seats:seat} wins."), Text("{seats:seat and} win."), Text("Nobody wins.")
_SECRET, _UNKNOWN = Text("{secret}: {value}"), "?"
BY_THE_RULES = (EndReason.COMPLETED, EndReason.STALEMATE, EndReason.LIMIT_REACHED)
"""The endings that a game's narrator explains."""
_ENDINGS: dict[int, Text] = {
    EndReason.STALEMATE: Text("Nobody can move."),
    EndReason.LIMIT_REACHED: Text("The game has reached its limit."),
    EndReason.RESIGNED: Text("The game was given up."),
    EndReason.FORFEIT: Text("The game was lost on time."),
    EndReason.ENDED_BY_HOST: Text("The host has ended the game."),
    EndReason.RULES_FAILED: Text("The game had to stop because of a fault on the server."),
    EndReason.ABANDONED: Text("The game was abandoned."),
}
_TABLE_NOTES = {
    "unconfirmed": Text("Somebody never took up their seat."),
    "bot-played": Text("A bot made moves for a player."),
    "substituted": Text("A substitute took over a seat."),
}


def before_the_start(free_seats: int) -> list[Words]:
    return [_FREE_SEATS(count=free_seats) if free_seats else _FOR_THE_START]


def in_play(vocabulary: Vocabulary, game: Game, seat: int | None) -> list[Words]:
    waiting_for = game.waiting_for()
    if seat is None or seat not in waiting_for:
        return [_WAITING_FOR(seats=list(waiting_for))]
    missing = vocabulary.narrator.missing(game, seat)
    refusal = missing and game.why_not(seat, missing)
    return [vocabulary.narrator.question(game, seat), *([refusal.phrase] if refusal else [])]


def at_the_end(vocabulary: Vocabulary, game: Game, result: Result) -> list[Words]:
    winners = list(result.winners)
    said = [
        _ENDINGS.get(result.reason),
        (_NOBODY_WINS if not winners else _WINS if len(winners) == 1 else _WIN)(seats=winners),
        vocabulary.narrator.ending(game) if EndReason(result.reason) in BY_THE_RULES else None,
        *(_TABLE_NOTES.get(note) or vocabulary.title("notes", note) for note in result.notes),
    ]
    return [words for words in said if words]


def badges(vocabulary: Vocabulary, game: Game) -> Iterable[Badge]:
    return vocabulary.narrator.badges(game) if game.round else ()


def secret_badges(vocabulary: Vocabulary, game: Game, seat: int | None) -> Iterator[Badge]:
    """Unlike the game's own badges, these differ from viewer to viewer."""
    for secret in game.all_secrets:
        if secret.is_sealed:
            seen = secret.sight(viewer(seat))
            value = Suit(seen["suit"]) if "suit" in seen else next(iter(seen.values()), _UNKNOWN)
            yield Badge(_SECRET(secret=vocabulary.title("secrets", secret.name), value=value), secret.seat)
