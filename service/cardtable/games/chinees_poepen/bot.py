"""Chinees poepen: give each card a chance of taking a trick, bid their sum, and play so as to stay on that bid."""

from collections.abc import Sequence, Set
from math import exp
from random import Random

from cardtable.engine import PACK_OF_52, SUITS, Card, Move, Rank, Suit
from cardtable.engine.trick_policy import TrickPolicy, playable, still_out
from cardtable.engine.tricks import FOLLOW, TRUMP_CALLS, beats
from cardtable.games.chinees_poepen.details import Phase
from cardtable.games.chinees_poepen.rules import PLAY_UNSEEN, ChineesPoepen

ABOVE = {card: frozenset(other for other in PACK_OF_52 if beats(other, card)) for card in PACK_OF_52}

# These weights were fitted by letting bots play each other at four seats.
PLAIN, LOW_TRUMP = 0.62, 0.55
"""The chance of a later trick for the best card of a plain suit beside trumps, and for the lowest trump."""
NEVER_LED = 0.74
"""Divided by the size of the hand: the chance that a plain card's suit does not come up in time."""
CAUTION = 0.65
"""Tricks that are taken off a hand's count, since it is easier to lose a trick on purpose than to win one."""
NAMING = 1.6
"""What a hand's count is multiplied by if its holder will name trump."""
OTHERS_BIDS = 0.12
"""What each trick that earlier seats bid above their share takes off the count."""
LEEWAY = 0.5
"""For each card left in a hand, the variance of the tricks that the hand will take."""
OVERTRICK = 1.8
"""How much worse a trick too many is now than the risk of one later."""

BIDS_TO_WEIGH = 4
ODD_TRUMP = 0.06
"""The likelihood of a trump that the bot would not name."""


class ChineesPoepenPolicy(TrickPolicy[ChineesPoepen]):
    def choose(self, game: ChineesPoepen, seat: int, rng: Random) -> Move:
        if game.phase is Phase.BID:
            expected = self.tricks_expected(game, seat)
            return min(game.moves(seat), key=lambda bid: abs((bid.number or 0) - expected))
        wanted = next(bid.tricks for bid in game.bids if bid.seat == seat) - game.tricks[seat]
        if game.phase is Phase.TRUMP:
            return _trump(game, seat, wanted)
        return PLAY_UNSEEN if game.blind else _card(game, seat, wanted)

    def alternatives(self, game: ChineesPoepen, seat: int, chosen: Move) -> Sequence[Move]:
        """The bids near the chosen one; and of cards that no other card lies between, only one."""
        moves = game.required_moves(seat)
        if game.phase is Phase.BID:
            return sorted(moves, key=lambda bid: abs((bid.number or 0) - (chosen.number or 0)))[:BIDS_TO_WEIGH]
        if not chosen.cards:
            return moves
        others = {*still_out(game, seat), *game.trick.cards}
        return list({(move.card.suit, ABOVE[move.card] & others): move for move in (*moves, chosen)}.values())

    def likelihood(self, game: ChineesPoepen, seat: int, move: Move, rng: Random) -> float:
        if move.number is not None:
            return 1 / (1 + (move.number - self.tricks_expected(game, seat)) ** 2) ** 2
        if game.phase is Phase.TRUMP:
            return 1 if move == self.choose(game, seat, rng) else ODD_TRUMP
        return super().likelihood(game, seat, move, rng)

    def tricks_expected(self, game: ChineesPoepen, seat: int) -> float:
        if game.blind:
            return _chance_blind(game, seat)
        if not game.rounds[game.round - 1].has_trump:
            return tricks_with(game, seat, Suit.NONE)
        hand = game.hands[seat].cards
        own = _longest_suit(hand)
        sure = sum(ABOVE[card].issubset(hand) for card in hand if card.suit is own or not game.bids)  # or it leads
        as_namer = max(sure, NAMING * tricks_with(game, seat, own))
        if round(as_namer) > max([len(hand) / len(game.seats), *(bid.tricks for bid in game.bids)]):
            return as_namer
        return sum(tricks_with(game, seat, suit) for suit in SUITS if suit is not own) / (len(SUITS) - 1)


