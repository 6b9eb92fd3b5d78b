"""Which move a bot of each level makes."""

from enum import IntEnum
from random import Random

from cardtable.bots.policies import RANDOM, policy_of
from cardtable.bots.sampling import Budget
from cardtable.bots.search import search, seat_of
from cardtable.engine import Move
from cardtable.engine.knowledge import Knowledge
from cardtable.engine.policy import checked_move
from cardtable.engine.ranges import some_choices
from cardtable.engine.recall import Past

FIXED_BUDGET = Budget(playouts=200)


class Level(IntEnum):
    EASY = 1
    NORMAL = 2
    STRONG = 3


def choose(knowledge: Knowledge, level: Level, rng: Random, budget: Budget = FIXED_BUDGET, past: Past = ()) -> Move:
    """A move for a seat that play is waiting for. It may be an optional one."""
    moves = shortlist(knowledge, level, rng)
    return moves[0] if len(moves) == 1 else search(knowledge, moves, rng, budget, past)


def shortlist(knowledge: Knowledge, level: Level, rng: Random) -> list[Move]:
    """The move that needs no search, and then any that a strong bot would compare with it."""
    seat, game = seat_of(knowledge), knowledge.imagine(rng)
    policy = RANDOM if level == Level.EASY else policy_of(knowledge.rules)
    chosen = checked_move(policy.choose(game, seat, rng), "choose")
    others = policy.alternatives(game, seat, chosen) if level == Level.STRONG and policy.searches else ()
    return list(dict.fromkeys([chosen, *some_choices(others, rng)]))


def interject(knowledge: Knowledge, level: Level, rng: Random) -> Move | None:
    """An optional move, if any, for a seat that play is not waiting for. It never searches."""
    move = None if level == Level.EASY else policy_of(knowledge.rules).interject(knowledge, seat_of(knowledge), rng)
    return checked_move(move, "interject") if move else None
