"""Manillen, the Flemish partnership game. docs/games/manillen.md has the rules and our rulings."""

from collections.abc import Sequence
from functools import cache

from cardtable.engine import PACK_OF_32, Card, EndReason, Move, Rank, Refusal, Suit, reasons
from cardtable.engine.tricks import FOLLOW, PASS, TRUMP_CALLS, Duty, TrickGame, beats, rank_order, why_not_name_trump
from cardtable.games.manillen import refusals as no
from cardtable.games.manillen import texts
from cardtable.games.manillen.details import ManillenDetails, Phase, RoundEnd
from cardtable.games.manillen.options import PRESETS, ManillenOptions

ORDER = rank_order("789JQKAT")
CARD_POINTS = {Rank.TEN: 5, Rank.ACE: 4, Rank.KING: 3, Rank.QUEEN: 2, Rank.JACK: 1}
HALF_THE_POINTS = 30
HAND_SIZE = 8
TEAMS = (0, 1)
DOUBLE = Move("double")

VERBS = {Phase.TRUMP: ("trump",), Phase.DOUBLE: ("double", "pass"), Phase.PLAY: ("play",)}


@cache
def duties_against(winning: Card, led: Suit, trump: Suit, must_beat: bool, must_trump: bool) -> tuple[Duty, ...]:
    """What a seat owes a trick that this card is winning, strictest first."""
    higher = frozenset(card for card in PACK_OF_32 if beats(card, winning, trump, ORDER))
    duties = [Duty(higher & FOLLOW[led].cards, no.MUST_BEAT)] if must_beat else []
    duties.append(FOLLOW[led])
    if must_trump:
        duties.append(Duty(higher, no.MUST_OVERTRUMP if winning.suit is trump else no.MUST_TRUMP))
    if winning.suit is trump:
        duties.append(Duty(frozenset(PACK_OF_32) - FOLLOW[trump].cards, no.NO_UNDERTRUMPING, also_allowed=higher))
    return tuple(duties)


class Manillen(TrickGame):
    """Two pairs fight for the 60 points in the pack, in which the 10 is the highest card."""

    id = "manillen"
    name = "Manillen"
    bot_policy = "cardtable.games.manillen.bot:ManillenPolicy"
    aliases = ("manille",)
    min_seats, max_seats = 4, 4
    luck = 100
    order = ORDER
    forms = ("trump hearts", "trump none", "play TH", "double", "pass")
    presets = PRESETS
    narrator = texts.ManillenNarrator

    options: ManillenOptions
    phase: Phase = Phase.TRUMP
    doubled_by: list[int]
    card_points: list[int]  # by team
    ended: RoundEnd | None = None

    def pack(self) -> Sequence[Card]:
        return PACK_OF_32

    def team_of(self, seat: int) -> int:
        return seat % len(TEAMS)

    def deal(self) -> None:
        self.deal_round(self.size_to_deal(HAND_SIZE))
        self.phase, self.turn = Phase.TRUMP, self.dealer
        self.doubled_by, self.card_points = [], [0, 0]

    # Who may do what

    def question(self) -> Phase:
        return self.phase

    def candidates(self, seat: int) -> Sequence[Move]:
        if self.phase is Phase.PLAY:
            return self.play_candidates(seat)
        return TRUMP_CALLS if self.phase is Phase.TRUMP else (PASS, DOUBLE)

    def why_not(self, seat: int, move: Move) -> Refusal | None:
        if move == DOUBLE and not self.options.doubling:
            return reasons.OPTION_IS_OFF(option="doubling")
        if refusal := self.why_not_now(seat, move, VERBS[self.phase]):
            return refusal
        if self.phase is Phase.PLAY:
            return self.why_not_play(seat, move)
        return why_not_name_trump(move) if self.phase is Phase.TRUMP else None

    def duties(self, seat: int) -> Sequence[Duty]:
        if not self.trick.cards:
            return ()
        winner, winning = self.winning_play()
        losing = self.team_of(winner) != self.team_of(seat)
        must_trump = losing or (self.options.must_trump_partner and winning.suit is not self.trump)
        return duties_against(winning, self.suit_led, self.trump, losing, must_trump)

    # What moves do

    def apply(self, seat: int, move: Move) -> None:
        match move.verb:
            case "play":
                self._play(seat, move.card)
            case "trump":
                self.name_trump(seat, move.suit)
                self.phase, self.turn = Phase.DOUBLE if self.options.doubling else Phase.PLAY, self.left_of(seat)
            case "double":
                self._double(seat)
            case "pass" if seat in (self.dealer, self._partner(self.left_of(self.dealer))):  # the last of its side
                self._start_play()
            case "pass":
                self.turn = self._partner(seat)

    def _double(self, seat: int) -> None:
        self.doubled_by.append(seat)
        self.declare(texts.DOUBLED, seat, number=self.multiplier())
        if self.team_of(seat) == self.team_of(self.dealer):
            self._start_play()
        else:
            self.turn = self._partner(self.dealer)

    def _start_play(self) -> None:
        self.phase, self.turn = Phase.PLAY, self.left_of(self.dealer)

    def _partner(self, seat: int) -> int:
        return self.left_of(self.left_of(seat))

    def _play(self, seat: int, card: Card) -> None:
        self.lay_card(seat, card)
        if self.pass_turn():
            self._end_round()

    def award_trick(self, winner: int) -> None:
        super().award_trick(winner)
        self.card_points[self.team_of(winner)] += sum(CARD_POINTS.get(card.rank, 0) for card in self.trick.cards)

    def multiplier(self) -> int:
        """How many times this round counts, or the last one counted if the game is over."""
        options, ended = self.options, self.ended
        if ended and not self.in_play:
            return ended.multiplier
        without_trump = options.no_trump_doubles and self.phase is not Phase.TRUMP and not self.trump
        after_a_tie = options.tie_doubles_next and ended is not None and len(set(ended.card_points)) == 1
        return 1 << (without_trump + after_a_tie + len(self.doubled_by))

    def _end_round(self) -> None:
        self.ended = RoundEnd(self.trump, tuple(self.card_points), self.multiplier())
        for team in TEAMS:
            partner = self._partner(team)
            taken = {"points": self.card_points[team], "tricks": self.tricks[team] + self.tricks[partner]}
            self.declare(texts.CARD_POINTS, team, other_seat=partner, numbers=taken)
        if self.ended.multiplier > 1:
            self.declare(texts.MULTIPLIED, number=self.ended.multiplier)
        above_half = [max(0, self.card_points[self.team_of(seat)] - HALF_THE_POINTS) for seat in self.seats]
        winners = [seat for seat in self.seats if above_half[seat]]
        self.score_round([points * self.ended.multiplier for points in above_half], winners)
        if max(self.scores) >= self.options.target:
            self.finish()
        elif self.round >= self.options.max_rounds:
            self.finish(EndReason.LIMIT_REACHED)
        else:
            self.next_round()

    def details(self) -> ManillenDetails:
        return ManillenDetails(
            suit_led=self.suit_led,
            tricks=self.tricks,
            last_trick=self.last_trick,
            phase=self.phase,
            trump=self.trump,
            multiplier=self.multiplier(),
            doubled_by=self.doubled_by,
            card_points=self.card_points,
            winning=self.winning_seat(),
            last_round=self.ended,
        )
