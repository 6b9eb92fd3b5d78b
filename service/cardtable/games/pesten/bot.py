"""Pesten: stay in your long suit, save the pests for a seat that is nearly out, and never end on a special card."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import cast

from cardtable.engine import Card, Knowledge, Move, Policy, lead
from cardtable.games.pesten.options import Effect
from cardtable.games.pesten.rules import PASS, Pesten

NEARLY_OUT = 2
EAGERNESS = {Effect.PENALTY: -3, Effect.NAME_SUIT: -4, Effect.AGAIN: 3}
"""Added to a special card's merit while nobody is nearly out. One more card of its suit in hand adds 1."""
ATTACKS = (Effect.PENALTY, Effect.SKIP, Effect.REVERSE, Effect.DEMAND_QUEEN)
URGENT, ANNOUNCING = 8, 100
WORTH_OF_A_CARD = 0.03
"""What holding one card fewer than the rivals adds to a payoff. A win adds 1."""


class PestenPolicy(Policy[Pesten]):
    interjects = True

    def choose(self, game: Pesten, seat: int, rng: Random) -> Move:
        moves = game.legal_moves(seat)
        best = _best_move(game, seat, moves) or _cheaper_foul(game, seat)
        return best or (PASS if PASS in moves else game.required_moves(seat)[0])

    def interject(self, knowledge: Knowledge, seat: int, rng: Random) -> Move | None:
        game = cast(Pesten, knowledge.imagine(rng))
        return _best_move(game, seat, game.legal_moves(seat))

    def alternatives(self, game: Pesten, seat: int, chosen: Move) -> Sequence[Move]:
        if chosen.verb in ("call", "catch"):
            return ()
        return [move for move in game.required_moves(seat) if move.verb != "play" or move.words == chosen.words]

    def payoff(self, game: Pesten, seat: int) -> float:
        held = [len(hand) for hand in game.hands]
        return (not held[seat]) + WORTH_OF_A_CARD * lead(game, seat, held)


def _best_move(game: Pesten, seat: int, moves: Sequence[Move]) -> Move | None:
    """The best move, if there is more to do than draw or pass."""
    for move in moves:
        if move.verb in ("call", "catch"):
            return move
    with_cards = [move for move in moves if move.cards]
    if len(with_cards) < 2:
        return with_cards[0] if with_cards else None
    return max(with_cards, key=lambda move: _merit(game, seat, move))


def _cheaper_foul(game: Pesten, seat: int) -> Move | None:
    """Answering a penalty with the last card is a foul, but the fine takes that card's place, and may be less."""
    if len(game.hands[seat].cards) > 1 or game.options.penalty_cards > game.penalty + 1 or not game.penalty:
        return None
    return next((move for move in game.moves(seat) if move.verb == "play"), None)


def _merit(game: Pesten, seat: int, move: Move) -> int:
    rest = game.hands[seat].cards[:]
    rest.remove(card := move.cards[0])
    suit, effect = move.suit or card.suit, game.effects.get(card.rank)
    length = sum(other.suit is suit for other in rest)
    if move.verb == "give":
        return -length - (URGENT if effect and len(rest) > NEARLY_OUT else 0)
    merit = length + ANNOUNCING * bool(move.words)
    if effect is None:
        return merit - URGENT * _only_specials(game, rest)
    if effect in ATTACKS and len(game.hands[(seat + game.direction) % len(game.seats)]) <= NEARLY_OUT:
        return merit + URGENT
    if effect is not Effect.AGAIN:
        return merit + EAGERNESS.get(effect, 0)
    follow_ons = [other for other in rest if other.suit is suit or other.rank is card.rank]
    if not follow_ons:
        return merit - 1
    stranding = len(rest) > 1 and all(_only_specials(game, set(rest) - {other}) for other in follow_ons)
    return merit + (-URGENT if stranding else EAGERNESS[effect])


def _only_specials(game: Pesten, cards: Iterable[Card]) -> bool:
    return all(card.rank in game.effects for card in cards)
