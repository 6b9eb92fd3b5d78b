"""Chinees poepen, in which you predict your tricks. docs/games/chinees-poepen.md has the rules and our rulings."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from cardtable.engine import Card, Move, Rank, Refusal, among, only, pack_from, reasons
from cardtable.engine.tricks import MUST_PLAY_UNSEEN, TRUMP_CALLS, TrickGame, why_not_name_trump
from cardtable.games.chinees_poepen import refusals as no
from cardtable.games.chinees_poepen import texts
from cardtable.games.chinees_poepen.details import Bid, ChineesPoepenDetails, Phase, RoundEnd
from cardtable.games.chinees_poepen.options import LARGEST_HAND, PRESETS, ChineesPoepenOptions, FirstLead

CARDS_FOR_A_FORBIDDEN_BID = 3
BIDS = [Move("bid", number=tricks) for tricks in range(LARGEST_HAND + 1)]
PLAY_UNSEEN = Move("play")

VERBS = {Phase.BID: ("bid",), Phase.TRUMP: ("trump",), Phase.PLAY: ("play",)}


class Round(NamedTuple):
    cards: int
    has_trump: bool = True


@cache
def schedule(seats: int, lowest_rank: int, max_cards: int, flemish: bool) -> tuple[Round, ...]:
    """Up to the largest hand, once more without trump, and down again."""
    most = min(max_cards, len(pack_from(Rank(lowest_rank))) // seats)
    up = [Round(cards) for cards in range(1, most + 1)]
    return *up, *([] if flemish else [Round(most, has_trump=False)]), *reversed(up)


class ChineesPoepen(TrickGame):
    """Predict exactly how many tricks you will take, with hands that grow from one card to eight and shrink again."""

    id = "chinees-poepen"
    name = "Chinees poepen"
    bot_policy = "cardtable.games.chinees_poepen.bot:ChineesPoepenPolicy"
    min_seats, max_seats = 3, 8
    luck = 50
    forms = ("bid 2", "trump spades", "trump none", "play QH", "play")
    presets = PRESETS
    narrator = texts.ChineesPoepenNarrator

    options: ChineesPoepenOptions
    phase: Phase = Phase.BID
    bids: list[Bid]  # in the order of bidding
    ended: RoundEnd | None = None

    def lay_out(self) -> None:
        super().lay_out()
        self.rounds = schedule(len(self.seats), self.options.lowest_rank, self.options.max_cards, self.options.flemish)

    def pack(self) -> Sequence[Card]:
        return pack_from(Rank(self.options.lowest_rank))

    @property
    def hand_size(self) -> int:
        return self.rounds[self.round - 1].cards

    @property
    def blind(self) -> bool:
        return self.hand_size == 1

    def deal(self) -> None:
        if self.arrangement:  # practice hands start the game at the first round of their size
            first = Round(self.size_to_deal(1))
            if first not in self.rounds:
                raise reasons.UNPLAYABLE_DEAL()
            self.round = self.rounds.index(first) + 1
        all_but_its_owner = (among(self.seats) & ~only(seat) for seat in self.seats)
        self.deal_round(self.hand_size, all_but_its_owner if self.blind else ())
        self.phase, self.bids = Phase.BID, []

    # Who may do what

    def question(self) -> Phase:
        return self.phase

    def candidates(self, seat: int) -> Sequence[Move]:
        if self.phase is Phase.PLAY:
            return (PLAY_UNSEEN,) if self.blind else self.play_candidates(seat)
        return TRUMP_CALLS if self.phase is Phase.TRUMP else BIDS

    def why_not(self, seat: int, move: Move) -> Refusal | None:
        if refusal := self.why_not_now(seat, move, VERBS[self.phase]):
            return refusal
        if self.phase is Phase.BID:
            return self._why_not_bid(move)
        if self.phase is Phase.TRUMP:
            return why_not_name_trump(move)
        if self.blind:
            return MUST_PLAY_UNSEEN(example=PLAY_UNSEEN) if move.cards else None
        return self.why_not_play(seat, move)

    def _why_not_bid(self, move: Move) -> Refusal | None:
        if move not in BIDS[: self.hand_size + 1]:
            return no.BID_OUT_OF_RANGE(bid=move.number, tricks=self.hand_size)
        if move.number == self.forbidden_bid():
            return no.BIDS_MAY_NOT_ADD_UP(bid=move.number, tricks=self.hand_size)
        return None

    def forbidden_bid(self) -> int | None:
        if len(self.bids) != len(self.seats) - 1 or self.hand_size < CARDS_FOR_A_FORBIDDEN_BID:
            return None
        left_over = self.hand_size - sum(bid.tricks for bid in self.bids)
        return left_over if left_over >= 0 else None

    def _highest_bidder(self) -> int:
        return max(self.bids, key=lambda bid: bid.tricks).seat

    # What moves do

    def apply(self, seat: int, move: Move) -> None:
        if move.number is not None:
            self._bid(seat, move.number)
        elif move.verb == "trump":
            self.name_trump(seat, move.suit)
            self._start_play()
        else:
            self._play(seat, move)

    def _bid(self, seat: int, tricks: int) -> None:
        self.bids.append(Bid(seat, tricks))
        if len(self.bids) < len(self.seats):
            self.turn = self.left_of(seat)
        elif self.rounds[self.round - 1].has_trump:
            self.phase, self.turn = Phase.TRUMP, self._highest_bidder()
        else:
            self._start_play()

    def _start_play(self) -> None:
        bidder_leads = self.options.first_lead is FirstLead.HIGHEST_BIDDER
        self.phase, self.turn = Phase.PLAY, self._highest_bidder() if bidder_leads else self.left_of(self.dealer)

    def _play(self, seat: int, move: Move) -> None:
        if move.cards:
            self.lay_card(seat, move.card)
        else:
            self.hands[seat].move_at(0, self.trick)
        if self.pass_turn():
            self._end_round()

    def _end_round(self) -> None:
        options, bids = self.options, dict(sorted((bid.seat, bid.tricks) for bid in self.bids))
        points = [
            options.bid_points + options.trick_points * bid
            if bid == taken
            else -options.miss_penalty * abs(bid - taken)
            for bid, taken in zip(bids.values(), self.tricks, strict=True)
        ]
        for seat, bid in bids.items():
            fact = texts.BID_MADE if bid == self.tricks[seat] else texts.BID_MISSED
            self.declare(fact, seat, numbers={"bid": bid, "tricks": self.tricks[seat]})
        self.score_round(points, winners=[seat for seat, bid in bids.items() if bid == self.tricks[seat]])
        self.ended = RoundEnd(self.trump, tuple(self.bids), tuple(self.tricks))
        if self.round < len(self.rounds):
            self.next_round()
        else:
            self.finish()

    def details(self) -> ChineesPoepenDetails:
        return ChineesPoepenDetails(
            suit_led=self.suit_led,
            tricks=self.tricks,
            last_trick=self.last_trick,
            phase=self.phase,
            rounds=len(self.rounds),
            hand_size=self.hand_size,
            blind=self.blind,
            no_trump_round=not self.rounds[self.round - 1].has_trump,
            bids=self.bids,
            forbidden_bid=self.forbidden_bid(),
            highest_bidder=None if self.phase is Phase.BID else self._highest_bidder(),
            trump=self.trump,
            winning=self.winning_seat(),
            last_round=self.ended,
        )
