"""Helpers for tests that read like examples: these hands, this move, this outcome."""

from random import Random
from typing import Any, Generic, TypeVar

from cardtable.engine import Game, Refusal
from cardtable.engine.declaration import check_declaration
from cardtable.engine.game import cards_by_number
from cardtable.engine.shuffle import deal_key, seed_from_text
from cardtable.engine.snapshot import save
from cardtable.records.opening import arrangement
from cardtable.testing.answers import check_answers
from cardtable.testing.checks import answer, check_storage, check_waiting, view_of
from cardtable.testing.secrecy import check_snapshot, check_step
from cardtable.testing.violation import Violation, require
from cardtable.v1.records_pb2 import Practice
from cardtable.v1.views_pb2 import View

G = TypeVar("G", bound=Game)


class Example(Generic[G]):
    """A practice game: `Example(Pesten, "7H 2S", "KD 9C", stock="5H", jack_rescue=True)`.

    Each move is also put through the suite's checks of cards, storage and secrecy.
    """

    def __init__(
        self,
        rules: type[G],
        *hands: str,
        stock: str = "",
        seats: int = 0,
        seed: str = "",
        preset: str = "",
        **options: Any,
    ) -> None:
        check_declaration(rules)
        seats = seats or len(hands) or rules.default_seats()
        self.game = rules.set_up(seats, rules.resolve_options(seats, options, preset))
        self.game.start(deal_key(seed_from_text(seed)), arrangement(rules, Practice(hands=hands, stock=stock)))
        self._rng = Random(seed)
        check_answers(self.game)

    def play(self, *moves: str) -> "Example[G]":
        """Make moves: `"play 7H"` for the first seat that is waited for, or `"2: toep"` for seat 2."""
        for line in moves:
            seat, text = self._split(line)
            game, move = self.game, self.game.judge(seat, text)
            for viewer in (None, *game.seats[:4]):
                check_step(game, viewer, seat, move, self._rng)
            game.events.clear()
            game.play(seat, move)
            check_answers(game)
            check_waiting(game)
            check_storage(game)
            check_snapshot(game, self._rng.choice([None, *game.seats]), self._rng)
        return self

    def refused(self, line: str) -> str:
        """The reason why a move is refused."""
        before, (seat, text) = save(self.game), self._split(line)
        verdict = answer(self.game, seat, self.game.read_move(text))
        if not isinstance(verdict, Refusal):
            raise Violation(f"`{line}` was accepted")
        require(save(self.game) == before and str(verdict), "a refusal changed the game")
        return verdict.reason.name

    def moves(self, seat: int | None = None) -> set[str]:
        """The texts of a seat's legal moves; by default those of the first seat that is waited for."""
        return {move.text for move in self.view(self._seat(seat)).legal_moves}

    def fouls(self, seat: int | None = None) -> set[str]:
        return {move.text for move in self.view(self._seat(seat)).fouls}

    @property
    def waiting(self) -> list[int]:
        return list(self.game.waiting_for())

    def view(self, seat: int | None) -> View:
        """The game's part of a view, with the events of the last move. None is a spectator."""
        return view_of(self.game, seat)

    def sees(self, seat: int | None, zone_id: str) -> str:
        """The cards that a viewer sees in a zone, as text."""
        names = cards_by_number(type(self.game))
        return " ".join(names[card].name for zone in self.view(seat).zones if zone.id == zone_id for card in zone.cards)

    def hand(self, seat: int) -> str:
        return self.sees(seat, f"hand-{seat}")

    def facts(self, seat: int | None = None) -> list[str]:
        """The names of the facts that the last move declared to a viewer."""
        return [event.fact_declared.name for event in self.view(seat).events if event.HasField("fact_declared")]

    def _split(self, line: str) -> tuple[int, str]:
        seat, colon, text = line.partition(":")
        return (int(seat), text) if colon else (self._seat(None), line)

    def _seat(self, named: int | None) -> int:
        require(named is not None or self.waiting, "the game is over, so play waits for no seat")
        return self.waiting[0] if named is None else named
