"""What the trick games share: rank orders, who wins a trick, following suit, and dealing a round."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from cardtable.engine import reasons
from cardtable.engine.audience import EVERYONE, NOBODY, Audience
from cardtable.engine.cards import PACK_OF_52, RANKS, SUITS, Card, Rank, Suit
from cardtable.engine.details import Group
from cardtable.engine.game import Game
from cardtable.engine.mistakes import RuleError
from cardtable.engine.moves import Move
from cardtable.engine.narrator import Narrator
from cardtable.engine.trick_texts import TRUMP, TrickNarrator, trump_badge
from cardtable.engine.zones import Layout, Zone
from cardtable.texts import Reason, Refusal

__all__ = [
    "ACE_HIGH", "FOLLOW", "MUST_FOLLOW_SUIT", "MUST_PLAY_UNSEEN", "PASS", "PLAYS", "TRUMP_CALLS",
    "Duty", "Trick", "TrickGame", "TrickNarrator",
    "beats", "rank_order", "trump_badge", "why_not_name_trump",
]  # fmt: skip

MUST_FOLLOW_SUIT = Reason("MUST_FOLLOW_SUIT", en="You must follow suit: {suit} were led, and you hold one.")
MUST_PLAY_UNSEEN = Reason("MUST_PLAY_UNSEEN", en="You can't see your own cards, so you play without choosing one.")
MUST_NAME_CARD = Reason("MUST_NAME_CARD", en="You can see your hand, so choose the card that you play.")
NO_SUCH_TRUMP = Reason("NO_SUCH_TRUMP", en="That can't be trump. Choose clubs, diamonds, hearts, spades or no trump.")

RankOrder = Mapping[Rank, int]
"""Each rank's strength, from 0."""


def rank_order(lowest_first: str) -> RankOrder:
    """`rank_order("789JQKAT")` puts the 10 above the ace."""
    by_sign = {str(rank): rank for rank in RANKS}
    if not set(lowest_first) <= set(by_sign) or len(set(lowest_first)) < len(lowest_first):
        raise RuleError("`rank_order` takes each rank once, as one of the signs 23456789TJQKA, where T is the 10")
    return {by_sign[sign]: strength for strength, sign in enumerate(lowest_first)}


ACE_HIGH = rank_order("23456789TJQKA")


def beats(card: Card, other: Card, trump: Suit = Suit.NONE, order: RankOrder = ACE_HIGH) -> bool:
    """Whether a card takes one that lies on the table: it is higher in the same suit, or a trump on another.

    Ranks that the order lacks are lowest, so that a game with a short pack can ask about a whole suit.
    """
    if card.suit is other.suit:
        return order.get(card.rank, -1) > order.get(other.rank, -1)
    return card.suit is trump


class Duty:
    """Play one of these cards if you hold any.

    The cards in `also_allowed` meet the duty too, though holding them does not bring it about.
    """

    def __init__(self, cards: Iterable[Card], reason: Reason, also_allowed: Iterable[Card] = frozenset()) -> None:
        if not isinstance(reason, Reason):
            raise RuleError("a `Duty` takes the Reason itself, uncalled: Duty(cards, MUST_TRUMP)")
        self.cards, self.reason, self.also_allowed = frozenset(cards), reason, frozenset(also_allowed)

    def allows(self, card: Card) -> bool:
        return card in self.cards or card in self.also_allowed


class Trick(Group):
    """A finished trick. As a detail it is sent as the schemas' `TrickWon`."""

    seat: int | None
    """Who took it."""
    cards: tuple[Card, ...]
    played_by: tuple[int, ...]


class _Plays(dict[Card, Move]):
    """Keeps no move for a plug-in's own card, since two plug-ins may give one number different names."""

    def __missing__(self, card: Card) -> Move:
        return Move("play", (card,))


FOLLOW = {suit: Duty(frozenset(card for card in PACK_OF_52 if card.suit is suit), MUST_FOLLOW_SUIT) for suit in SUITS}
PASS = Move("pass")
TRUMP_CALLS = (*(Move("trump", suit=suit) for suit in SUITS), Move("trump", words=("none",)))
PLAYS = _Plays({card: Move("play", (card,)) for card in PACK_OF_52})
_WORDS_FOR_NO_TRUMP = {("sans",), ("geen",), ("zonder",), ("no",), ("нет",)}


def why_not_name_trump(move: Move) -> Refusal | None:
    return None if move in TRUMP_CALLS else NO_SUCH_TRUMP(trump=" ".join(move.words))


