"""What a bot knows about playing one game well. The base class is what a game without habits of its own gets."""

from collections.abc import Sequence
from random import Random
from typing import ClassVar, Generic, TypeVar, cast

from cardtable.bots.sampling import Budget, best_choice
from cardtable.engine import Game, Knowledge, Move
from cardtable.engine.snapshot import clone

G = TypeVar("G", bound=Game)

LONGEST_PLAYOUT = 300
"""Moves, after which a playout is judged as it stands."""
TRIES_FOR_A_LIKELY_DEAL = 12
BIG_LEAD = 10
"""Points that are worth half as much as going from last place to first, in a game whose scale we don't know."""


class Habits(Generic[G]):
    """Rules of thumb, and the search that is built on them.

    Every game that these methods get is imagined, so they can't cheat. Still, `choose` reads only what its seat could
    know, because it also plays every seat in the search's playouts, where a peek would flatter the peeker.
    """

    searches: ClassVar[bool] = True
    """False where thinking longer gains nothing."""
    interjects: ClassVar[bool] = False

    def choose(self, game: G, seat: int, rng: Random) -> Move:
        """The rule of thumb. It sees no history, so it must make progress from any position."""
        return rng.choice(game.required_moves(seat))

    def interject(self, knowledge: Knowledge, seat: int, rng: Random) -> Move | None:
        """A move out of turn, if `interjects`. It runs inside commits, so look before imagining a deal."""
        return None

    def alternatives(self, game: G, seat: int, habit: Move) -> Sequence[Move]:
        """The moves that are worth weighing against the rule of thumb's."""
        return game.required_moves(seat)

    def likelihood(self, game: G, seat: int) -> float:
        """How well a deal explains what the other seats chose to do. Never 0, since people bluff."""
        return 1

    def payoff(self, game: G, seat: int) -> float:
        """How well things stand for a seat at the end of a playout."""
        points = lead(game, seat, game.scores)
        won = game.outcome is not None and seat in game.outcome.winners
        return won + placing(game, seat) + points / (abs(points) + BIG_LEAD)

    def search(self, knowledge: Knowledge, seat: int, moves: Sequence[Move], rng: Random, budget: Budget) -> Move:
        """Flat Monte Carlo: play each move out on the same imagined deals, with the same luck."""
        luck = Random()

        def imagine() -> tuple[G, int]:
            return self.likely_deal(knowledge, seat, rng), rng.getrandbits(32)

        def try_out(world: tuple[G, int], move: Move) -> float:
            game = clone(world[0])
            luck.seed(world[1])
            self.play_out(game, seat, move, luck)
            return self.payoff(game, seat)

        return best_choice(moves, imagine, try_out, budget)

    def likely_deal(self, knowledge: Knowledge, seat: int, rng: Random) -> G:
        for _ in range(TRIES_FOR_A_LIKELY_DEAL):
            game = self.imagine(knowledge, seat, rng)
            if rng.random() < self.likelihood(game, seat):
                break
        return game

    def imagine(self, knowledge: Knowledge, seat: int, rng: Random) -> G:
        return cast(G, knowledge.imagine(rng))

    def play_out(self, game: G, seat: int, move: Move, rng: Random) -> None:
        """Make a move, and let the rules of thumb finish the round. The next round is not dealt."""
        this_round = game.round
        vars(game)["deal"] = _no_deal
        for _ in range(LONGEST_PLAYOUT):
            game.apply(seat, move)
            if game.outcome is not None or game.round != this_round:
                return
            asked = game.asked()
            seat = rng.choice(asked) if len(asked) > 1 else asked[0]
            move = self.choose(game, seat, rng)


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


def _no_deal() -> None:
    pass
