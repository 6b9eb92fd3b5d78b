"""A user's own bot: a function from a seat's `View` to a move."""

import os
import sys
from collections import defaultdict
from collections.abc import Callable
from importlib import import_module
from random import Random
from typing import Self

from cardtable.engine import Game, Move, Refusal
from cardtable.engine.actions import from_action
from cardtable.engine.game import cards_by_number
from cardtable.engine.mistakes import explain
from cardtable.engine.moves import NotAMove
from cardtable.simulation.as_table import view_of
from cardtable.simulation.players import CannotPlay, Player
from cardtable.tables.log import Entry
from cardtable.v1.actions_pb2 import Action
from cardtable.v1.views_pb2 import LegalMove, View

Listener = Callable[[View], object]


class OwnBot(Player):
    """The function is called whenever play waits for its seat. The view has the events since its last call.

    The final view goes to a function of its own, since a bot need not expect a view that has no moves.
    """

    observes = True

    def __init__(self, name: str, function: Listener, on_game_over: Listener | None = None) -> None:
        self._name, self._function, self._on_game_over = name, function, on_game_over
        self._unread: dict[int, list[Entry]] = defaultdict(list)
        self._version = 0

    @classmethod
    def load(cls, name: str) -> Self:
        """From `module:function`, or `folder/file.py:function`. The current folder is searched first."""
        path, _, attribute = name.rpartition(":")
        folder, module = os.path.split(path.removesuffix(".py"))
        sys.path.insert(0, os.path.abspath(folder))
        try:
            function = getattr(loaded := import_module(module), attribute)
        except (Exception, SystemExit) as error:
            raise CannotPlay(f"The bot {name} could not be loaded: {explain(error)}") from error
        if not callable(function):
            raise CannotPlay(f"The bot {name} is not a function.")
        return cls(name, function, getattr(loaded, "on_game_over", None))

    def observe(self, game: Game, seat: int, version: int) -> None:
        if version == 1:
            self._unread[seat].clear()
        self._unread[seat].append(Entry(version, b"", game.events[:]))
        self._version = version
        if game.outcome and self._on_game_over:
            self._show(self._on_game_over, game, seat)

    def choose(self, game: Game, seat: int, rng: Random) -> Move:
        answer = self._show(self._function, game, seat)
        try:
            return game.judge(seat, as_move(game, answer))
        except NotAMove:
            wrong = "nothing" if answer is None else f"a value of type {type(answer).__name__}"
            raise CannotPlay(f"The bot {self._name} returned {wrong}, not text or one of view.legal_moves.") from None
        except Refusal as refusal:
            raise CannotPlay(f"The bot {self._name} made a move that was refused: {refusal}") from None

    def _show(self, function: Listener, game: Game, seat: int) -> object:
        view = view_of(game, seat, self._version, self._unread.pop(seat, ()))
        try:
            return function(view)
        except (Exception, SystemExit) as error:
            raise CannotPlay(f"The bot {self._name} failed: {explain(error)}") from error


def as_move(game: Game, answer: object) -> Move | str:
    if isinstance(answer, Action):
        return from_action(answer, cards_by_number(type(game)))
    if isinstance(answer, LegalMove):
        return answer.text
    if isinstance(answer, str):
        return answer
    raise NotAMove
