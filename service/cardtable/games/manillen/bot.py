"""Manillen: name your strongest suit, and weigh the points that a card may bring now against its use later."""

from collections.abc import Sequence
from math import exp
from random import Random

from cardtable.engine import PACK_OF_32, SUITS, Card, Move, Rank, Suit
from cardtable.engine.trick_policy import TrickPolicy, playable, still_out
from cardtable.engine.tricks import PASS, TRUMP_CALLS, beats
from cardtable.games.manillen.details import Phase
from cardtable.games.manillen.rules import CARD_POINTS, DOUBLE, ORDER, Manillen

# Sets of cards are bits here, as in a zone's `ruled_out`.
ABOVE = {card: sum(1 << other for other in PACK_OF_32 if beats(other, card, order=ORDER)) for card in PACK_OF_32}
OF_SUIT = {suit: sum(1 << card for card in PACK_OF_32 if card.suit is suit) for suit in Suit}
POINTS = {card: CARD_POINTS.get(card.rank, 0) for card in PACK_OF_32}

TRUMP_LENGTH = 3
"""What each trump adds to a hand's strength, on top of half its card points."""
MANILLE = 4
"""What a 10 outside trumps adds to a hand's strength."""
DOUBLE_AT = 24
MANILLES_FOR_NO_TRUMP = 3

# These weights were fitted by letting bots play each other.
NOT_HELD, PARTNERS_HELP, SURVIVAL = 0.2, 0.66, 0.6
"""Chances: that a seat lacks a card that is out, that a partner saves a trick, that a card outlasts a higher one."""
POINTS_LATER, MASTER, LENGTH = 0.56, 1.1, 1.1
"""In points: what a kept card's own points count for, a plain suit's best card, and each card of its suit in hand."""
TRUMP, BEST_TRUMP = 5.5, 12.5
"""In points: any trump that is kept, and on top of that the best one."""
DRAWING_TRUMPS = 5
"""What leading a trump gains for the side that named it, and costs the other."""

ODD_CALL, SURE_OF_A_CALL = 0.02, 0.6
"""For reading others: the least likelihood of a call, and how fast it falls with each point of strength it lacks."""


class ManillenPolicy(TrickPolicy[Manillen]):
    def choose(self, game: Manillen, seat: int, rng: Random) -> Move:
        hand = game.hands[seat].cards
        if game.phase is Phase.TRUMP:
            if sum(card.rank is Rank.TEN for card in hand) >= MANILLES_FOR_NO_TRUMP:
                return TRUMP_CALLS[-1]
            return Move("trump", suit=max(SUITS, key=lambda suit: _strength(hand, suit)))
        if game.phase is Phase.DOUBLE:
            return DOUBLE if _strength(hand, game.trump) >= DOUBLE_AT else PASS
        plays = playable(game, seat)
        return plays[0] if len(plays) == 1 else _card(game, seat, plays)

    def likelihood(self, game: Manillen, seat: int, move: Move, rng: Random) -> float:
        hand = game.hands[seat].cards
        if move.suit:
            lacking = max(_strength(hand, suit) for suit in SUITS) - _strength(hand, move.suit)
        elif move == DOUBLE:
            lacking = max(0, DOUBLE_AT - _strength(hand, game.trump))
        elif game.phase is Phase.TRUMP:
            lacking = MANILLE * max(0, MANILLES_FOR_NO_TRUMP - sum(card.rank is Rank.TEN for card in hand))
        else:
            return super().likelihood(game, seat, move, rng)
        return max(ODD_CALL, exp(-SURE_OF_A_CALL * lacking))


def _strength(hand: Sequence[Card], trump: Suit) -> int:
    return sum(
        TRUMP_LENGTH + CARD_POINTS.get(card.rank, 0) // 2 if card.suit is trump else MANILLE * (card.rank is Rank.TEN)
        for card in hand
    )


def _card(game: Manillen, seat: int, plays: list[Move]) -> Move:
    trick, trump, suits = game.trick.cards, game.trump, [card.suit for card in game.hands[seat].cards]
    out = sum([1 << card for card in still_out(game, seat)])
    to_come = [
        out & ~game.hands[other].ruled_out for other in game.clockwise_from(seat)[1 : len(game.seats) - len(trick)]
    ]
    at_stake = sum([POINTS[card] for card in trick]) + len(to_come)
    holder, best = game.winning_play() if trick else (seat, None)
    drawing = 0
    if not trick and out & OF_SUIT[trump]:
        drawing = DRAWING_TRUMPS if game.team_of(seat) == game.team_of(game.dealer) else -DRAWING_TRUMPS

    def merit(move: Move) -> float:
        card = move.cards[0]
        top = card if best is None or game.beats(card, best) else best
        ours = float(top is card or game.team_of(holder) == game.team_of(seat))
        for place, may_hold in enumerate(to_come):
            taken = _chance_of_beating(top, game.suit_led or card.suit, trump, may_hold)
            ours += (1 - ours) * taken * PARTNERS_HELP if place == 1 else -ours * taken
        safe = SURVIVAL ** (ABOVE[card] & out).bit_count()
        use = (
            TRUMP + BEST_TRUMP * safe - drawing
            if card.suit is trump
            else MASTER * safe + LENGTH * suits.count(card.suit)
        )
        return (2 * ours - 1) * (at_stake + POINTS[card]) - use - POINTS_LATER * POINTS[card] * (2 * safe - 1)

    return max(plays, key=merit)


def _chance_of_beating(top: Card, led: Suit, trump: Suit, may_hold: int) -> float:
    def holds_any(cards: int) -> float:
        return 1 - NOT_HELD ** (cards & may_hold).bit_count()

    void = 1 - holds_any(OF_SUIT[led])
    if top.suit is not led:
        return void * holds_any(ABOVE[top])
    return holds_any(ABOVE[top]) + (void * holds_any(OF_SUIT[trump]) if led is not trump else 0)
