"""Penyok, the Russian game of the stump. docs/games/penyok.md has the rules and our rulings."""

from collections.abc import Sequence
from functools import cache

from cardtable.engine import (
    EVERYONE,
    NOBODY,
    PACK_OF_52,
    Card,
    EndReason,
    Game,
    Layout,
    Move,
    Refusal,
    Suit,
    Zone,
    ranks_of,
    reasons,
)
from cardtable.engine.tricks import PLAYS, beats, rank_order
from cardtable.games.penyok import refusals as no
from cardtable.games.penyok import texts
from cardtable.games.penyok.details import Ending, PenyokDetails
from cardtable.games.penyok.options import MOST_SEATS, PRESETS, PenyokOptions, TakeFrom

TEN_ABOVE_KING = rank_order(texts.RANKS)
TAKE = Move("take")


@cache
def cards_that_beat(card: Card, trump: Suit) -> frozenset[Card]:
    return frozenset(other for other in PACK_OF_52 if beats(other, card, trump, TEN_ABOVE_KING))


class Penyok(Game):
    """Beat the top card and lay one for the next seat, until your hand and your face-down stump are gone."""

    id = "penyok"
    name = "Penyok"
    bot_policy = "cardtable.games.penyok.bot:PenyokPolicy"
    aliases = ("пенёк", "пенек", "пень")
    min_seats, max_seats = 2, MOST_SEATS
    forms = ("play 9C", "take", "play 0")
    presets = PRESETS
    narrator = texts.PenyokNarrator

    options: PenyokOptions
    trump_card: Card
    must_beat: bool = False
    finished: list[int]
    turns: int = 0
    last_ending: Ending | None = None

    def lay_out(self) -> None:
        self.stock = self.zone("stock")
        self.pile = self.zone("pile", EVERYONE, shows_top=1)
        self.hands = self.zone_per_seat("hand")
        self.stumps = self.zone_per_seat("stump", NOBODY, Layout.ROW)

    def pack(self) -> Sequence[Card]:
        return self.options.pack

    def deal(self) -> None:
        self.shuffle_pack()
        self.deal_hands(self.hands, self.options.hand_size)
        if len(self.stock) <= len(self.seats) * self.options.stump_size:
            raise reasons.UNPLAYABLE_DEAL()
        for stump in self.stumps:  # from the bottom, since a practice deal names the top: the trump, then the draws
            self.stock.lift(self.options.stump_size, stump, from_bottom=True)
        self.trump_card = self.stock.move_at(-1, self.stock, face_up=True, under=True)
        self.declare(texts.TRUMP, suit=self.trump_card.suit, cards=[self.trump_card])
        self.turn, self.must_beat, self.finished, self.turns = self.left_of(self.dealer), False, [], 0

    # Who may do what

    def candidates(self, seat: int) -> list[Move]:
        hand = sorted(self.hands[seat].cards)
        if not hand:
            return [Move("play", number=position) for position in range(len(self.stumps[seat]))]
        return [*(PLAYS[card] for card in self.shortlist(hand, self._goes_on_the_pile)), TAKE]

    def why_not(self, seat: int, move: Move) -> Refusal | None:
        if seat != self.turn:
            return reasons.NOT_YOUR_TURN(waiting_for=self.asked())
        hand = self.hands[seat].cards
        if move.number is not None:
            return self._why_not_play_blind(seat, move.number)
        if not hand:
            return no.MUST_PLAY_FROM_STUMP()
        if not move.cards:
            return self._why_not_take(seat)
        card = move.cards[0]
        if card not in hand:
            return reasons.NOT_IN_YOUR_HAND(card=card)
        if not self._goes_on_the_pile(card):
            return no.CARD_DOES_NOT_BEAT(card=card, top=self.pile.top, trump=self.trump_card.suit)
        return None

    def _why_not_play_blind(self, seat: int, position: int) -> Refusal | None:
        if not self.options.blind_stump:
            return reasons.OPTION_IS_OFF(option="blindStump")
        if self.hands[seat].cards:
            return no.STUMP_IS_CLOSED()
        last = len(self.stumps[seat]) - 1
        return None if 0 <= position <= last else reasons.NO_SUCH_POSITION(position=position, last=last)

    def _why_not_take(self, seat: int) -> Refusal | None:
        if not self.must_beat:
            return no.NOTHING_TO_BEAT()
        if self.options.take_at_will or not self.can(seat, "play"):
            return None
        return no.MUST_BEAT_NOT_TAKE(top=self.pile.top)

    def _goes_on_the_pile(self, card: Card) -> bool:
        return not self.must_beat or card in self._beaters()

    def _beaters(self) -> frozenset[Card]:
        return cards_that_beat(self.pile.cards[-1], self.trump_card.suit)

    def route(self, seat: int, move: Move) -> tuple[Zone | None, Zone | None]:
        if move == TAKE:
            return self.pile, self.hands[seat]
        return self.hands[seat] if move.cards else self.stumps[seat], self.pile

    # What moves do

    def apply(self, seat: int, move: Move) -> None:
        hand, stump = self.hands[seat], self.stumps[seat]
        if move.cards:
            hand.move(move.cards[0], self.pile)
            self._carry_on(seat)
        elif move.number is None:
            if not self.options.take_at_will:
                self.deduce(hand, lacks=self._beaters())
            self._take(seat)
        elif not self._goes_on_the_pile(stump.cards[move.number]):
            stump.turn_up(move.number)
            self.declare(texts.FAILS_TO_BEAT, seat, cards=[stump.move_at(move.number, hand)])
            self._take(seat)
        else:
            stump.move_at(move.number, self.pile)
            self._carry_on(seat)

    def _take(self, seat: int) -> None:
        self.pile.lift(self.penalty(), self.hands[seat], from_bottom=self.options.take_from is TakeFrom.BOTTOM)
        self.must_beat = False

    def penalty(self) -> int:
        return min(self.options.penalties.of(self.pile.top), len(self.pile))

    def _carry_on(self, seat: int) -> None:
        """A card has reached the pile. If it beat another, its seat lays next; if it was laid, the turn is over."""
        hand, laid = self.hands[seat], not self.must_beat
        self.must_beat = laid
        if laid or not hand.cards:
            self._draw_up(hand)
        if not hand.cards and not self.options.blind_stump:
            self.stumps[seat].move_all(hand)
        if not self._held(seat):
            self.finished.append(seat)
            self.declare(texts.WENT_OUT, seat, number=len(self.finished))
        if laid or seat in self.finished:
            self._end_turn(seat)

    def _draw_up(self, hand: Zone) -> None:
        short = min(self.options.hand_size - len(hand.cards), len(self.stock.cards))
        if short > 0:
            self.stock.deal(min(short, len(self.stock) - 1), hand)
            if len(hand) < self.options.hand_size:
                self.stock.deal(1, hand)  # the trump card goes alone, in everyone's sight

    def _held(self, seat: int) -> int:
        return len(self.hands[seat].cards) + len(self.stumps[seat].cards)

    def _end_turn(self, seat: int) -> None:
        self.turns += 1
        self.turn = self.left_of(seat)
        while self.turn in self.finished:
            self.turn = self.left_of(self.turn)
        if len(self.finished) == (1 if self.options.stop_at_first_out else len(self.seats) - 1):
            self._end_round(out_of_turns=False)
        elif self.turns >= self.options.max_turns:
            self._end_round(out_of_turns=True)

    def _end_round(self, *, out_of_turns: bool) -> None:
        places, left = self._places(), [self._held(seat) for seat in self.seats]
        pen = max(self.clockwise_from(self.left_of(self.dealer)), key=places.__getitem__)
        self.last_ending, self.must_beat = Ending(places, left, pen, self.pile.top, out_of_turns), False
        if out_of_turns:
            self.declare(texts.OUT_OF_TURNS)
        self.declare(texts.PEN, pen, number=left[pen])
        winners = [seat for seat in self.seats if places[seat] == 1]
        self.score_round([int(seat in winners) for seat in self.seats], winners)
        if self.round < self.options.rounds:
            self.next_round(dealer=pen)
        else:
            self.finish(EndReason.LIMIT_REACHED if out_of_turns else EndReason.COMPLETED)

    # What everyone knows

    def _places(self) -> list[int]:
        """By the order of going out, and then by fewest cards."""
        keys = [(self._held(seat), seat in self.finished and self.finished.index(seat)) for seat in self.seats]
        return ranks_of(keys)

    def is_done(self, seat: int) -> bool:
        return seat in self.finished and self.round == self.options.rounds

    def standings(self) -> Sequence[int]:
        return self._places() if self.options.rounds == 1 else super().standings()

    def details(self) -> PenyokDetails:
        return PenyokDetails(
            trump=self.trump_card.suit,
            trump_card=self.trump_card,
            to_beat=self.pile.top if self.must_beat else None,
            penalty=self.penalty() if self.must_beat else 0,
            blind=self.in_play and not self.hands[self.turn].cards,
            finished=self.finished,
            turns_left=self.options.max_turns - self.turns,
            last_ending=self.last_ending,
        )
