"""Presidenten: shed the lowest whole set and save wild cards, until the bot or a rival is near the finish."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from random import Random

from cardtable.engine import JOKER, Move, Policy, Rank, every_choice
from cardtable.engine.tricks import PASS
from cardtable.games.presidenten.rules import HEIGHT, TWO_HIGH, WILD, Cards, Presidenten, lowest_first

HIGH = TWO_HIGH[Rank.KING]
"""The lowest rank of a set that the bot splits before it spends a wild card."""
FINISHING = 3
"""With no more plain sets than this, wild cards are spent."""
NEARLY_OUT = 2
"""With a rival down to so many cards, they are spent too."""
SPLITTING = 3
"""What it costs to split a set for a gift, in ranks."""
GIFTS_TO_WEIGH = 12
ODD_PLAY = 0.2
"""The likelihood of a move that the bot would not make."""


class PresidentenPolicy(Policy[Presidenten]):
    def choose(self, game: Presidenten, seat: int, rng: Random) -> Move:
        hand = lowest_first(game.hands[seat].cards)
        sets = [tuple(cards) for _, cards in groupby(hand, HEIGHT.__getitem__)]
        if game.swaps:
            return min(every_choice(game.moves(seat)), key=lambda move: _loss(sets, move))
        plain = [cards for cards in sets if cards[0].rank is not WILD and cards[0] is not JOKER]
        wild = tuple(card for card in hand if card.rank is WILD)
        held = [len(other.cards) for other in game.hands if other.cards and other.seat != seat]
        if game.to_beat is None:
            cards = _lead(game, seat, plain, wild, held) if plain else wild or (JOKER,)
        else:
            urgent = min(held) <= NEARLY_OUT
            cards = _answer(game, seat, plain, wild, urgent)
            if not cards and hand[-1] is JOKER and (urgent or len(plain) <= FINISHING):
                cards = (JOKER,)
        return Move("play", cards) if cards else PASS

    def alternatives(self, game: Presidenten, seat: int, chosen: Move) -> Sequence[Move]:
        """One move for each set of ranks, since suits make no difference. Of the gifts, only the lowest."""
        by_ranks = {_ranks(move): move for move in (*every_choice(game.moves(seat)), chosen)}
        return [by_ranks[ranks] for ranks in sorted(by_ranks, key=sum)[: GIFTS_TO_WEIGH if game.swaps else None]]

    def likelihood(self, game: Presidenten, seat: int, move: Move, rng: Random) -> float:
        return 1 if _ranks(move) == _ranks(self.choose(game, seat, rng)) else ODD_PLAY

    def payoff(self, game: Presidenten, seat: int) -> float:
        return game.scores[seat]


def _ranks(move: Move) -> tuple[int, ...]:
    return tuple([HEIGHT[card] for card in move.cards])


def _lead(game: Presidenten, seat: int, plain: list[Cards], wild: Cards, held: list[int]) -> Cards:
    if len(plain) == 1:
        return plain[0] + wild
    if len(plain) <= FINISHING + 1:
        safe = [cards for cards in plain if _cannot_be_beaten(game, seat, cards)]
        if len(safe) >= len(plain) - 1:  # they keep the lead, up to the last set
            return safe[0]
    if 1 in held:  # a low single card would let that rival out
        return next((cards for cards in plain if len(cards) > 1), plain[-1] if len(held) == 1 else plain[0])
    return plain[0]


def _answer(game: Presidenten, seat: int, plain: list[Cards], wild: Cards, urgent: bool) -> Cards:
    assert game.to_beat is not None
    height, size = game.to_beat.height, len(game.to_beat.cards)
    higher = [cards for cards in plain if HEIGHT[cards[0]] > height]
    whole = [cards for cards in higher if len(cards) == size]
    split = [cards[:size] for cards in higher if len(cards) > size]
    filled = [(cards + wild)[:size] for cards in higher if len(cards) < size <= len(cards) + len(wild)]
    only_wild = [wild[:size]] if len(wild) >= size and TWO_HIGH[WILD] > height else []
    if len(plain) <= 2:  # take the trick if that leaves one set to lead
        for cards in (*whole, *filled, *(only_wild if len(plain) < 2 else ()), *(split if len(plain) < 2 else ())):
            if _cannot_be_beaten(game, seat, cards):
                return cards
    spending = [*filled, *only_wild] if urgent or len(plain) <= FINISHING else []
    high = [cards for cards in split if HEIGHT[cards[0]] >= HIGH]
    return next(iter((*whole, *high, *spending, *reversed(split))), ())


def _cannot_be_beaten(game: Presidenten, seat: int, cards: Cards) -> bool:
    """By the cards that the others hold between them, whoever has which."""
    others = [hand.cards for hand in game.hands if hand.seat != seat]
    out = Counter([HEIGHT[card] for hand in others for card in hand])
    if out[HEIGHT[JOKER]]:
        return False
    if len(cards) > max(map(len, others)):
        return True
    twos = TWO_HIGH[WILD]
    higher = (count + out[twos] * (height != twos) for height, count in out.items() if height > HEIGHT[cards[0]])
    return max(higher, default=0) < len(cards)


def _loss(sets: list[Cards], gift: Move) -> int:
    """Low cards are the ones to give, and rather single ones than part of a set."""
    split = sum(0 < len(set(cards) & set(gift.cards)) < len(cards) for cards in sets)
    return sum(HEIGHT[card] for card in gift.cards) + SPLITTING * split
