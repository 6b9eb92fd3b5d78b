"""Pesten, the Dutch shedding game. docs/games/pesten.md has the rules and our rulings."""

from collections.abc import Sequence
from functools import cache

from cardtable.engine import (
    EVERYONE,
    JOKER,
    SUITS,
    Card,
    EndReason,
    Fact,
    Game,
    Move,
    Rank,
    Reason,
    Refusal,
    Suit,
    Zone,
    reasons,
)
from cardtable.games.pesten import refusals as no
from cardtable.games.pesten import texts
from cardtable.games.pesten.details import PestenDetails
from cardtable.games.pesten.options import PACK, PRESETS, Effect, Jack, PestenOptions, Ten, special_ranks

PENALTY_FOR_TWO, PENALTY_FOR_JOKER = 2, 5
TWO, JACK, QUEEN = Rank.TWO, Rank.JACK, Rank.QUEEN
LAST = ("last",)
DRAW, PASS, CALL = Move("draw"), Move("pass"), Move("call", words=("last-card",))
PLAYS = {
    card: [
        Move("play", (card,), suit, words=words)
        for words in ((), LAST)
        for suit in (SUITS if card.rank is JACK else (Suit.NONE,))
    ]
    for card in PACK
}
"""The ways to play each card: with or without announcing the last card, and for a jack naming each suit."""


@cache
def matching(top: Card, suit: Suit, jack: Jack) -> frozenset[Card]:
    """Match the suit in force or the top card's rank. Jacks and jokers match everything; anything goes on a joker."""
    wild = of_rank(JOKER.rank, JACK) if jack is Jack.OFF else of_rank(JOKER.rank)
    return wild.union(card for card in PACK if card.suit is suit or card.rank is top.rank or top is JOKER)


@cache
def of_rank(*ranks: Rank) -> frozenset[Card]:
    return frozenset(card for card in PACK if card.rank in ranks)


