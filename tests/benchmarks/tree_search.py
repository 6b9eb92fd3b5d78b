"""Information-set Monte Carlo tree search (single observer), as the yardstick for the bots' flat search.

It has the same imagined deals, shortlists, playouts and payoffs, so only the way of spending the time differs.
"""

from math import log, sqrt
from random import Random

from cardtable.bots import Level
from cardtable.bots.deals import LikelyDeals
from cardtable.bots.levels import shortlist
from cardtable.bots.policies import policy_of
from cardtable.bots.search import play_out
from cardtable.engine.knowledge import Knowledge
from cardtable.simulation.players import Bot

EXPLORATION = 0.7
"""The usual constant for payoffs from 0 to 1. It is scaled by the range of those seen so far."""


class Node:
    def __init__(self, mover):
        self.mover, self.children = mover, {}
        self.visits = self.offered = self.total = 0

    def promise(self, spread):
        return self.total / self.visits + EXPLORATION * spread * sqrt(log(self.offered) / self.visits)


class TreeBot(Bot):
    def __init__(self, budget):
        super().__init__(Level.STRONG, budget)

    def choose(self, game, seat, rng):
        knowledge, rng = Knowledge.of(game, seat), Random(rng.getrandbits(64))
        moves = shortlist(knowledge, self.level, rng)
        if len(moves) == 1:
            return moves[0]
        policy, root, payoffs = policy_of(knowledge.rules), Node(None), set()
        deadline = self.budget.clock() + self.budget.seconds
        deals = LikelyDeals(policy, knowledge, self.past(knowledge), rng)
        while not payoffs or self.budget.clock() < deadline:
            world = deals.next()
            spread = max(payoffs) - min(payoffs) if payoffs else 1
            for node in descend(policy, world, root, seat, moves, spread, rng):
                payoff = policy.payoff(world, node.mover)
                node.visits, node.total = node.visits + 1, node.total + payoff
                if node.mover == seat:
                    payoffs.add(payoff)
        return max(root.children.items(), key=lambda item: item[1].visits)[0][1]


def descend(policy, world, node, seat, moves, spread, rng):
    """Play the world to the end of its round: down the tree, through one new node, and on by the heuristic."""
    path, this_round = [], world.round
    world.deal = lambda: None
    while True:
        untried = [move for move in moves if (seat, move) not in node.children]
        if untried:
            node.children[seat, untried[0]] = Node(seat)
        for move in moves:
            if child := node.children.get((seat, move)):
                child.offered += 1
        move = untried[0] if untried else max(moves, key=lambda move: node.children[seat, move].promise(spread))
        path.append(node := node.children[seat, move])
        if untried:
            play_out(policy, world, seat, move, rng)
            return path
        world.apply(seat, move)
        if world.outcome or world.round != this_round:
            return path
        seat = world.asked()[0]
        chosen = policy.choose(world, seat, rng)
        moves = list(dict.fromkeys([chosen, *policy.alternatives(world, seat, chosen)]))
