"""Patience, also known as Klondike. docs/games/patience.md has the rules and our rulings."""

from collections.abc import Iterator, Sequence
from itertools import chain
from struct import Struct

from cardtable.engine import EVERYONE, PACK_OF_52, SUITS, Card, EndReason, Game, Layout, Move, Refusal, Zone, reasons
from cardtable.games.patience import refusals as no
from cardtable.games.patience import texts
from cardtable.games.patience.details import PatienceDetails
from cardtable.games.patience.layout import HEIGHT, Column, Sight, column_takes, is_dead_end, within_reach
from cardtable.games.patience.options import PRESETS, TURNING_OVER, PatienceOptions, Scoring

COLUMNS = [f"column-{number}" for number in range(7)]
FOUNDATIONS = {suit: f"foundation-{suit}" for suit in SUITS}

WASTE_TO_COLUMN, TO_FOUNDATION, TURNED_UP, FROM_FOUNDATION = 5, 10, 5, -15
VEGAS_START, VEGAS_CARD = -52, 5

DRAW, UNDO, RESIGN = Move("draw"), Move("undo"), Move("resign")
MOVES = {
    card: {place: Move("move", (card,), words=(place,)) for place in (*COLUMNS, FOUNDATIONS[card.suit])}
    for card in PACK_OF_52
}
STEP = Struct("BBB?b")
"""A move as `undo` needs it: from which zone, to which, how many cards, whether one turned up, and the points."""


