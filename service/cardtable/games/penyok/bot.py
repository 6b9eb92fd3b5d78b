"""Penyok: beat as cheaply as you can, keep trumps, and lay a weak card or one that the next seat will have to take."""

from random import Random

from cardtable.engine import Card, Move, Policy, only, placing
from cardtable.engine.tricks import PLAYS
from cardtable.games.penyok.rules import TAKE, TEN_ABOVE_KING, Penyok, cards_that_beat

GOING_ROUND = 60
"""Turns, after which the same few cards may be going round the table."""
RANDOM_PLAYS = 0.25
"""How often the bot then lays a random card, to break the cycle."""
KEEPING_A_TRUMP, A_CARD_TAKEN = 14, 1.8
"""In ranks: what a trump is worth, and each card that the next seat has to take."""


class PenyokPolicy(Policy[Penyok]):
    def choose(self, game: Penyok, seat: int, rng: Random) -> Move:
        cards, trump = game.hands[seat].cards, game.trump_card.suit
        if not cards:
            return Move("play", number=0)
        if game.must_beat:
            cards = [*cards_that_beat(game.pile.cards[-1], trump).intersection(cards)]
            if not cards:
                return TAKE
            return PLAYS[min(cards, key=lambda card: (card.suit is trump, TEN_ABOVE_KING[card.rank], card))]
        if game.turns > GOING_ROUND and rng.random() < RANDOM_PLAYS:
            return PLAYS[rng.choice(sorted(cards))]
        return PLAYS[_card_to_lay(game, seat)]

    def payoff(self, game: Penyok, seat: int) -> float:
        return placing(game, seat) if game.options.rounds == 1 else game.scores[seat]


def _card_to_lay(game: Penyok, seat: int) -> Card:
    hand, trump, me = game.hands[seat].cards, game.trump_card.suit, only(seat)
    rival = next(game.hands[other] for other in game.clockwise_from(seat)[1:] if other not in game.finished)
    seen = [card for card, known in zip(rival.cards, rival.known, strict=True) if known & me]
    unseen = set(game.options.pack).difference(hand, game.pile.cards, seen)
    guesses = len(rival.cards) - len(seen) if rival.cards else 1  # with no hand it plays blind from its stump

    def merit(card: Card) -> float:
        beaters, worth = (
            cards_that_beat(card, trump),
            TEN_ABOVE_KING[card.rank] + KEEPING_A_TRUMP * (card.suit is trump),
        )
        if not beaters.isdisjoint(seen):
            return -worth
        stuck = (1 - len(beaters & unseen) / (len(unseen) or 1)) ** guesses
        return A_CARD_TAKEN * stuck * min(game.options.penalties.of(card), len(game.pile.cards) + 1) - worth

    return max(sorted(hand), key=merit)