class Pesten(Game):
    """Be the first to shed your hand, and pester the others with 2s, 8s and jokers."""

    id = "pesten"
    name = "Pesten"
    bot_policy = "cardtable.games.pesten.bot:PestenPolicy"
    min_seats, max_seats = 2, 8
    lower_score_wins = True
    forms = (
        "play 7H", "play JS hearts", "play 5D last", "play JS hearts last",
        "draw", "pass", "call last-card", "catch 2", "give 4C",
    )  # fmt: skip
    spellings = {"^call last card$": "call last-card", "^(play .+ last)[ -]card$": r"\1", "^catch seat ": "catch "}
    screens_fouls = True
    presets = PRESETS
    narrator = texts.PestenNarrator

    options: PestenOptions
    suit: Suit = Suit.NONE  # the suit in force; none on a joker
    direction: int = 1
    penalty: int = 0
    first_joker: int | None = None  # who played the first joker of this penalty
    again: bool = False  # the seat on turn plays again because of the top card
    drawn: bool = False
    taken_since: int = 0  # penalty cards that came into the hand after the drawn one
    queen_demanded: bool = False
    givers: list[int]  # the seats that have yet to pick a card to pass on
    announced: list[int]
    catchable: int | None = None
    cards_played: int = 0  # in this round
    stuck_passes: int = 0  # passes in a row by seats that could neither play nor draw
    moves_made: int = 0

    # Which card may be laid

    def _wanted(self) -> tuple[frozenset[Card], Reason]:
        """The cards that the pile takes from the seat on turn, and the reason for refusing any other."""
        if self.penalty:
            return self._answers_to_the_penalty()
        if self.queen_demanded:
            return of_rank(QUEEN), no.MUST_PLAY_QUEEN
        return matching(self.discard.cards[-1], self.suit, self.options.jack), no.DOES_NOT_FIT

    def _answers_to_the_penalty(self) -> tuple[frozenset[Card], Reason]:
        """Instead of drawing a penalty you may add a 2 or a joker to it. House rules allow less, or more."""
        options, ranks = self.options, [TWO, JOKER.rank]
        if options.poker_joker and self.turn == self.first_joker:
            return of_rank(), no.JOKER_CAME_BACK
        if options.poker_joker and self.discard.top is JOKER:
            return of_rank(TWO), no.ONLY_A_TWO
        if options.jack_rescue:
            ranks.append(JACK)
        if options.ace_bounce:
            ranks += [rank for rank, effect in self.effects.items() if effect is Effect.REVERSE]
        return of_rank(*ranks), no.MUST_ANSWER_PENALTY

    def _why_not_card(self, card: Card) -> Refusal | None:
        if self.drawn and card != self.drawn_card():
            return no.ONLY_THE_DRAWN_CARD(card=self.drawn_card())
        wanted, reason = self._wanted()
        return None if card in wanted else reason(card=card, top=self.discard.top, suit=self.suit, penalty=self.penalty)

    def _jumps_in(self, seat: int, card: Card) -> bool:
        """Whether the card may be laid out of turn, as the twin of one that a seat has played."""
        if not self.options.jump_in or card != self.discard.top or not self.cards_played or self.givers:
            return False
        bound = card is JOKER or seat == self.turn == self.first_joker
        return not (self.options.poker_joker and self.penalty and bound)

    def drawn_card(self) -> Card:
        return self.hands[self.turn].cards[-1 - self.taken_since]

    # Who may do what

    def why_not(self, seat: int, move: Move) -> Refusal | None:
        match move.verb:
            case "play":
                return self._why_not_play(seat, move)
            case "draw" | "pass":
                return self._why_not_now(seat, move) or self._why_not_draw_or_pass(seat, move)
            case "call":
                return self._why_not_announce(pointless=seat in self.announced and self.held(seat) == 1)
            case "catch":
                return None if move.number == self.catchable != seat else no.NOTHING_TO_CATCH(seat=move.number)
            case _:
                return self._why_not_now(seat, move) or self._why_not_give(seat, move.card)

    def _why_not_now(self, seat: int, move: Move) -> Refusal | None:
        return self.why_not_now(seat, move, ("give",) if self.givers else ("play", "draw", "pass"))

    def _why_not_play(self, seat: int, move: Move) -> Refusal | None:
        card, hand = move.cards[0], self.hands[seat].cards
        jumps_in = self._jumps_in(seat, card)
        if (seat != self.turn or self.givers) and not jumps_in:
            return self._why_not_now(seat, move)
        if card not in hand:
            return reasons.NOT_IN_YOUR_HAND(card=card)
        if not jumps_in and (refusal := self._why_not_card(card)):
            return refusal
        if (card.rank is JACK) != bool(move.suit):
            return no.ONLY_A_JACK_NAMES() if move.suit else no.MUST_NAME_SUIT(card=card)
        if move.suit and move.suit is self.suit and self.options.jack is Jack.SAME_SUIT_MUST_CHANGE:
            return no.MUST_CHANGE_SUIT(suit=self.suit)
        return self._why_not_announce(pointless=len(hand) == 1) if move.words == LAST else None

    def _why_not_draw_or_pass(self, seat: int, move: Move) -> Refusal | None:
        """If you can't play, draw; then play that card or pass. With nothing to draw, pass at once."""
        if self.drawn:
            return None if move == PASS else no.ONLY_THE_DRAWN_CARD(card=self.drawn_card())
        if move == PASS and self._may_stop():
            return None
        if self._must_play_if_able() and (self._can_follow_on(seat) if self.again else self.can(seat, "play")):
            if self._may_stop():
                return no.PLAY_OR_PASS()
            return no.MUST_PLAY_QUEEN() if self.queen_demanded else no.MUST_PLAY()
        if move == self._instead_of_a_play():
            return None
        return no.MUST_DRAW() if move == PASS else no.NOTHING_TO_DRAW()

    def _may_stop(self) -> bool:
        """After a 5 you may play again, where after a 7 or a king you must."""
        return self.again and not self.drawn and self.discard.top.rank is Rank.FIVE

    def _can_follow_on(self, seat: int) -> bool:
        """Playing again takes the same suit or rank. Another jack or a joker fits too, but may be kept."""
        top = self.discard.top
        plays = (PLAYS[card] for card in self.hands[seat] if card.suit is top.suit or card.rank is top.rank)
        return any(not self.is_foul(seat, move) and not self.why_not(seat, move) for each in plays for move in each)

    def _must_play_if_able(self) -> bool:
        return self.queen_demanded or not (self.penalty or self.options.draw_at_will)

    def _instead_of_a_play(self) -> Move:
        return DRAW if not self.drawn and (self.stock.cards or len(self.discard.cards) > 1) else PASS

    def _why_not_announce(self, *, pointless: bool) -> Refusal | None:
        if self.options.auto_last_card:
            return no.TABLE_ANNOUNCES()
        return no.NOTHING_TO_ANNOUNCE() if pointless else None

    def _why_not_give(self, seat: int, card: Card) -> Refusal | None:
        return None if card in self.hands[seat] else reasons.NOT_IN_YOUR_HAND(card=card)

    def is_foul(self, seat: int, move: Move) -> bool:
        """A false call, and going out on a special card."""
        if move.verb == "play":
            held = len(self.hands[seat].cards)
            return held > 2 if move.words else held == 1 and move.card.rank in self.effects
        return move.verb == "call" and self.held(seat) > 1

    def is_optional(self, seat: int, move: Move) -> bool:
        """Calling, catching and jumping in."""
        if move.verb == "play" and self._jumps_in(seat, move.cards[0]):
            return seat != self.turn or self._why_not_card(move.card) is not None
        return move.verb in ("call", "catch")

    def can_be_caught(self, seat: int) -> bool:
        return self.catchable == seat

    def candidates(self, seat: int) -> list[Move]:
        moves, hand = [], self.hands[seat].cards
        if self.givers:
            moves += [Move("give", (card,)) for card in sorted(set(hand))]
        elif seat == self.turn or self.options.jump_in:
            cards = hand if self.options.jump_in else self.shortlist(hand, self._wanted()[0].__contains__)
            for card in sorted(set(cards)):
                moves += PLAYS[card]
            moves.append(instead := self._instead_of_a_play())
            if self.again and instead == DRAW:
                moves.append(PASS)
        if self.catchable is not None:
            moves.append(Move("catch", number=self.catchable))
        moves.append(CALL)
        return moves

    def asked(self) -> Sequence[int]:
        return self.givers or (self.turn,)

    def question(self) -> tuple[int, bool]:
        return self.cards_played, bool(self.givers)

    def route(self, seat: int, move: Move) -> tuple[Zone | None, Zone | None]:
        if move.cards:
            return self.hands[seat], self.discard if move.verb == "play" else self.gifts[seat]
        return (self.stock, self.hands[seat]) if move.verb == "draw" else (None, None)

    # What moves do

    def apply(self, seat: int, move: Move) -> None:
        foul = self.is_foul(seat, move)
        match move.verb:
            case "play":
                self._play(seat, move, foul)
            case "draw":
                self._draw(seat)
            case "pass":
                self._pass(seat)
            case "give":
                self._give(seat, move.card)
            case "call" if foul:
                self._punish(seat, texts.FALSE_CALL)
            case "call":
                self._announce(seat)
            case "catch" if self.catchable is not None:
                self._punish(self.catchable, texts.CAUGHT, by=seat)
        self.moves_made += 1
        if not self.held(seat):
            self.declare(texts.WENT_OUT, seat)
            self._end_round(EndReason.COMPLETED)
        elif self.stuck_passes == len(self.seats):
            self.declare(texts.BLOCKED)
            self._end_round(EndReason.STALEMATE)
        elif self.moves_made >= self.options.max_moves:
            self.declare(texts.MOVE_LIMIT)
            self._end_round(EndReason.LIMIT_REACHED)

    def _play(self, seat: int, move: Move, foul: bool) -> None:
        card, hand = move.cards[0], self.hands[seat]
        hand.move(card, self.discard)
        self.turn, self.suit = seat, move.suit or card.suit
        self.cards_played += 1
        self.again = self.drawn = self.queen_demanded = False
        self.stuck_passes, self.catchable = 0, None
        if foul:
            self._punish(seat, texts.FALSE_CALL if move.words else texts.OUT_ON_SPECIAL)
        elif len(hand.cards) == 1 and (move.words or self.options.auto_last_card):
            self._announce(seat)
        elif len(hand.cards) == 1:
            self.catchable = seat
        if effect := self.effects.get(card.rank):
            self._take_effect(seat, card, effect)
        else:
            self.turn = self.after(seat)

    def _take_effect(self, seat: int, card: Card, effect: Effect) -> None:
        self.turn = self.after(seat)
        match effect:
            case Effect.PENALTY:
                self.penalty += PENALTY_FOR_JOKER if card is JOKER else PENALTY_FOR_TWO
                if card is JOKER and self.first_joker is None:
                    self.first_joker = seat
            case Effect.AGAIN:
                self.turn, self.again = seat, True
            case Effect.SKIP:
                self.declare(texts.SKIPPED, self.turn)
                self.turn = self.after(self.turn)
            case Effect.REVERSE:
                self.direction = -self.direction
                self.declare(texts.REVERSED, seat)
                self.turn = seat if len(self.seats) == 2 and not self.penalty else self.after(seat)
            case Effect.NAME_SUIT:
                self.penalty, self.first_joker = 0, None
            case Effect.DEMAND_QUEEN:
                self.queen_demanded = True
            case Effect.PASS_ONE:
                self.givers = list(self.seats)
            case Effect.PASS_HAND:
                for hand, gift in zip(self.hands, self.gifts, strict=True):
                    hand.move_all(gift)
                self._pass_gifts_on()
            case Effect.REVEAL:
                self.hands[self.turn].show()

    def _draw(self, seat: int) -> None:
        self._take(seat, self.penalty or 1)
        self.stuck_passes = 0
        if self.penalty or (self.options.no_play_after_draw and not self.queen_demanded):
            self._end_turn()
        else:
            self.drawn, self.taken_since = not self.queen_demanded, 0

    def _pass(self, seat: int) -> None:
        if not self.drawn and self._instead_of_a_play() == PASS:
            self.stuck_passes += 1
            if len(self.hands[seat]) > 1 and self._must_play_if_able() and not self.again:
                self.deduce(self.hands[seat], lacks=self._wanted()[0])
        self._end_turn()

    def _end_turn(self) -> None:
        self.penalty, self.first_joker = 0, None
        self.again = self.drawn = self.queen_demanded = False
        self.turn = self.after(self.turn)

    def _give(self, seat: int, card: Card) -> None:
        self.hands[seat].move(card, self.gifts[seat])
        self.givers.remove(seat)
        if not self.givers:
            self._pass_gifts_on()

    def _pass_gifts_on(self) -> None:
        for seat, gift in enumerate(self.gifts):
            gift.move_all(self.hands[self.after(seat)])
        self.announced, self.catchable = [], None  # a card that was handed over need not be announced

    def _announce(self, seat: int) -> None:
        self.declare(texts.LAST_CARD, seat)
        self.announced.append(seat)
        if self.catchable == seat:
            self.catchable = None

    def _punish(self, seat: int, fact: Fact, by: int | None = None) -> None:
        self.declare(fact, seat, other_seat=by, number=self.options.penalty_cards)
        held = len(self.hands[seat])
        self._take(seat, self.options.penalty_cards)
        if self.drawn and seat == self.turn:
            self.taken_since += len(self.hands[seat]) - held

    def _take(self, seat: int, count: int) -> None:
        """Draw cards, or what there is."""
        hand, short = self.hands[seat], count - len(self.stock.cards)
        self.stock.deal(count, hand)
        if short > 0 and len(self.discard) > 1:
            self.discard.lift(len(self.discard) - 1, self.stock, from_bottom=True)
            self.shuffle(self.stock)
            self.stock.deal(short, hand)
        if seat in self.announced:
            self.announced.remove(seat)
        if self.catchable == seat:
            self.catchable = None

    def after(self, seat: int) -> int:
        return (seat + self.direction) % len(self.seats)

    def held(self, seat: int) -> int:
        return len(self.hands[seat].cards) + (len(self.gifts[seat]) if self.givers else 0)

    # The deal and the score

    def lay_out(self) -> None:
        self.stock = self.zone("stock")
        self.discard = self.zone("discard", EVERYONE, shows_top=1)
        self.hands = self.zone_per_seat("hand")
        self.gifts = self.zone_per_seat("gift") if self.options.ten in (Ten.PASS_ONE, Ten.PASS_HAND) else []
        self.effects = special_ranks(self.options.king, self.options.five, self.options.ten)

    def pack(self) -> Sequence[Card]:
        return PACK * self.options.decks

    def deal(self) -> None:
        arranged = self.arrangement is not None
        self.shuffle_pack()
        self.deal_hands(self.hands, self.options.hand_size)
        if not self._turn_up_a_plain_card():
            if arranged:
                raise reasons.UNPLAYABLE_DEAL()
            self.deal()
            return
        self.turn, self.direction, self.suit = self.left_of(self.dealer), 1, self.discard.top.suit
        self.penalty = self.cards_played = self.stuck_passes = self.moves_made = 0
        self.first_joker = self.catchable = None
        self.again = self.drawn = self.queen_demanded = False
        self.givers, self.announced = [], []

    def _turn_up_a_plain_card(self) -> bool:
        for _ in range(len(self.stock)):
            if self.stock.move_at(-1, self.discard).rank not in self.effects:
                return True
            self.discard.move_at(-1, self.stock, under=True)
        return False

    def _end_round(self, reason: EndReason) -> None:
        left = [self.held(seat) for seat in self.seats]
        self.score_round(left, winners=[seat for seat in self.seats if left[seat] == min(left)])
        if self.round < self.options.rounds:
            self.next_round()
        else:
            self.finish(reason, standings=self.scores)

    def standings(self) -> list[int]:
        return [self.scores[seat] + self.held(seat) for seat in self.seats]

    def details(self) -> PestenDetails:
        return PestenDetails(
            penalty=self.penalty,
            suit=self.suit,
            clockwise=self.direction > 0,
            drawn=self.drawn,
            queen_demanded=self.queen_demanded,
            giving=bool(self.givers),
            announced=self.announced,
            catchable=self.catchable,
        )
