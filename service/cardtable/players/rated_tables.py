"""Which tables may be marked as rated."""

from cardtable.engine import Game
from cardtable.games.registry import find_game
from cardtable.players.reasons import GAME_NOT_RATED
from cardtable.tables.reasons import FIELDS_CONFLICT
from cardtable.v1.storage_pb2 import StoredSetup


def check_rated(rules: type[Game]) -> None:
    if not rules.is_rated():
        raise GAME_NOT_RATED(game=rules.name)


def mark_rated(stored: StoredSetup) -> None:
    """Mark a planned table, for the backend or for quick match. Refuses one that could never count."""
    check_rated(find_game(stored.game))
    unfair = {
        "practice": stored.HasField("practice"),
        "hints": stored.hints,
        "bots": any(seat.bot_level for seat in stored.seats),
        "seats": len(stored.seats) < 2,
    }
    if conflicts := [name for name, applies in unfair.items() if applies]:
        raise FIELDS_CONFLICT(fields=["rated", *conflicts])
    stored.rated = True
