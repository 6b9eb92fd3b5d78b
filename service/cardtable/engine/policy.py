"""The base class of a game's bot: what it knows about playing that game well."""

from collections.abc import Callable, Sequence
from pkgutil import resolve_name
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from cardtable.engine.game import Game
from cardtable.engine.knowledge import Knowledge
from cardtable.engine.mistakes import RuleError
from cardtable.engine.moves import Move
from cardtable.engine.ranges import random_choice

G = TypeVar("G", bound=Game)

BIG_LEAD = 10
"""Points that are worth half as much as going from last place to first, in a game whose scale we don't know."""
UNEXPECTED, FORBIDDEN = 0.25, 0.02
"""Likelihoods of a move that the heuristic would not make, and of one that the rules would refuse. The second is not
0, since it is a guess which cards of a hand were drawn later."""


class Model(NamedTuple):
    """The choices that a search compares, and the way to try one out."""

    moves: Sequence[Move]
    """The first move of each choice. The heuristic's choice comes first."""
    determinize: Callable[[], Any]
    """Makes a world: one way that the hidden cards may lie."""
    payoff: Callable[[Any, int], float]
    """How the choice with this index turns out in a world. It must leave the world as it is."""


class Policy(Generic[G]):
    """A game's heuristics. The base class plays at random, and serves any game that has no bot of its own.

    Every game that these methods get is a determinization: the cards that the seat does not know were dealt at
    random, so a policy can't cheat. Still, `choose` must read only what its seat could know, because it also plays
    every seat in the search's playouts, where a look at hidden cards would overrate that seat's chances.
    """

    searches = True
    """False where a search gains nothing over `choose`."""
    interjects = False
    """Whether it ever moves out of turn."""

    def choose(self, game: G, seat: int, rng: Random) -> Move:
        """The heuristic move. It sees no history, so it must make progress from any position."""
        move = random_choice(moves := game.legal_moves(seat), rng)
        if game.is_optional(seat, move):  # few are, so drawing again is quicker than asking about each, and as fair
            move = random_choice([each for each in moves if not game.is_optional(seat, each)], rng)
        return move

    def interject(self, knowledge: Knowledge, seat: int, rng: Random) -> Move | None:
        """A move out of turn. This runs inside commits, so check `knowledge` before paying for a determinization."""
        return None

    def alternatives(self, game: G, seat: int, chosen: Move) -> Sequence[Move]:
        """The moves that a search should compare with the one from `choose`."""
        return game.required_moves(seat)

    def likelihood(self, game: G, seat: int, move: Move, rng: Random) -> float:
        """How well an imagined earlier position explains the move that a seat made in it: above 0, and up to 1.

        It must read only what that seat could know. Only the ratio between two deals counts.
        """
        if seat not in game.asked() or move == self.choose(game, seat, rng):
            return 1
        return UNEXPECTED if game.why_not(seat, move) is None else FORBIDDEN

    def payoff(self, game: G, seat: int) -> float:
        """How well things stand for a seat at the end of a playout."""
        points = lead(game, seat, game.scores)
        won = game.outcome is not None and seat in game.outcome.winners
        return won + placing(game, seat) + points / (abs(points) + BIG_LEAD)

    def own_model(self, knowledge: Knowledge, seat: int, rng: Random) -> Model | None:
        """A faster model for the search to use in place of playouts by the real rules."""
        return None


def checked_move(answer: object, method: str) -> Move:
    """What a policy's method gave, if it is a move. Anything else would fail later, inside the rules."""
    if not isinstance(answer, Move):
        raise RuleError(f"the bot's `{method}` gave a {type(answer).__name__}, which is not a Move")
    return answer


def named_policy(rules: type[Game]) -> Policy[Any]:
    """The policy that `bot_policy` names, in this class or in one that it extends."""
    name, home = rules.bot_policy, next(base for base in rules.__mro__ if "bot_policy" in vars(base))
    if not isinstance(name, str):
        raise RuleError("`bot_policy` must be the name of a class, in quotes")
    try:
        found = resolve_name(name if ":" in name else f"{home.__module__}:{name}")
    except (ImportError, AttributeError, ValueError) as error:
        raise RuleError(f"`bot_policy` names {name}, which can't be loaded: {error}") from error
    if not (isinstance(found, type) and issubclass(found, Policy)):
        raise RuleError(f"`bot_policy` names {name}, which does not extend cardtable.engine.Policy")
    return found()


def rivals(game: Game, seat: int) -> list[int]:
    team = game.team_of(seat)
    return [other for other in game.seats if other != seat and (team is None or game.team_of(other) != team)]


def lead(game: Game, seat: int, points: Sequence[float]) -> float:
    """How much better a seat's points are than the mean of its rivals'."""
    others = [points[other] for other in rivals(game, seat)] or [0]
    ahead = points[seat] - sum(others) / len(others)
    return -ahead if game.lower_score_wins else ahead


def placing(game: Game, seat: int) -> float:
    """The share of its rivals that a seat is ahead of. A tie counts half."""
    keys, others = game.outcome.ranks if game.outcome else game.standings(), rivals(game, seat)
    ahead: float = sum((keys[seat] < keys[other]) + (keys[seat] == keys[other]) / 2 for other in others)
    return ahead / (len(others) or 1)
