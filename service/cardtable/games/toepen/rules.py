"""Toepen, the Dutch betting game. docs/games/toepen.md has the rules and our rulings."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardtable.engine import (
    EVERYONE,
    NOBODY,
    PACK_OF_32,
    Card,
    Fact,
    Layout,
    Move,
    Rank,
    Refusal,
    Zone,
    json_name,
    only,
    reasons,
)
from cardtable.engine.tricks import MUST_PLAY_UNSEEN, PASS, Trick, rank_order
from cardtable.games.toepen import refusals as no
from cardtable.games.toepen import texts
from cardtable.games.toepen.details import Ending, Fold, Phase, RoundEnd, ShownHand, ToepenDetails
from cardtable.games.toepen.options import FULL_HAND, PRESETS
from cardtable.games.toepen.stake import Betting

TOEP, STAY, FOLD, BLIND_TOEP, CHECK = map(Move, ("toep", "stay", "fold", "blind-toep", "check"))
WHITE_WASH, DIRTY_WASH = Move("wash", words=("white",)), Move("wash", words=("dirty",))
CLAIM_TOEP, CLAIM_CHANCE = Move("claim", words=("toep",)), Move("claim", words=("chance",))
ANSWERS = {
    Phase.BLIND_OFFER: (PASS, BLIND_TOEP),
    Phase.BLIND_ANSWER: (STAY, FOLD),
    Phase.PELT: (STAY, FOLD),
    Phase.WASH: (PASS, WHITE_WASH, DIRTY_WASH),
    Phase.CHECK: (PASS, CHECK),
    Phase.CLAIM: (PASS, CLAIM_TOEP, CLAIM_CHANCE),
    Phase.ANSWER: (STAY, FOLD, TOEP),
}
OPTION_FOR_VERB = {"blind-toep": "blind_toep", "wash": "wash", "check": "wash", "claim": "four_of_a_kind"}
THREE_OF_A_KIND, FOUR_OF_A_KIND = 3, 4


class Ended(NamedTuple):
    """How a round ended, as it is stored."""

    ending: Ending
    winner: int | None
    stake: int
    claims: dict[int, list[Card]]

    def details(self) -> RoundEnd:
        hands = [ShownHand(seat, cards) for seat, cards in self.claims.items()]
        return RoundEnd(self.ending, self.winner, self.stake, hands)


def is_wash(hand: Iterable[Card]) -> bool:
    """Four pictures, or three and a 7. The ace is a picture."""
    return [card.rank for card in hand if card.rank < Rank.JACK] in ([], [Rank.SEVEN])


def best_set(cards: Iterable[Card]) -> tuple[Rank, int]:
    """The commonest rank, and how many there are of it."""
    return Counter(card.rank for card in cards).most_common(1)[0]


class Toepen(Betting):
    """Only the last of four tricks counts. Knock to raise the stake, and stay below 15 points for longest."""

    id = "toepen"
    name = "Toepen"
    bot_policy = "cardtable.games.toepen.bot:ToepenPolicy"
    min_seats, max_seats = 2, 8
    luck = 100
    lower_score_wins = True
    rules_version, older_versions = 2, (1,)
    order = rank_order("JQKA789T")
    forms = (
        "play TH", "toep", "stay", "fold", "blind-toep", "pass", "play 2",
        "wash white", "wash dirty", "check", "claim toep", "claim chance",
    )  # fmt: skip
    spellings = {"^blind toep$": "blind-toep"}
    presets = PRESETS
    narrator = texts.ToepenNarrator

    to_answer: list[int]  # the first is being asked; empty while cards are played
    to_wash: list[int]  # during a check: the washer, and then the seats that have yet to be offered a wash
    wash_called: str = ""
    wash_points: list[int]  # already in the scores, but not yet on the score sheet
    claimants: list[int]
    sets_shown: dict[int, Rank]
    disqualified: list[int]
    out_in_round: dict[int, int]
    ended: Ended | None = None

    def lay_out_piles(self) -> list[Zone]:
        return self.zone_per_seat("played", EVERYONE, Layout.ROW)

    def lay_out(self) -> None:
        super().lay_out()
        self.washed = self.zone_per_seat("wash", NOBODY) if self.options.wash else []

    def pack(self) -> Sequence[Card]:
        return PACK_OF_32

    def deal(self) -> None:
        size = self.size_to_deal(self.options.hand_size)
        if size != FULL_HAND and self.options.rules_for_full_hands():
            raise reasons.UNPLAYABLE_DEAL()
        if self.round == 1:
            self.folds_counted, self.disqualified, self.out_in_round = [0] * len(self.seats), [], {}
        self.to_wash, self.wash_points, self.claimants, self.sets_shown = [], [0] * len(self.seats), [], {}
        self.reset_stake()
        caller = self.blind_caller()
        self.deal_round(size, () if caller is None else [NOBODY] * len(self.seats))
        for seat in self.on_pelt:
            self.declare(texts.PELT, seat, number=self.stake)
        if self.on_pelt:
            self._ask(Phase.PELT, [seat for seat in self.staying(self.turn) if seat not in self.on_pelt])
        elif caller is not None:
            self._ask(Phase.BLIND_OFFER, [caller])
        else:
            self._offer_washes(self._sighted(self.dealer))

    # Who may do what

    def asked(self) -> Sequence[int]:
        return self.to_answer[:1] or (self.turn,)

    def question(self) -> tuple[Phase, int, int]:
        return self.phase, self.stake, len(self.to_wash)

    def candidates(self, seat: int) -> Sequence[Move]:
        if self.phase is not Phase.PLAY:
            return ANSWERS[self.phase] if seat in self.asked() else ()
        if seat != self.turn:
            return (TOEP,)
        return *(self._positions(seat) if self.folded_blind(seat) else self.play_candidates(seat)), TOEP

    def why_not(self, seat: int, move: Move) -> Refusal | None:
        if (rule := OPTION_FOR_VERB.get(move.verb)) and not getattr(self.options, rule):
            return reasons.OPTION_IS_OFF(option=json_name(rule))
        if self.phase is Phase.PLAY:
            if move == TOEP:
                return self.why_not_raise(seat)
            return self.why_not_now(seat, move, ["play"]) or self._why_not_card(seat, move)
        if move == TOEP and self.phase is not Phase.ANSWER:
            return no.TOO_EARLY_TO_TOEP()
        if seat in self.asked() and move not in ANSWERS[self.phase]:
            return reasons.WRONG_MOMENT(move=move, expected=self.moves(seat))
        return self.why_not_now(seat, move, [move.verb]) or self._why_not_answer(seat, move)

    def _why_not_card(self, seat: int, move: Move) -> Refusal | None:
        if not self.folded_blind(seat):
            return self.why_not_play(seat, move)
        if move.cards:
            return MUST_PLAY_UNSEEN(example="play 0")
        if move not in self._positions(seat):
            return reasons.NO_SUCH_POSITION(position=move.number, last=len(self.hands[seat]) - 1)
        return None

    def _positions(self, seat: int) -> list[Move]:
        return [Move("play", number=position) for position in range(len(self.hands[seat]))]

    def _why_not_answer(self, seat: int, move: Move) -> Refusal | None:
        if move == TOEP:
            return self.why_not_raise(seat)
        if move == FOLD:
            return self.why_not_fold(seat)
        if move == CLAIM_TOEP and best_set(self.hands[seat])[1] < FOUR_OF_A_KIND:
            return no.NOT_FOUR_OF_A_KIND()
        return no.NO_CARD_TO_PEEK_AT() if move == CLAIM_CHANCE and not self.stock else None

    def is_optional(self, seat: int, move: Move) -> bool:
        return move == TOEP

    def is_foul(self, seat: int, move: Move) -> bool:
        return move == CLAIM_CHANCE and not self.has_a_chance(seat)

    def has_a_chance(self, seat: int) -> bool:
        return best_set(self.hands[seat])[1] >= THREE_OF_A_KIND

    def route(self, seat: int, move: Move) -> tuple[Zone | None, Zone | None]:
        return (None, self.stock) if move == CLAIM_CHANCE else super().route(seat, move)

    def _playing(self, first: int) -> list[int]:
        """The seats whose cards are in play, clockwise."""
        return self.staying(first) if self.options.fold_leaves_round else self.clockwise_from(first)

    def _sighted(self, after: int) -> list[int]:
        """The seats that take part in washes and claims, from this seat's left."""
        return [seat for seat in self._playing(self.left_of(after)) if not self.folded_blind(seat)]

    # Asking round the table

    def apply(self, seat: int, move: Move) -> None:
        match move.verb:
            case "play":
                self._play(seat, move)
            case "toep":
                if self.phase is Phase.ANSWER:
                    self.stay(seat)
                self._toep(seat, self.stake + 1, Phase.ANSWER)
            case "blind-toep":
                self.turn = seat
                self._toep(seat, self.options.blind_stake, Phase.BLIND_ANSWER)
            case "wash":
                self.to_wash, self.wash_called = self.to_answer, move.words[0]
                self._ask(Phase.CHECK, [other for other in self._sighted(seat) if other != seat])
            case "check":
                self._settle_wash(checker=seat)
            case _:
                self._answer(seat, move)

    def _toep(self, seat: int, stake: int, phase: Phase) -> None:
        self.raise_stake(seat, stake)
        self._ask(phase, self.staying(seat)[1:])

    def _answer(self, seat: int, move: Move) -> None:
        """Carry out an answer, and put the same question to the next seat."""
        if move == STAY:
            self.stay(seat)
        elif move == FOLD:
            self.fold(seat)
        elif move.verb == "claim":
            self._claim(seat, move)
        if self.options.end_when_all_fold and len(staying := self.staying()) == 1:
            self._end_round(Ending.ALL_FOLDED, staying[0], self.stake)
        else:
            self._ask(self.phase, self.to_answer[1:])

    def _ask(self, phase: Phase, seats: list[int]) -> None:
        """Put a question to these seats, one by one. With none left, take the next step of the round."""
        self.phase, self.to_answer = phase, seats
        if seats:
            return
        match phase:
            case Phase.BLIND_OFFER | Phase.BLIND_ANSWER | Phase.PELT:
                for seat in self._sighted(self.dealer):
                    self.hands[seat].open_to(only(seat))
                self._offer_washes(self._sighted(self.dealer))
            case Phase.CHECK:
                self._settle_wash(checker=None)
            case Phase.WASH:
                self._ask(Phase.CLAIM, self._sighted(self.dealer) if self.options.four_of_a_kind else [])
            case Phase.CLAIM if self.sets_shown:
                highest = max(self.sets_shown, key=lambda seat: self.order[self.sets_shown[seat]])
                self._end_round(Ending.CLAIM, highest, self.options.claim_points)
            case _:
                self.phase = Phase.PLAY
                self._play_on()

    # Washes and claims

    def _offer_washes(self, seats: list[int]) -> None:
        self._ask(Phase.WASH, seats if self.options.wash and len(self.stock) >= FULL_HAND else [])

    def _settle_wash(self, checker: int | None) -> None:
        washer, *later = self.to_wash
        hand, self.to_wash, self.wash_called = self.hands[washer], [], ""
        if checker is not None and not is_wash(hand):
            hand.open_to(EVERYONE)
            self._fine(washer, texts.FALSE_WASH, washer, checker)
        else:
            if checker is not None:
                hand.show()
                self._fine(checker, texts.TRUE_WASH, washer, checker)
            hand.move_all(self.washed[washer])
            self.stock.deal(FULL_HAND, hand)
            if self.options.wash_again:  # a hand that was caught lying is open, so it has no wash left to call
                later = [seat for seat in self._sighted(washer) if self.hands[seat].audience != EVERYONE]
        self._offer_washes(later)

    def _fine(self, seat: int, fact: Fact, washer: int, checker: int) -> None:
        self.declare(fact, washer, other_seat=checker, number=self.options.wash_penalty)
        self.scores[seat] += self.options.wash_penalty
        self.wash_points[seat] += self.options.wash_penalty

    def _claim(self, seat: int, move: Move) -> None:
        """Whether a chance was honest is a secret, so no variable holds it. `_end_round` reads it from the cards."""
        hand = self.hands[seat]
        rank, count = best_set(hand)
        self.claimants.append(seat)
        if move == CLAIM_CHANCE:
            found = count == THREE_OF_A_KIND and self.stock.top.rank is rank
            self.stock.show(EVERYONE if found else only(seat), top=1)
            if not found:
                return
        hand.show()
        self.sets_shown[seat] = rank
        self.declare(texts.FOUR_OF_A_KIND, seat, cards=sorted(card for card in PACK_OF_32 if card.rank is rank))

    # Tricks

    def _play(self, seat: int, move: Move) -> None:
        if move.number is None:
            self.lay_card(seat, move.card)
        else:
            self.hands[seat].move_at(move.number, self.trick)
        self._play_on()

    def _play_on(self) -> None:
        """Give the turn to the next seat that owes the trick a card, or else settle the trick."""
        playing, played = self._playing(self.turn), list(self.trick.played_by or ())
        for seat in playing:
            if seat not in played:
                self.turn = seat
                return
        rivals = [(seat, card) for seat, card in self.trick.plays() if seat in playing and card.suit is self.suit_led]
        winner = self.winning_play(rivals)[0] if rivals else None
        if winner is None:
            self.last_trick = Trick(None, tuple(self.trick.cards), tuple(played))
            self.declare(texts.NOBODYS_TRICK)
            self.turn = played[0]  # the lead passes left from here
        else:
            self.award_trick(winner)
        for seat in played:
            self.trick.move_at(0, self.piles[seat])
        if self.hands[playing[0]]:
            self._play_on()
        elif winner is None or winner in self.folds:
            self._end_round(Ending.NO_WINNER, None, self.stake)
        else:
            self._end_round(Ending.LAST_TRICK, winner, self.stake)

    # The score

    def _end_round(self, ending: Ending, winner: int | None, stake: int) -> None:
        self.to_answer = []
        self.ended = Ended(ending, winner, stake, {seat: self._show_whole_hand(seat) for seat in self.claimants})
        self.declare(texts.ROUND_ENDINGS[ending], winner, number=stake)
        owed = {seat: stake for seat in self.staying() if seat != winner}
        owed |= {seat: fold.cost for seat, fold in self.folds.items()}
        self.scores = [score - early for score, early in zip(self.scores, self.wash_points, strict=True)]
        points = [owed.get(seat, 0) + self.wash_points[seat] for seat in self.seats]
        self.score_round(points, () if winner is None else [winner])
        for seat, cards in self.ended.claims.items():
            if best_set(cards)[1] < THREE_OF_A_KIND:
                self.disqualified.append(seat)
                self.declare(texts.FALSE_CHANCE, seat, cards=cards)
        self._put_seats_out()
        if len(self.seats) - len(self.out_in_round) > 1:
            self.next_round()
        else:
            self.finish()

    def _show_whole_hand(self, seat: int) -> list[Card]:
        self.hands[seat].show()
        in_trick = (card for player, card in self.trick.plays() if player == seat)
        return sorted([*self.hands[seat], *self.piles[seat], *in_trick])

    def _put_seats_out(self) -> None:
        still_in = self.clockwise_from(0)
        going = [seat for seat in still_in if self.room(seat) <= 0 or seat in self.disqualified]
        self.out_in_round |= dict.fromkeys(going, self.round)
        standings = self.standings()
        for seat in going:
            if standings[seat] != min(standings):  # when all would go out, the best of them wins instead
                self.out.append(seat)
                self.declare(texts.OUT, seat, number=self.scores[seat])

    def standings(self) -> list[tuple[bool, int, int]]:
        """Cheats come last. Else the longer a seat lasted the better, and then the fewer its points."""
        lasted = [self.out_in_round.get(seat, self.round + 1) for seat in self.seats]
        return [(seat in self.disqualified, -lasted[seat], self.scores[seat]) for seat in self.seats]

    def details(self) -> ToepenDetails:
        may_fold = self.to_answer and FOLD in ANSWERS[self.phase]
        return ToepenDetails(
            suit_led=self.suit_led,
            tricks=self.tricks,
            last_trick=self.last_trick,
            phase=self.phase,
            stake=self.stake,
            raiser=self.raiser,
            fold_cost=self.fold_cost(self.to_answer[0]) if may_fold else None,
            to_answer=self.to_answer,
            turn=self.turn if self.in_play else None,
            folds=[Fold(seat, fold.cost, fold.blind) for seat, fold in self.folds.items()],
            on_pelt=self.on_pelt,
            washer=self.to_wash[0] if self.to_wash else None,
            wash=self.wash_called,
            claimants=self.claimants,
            disqualified=self.disqualified,
            folds_counted=self.folds_counted,
            last_round=self.ended.details() if self.ended else None,
        )