class Patience(Game):
    """Klondike for one: sort the pack onto four foundations, from ace to king."""

    id = "patience"
    name = "Patience"
    bot_policy = "cardtable.games.patience.bot:PatiencePolicy"
    aliases = ("solitaire", "klondike")
    min_seats = max_seats = 1
    forms = ("draw", "move 9H column-3", "move AS foundation-spades", "move 9H waste column-3", "undo", "resign")
    spellings = {r" column ?(\d)\b": r" column-\1"}
    presets = PRESETS
    narrator = texts.PatienceNarrator

    options: PatienceOptions
    passes: int = 1
    moves_made: int = 0
    undos: int = 0
    history: bytes = b""  # a STEP for each move that can be taken back; it names no card

    def lay_out(self) -> None:
        self.stock = self.zone("stock")
        self.waste = self.zone("waste", EVERYONE, shows_top=self.options.draw_count)
        self.foundations = [self.zone(name, EVERYONE, shows_top=1) for name in FOUNDATIONS.values()]
        self.columns = [self.zone(name, layout=Layout.COLUMN) for name in COLUMNS]
        self.places = {zone.id: zone for zone in (*self.columns, *self.foundations)}

    def pack(self) -> Sequence[Card]:
        return PACK_OF_52

    def deal(self) -> None:
        self.shuffle_pack()
        for size, column in enumerate(self.columns, 1):
            self.stock.deal(size, column)
            column.turn_up()
        self.scores = [VEGAS_START if self.options.scoring is Scoring.VEGAS else 0]

    # What may be done

    def candidates(self, seat: int) -> Iterator[Move]:
        """Moves to a foundation come first."""
        tops = [zone.cards[-1] for zone in (self.waste, *self.columns) if zone.cards]
        for card in self.shortlist(tops, self._goes_home):
            yield MOVES[card][FOUNDATIONS[card.suit]]
        free = [zone.cards[-1] for zone in (self.waste, *self.foundations) if zone.cards]
        free = sorted(chain(free, *(column.face_up() for column in self.columns)))
        for column in self.columns:
            for card in self.shortlist(free, column_takes(column.cards).__contains__):
                yield MOVES[card][column.id]
        yield from (DRAW, UNDO, RESIGN)

    def complete(self, seat: int, move: Move) -> Move:
        if move.verb != "move":
            return move
        *named, place = move.words
        source = self._source(move.card)
        if source is not None and named in ([source.id], [source.id.partition("-")[0]]):
            named = []
        if place == "foundation":
            place = FOUNDATIONS.get(move.card.suit, place)
        return move._replace(words=(*named, place))

    def why_not(self, seat: int, move: Move) -> Refusal | None:
        if move.verb == "move":
            return self._why_not_move(move.card, move.words)
        if move.verb == "draw" and not self.can_draw():
            return no.NO_PASSES_LEFT(passes=self.options.max_passes) if self.waste.cards else no.STOCK_USED_UP()
        if move.verb == "undo" and not self.history:
            return no.NOTHING_TO_UNDO() if self.options.allow_undo else reasons.OPTION_IS_OFF(option="allowUndo")
        return None

    def _why_not_move(self, card: Card, places: Sequence[str]) -> Refusal | None:
        source, target = self._source(card), self.places.get(places[-1])
        if source is None:
            return no.CARD_NOT_FREE(card=card)
        if target is None:
            return reasons.NO_SUCH_PILE(pile=places[-1], known=list(self.places))
        if len(places) > 1:
            return no.CARD_LIES_ELSEWHERE(card=card, pile=source.id)
        if source is target:
            return reasons.ALREADY_THERE(card=card, pile=target.id)
        if target.layout is Layout.COLUMN:
            if card in column_takes(target.cards):
                return None
            return no.MUST_BUILD_DOWN(card=card, top=target.top) if target.cards else no.ONLY_A_KING(card=card)
        if target.id != FOUNDATIONS[card.suit] or not self._goes_home(card):
            return no.MUST_BUILD_UP(card=card, pile=target.id)
        return None if card == source.top else no.ONE_CARD_AT_A_TIME(card=card)

    def _source(self, card: Card) -> Zone | None:
        """Where a card lies, if it is free to move."""
        for column in self.columns:
            if card in column.cards:
                return column if column.is_face_up(column.cards.index(card)) else None
        return next((zone for zone in (self.waste, *self.foundations) if zone.cards[-1:] == [card]), None)

    def _goes_home(self, card: Card) -> bool:
        return HEIGHT[card] == len(self.foundations[card.suit - 1].cards) + 1

    def can_draw(self) -> bool:
        return bool(self.stock.cards or (self.waste.cards and self._may_turn_over()))

    def _may_turn_over(self) -> bool:
        return self.passes != self.options.max_passes

    def is_optional(self, seat: int, move: Move) -> bool:
        """`undo` is optional, except when no card can move or be drawn: then it is the only way to play on."""
        if move.verb == "undo":
            return self.can(seat, "draw") or self.can(seat, "move")
        return move.verb == "resign"

    def route(self, seat: int, move: Move) -> tuple[Zone | None, Zone | None]:
        if move.verb == "move":
            return self._source(move.card), self.places[move.words[0]]
        return (self.stock, self.waste) if move.verb == "draw" else (None, None)  # even if it turns the waste over

    # What moves do

    def apply(self, seat: int, move: Move) -> None:
        self.moves_made += 1
        match move.verb:
            case "resign":
                self._end(EndReason.RESIGNED)
                return
            case "move":
                self._move(move.card, self.places[move.words[0]])
            case "draw":
                self._draw()
            case "undo":
                self._undo()
        if self.cards_home() == len(PACK_OF_52):
            self._end(EndReason.COMPLETED)
        elif self._is_stuck():
            self._end(EndReason.STALEMATE)
        elif self.moves_made >= self.options.max_moves:
            self._end(EndReason.LIMIT_REACHED)

    def _move(self, card: Card, target: Zone) -> None:
        source = self._source(card)
        assert source is not None
        count = len(source) - source.cards.index(card)
        source.lift(count, target, face_up=target.layout is Layout.COLUMN)
        turned_up = source.layout is Layout.COLUMN and source.uncover()
        self._note(source, target, count, turned_up)

    def _draw(self) -> None:
        if self.stock.cards:
            source, target, count = self.stock, self.waste, min(self.options.draw_count, len(self.stock))
        else:
            source, target, count = self.waste, self.stock, len(self.waste)
            self.passes += 1
        source.deal(count, target)
        self._note(source, target, count, turned_up=False)

    def _note(self, source: Zone, target: Zone, count: int, turned_up: bool) -> None:
        """Score a move, and keep it if it may be taken back."""
        if self.options.scoring is Scoring.VEGAS:
            points = VEGAS_CARD * ((target in self.foundations) - (source in self.foundations))
        else:
            points = max(self._standard_points(source, target) + TURNED_UP * turned_up, -self.scores[0])
        self.scores[0] += points
        if self.options.allow_undo:
            self.history += STEP.pack(self.zones.index(source), self.zones.index(target), count, turned_up, points)

    def _standard_points(self, source: Zone, target: Zone) -> int:
        if target is self.stock:
            return TURNING_OVER[self.options.draw_count]
        if target in self.foundations:
            return TO_FOUNDATION
        if source in self.foundations:
            return FROM_FOUNDATION
        return WASTE_TO_COLUMN if source is self.waste else 0

    def _undo(self) -> None:
        came_from, went_to, count, turned_up, points = STEP.unpack(self.history[-STEP.size :])
        source, target = self.zones[came_from], self.zones[went_to]
        if turned_up:
            source.turn_down()
        if self.stock in (source, target):
            target.deal(count, source)
        else:
            target.lift(count, source, face_up=source.layout is Layout.COLUMN)
        self.history = self.history[: -STEP.size]
        self.passes -= target is self.stock
        self.scores[0] -= points
        self.undos += 1

    def _is_stuck(self) -> bool:
        if self.options.allow_undo or not all(self.stock.known):  # ending on unseen cards would give them away
            return False
        runs = [tuple(column.face_up()) for column in self.columns]
        columns = (Column(len(run) < len(column), run) for run, column in zip(runs, self.columns, strict=True))
        reachable = within_reach(self.waste.cards, self.stock.cards, self.options.draw_count, self._may_turn_over())
        return is_dead_end(Sight(tuple(columns), tuple(map(len, self.foundations))), reachable)

    def cards_home(self) -> int:
        return sum(map(len, self.foundations))

    def _end(self, reason: EndReason) -> None:
        self.finish(reason, winners=[0] if reason is EndReason.COMPLETED else [], notes=self.result_notes())

    def result_notes(self) -> list[str]:
        return ["undo"] if self.undos else []

    def details(self) -> PatienceDetails:
        return PatienceDetails(
            passes=self.passes,
            passes_left=self.options.max_passes - self.passes if self.options.max_passes else None,
            moves_made=self.moves_made,
            undos=self.undos,
            cards_home=self.cards_home(),
        )
