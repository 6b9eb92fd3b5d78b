"""A short cut for games that can list their moves without judging each one."""

from cardtable.engine import Game, Move


class ExactGame(Game):
    """Its `candidates` are exactly its moves. The conformance suite checks that `why_not` agrees."""

    def __init_subclass__(cls) -> None:
        """A plug-in that extends a finished game may forbid or offer more, so its candidates are judged after all."""
        super().__init_subclass__()
        if cls.moves is ExactGame.moves and any(hasattr(base, "id") for base in cls.__bases__):
            cls.moves = Game.moves  # type: ignore[method-assign]

    def moves(self, seat: int) -> list[Move]:
        if not self.round or self.outcome is not None or seat in self.out:
            return []
        return list(self.candidates(seat))
