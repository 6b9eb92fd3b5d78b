"""Presidenten, the climbing game with titles. docs/games/presidenten.md has the rules and our rulings."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, groupby
from typing import NamedTuple

from cardtable.engine import EVERYONE, JOKER, PACK_OF_52, Card, Game, Layout, Move, Rank, Refusal, Zone, reasons
from cardtable.engine.tricks import PASS, rank_order
from cardtable.games.presidenten import refusals as no
from cardtable.games.presidenten import texts
from cardtable.games.presidenten.details import PresidentenDetails, Set, Swap, Title
from cardtable.games.presidenten.options import PRESETS, LaterLead, PresidentenOptions

SEATS_FOR_VICE_TITLES = 4
WILD = Rank.TWO
TWO_HIGH = rank_order(texts.PresidentenNarrator.ranks)
HEIGHT = {card: TWO_HIGH[card.rank] for card in PACK_OF_52} | {JOKER: len(TWO_HIGH)}

Cards = tuple[Card, ...]


class Played(NamedTuple):
    """A set on the table. Its wild cards come last, so the first card has the set's rank."""

    seat: int
    cards: Cards

    @property
    def height(self) -> int:
        return HEIGHT[self.cards[0]]

    def details(self) -> Set:
        first = self.cards[0]
        return Set(self.seat, self.cards, first.name if first is JOKER else str(first.rank))


class Owed(NamedTuple):
    """What a seat has yet to give back."""

    to_seat: int
    size: int


def lowest_first(cards: Iterable[Card]) -> list[Card]:
    """By height, and within a rank by suit."""
    return sorted(sorted(cards), key=HEIGHT.__getitem__)


@lru_cache(8192)
def counts_as(cards: Cards) -> Card | None:
    """A card of the rank that these cards have together, or None if they are no set."""
    if JOKER in cards:
        return JOKER if len(cards) == 1 else None
    plain = [card for card in cards if card.rank is not WILD] or cards
    return plain[0] if all(card.rank is plain[0].rank for card in plain) else None


def subsets(cards: Cards) -> Iterator[Cards]:
    """Each choice of these cards, beginning with none."""
    return (chosen for size in range(len(cards) + 1) for chosen in combinations(cards, size))


@lru_cache(8192)
def plays_of(same_rank: Cards, wild: Cards) -> list[Move]:
    """The sets that have some of these cards and may be filled up with wild ones, smallest first."""
    sets = (own + fill for own in subsets(same_rank) if own for fill in subsets(wild))
    return [Move("play", cards) for cards in sorted(sets, key=len)]