def tricks_with(game: ChineesPoepen, seat: int, trump: Suit) -> float:
    """The tricks that a whole hand is good for under this trump, given the bids that are still being made."""
    hand, bids = game.hands[seat].cards, game.bids if game.phase is Phase.BID else ()
    above_share = sum(bid.tricks - len(hand) / len(game.seats) for bid in bids)
    return sum(_chances_later(game, hand, set(still_out(game, seat)), trump)) - CAUTION - OTHERS_BIDS * above_share


def _chances_later(game: ChineesPoepen, hand: Sequence[Card], out: Set[Card], trump: Suit) -> list[float]:
    """For each card, the chance that it takes a later trick."""
    undealt = len(game.stock.cards) / len(out)
    plain = (PLAIN if trump else 1) * (1 - NEVER_LED / len(hand))
    chances = []
    for card in hand:
        highest = undealt ** len(ABOVE[card] & out)
        chances.append(LOW_TRUMP + (1 - LOW_TRUMP) * highest if card.suit is trump else plain * highest)
    return chances


def _longest_suit(hand: Sequence[Card]) -> Suit:
    return max(SUITS, key=lambda suit: sum(Rank.ACE + card.rank for card in hand if card.suit is suit))


def _foreheads(game: ChineesPoepen, seat: int) -> list[Card]:
    return [hand.top for hand in game.hands if hand.seat != seat]


def _chance_blind(game: ChineesPoepen, seat: int) -> float:
    """The chance that a seat's unseen card wins. Only the first bidder leads, so the others count on nothing."""
    if game.bids:
        return 0
    seen = _foreheads(game, seat)
    mine = [*game.stock.cards, *game.hands[seat].cards]
    return sum(not any(beats(other, card) for other in seen) for card in mine) / len(mine)


def _trump(game: ChineesPoepen, seat: int, wanted: int) -> Move:
    if game.blind:
        highest = max(_foreheads(game, seat), key=lambda card: card.rank)
        return TRUMP_CALLS[-1] if wanted else Move("trump", suit=highest.suit)
    return min(TRUMP_CALLS, key=lambda call: abs(NAMING * tricks_with(game, seat, call.suit) - wanted))


def _card(game: ChineesPoepen, seat: int, wanted: int) -> Move:
    """The card after which the rest of the hand is likeliest to take just the tricks that are still wanted."""
    plays = playable(game, seat)
    if len(plays) == 1:
        return plays[0]
    hand, out = game.hands[seat].cards, set(still_out(game, seat))
    later = dict(zip(hand, _chances_later(game, hand, out, game.trump), strict=True))
    surplus, spread = sum(later.values()) - CAUTION - wanted, 2 * LEEWAY * (len(hand) - 1)
    best = game.winning_play()[1] if game.trick.cards else None

    def merit(move: Move) -> float:
        card = move.cards[0]
        now = _chance_now(game, card, len(hand), out) if best is None or game.beats(card, best) else 0
        if wanted <= 0:
            return later[card] - OVERTRICK * now
        off = surplus - later[card]
        return now * exp(-((off + 1) ** 2) / spread) + (1 - now) * exp(-(off**2) / spread)

    return max(plays, key=merit)


def _chance_now(game: ChineesPoepen, card: Card, held: int, out: Set[Card]) -> float:
    """That a card which would hold the trick so far also gets past the seats that are still to play."""
    led, elsewhere = game.suit_led or card.suit, 1 - held / len(out)
    beaten = 1 - elsewhere ** len(ABOVE[card] & out)
    if card.suit is not led:  # only a seat that can't follow either may trump higher
        beaten *= elsewhere ** len(FOLLOW[led].cards & out)
    return (1 - beaten) ** (len(game.seats) - 1 - len(game.trick.cards))
