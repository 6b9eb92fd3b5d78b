from collections.abc import Iterable
from dataclasses import dataclass

from cardtable import engine
from cardtable.engine import EVERYONE, PACK_OF_52, SUITS, EndReason, Game, Move, Options, Rank, Reason, option, reasons

DRAW, TAKE, KNOCK = Move("draw"), Move("take"), Move("knock")
KNOCKED = Reason("ALREADY_KNOCKED", en="{seat:seat} has knocked already.", nl="{seat:seat} heeft al geklopt.")


@dataclass(frozen=True)
class ThirtyOneOptions(Options):
    max_turns: int = option(60, 1, 500, help="The hands are shown after this many turns.")


def worth(cards: engine.Zone) -> int:
    """The best total in one suit. An ace counts 11, and a court card 10."""
    return max(sum(11 if c.rank is Rank.ACE else min(c.rank, 10) for c in cards if c.suit is suit) for suit in SUITS)


class ThirtyOne(Game):
    """Collect three cards of one suit that come closest to 31, and knock when you think you lead."""

    id = "thirty-one"
    name = "Thirty-one"
    min_seats, max_seats = 2, 6
    forms = ("draw", "take", "discard 7H", "knock")

    options: ThirtyOneOptions
    knocker: int | None = None
    turns: int = 0

    def lay_out(self) -> None:
        self.stock = self.zone("stock")
        self.pile = self.zone("discard", EVERYONE, shows_top=1)
        self.hands = self.zone_per_seat("hand")

    def pack(self) -> Iterable[engine.Card]:
        return PACK_OF_52

    def deal(self) -> None:
        self.shuffle_pack()
        self.deal_hands(self.hands, 3)
        if any(len(hand) != 3 for hand in self.hands):  # a practice table can ask for any hands
            raise reasons.UNPLAYABLE_DEAL()
        self.stock.deal(1, self.pile)
        self.turn = self.left_of(self.dealer)

    def candidates(self, seat: int) -> list[Move]:
        return [DRAW, TAKE, KNOCK, *(Move("discard", (card,)) for card in sorted(self.hands[seat]))]

    def why_not(self, seat: int, move: Move) -> engine.Refusal | None:
        if seat != self.turn:
            return reasons.NOT_YOUR_TURN(waiting_for=self.turn)
        must_discard = len(self.hands[seat]) > 3
        if must_discard != (move.verb == "discard"):
            return reasons.WRONG_MOMENT(move=move, expected="discard" if must_discard else ["draw", "take", "knock"])
        if must_discard and move.card not in self.hands[seat]:
            return reasons.NOT_IN_YOUR_HAND(card=move.card)
        if move == KNOCK and self.knocker is not None:
            return KNOCKED(seat=self.knocker)
        return None

    def route(self, seat: int, move: Move) -> tuple[engine.Zone | None, engine.Zone | None]:
        hand = self.hands[seat]
        routes = {"draw": (self.stock, hand), "take": (self.pile, hand), "discard": (hand, self.pile)}
        return routes.get(move.verb, (None, None))

    def apply(self, seat: int, move: Move) -> None:
        if move == KNOCK:
            self.knocker = seat
            self.end_turn(seat)
        elif move.verb == "discard":
            self.hands[seat].move(move.card, self.pile)
            self.end_turn(seat)
        else:
            (self.stock if move == DRAW else self.pile).deal(1, self.hands[seat])

    def end_turn(self, seat: int) -> None:
        self.turn, self.turns = self.left_of(seat), self.turns + 1
        if worth(self.hands[seat]) == 31 or self.turn == self.knocker or not self.stock:
            self.show_down(EndReason.COMPLETED)
        elif self.turns == self.options.max_turns:
            self.show_down(EndReason.LIMIT_REACHED)

    def show_down(self, reason: EndReason) -> None:
        for hand in self.hands:
            hand.open_to(EVERYONE)
        self.score_round([worth(hand) for hand in self.hands])
        self.finish(reason)

    def details(self) -> dict[str, int | None]:
        return {"knocker": self.knocker, "turns_left": self.options.max_turns - self.turns}
