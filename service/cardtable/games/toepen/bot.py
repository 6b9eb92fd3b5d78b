"""Toepen: keep the safest card for last, fight for the trick before it, and bet by the chance of taking the last."""

from collections.abc import Sequence
from random import Random
from typing import cast

from cardtable.engine import PACK_OF_32, Card, Knowledge, Move, Policy, Rank, lead
from cardtable.engine.trick_policy import playable
from cardtable.engine.tricks import PASS, beats
from cardtable.games.toepen.details import Phase
from cardtable.games.toepen.rules import (
    BLIND_TOEP,
    CHECK,
    CLAIM_CHANCE,
    CLAIM_TOEP,
    DIRTY_WASH,
    FOLD,
    STAY,
    TOEP,
    WHITE_WASH,
    Toepen,
    is_wash,
)

ABOVE = {card: frozenset(c for c in PACK_OF_32 if beats(c, card, order=Toepen.order)) for card in PACK_OF_32}
TOEP_AT, RAISE_AGAIN_AT = 0.68, 0.85
"""The chance of taking the last trick at which the bot toeps, and at which it raises after a toep."""
BLUFFS, CHECKS, BLIND_TOEPS = 0.02, 0.15, 0.2
"""How often the bot toeps on a weak hand, checks a wash, and toeps blind."""
RESPECT = 0.5
"""The bot scales its own chance by this for each toep of the round."""
TOEP_FOR_FOLDS_AT, SUSPICION, LAST_TO_CALL = 0.3, 1.6, 4
"""Where a round ends once all others fold, bluffs pay. So the bot toeps sooner, and scales its chance up before it
folds, most of all if no other seat can call the bluff."""
TAKING_THE_LEAD, RIGHT_SUIT_LED = 0.5, 0.25
"""Chances that the lead of others suits a good card: in the trick before the last, and in the last."""
ODD_BETS = {TOEP: 0.05, STAY: 0.3, FOLD: 0.15}
"""The likelihood of each bet with a hand on which the bot would not make it."""
ODD_CARD = 0.25
"""The same for a card, and for not toeping."""
GOING_OUT = 3
"""Extra penalty points that the bot counts for going out of the game."""


class ToepenPolicy(Policy[Toepen]):
    interjects = True

    def choose(self, game: Toepen, seat: int, rng: Random) -> Move:
        if game.phase is not Phase.PLAY:
            moves = game.legal_moves(seat)
            return next(move for move in (*_preferences(game, seat, rng), *moves) if move in moves)
        if game.why_not_raise(seat) is None and (_dares(game, seat) or (not game.toeps and rng.random() < BLUFFS)):
            return TOEP
        return game.required_moves(seat)[0] if game.folded_blind(seat) else _card(game, seat)

    def interject(self, knowledge: Knowledge, seat: int, rng: Random) -> Move | None:
        """Toep out of turn only with an empty hand: a seat that still holds cards can toep in its next turn."""
        if knowledge.zones[f"hand-{seat}"].cards:
            return None
        game = cast(Toepen, knowledge.imagine(rng))
        return TOEP if TOEP in game.legal_moves(seat) and _dares(game, seat) else None

    def alternatives(self, game: Toepen, seat: int, chosen: Move) -> Sequence[Move]:
        """Determinizations don't tell who lies about a wash, so those moves are left to the heuristic."""
        return () if game.phase in (Phase.WASH, Phase.CHECK, Phase.CLAIM) else game.legal_moves(seat)

    def likelihood(self, game: Toepen, seat: int, move: Move, rng: Random) -> float:
        if game.phase is Phase.PLAY and move == TOEP:
            return 1 if _dares(game, seat) else ODD_BETS[TOEP]
        if game.phase is Phase.PLAY and move.cards:
            held_back = game.why_not_raise(seat) is None and _dares(game, seat)
            return ODD_CARD ** (held_back + (move != _card(game, seat)))
        if game.phase in (Phase.ANSWER, Phase.PELT):
            return 1 if move == self.choose(game, seat, rng) else ODD_BETS[move]
        return 1

    def payoff(self, game: Toepen, seat: int) -> float:
        return lead(game, seat, [score + GOING_OUT * (game.room(each) <= 0) for each, score in enumerate(game.scores)])


