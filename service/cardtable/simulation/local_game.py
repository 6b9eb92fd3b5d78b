"""One game that a program steps through by itself, with no server."""

import secrets
from collections.abc import Mapping
from copy import copy
from random import Random
from typing import Any, Self

from cardtable.bots import Level, choose, interject
from cardtable.engine import Game, Knowledge, Move
from cardtable.engine.moves import NotAMove
from cardtable.engine.ranges import every_choice
from cardtable.engine.reasons import UNREADABLE_MOVE
from cardtable.engine.snapshot import clone
from cardtable.games.registry import find_game
from cardtable.simulation.as_table import record_of, seat_of_a_bot, view_of
from cardtable.simulation.own_bot import as_move
from cardtable.simulation.players import dealt
from cardtable.tables.log import Entry
from cardtable.v1.actions_pb2 import Action
from cardtable.v1.records_pb2 import Record
from cardtable.v1.views_pb2 import LegalMove, View


class LocalGame:
    """It is dealt as a practice table with the same seed. Wrong settings and moves raise a `Refusal`."""

    def __init__(
        self,
        game: str | type[Game],
        seats: int | None = None,
        *,
        seed: str | None = None,
        options: Mapping[str, Any] | None = None,
        preset: str = "",
    ) -> None:
        rules = find_game(game) if isinstance(game, str) else game
        seats = rules.default_seats() if seats is None else seats
        self.seed = secrets.token_hex(4) if seed is None else str(seed)
        self._game = dealt(rules, seats, rules.resolve_options(seats, options, preset), self.seed)
        self._moves: list[tuple[int, Move]] = []
        self._log: list[Entry] = []
        self._read: dict[int | None, int] = {}  # how much of the log each viewer has had
        self._imagined = False
        self._note_events()

    @property
    def waiting_for(self) -> list[int]:
        """Empty once the game is over."""
        return list(self._game.waiting_for())

    @property
    def scores(self) -> list[int]:
        return self._game.scores[:]

    @property
    def winners(self) -> list[int]:
        return list(self._game.outcome.winners) if self._game.outcome else []

    def legal_moves(self, seat: int) -> list[str]:
        """Their texts, with each range spelt out. Much quicker than a view."""
        return [str(move) for move in every_choice(self._game.legal_moves(self._checked(seat)))]

    def view(self, seat: int | None = None) -> View:
        """A seat's, or a spectator's. Its events are those since this viewer's last view."""
        news = self._log[self._read.get(seat if seat is None else self._checked(seat), 0) :]
        self._read[seat] = len(self._log)
        return view_of(self._game, seat, len(self._moves) + 1, news)

    def play(self, seat: int, move: str | Action | LegalMove) -> None:
        try:
            made = self._game.play(self._checked(seat), as_move(self._game, move), by_bot=True)
        except NotAMove:
            raise UNREADABLE_MOVE(text=repr(move), examples=self._game.forms) from None
        self._moves.append((seat, made))
        self._note_events()

    def bot_move(self, seat: int, level: str = "normal") -> str | None:
        """What a built-in bot would play. For a seat that play is not waiting for, that may be nothing."""
        if level.upper() not in Level.__members__:
            raise ValueError(f"There is no level “{level}”. Use easy, normal or strong.")
        if not self._game.legal_moves(self._checked(seat)):
            return None
        known, rng = Knowledge.of(self._game, seat), Random(f"{self.seed} {len(self._moves)} {seat}")
        move = (choose if seat in self.waiting_for else interject)(known, Level[level.upper()], rng)
        return str(move) if move else None

    def copy(self) -> Self:
        """With the same hidden cards and the same shuffles to come."""
        twin = copy(self)
        twin._game, twin._moves, twin._log, twin._read = clone(self._game), self._moves[:], self._log[:], {**self._read}
        return twin

    def imagine(self, seat: int, rng: Random | None = None) -> Self:
        """A copy for a fair search: what this seat does not know is dealt anew, and it has no past events."""
        twin, rng = self.copy(), rng or Random()
        twin._game, twin._imagined = Knowledge.of(self._game, self._checked(seat)).imagine(rng), True
        twin.seed, twin._log, twin._read = rng.randbytes(4).hex(), [], {}
        return twin

    def record(self) -> Record:
        if self._imagined or not self._game.outcome:
            raise ValueError("Only a game that is over, and was not imagined, has a record.")
        return record_of(self._game, self.seed, [seat_of_a_bot()] * len(self._game.seats), self._moves)

    def _checked(self, seat: int) -> int:
        if type(seat) is not int or seat not in self._game.seats:
            raise ValueError(f"There is no seat {seat!r}. The seats are 0 to {self._game.seats[-1]}.")
        return seat

    def _note_events(self) -> None:
        self._log.append(Entry(len(self._moves) + 1, b"", self._game.events[:]))
        self._game.events.clear()