class TrickGame(Game):
    """Each seat adds a card to the trick, and the seat that takes it leads the next."""

    narrator: ClassVar[type[Narrator[Any]]] = TrickNarrator
    order: ClassVar[RankOrder] = ACE_HIGH
    trump_order: ClassVar[RankOrder | None] = None
    """For a game whose trumps rank otherwise than its plain suits."""

    trump: Suit = Suit.NONE
    tricks: list[int]  # how many each seat has taken this round
    last_trick: Trick | None = None  # kept when the next round is dealt, so that clients can still show it

    def lay_out(self) -> None:
        self.stock = self.zone("stock")
        self.hands = self.zone_per_seat("hand")
        self.trick = self.zone("trick", EVERYONE, Layout.ROW, trick=True)
        self.piles = self.lay_out_piles()

    def lay_out_piles(self) -> list[Zone]:
        """Where finished tricks go."""
        return self.zone_per_seat("taken", NOBODY, Layout.STACK)

    # Dealing

    def size_to_deal(self, usual: int) -> int:
        """Practice hands may have another size than usual, but all the same."""
        sizes = {len(hand) for hand in self.arrangement.hands} if self.arrangement else set()
        if len(sizes) > 1:
            raise reasons.UNPLAYABLE_DEAL()
        return sizes.pop() if sizes else usual

    def deal_round(self, size: int, seen_by: Iterable[Audience] = ()) -> None:
        """Shuffle and deal. `seen_by` has each hand's audience, if that is not its owner."""
        self.shuffle_pack()
        for hand, audience in zip(self.hands, seen_by, strict=False):
            hand.open_to(audience)
        self.deal_hands(self.hands, size)
        self.turn, self.trump, self.tricks = self.left_of(self.dealer), Suit.NONE, [0] * len(self.seats)

    # What may be played

    def complete(self, seat: int, move: Move) -> Move:
        return TRUMP_CALLS[-1] if move.verb == "trump" and move.words in _WORDS_FOR_NO_TRUMP else move

    @property
    def suit_led(self) -> Suit:
        return self.trick.cards[0].suit if self.trick.cards else Suit.NONE

    def order_of(self, suit: Suit) -> RankOrder:
        return self.trump_order if self.trump_order and suit is self.trump else self.order

    def beats(self, card: Card, other: Card) -> bool:
        """Whether a card takes one that lies in the trick. Override it for cards with powers of their own."""
        return beats(card, other, self.trump, self.order_of(card.suit))

    def duties(self, seat: int) -> Sequence[Duty]:
        """What the trick asks of a seat. The first duty that its hand can meet binds it."""
        led = self.suit_led
        return (FOLLOW[led],) if led else ()

    def play_candidates(self, seat: int) -> list[Move]:
        hand, duty = sorted(self.hands[seat].cards), self.binding_duty(seat)
        return [PLAYS[card] for card in (self.shortlist(hand, duty.allows) if duty else hand)]

    def why_not_play(self, seat: int, move: Move) -> Refusal | None:
        """For a seat that sees its hand."""
        if not move.cards:
            return MUST_NAME_CARD()
        card, hand, led = move.card, self.hands[seat], self.suit_led
        if card not in hand:
            return reasons.NOT_IN_YOUR_HAND(card=card)
        duty = self.binding_duty(seat)
        if duty is None or duty.allows(card):
            return None
        if led and card.suit is not led and hand.holds(led):
            return MUST_FOLLOW_SUIT(suit=led)
        return duty.reason(card=card, **({"winning": self.winning_play()[1]} if self.trick.cards else {}))

    def binding_duty(self, seat: int) -> Duty | None:
        hand = self.hands[seat].cards
        for duty in self.duties(seat):
            if not duty.cards.isdisjoint(hand):
                return duty
        return None

    def route(self, seat: int, move: Move) -> tuple[Zone | None, Zone | None]:
        return (self.hands[seat], self.trick) if move.verb == "play" else (None, None)

    # Playing a trick

    def name_trump(self, seat: int, suit: Suit) -> None:
        self.trump = suit
        self.declare(TRUMP, seat, suit=suit or None)

    def lay_card(self, seat: int, card: Card) -> None:
        """Add a card to the trick. Each duty that it passes over tells everyone what the hand lacks."""
        hand = self.hands[seat]
        for duty in self.duties(seat):
            if duty.allows(card):
                break
            self.deduce(hand, lacks=duty.cards)
        hand.move(card, self.trick)

    def winning_play(self, plays: Sequence[tuple[int, Card]] = ()) -> tuple[int, Card]:
        """The seat and card that hold the trick so far, or that are best among some of its plays."""
        if not plays and not self.trick.cards:
            raise RuleError("the trick is empty, so it has no `winning_play`; look at `trick.cards` first")
        best, *later = plays or self.trick.plays()
        for play in later:
            if self.beats(play[1], best[1]):
                best = play
        return best

    def winning_seat(self) -> int | None:
        return self.winning_play()[0] if self.trick.cards else None

    def award_trick(self, winner: int) -> None:
        """Count the trick, tell who took it, and give that seat the turn. An override must call this."""
        self.last_trick = Trick(winner, tuple(self.trick.cards), tuple(self.trick.played_by or ()))
        self.declare_trick(winner, self.trick)
        self.tricks[winner] += 1
        self.turn = winner

    def pass_turn(self) -> bool:
        """After a card: the next seat is to play, or the winner gathers the trick. True ends the round."""
        if len(self.trick.cards) < len(self.seats) - len(self.out):
            self.turn = self.left_of(self.turn)
            return False
        previous = self.last_trick
        self.award_trick(self.winning_play()[0])
        if self.last_trick is previous:
            raise RuleError("`award_trick` must call `super().award_trick(winner)`")
        self.trick.move_all(self.piles[self.turn])
        return not self.hands[self.turn].cards
