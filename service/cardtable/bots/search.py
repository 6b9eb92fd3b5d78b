"""Flat Monte Carlo search: each move is played out in the same determinizations, with the same luck."""

from collections.abc import Sequence
from random import Random
from typing import Any

from cardtable.bots.deals import LikelyDeals
from cardtable.bots.policies import RANDOM, policy_of
from cardtable.bots.sampling import Budget, best_choice
from cardtable.engine import Game, Move
from cardtable.engine.knowledge import Knowledge
from cardtable.engine.policy import Model, Policy, checked_move
from cardtable.engine.recall import Past
from cardtable.engine.snapshot import clone

LONGEST_PLAYOUT = 300
"""Moves, after which a playout is judged as it stands."""


def search(knowledge: Knowledge, moves: Sequence[Move], rng: Random, budget: Budget, past: Past = ()) -> Move:
    """The best of some moves. The first is the default."""
    began = budget.clock()
    model = model_of(knowledge, moves, rng, past)
    left = budget._replace(seconds=budget.seconds - (budget.clock() - began))
    return model.moves[best_choice(len(model.moves), model.determinize, model.payoff, left)]


def model_of(knowledge: Knowledge, moves: Sequence[Move], rng: Random, past: Past = ()) -> Model:
    policy, seat = policy_of(knowledge.rules), seat_of(knowledge)
    return policy.own_model(knowledge, seat, rng) or _playouts(policy, knowledge, past, moves, rng)


def reads_the_past(rules: type[Game]) -> bool:
    """Whether a search has a use for the others' moves. Without heuristics there is nothing to explain them by."""
    policy = policy_of(rules)
    return policy is not RANDOM and policy.searches and rules.max_seats > 1


def seat_of(knowledge: Knowledge) -> int:
    if knowledge.seat is None:
        raise ValueError("A spectator has no moves.")
    return knowledge.seat


def play_out(policy: Policy[Any], game: Game, seat: int, move: Move, rng: Random) -> None:
    """Make a move, and let the policy play every seat to the end of the round."""
    this_round = game.round
    vars(game)["deal"] = lambda: None  # dealing the next round would only cost time
    for _ in range(LONGEST_PLAYOUT):
        game.apply(seat, move)
        if game.outcome is not None or game.round != this_round:
            return
        asked = game.asked()
        seat = rng.choice(asked) if len(asked) > 1 else asked[0]
        move = checked_move(policy.choose(game, seat, rng), "choose")


def _playouts(policy: Policy[Any], knowledge: Knowledge, past: Past, moves: Sequence[Move], rng: Random) -> Model:
    """A world is a deal, and a seed for the policy's random choices in it."""
    seat, deals, luck = seat_of(knowledge), LikelyDeals(policy, knowledge, past, rng), Random()

    def payoff(world: tuple[Game, int], choice: int) -> float:
        deal, seed = world
        game = clone(deal)
        luck.seed(seed)
        play_out(policy, game, seat, moves[choice], luck)
        return policy.payoff(game, seat)

    return Model(moves, lambda: (deals.next(), rng.getrandbits(32)), payoff)