class Presidenten(Game):
    """Shed your cards first to become president, and take the best cards of whoever came last."""

    id = "presidenten"
    name = "Presidenten"
    bot_policy = "cardtable.games.presidenten.bot:PresidentenPolicy"
    aliases = ("president",)
    min_seats, max_seats = 2, 8
    luck = 100
    forms = ("play 8H", "play 7C 7D 2H", "pass", "give 4C", "give 4C 6D")
    presets = PRESETS
    narrator = texts.PresidentenNarrator

    options: PresidentenOptions
    to_beat: Played | None = None
    passed: list[int]
    finished: list[int]
    swaps: dict[int, Owed]
    last_trick: tuple[Played, ...] = ()
    last_order: tuple[int, ...] = ()

    def lay_out(self) -> None:
        self.stock = self.zone("stock")
        self.trick = self.zone("trick", EVERYONE, Layout.ROW, trick=True)
        self.discard = self.zone("discard")
        self.hands = self.zone_per_seat("hand")

    def pack(self) -> Sequence[Card]:
        return (*PACK_OF_52, JOKER, JOKER) if self.options.jokers else PACK_OF_52

    def deal(self) -> None:
        self.shuffle_pack()
        self.deal_hands(self.hands)
        self.passed, self.finished, self.swaps = [], [], {}
        if not self.last_order:
            self.turn = max(self.clockwise_from(self.left_of(self.dealer)), key=self._threes)
            self.declare(texts.MOST_THREES, self.turn)
            return
        order = self.last_order
        self._hand_over_best(order[-1], order[0], self.options.president_swap)
        if len(order) >= SEATS_FOR_VICE_TITLES:
            self._hand_over_best(order[-2], order[1], self.options.vice_swap)
        self.turn = order[0] if self.options.later_lead is LaterLead.PRESIDENT else order[-1]

    def _threes(self, seat: int) -> int:
        return sum(card.rank is Rank.THREE for card in self.hands[seat])

    def _hand_over_best(self, loser: int, winner: int, count: int) -> None:
        if count:
            best_first = sorted(self.hands[loser], key=lambda card: (-HEIGHT[card], card.suit))
            self.hands[loser].move_each(best_first[:count], self.hands[winner])
            self.swaps[winner] = Owed(loser, count)

    # Who may do what

    def asked(self) -> Sequence[int]:
        return sorted(self.swaps) if self.swaps else (self.turn,)

    def candidates(self, seat: int) -> Iterable[Move]:
        hand = lowest_first(self.hands[seat].cards)
        if seat in self.swaps:
            return self.any_cards(Move("give"), hand, self.swaps[seat].size)
        return [*self._sets(list(self.shortlist(hand, self._is_high_enough))), PASS]

    def _sets(self, low_to_high: list[Card]) -> Iterator[Move]:
        wild = tuple(card for card in low_to_high if card.rank is WILD)
        for _, group in groupby(low_to_high, HEIGHT.__getitem__):
            cards = tuple(group)
            if cards[0] is JOKER:
                yield Move("play", (JOKER,))
            else:
                yield from self.shortlist(plays_of(cards, () if cards == wild else wild), self._has_the_size_led)

    def why_not(self, seat: int, move: Move) -> Refusal | None:
        if refusal := self.why_not_now(seat, move, ["give"] if self.swaps else ["play", "pass"]):
            return refusal
        if move.verb == "pass":
            return None if self.to_beat else no.LEADER_MUST_PLAY()
        hand, cards = self.hands[seat].cards, move.cards
        for card in cards:
            if hand.count(card) < cards.count(card):
                return no.CARD_NAMED_TWICE(card=card) if card in hand else reasons.NOT_IN_YOUR_HAND(card=card)
        if self.swaps:
            size = self.swaps[seat].size
            return None if len(cards) == size else no.WRONG_NUMBER_TO_GIVE(count=size)
        return self._why_not_play(move)

    def _why_not_play(self, move: Move) -> Refusal | None:
        mine = counts_as(move.cards)
        if mine is None:
            return no.JOKER_GOES_ALONE() if JOKER in move.cards else no.NOT_A_SET(cards=move.cards)
        if self.to_beat is None or mine is JOKER:
            return None
        if not self._has_the_size_led(move):
            return no.WRONG_SET_SIZE(count=len(self.to_beat.cards))
        return None if self._is_high_enough(mine) else no.SET_TOO_LOW(cards=self.to_beat.cards)

    def _has_the_size_led(self, move: Move) -> bool:
        return self.to_beat is None or len(move.cards) == len(self.to_beat.cards)

    def _is_high_enough(self, card: Card) -> bool:
        return self.to_beat is None or HEIGHT[card] > self.to_beat.height

    def route(self, seat: int, move: Move) -> tuple[Zone | None, Zone | None]:
        if move.verb == "pass":
            return None, None
        return self.hands[seat], self.hands[self.swaps[seat].to_seat] if self.swaps else self.trick

    # What moves do

    def apply(self, seat: int, move: Move) -> None:
        if move.verb == "give":
            self.hands[seat].move_each(move.cards, self.hands[self.swaps.pop(seat).to_seat])
            return
        if move.verb == "play":
            self._play(seat, move.cards)
        else:
            self.passed.append(seat)
        assert self.to_beat is not None
        holder, cards = self.to_beat
        rivals = [other for other in self._holding_cards(seat) if other != holder and other not in self.passed]
        if len(self.finished) == len(self.seats) - 1:
            self._end_trick(holder)
            self._end_round()
        elif rivals and cards[0] is not JOKER:
            self.turn = rivals[0]
        else:
            self._end_trick(holder)

    def _play(self, seat: int, cards: Cards) -> None:
        self.hands[seat].move_each(cards, self.trick)
        self.to_beat = Played(seat, cards)
        if not self.hands[seat].cards:
            self.finished.append(seat)
            self.declare(texts.WENT_OUT, seat, number=len(self.finished))

    def _holding_cards(self, first: int) -> list[int]:
        return [seat for seat in self.clockwise_from(first) if seat not in self.finished]

    def _end_trick(self, winner: int) -> None:
        by_seat = groupby(self.trick.plays(), lambda play: play[0])
        self.last_trick = tuple(Played(seat, tuple(card for _, card in plays)) for seat, plays in by_seat)
        self.declare_trick(winner, self.trick)
        self.trick.move_all(self.discard)
        self.turn, self.to_beat, self.passed = self._holding_cards(winner)[0], None, []

    def _end_round(self) -> None:
        order = self.last_order = (*self.finished, self.turn)
        self.score_round([len(order) - 1 - order.index(seat) for seat in self.seats], winners=order[:1])
        if self.round == self.options.rounds:
            self.finish()
        else:
            self.next_round()

    # What everyone knows

    def is_done(self, seat: int) -> bool:
        return seat in self.finished and self.round == self.options.rounds

    def titles(self) -> list[Title]:
        order, titles = self.last_order, [Title.CITIZEN] * len(self.seats)
        if order:
            titles[order[0]], titles[order[-1]] = Title.PRESIDENT, Title.STRONTJE
        if len(order) >= SEATS_FOR_VICE_TITLES:
            titles[order[1]], titles[order[-2]] = Title.VICE_PRESIDENT, Title.SLAVE
        return titles

    def details(self) -> PresidentenDetails:
        return PresidentenDetails(
            titles=self.titles(),
            swaps=[Swap(seat, to_seat, size) for seat, (to_seat, size) in self.swaps.items()],
            to_beat=self.to_beat.details() if self.to_beat else None,
            passed=self.passed,
            finished=self.finished,
            last_trick=[played.details() for played in self.last_trick],
            last_order=self.last_order,
        )
