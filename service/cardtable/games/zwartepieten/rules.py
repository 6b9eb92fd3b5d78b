"""Zwartepieten, the Dutch Old Maid. docs/games/zwartepieten.md has the rules and our rulings."""

from collections.abc import Iterable

from cardtable.engine import EVERYONE, PACK_OF_32, PACK_OF_52, Card, Game, Move, Refusal, Zone, parse_cards, reasons
from cardtable.games.zwartepieten import texts
from cardtable.games.zwartepieten.details import ZwartepietenDetails
from cardtable.games.zwartepieten.options import PRESETS, ZwartepietenOptions

JACK_OF_CLUBS, BLACK_PETER = parse_cards("JC JS")
PARTNER = {
    card: other
    for card in PACK_OF_52
    for other in PACK_OF_52
    if other != card and other.rank is card.rank and other.suit.red == card.suit.red
}
DRAWS = [Move("draw", number=position) for position in range(len(PACK_OF_52))]


def pairs_among(cards: Iterable[Card]) -> list[Card]:
    """The cards that pair up, two by two."""
    held = set(cards)
    return [half for card in sorted(held) if card < PARTNER[card] in held for half in (card, PARTNER[card])]


class Zwartepieten(Game):
    """Draw unseen from your neighbour, lay down pairs, and don't be left with the jack of spades."""

    id = "zwartepieten"
    name = "Zwartepieten"
    luck = None
    bot_policy = "cardtable.games.zwartepieten.bot:ZwartepietenPolicy"
    aliases = ("peike-zot-verjagen", "swartepit")
    min_seats, max_seats = 2, 8
    forms = ("draw 3",)
    presets = PRESETS
    narrator = texts.ZwartepietenNarrator

    options: ZwartepietenOptions

    def lay_out(self) -> None:
        self.stock = self.zone("stock")
        self.hands = self.zone_per_seat("hand")
        self.pairs = [self.zone("pairs", EVERYONE, seat=seat) for seat in self.seats]

    def pack(self) -> list[Card]:
        return [card for card in (PACK_OF_52 if self.options.full_deck else PACK_OF_32) if card != JACK_OF_CLUBS]

    def deal(self) -> None:
        self.shuffle_pack()
        self.deal_hands(self.hands)
        if len(pairs_among(self.stock)) < len(self.stock):  # a practice deal may leave out whole pairs, and no more
            raise reasons.UNPLAYABLE_DEAL()
        self.stock.show()
        for seat in self.clockwise_from(self.left_of(self.dealer)):
            self._lay_down_pairs(seat)
        self._go_on_from(self.dealer)

    def candidates(self, seat: int) -> list[Move]:
        return DRAWS[: len(self.hands[self.neighbour()])]

    def why_not(self, seat: int, move: Move) -> Refusal | None:
        if seat != self.turn:
            return reasons.NOT_YOUR_TURN(waiting_for=self.turn)
        held = len(self.hands[self.neighbour()])
        return None if move.number in range(held) else reasons.NO_SUCH_POSITION(position=move.number, last=held - 1)

    def route(self, seat: int, move: Move) -> tuple[Zone, Zone]:
        return self.hands[self.neighbour()], self.hands[seat]

    def apply(self, seat: int, move: Move) -> None:
        neighbour = self.neighbour()
        self.shuffle(self.hands[neighbour])
        self.hands[neighbour].move_at(move.number or 0, self.hands[seat])
        self._go_out_if_empty(neighbour)
        self._lay_down_pairs(seat)
        self._go_on_from(seat)

    def neighbour(self) -> int:
        """The nearest seat with cards on the drawer's right."""
        seat = self.turn - 1
        while not self.hands[seat].cards:
            seat -= 1
        return seat % len(self.seats)

    def _lay_down_pairs(self, seat: int) -> None:
        self.hands[seat].move_each(pairs_among(self.hands[seat]), self.pairs[seat])
        self._go_out_if_empty(seat)

    def _go_out_if_empty(self, seat: int) -> None:
        if not self.hands[seat].cards:
            self.out.append(seat)
            self.declare(texts.SAFE, seat)

    def _go_on_from(self, seat: int) -> None:
        self.turn = self.left_of(seat)
        if self.is_decided():
            self.hands[self.turn].open_to(EVERYONE)
            self.declare(texts.ZWARTEPIET, self.turn, cards=[BLACK_PETER])
            self.finish(winners=sorted(self.out))

    def is_decided(self) -> bool:
        return len(self.out) == len(self.seats) - 1

    def standings(self) -> list[int]:
        """The order of going out. Seats that still hold cards share the last place."""
        return [self.out.index(seat) if seat in self.out else len(self.out) for seat in self.seats]

    def details(self) -> ZwartepietenDetails:
        return ZwartepietenDetails(
            drawer=self.turn if self.in_play else None,
            draws_from=self.neighbour() if self.in_play else None,
            safe=self.out,
            loser=self.turn if self.is_decided() else None,
        )
