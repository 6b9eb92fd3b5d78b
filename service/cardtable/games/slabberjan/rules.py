"""Slabberjan, Zeeland's game of wooden pieces. docs/games/slabberjan.md has the rules and our rulings."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from cardtable.engine import BY_NAME, EVERYONE, Card, EndReason, Game, Move, Refusal, Zone, only, reasons
from cardtable.games.slabberjan import refusals as no
from cardtable.games.slabberjan import texts
from cardtable.games.slabberjan.details import Cause, Close, Debt, Ending, SlabberjanDetails, Swap
from cardtable.games.slabberjan.options import PRESETS, SlabberjanOptions

JAN_RIT, SMOEL, PISPOT, WITTEBROOD = (BY_NAME[name] for name in ("JAN-RIT", "SMOEL", "PISPOT", "WITTEBROOD"))
NUMBERS = tuple(BY_NAME[f"PIECE-{number}"] for number in range(13))
MATADORS = HERBERG, POESJE, VOGEL, KAP_AF = tuple(BY_NAME[name] for name in ("HERBERG", "POESJE", "VOGEL", "KAP-AF"))
LOW_TO_HIGH = (JAN_RIT, SMOEL, PISPOT, WITTEBROOD, *NUMBERS, *MATADORS)
WITH_PISPOT_LOWER = (JAN_RIT, PISPOT, SMOEL, WITTEBROOD, *NUMBERS, *MATADORS)
NO_PIECE = 0
PASS, SWAP, DRAW = Move("pass"), Move("swap"), Move("draw")


class Slabberjan(Game):
    """Swap a low piece with your neighbour, mind the matadors, and be the last with a cent to your name."""

    id = "slabberjan"
    name = "Slabberjan"
    bot_policy = "cardtable.games.slabberjan.bot:SlabberjanPolicy"
    min_seats, max_seats = 2, 42
    usual_seats = 6
    forms = ("swap", "pass", "draw")
    presets = PRESETS
    narrator = texts.SlabberjanNarrator

    options: SlabberjanOptions
    pot: int = 0
    debts: list[Debt]
    swaps: list[Swap]
    left_in_round: list[int]  # for each seat of `out`, the round that put it out
    last_ending: Ending | None = None

    def lay_out(self) -> None:
        self.bag = self.zone("bag")
        self.aside = self.zone("aside", EVERYONE)
        self.hands = self.zone_per_seat("hand")
        self.order = WITH_PISPOT_LOWER if self.options.pispot_below_smoel else LOW_TO_HIGH

    def pack(self) -> Sequence[Card]:
        return LOW_TO_HIGH * 2

    def deal(self) -> None:
        if self.round == 1:
            self._open()
        self.shuffle_pack()
        self.deal_hands(self.hands, 1)
        self.turn, self.debts, self.swaps = self.left_of(self.dealer), [], []

    def _open(self) -> None:
        self.scores, self.left_in_round = [self.options.cents] * len(self.seats), []
        arranged = self.arrangement.hands if self.arrangement else ()
        if any(len(hand) != 1 for hand in arranged):
            raise reasons.UNPLAYABLE_DEAL()
        if not arranged:
            self.dealer = self._draw_for_the_bag(self.seats)
            self.declare(texts.DEALS_FIRST, self.dealer)

    def _draw_for_the_bag(self, seats: Sequence[int]) -> int:
        while len(seats) > 1:
            self.shuffle(self.bag)
            drawn = {seat: self.bag.move_at(-1, self.hands[seat]) for seat in seats}
            for seat in seats:
                self.hands[seat].show()
            for seat in seats:
                self.hands[seat].move_all(self.bag)
            highest = max(drawn.values(), key=self.order.index)
            seats = [seat for seat in seats if drawn[seat] == highest]
        return seats[0]

    # Who may do what

    def candidates(self, seat: int) -> Sequence[Move]:
        return PASS, SWAP, DRAW

    def why_not(self, seat: int, move: Move) -> Refusal | None:
        if seat != self.turn:
            return reasons.NOT_YOUR_TURN(waiting_for=self.asked())
        if move == PASS:
            return None
        if (piece := self.hands[seat].top) in MATADORS:
            return no.MATADOR_STAYS(piece=piece)
        if seat != self.dealer:
            return None if move == SWAP else no.ONLY_THE_DEALER_DRAWS()
        if move == SWAP:
            return no.DEALER_CANNOT_SWAP()
        return None if self.bag.cards else no.BAG_IS_EMPTY()

    def route(self, seat: int, move: Move) -> tuple[Zone | None, Zone | None]:
        if move == SWAP:
            return self.hands[seat], self.hands[self.left_of(seat)]
        return (self.bag, self.hands[seat]) if move == DRAW else (None, None)

    # What moves do

    def apply(self, seat: int, move: Move) -> None:
        close = Close.DEALER if seat == self.dealer else None
        if move == SWAP:
            self.deduce(self.hands[seat], lacks=MATADORS)
            close = self._ask(seat, self.left_of(seat))
        elif move == DRAW:
            self.hands[seat].move_all(self.aside)
            self.bag.deal(1, self.hands[seat])
        if close is None:
            self.turn = self.left_of(seat)
        elif close is Close.RIT_OVER_RIT:
            self._void(Ending(close, b"", None, self.debts))
        else:
            self._show_and_settle(close)

    def _ask(self, asker: int, asked: int) -> Close | None:
        """Ask a seat for its piece. Returns what closed the round, if that did."""
        piece = self.hands[asked].top
        if piece in MATADORS:
            self.hands[asked].open_to(EVERYONE)
            self.declare(texts.MATADOR_ANSWERS[piece.name], asked, other_seat=asker)
            return self._answer(piece, asker, asked)
        self._exchange(asker, asked)
        self.swaps.append(Swap(asker, asked))
        if piece == JAN_RIT == self.hands[asked].top:
            self.declare(texts.RIT_OVER_RIT, asker, other_seat=asked)
            return Close.RIT_OVER_RIT
        return None

    def _answer(self, matador: Card, asker: int, holder: int) -> Close | None:
        if matador == KAP_AF:
            self.debts.append(Debt(asker, Cause.KAP_AF))
            return Close.KAP_AF
        if matador == VOGEL:
            if self.options.vogel_costs:
                self.debts.append(Debt(asker, Cause.VOGEL))
            return Close.VOGEL if self.options.vogel_ends_round else None
        if matador == POESJE:
            while self.swaps:
                swap = self.swaps.pop()
                self._exchange(swap.seat, swap.other_seat)
            return None
        if self.options.herberg_costs:
            self.debts.append(Debt(asker, Cause.HERBERG))
        return None if holder == self.dealer else self._ask(asker, self.left_of(holder))

    def _exchange(self, one: int, other: int) -> None:
        first, second = self.hands[one], self.hands[other]
        theirs = second.top
        first.move_all(second)
        second.move(theirs, first)
        if second.top == theirs:  # twins were swapped: tell the giver, who can no longer follow which one went where
            second.show(only(one))
        self.deduce(first, lacks=MATADORS)
        self.deduce(second, lacks=MATADORS)

    # Settling up

    def _show_and_settle(self, close: Close) -> None:
        pieces = {seat: self.hands[seat].top for seat in self.clockwise_from(0)}
        for seat in pieces:
            self.hands[seat].open_to(EVERYONE)
        debts = [*self.debts, *self._lowest(pieces)]
        for debt in debts:
            self.declare(texts.DEBTS[debt.cause], debt.seat, cards=[pieces[debt.seat]])
        shown = bytes(pieces.get(seat, NO_PIECE) for seat in self.seats)
        ending = Ending(close, shown, self.aside.top if self.aside.cards else None, debts)
        owed = Counter(debt.seat for debt in debts)
        broke = tuple(seat for seat in sorted(owed) if not self._survives(seat, owed[seat]))
        if len(broke) == len(pieces):
            self.declare(texts.NOBODY_LEFT)
            self._void(ending)
        else:
            self._collect(owed, replace(ending, voided=False, went_out=broke))

    def _lowest(self, pieces: dict[int, Card]) -> list[Debt]:
        """Every Jan Rit pays, and so does the lowest other kind."""
        rits = [Debt(seat, Cause.JAN_RIT) for seat, piece in pieces.items() if piece == JAN_RIT]
        lowest = min(set(pieces.values()) - {JAN_RIT}, key=self.order.index, default=None)
        cause = Cause.TAKEN_ALONG if rits else Cause.LOWEST
        return rits + [Debt(seat, cause) for seat, piece in pieces.items() if piece == lowest]

    def _survives(self, seat: int, owed: int) -> bool:
        credit = self.options.credit_for_all or 0 not in self.scores
        return owed < self.scores[seat] or (owed == self.scores[seat] and credit)

    def _collect(self, owed: Counter[int], ending: Ending) -> None:
        points = [0] * len(self.seats)
        for seat, cents in owed.items():
            paid = min(cents, self.scores[seat])
            points[seat], self.pot = -paid, self.pot + paid
            if paid:
                self.declare(texts.PAYS, seat, number=paid)
            if seat in ending.went_out:
                self.declare(texts.OUT_OF_CENTS, seat)
            elif paid == self.scores[seat]:
                self.declare(texts.ON_CREDIT, seat)
        self.out += ending.went_out
        self.left_in_round += [self.round] * len(ending.went_out)
        if len(self.out) == len(self.seats) - 1:
            winner = self.clockwise_from(0)[0]
            self.declare(texts.WINS_POT, winner, number=self.pot)
            ending = replace(ending, pot_won=self.pot)
            points[winner], self.pot = points[winner] + self.pot, 0
        self._end_round(ending, points)

    def _void(self, ending: Ending) -> None:
        self.declare(texts.VOID)
        self._end_round(ending, [0] * len(self.seats))

    def _end_round(self, ending: Ending, points: list[int]) -> None:
        self.score_round(points)
        self.last_ending, self.debts = ending, []
        if ending.pot_won:
            self.finish()
        elif self.round >= self.options.max_rounds:
            self.finish(EndReason.LIMIT_REACHED)
        else:
            self.next_round(self.dealer if ending.voided else None)

    # What everyone knows

    def standings(self) -> list[tuple[int, int]]:
        """The most cents first; among seats without any, whoever lasted longest."""
        lasted = dict(zip(self.out, self.left_in_round, strict=True))
        return [(-self.scores[seat], -lasted.get(seat, self.round + 1)) for seat in self.seats]

    def on_credit(self) -> list[int]:
        out = set(self.out)
        return [seat for seat, cents in enumerate(self.scores) if not cents and seat not in out]

    def details(self) -> SlabberjanDetails:
        return SlabberjanDetails(
            pot=self.pot,
            on_credit=self.on_credit(),
            debts=self.debts,
            swaps=self.swaps,
            last_ending=self.last_ending,
            order=self.order,
        )
