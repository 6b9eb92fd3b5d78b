"""What stands in for a table's rules on a node that does not have them."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from cardtable.engine import Card, EndReason, Game, Move, Refusal
from cardtable.engine.reasons import RULES_CHANGED


class StandIn(Game):
    """Has only what every game stores alike: the round, the dealer, the scores, who is out, and the outcome.

    It shows no card, since only the real rules know how they lie. It waits for nobody and accepts no move.
    """

    @classmethod
    def playable_versions(cls) -> tuple[int, ...]:
        return ()

    @classmethod
    def read_move(cls, text: str) -> Move:
        """Only the verb of a logged move: without the rules, nobody can tell which of its other words are secret."""
        return Move(text.partition(" ")[0])

    def lay_out(self) -> None:
        pass

    def pack(self) -> Iterable[Card]:
        return ()

    def asked(self) -> Sequence[int]:
        return ()

    def candidates(self, seat: int) -> Iterable[Move]:
        return ()

    def why_not(self, seat: int, move: Move) -> Refusal:
        return RULES_CHANGED(game=self.id, version=self.began_under)

    def deal(self) -> None:
        pass

    def apply(self, seat: int, move: Move) -> None:
        pass

    def finish(self, reason: EndReason = EndReason.COMPLETED, **ranking: Any) -> None:
        """Nobody wins, since only the real rules could say who leads."""
        super().finish(reason, standings=[0] * len(self.seats), winners=())


@cache
def stand_in_for(game: str, seats: int) -> type[Game]:
    return type("StandIn", (StandIn,), {"id": game, "min_seats": seats, "max_seats": seats})
