"""Slabberjan: work out the chance of paying with this piece and with another, from what the round has shown."""

from collections.abc import Sequence
from random import Random

from cardtable.engine import Card, Move, Policy, only
from cardtable.games.slabberjan.rules import (
    DRAW,
    HERBERG,
    JAN_RIT,
    KAP_AF,
    MATADORS,
    PASS,
    SWAP,
    VOGEL,
    Slabberjan,
)

PASSED_ON = 0.75
"""How often a low piece that is handed on gets one seat further. It leaves the game if it reaches the dealer."""
KEEPS_FROM = 0.5
"""A seat is taken to keep a piece that is above this share of the kinds, divided by the root of the seats."""
ODD_CHOICE = 0.1
"""The likelihood of a move that the bot would not make."""


class SlabberjanPolicy(Policy[Slabberjan]):
    def choose(self, game: Slabberjan, seat: int, rng: Random) -> Move:
        piece, dealing = game.hands[seat].top, seat == game.dealer
        if piece in MATADORS or (dealing and not game.bag.cards):
            return PASS
        known = _known_pieces(game, seat)
        risks = _risks(game, seat, known)
        if (_risk_of_drawing(risks) if dealing else _risk_of_asking(game, seat, known, risks)) >= risks[piece]:
            return PASS
        return DRAW if dealing else SWAP

    def likelihood(self, game: Slabberjan, seat: int, move: Move, rng: Random) -> float:
        return 1 if move == self.choose(game, seat, rng) else ODD_CHOICE

    def payoff(self, game: Slabberjan, seat: int) -> float:
        return game.scores[seat] - (seat in game.out)


def _known_pieces(game: Slabberjan, seat: int) -> dict[int, Card]:
    """An imagined deal lacks what other seats remember, so the piece that a seat has just given up is added."""
    me, asker = only(seat), next((swap.seat for swap in game.swaps if swap.other_seat == seat), None)
    others = (other for other in game.clockwise_from(seat) if other != seat)
    return {other: game.hands[other].top for other in others if other == asker or game.hands[other].known[0] & me}


def _risks(game: Slabberjan, seat: int, known: dict[int, Card]) -> dict[Card, float]:
    """For each kind, the chance of paying with it. Jan Rit always pays, and saves nobody else."""
    order, kinds = game.clockwise_from(game.left_of(game.dealer)), len(game.order)
    asked = {swap.other_seat for swap in game.swaps}
    asking = {swap.seat for swap in game.swaps}
    before = set(order[: order.index(seat)]) - known.keys()
    stuck, content = len(before & asked - asking), len(before - asked - asking)
    unknown = len(order) - 1 - len(known) - stuck - content
    low = KEEPS_FROM * kinds / len(order) ** 0.5
    ceiling = min((game.order.index(piece) for piece in known.values() if piece != JAN_RIT), default=kinds)
    risks = {JAN_RIT: 1.0}
    for height, piece in enumerate(game.order[1:], 1):
        not_lower = 1 - (height - 1) / kinds
        risks[piece] = (height <= ceiling) * (
            not_lower**unknown
            * min(1, not_lower / (1 - low / kinds)) ** content
            * max(0, 1 - (height - 1) / low) ** stuck  # a seat that was handed a piece and kept it has a low one
        )
    return risks


def _risk_of_drawing(risks: dict[Card, float]) -> float:
    return sum(risks.values()) / len(risks)


def _risk_of_asking(game: Slabberjan, seat: int, known: dict[int, Card], risks: dict[Card, float]) -> float:
    """The piece that is handed on still shields its giver, unless it gets to the dealer and is put aside."""
    piece, neighbour = game.hands[seat].top, game.left_of(seat)
    mine, gone = game.order.index(piece), PASSED_ON ** game.clockwise_from(seat).index(game.dealer)
    fines = {KAP_AF: True, VOGEL: game.options.vogel_costs, HERBERG: game.options.herberg_costs}
    answers: Sequence[Card] = [known[neighbour]] if neighbour in known else game.order
    total = 0.0
    for answer in answers:
        if answer in MATADORS:
            total += fines.get(answer, 0) + risks[piece]
        else:
            total += risks[answer] * (gone if 0 < mine < game.order.index(answer) else 1)
    return total / len(answers)