def _preferences(game: Toepen, seat: int, rng: Random) -> Sequence[Move]:
    """Answers to the question of the moment, best first, of which some may not be allowed."""
    hand = game.hands[seat].cards
    match game.phase:
        case Phase.BLIND_OFFER:
            affordable = game.options.blind_stake < game.room(seat) and rng.random() < BLIND_TOEPS
            return (BLIND_TOEP if affordable or _has_nothing_to_lose(game, seat) else PASS,)
        case Phase.BLIND_ANSWER:  # asked before the seat has seen its cards
            return (STAY if _worth_staying(game, seat, 1 / len(game.staying())) else FOLD,)
        case Phase.PELT:
            return (STAY if _worth_staying(game, seat, chance(game, seat)) else FOLD,)
        case Phase.WASH if is_wash(hand):
            return (WHITE_WASH if all(card.rank >= Rank.JACK for card in hand) else DIRTY_WASH,)
        case Phase.CHECK if rng.random() < CHECKS:
            return (CHECK,)
        case Phase.CLAIM:
            return CLAIM_TOEP, CLAIM_CHANCE
        case Phase.ANSWER:
            odds = chance(game, seat)
            odds *= RESPECT**game.toeps if odds < 1 else 1
            if odds >= RAISE_AGAIN_AT:
                return TOEP, STAY
            if game.options.end_when_all_fold:
                odds *= LAST_TO_CALL if len(game.staying()) == 2 else SUSPICION
            return (STAY if _worth_staying(game, seat, odds) else FOLD,)
    return (PASS,)


def _worth_staying(game: Toepen, seat: int, odds: float) -> bool:
    """Winning also costs the raiser the stake, which counts for more the fewer rivals there are."""
    others = len(game.seats) - len(game.out) - 1
    loss = game.stake + GOING_OUT * (game.room(seat) <= game.stake)
    return loss * (1 - odds) - game.stake * odds / others <= game.fold_cost(seat)


def _dares(game: Toepen, seat: int) -> bool:
    first_at = TOEP_FOR_FOLDS_AT if game.options.end_when_all_fold else TOEP_AT
    return _has_nothing_to_lose(game, seat) or chance(game, seat) >= (RAISE_AGAIN_AT if game.toeps else first_at)


def _has_nothing_to_lose(game: Toepen, seat: int) -> bool:
    """Losing the round puts the seat out at the present stake already."""
    return game.room(seat) <= game.stake


def chance(game: Toepen, seat: int) -> float:
    """A rough chance that a seat takes the last trick."""
    trick, played = game.trick.cards, game.trick.played_by or []
    hand, gone = game.hands[seat].cards, _gone(game, seat)
    others = [other for other in game.clockwise_from(seat)[1:] if game.hands[other].cards]
    miss = 1 - sum(len(game.hands[other].cards) for other in others) / max(1, len(PACK_OF_32) - len(gone))

    def safety(card: Card) -> float:
        return miss ** len(ABOVE[card] - gone)

    if seat in played:
        card = trick[played.index(seat)]
        now = safety(card) if _holds_trick(game, card) else 0
    elif trick or seat == game.turn:
        card = _card(game, seat).cards[0]
        now = safety(card) if _holds_trick(game, card) else 0
        hand = [other for other in hand if other != card]
    else:
        now = 0 if len(hand) > 1 else RIGHT_SUIT_LED * safety(hand[0])
        hand = sorted(hand, key=safety)[1:]
        now = now or (TAKING_THE_LEAD * min(map(safety, game.hands[seat].cards)) if hand else 0)
    for left, safe in zip(range(len(hand), 0, -1), sorted(map(safety, hand)), strict=True):
        now = safe * (now + (1 - now) * (RIGHT_SUIT_LED if left == 1 else TAKING_THE_LEAD))
    return now


def _gone(game: Toepen, seat: int) -> set[Card]:
    """The cards that no other hand can hold."""
    return set(game.hands[seat].cards).union(game.trick.cards, *[pile.cards for pile in game.piles])


def _holds_trick(game: Toepen, card: Card) -> bool:
    trick = game.trick.cards
    return not trick or (card.suit is trick[0].suit and ABOVE[card].isdisjoint(trick))


def _card(game: Toepen, seat: int) -> Move:
    plays = playable(game, seat)
    if len(plays) == 1:
        return plays[0]
    gone = _gone(game, seat)
    plays.sort(key=lambda move: (-len(ABOVE[move.cards[0]] - gone), game.order[move.cards[0].rank]))
    if not game.trick.cards and len({move.cards[0].suit for move in plays}) == 1:
        return plays[-1]  # the lead would not come back in this suit, so it must be kept
    winning = [move for move in plays if _holds_trick(game, move.cards[0])]
    return winning[0] if winning and len(game.hands[seat].cards) == 2 else plays[0]
