"""Which move a bot makes."""

from enum import IntEnum
from random import Random

from cardtable.bots.habits import habits_of
from cardtable.bots.sampling import Budget
from cardtable.engine import Game, Knowledge, Move

FIXED_BUDGET = Budget(playouts=200)


class Level(IntEnum):
    EASY = 1
    NORMAL = 2
    STRONG = 3


def choose(knowledge: Knowledge, level: Level, rng: Random, budget: Budget = FIXED_BUDGET) -> Move:
    """A move for a seat that play is waiting for. It may be an optional one, such as a toep."""
    moves = shortlist(knowledge, level, rng)
    return moves[0] if len(moves) == 1 else search(knowledge, moves, rng, budget)


def shortlist(knowledge: Knowledge, level: Level, rng: Random) -> list[Move]:
    """The move that comes to mind at once, and then any that a strong bot would weigh against it."""
    seat, game, habits = _seat(knowledge), knowledge.imagine(rng), habits_of(knowledge.rules)
    habit = any_move(game, seat, rng) if level == Level.EASY else habits.choose(game, seat, rng)
    others = habits.alternatives(game, seat, habit) if level == Level.STRONG and habits.searches else ()
    return list(dict.fromkeys([habit, *others]))


def search(knowledge: Knowledge, moves: list[Move], rng: Random, budget: Budget) -> Move:
    return habits_of(knowledge.rules).search(knowledge, _seat(knowledge), moves, rng, budget)


def any_move(game: Game, seat: int, rng: Random) -> Move:
    """How `easy` plays. It reads only the seat's list of moves."""
    return rng.choice(game.required_moves(seat))


def interject(knowledge: Knowledge, level: Level, rng: Random) -> Move | None:
    """An optional move, if any, for a seat that play is not waiting for. It never searches."""
    return None if level == Level.EASY else habits_of(knowledge.rules).interject(knowledge, _seat(knowledge), rng)


def _seat(knowledge: Knowledge) -> int:
    if knowledge.seat is None:
        raise ValueError("A spectator has no moves.")
    return knowledge.seat
