"""Who has walked out of a game that still needed them."""

from cardtable.engine import Game
from cardtable.records.replay import side_of
from cardtable.tables.setup import Setup


def leavers(before: Setup, after: Setup, game: Game) -> list[int]:
    """The leavers after a change. Each is judged when they go, and stops being one by coming back."""
    gone_before, gone = _gone(before), _gone(after)
    fresh = (seat for seat in gone - gone_before if seat not in after.stored.resigned)
    return sorted({*gone.intersection(before.stored.leavers), *(s for s in fresh if _is_needed(game, s, gone_before))})


def _gone(setup: Setup) -> set[int]:
    return {seat for seat in setup.seat_of.values() if seat in setup.bots}


def _is_needed(game: Game, seat: int, gone: set[int]) -> bool:
    """Nobody has to stay who has no more to play, whose partner has gone, or who has no opponent left."""
    playing = {other for other in game.seats if not game.is_done(other)}
    own_side = {other for other in playing if side_of(game, other) == side_of(game, seat)}
    return seat in playing and not own_side & gone and not (gone and playing - own_side <= gone)
