"""Toepen's betting: who may raise the stake or fold, and at what cost."""

from typing import NamedTuple

from cardtable.engine import Refusal
from cardtable.engine.tricks import TrickGame
from cardtable.games.toepen import refusals as no
from cardtable.games.toepen import texts
from cardtable.games.toepen.details import Phase
from cardtable.games.toepen.options import AntiLine, ToepenOptions

OPENING_FOLD_COST = 1
FREE_FOLDS = 2
"""How many folds either rule against line play lets go by."""


class FoldTerms(NamedTuple):
    cost: int
    blind: bool


class Betting(TrickGame):
    """The part of Toepen that is about the stake."""

    options: ToepenOptions
    phase: Phase = Phase.PLAY
    stake: int = 1
    toeps: int = 0  # this round
    raiser: int | None = None
    folds: dict[int, FoldTerms]
    on_pelt: list[int]
    folds_counted: list[int]  # for each seat, over the rounds: what `anti_line` holds against it

    def reset_stake(self) -> None:
        self.on_pelt = [seat for seat in self.clockwise_from(0) if self.options.pelt and self.room(seat) == 1]
        self.stake = self.options.pelt_stake if self.on_pelt else 1
        self.toeps, self.raiser, self.folds = 0, None, {}

    def room(self, seat: int) -> int:
        return self.options.max_points - self.scores[seat]

    def staying(self, first: int = 0) -> list[int]:
        """The seats that have not folded, clockwise."""
        return [seat for seat in self.clockwise_from(first) if seat not in self.folds]

    def folded_blind(self, seat: int) -> bool:
        return seat in self.folds and self.folds[seat].blind

    def blind_caller(self) -> int | None:
        """The seat that may toep blind: the one that alone is nearest to going out."""
        if not self.options.blind_toep or self.on_pelt:
            return None
        nearest, second = sorted(self.clockwise_from(0), key=self.room)[:2]
        if self.began_under == 1 and self.room(nearest) < self.options.blind_stake:  # version 1 did not ask this seat
            return None
        return nearest if self.room(nearest) < self.room(second) else None

    def why_not_raise(self, seat: int) -> Refusal | None:
        if seat in self.folds:
            return no.ALREADY_FOLDED()
        if seat in self.on_pelt:
            return no.ON_PELT()
        if seat == self.raiser:
            return no.RAISED_LAST()
        raises_again = self.toeps or self.on_pelt  # pelt sets the stake as a toep would
        if raises_again and self.stake + 1 > self.room(seat):
            return no.NO_ROOM_TO_RAISE(stake=self.stake + 1, points=self.scores[seat], max=self.options.max_points)
        return None

    def why_not_fold(self, seat: int) -> Refusal | None:
        if seat in self.on_pelt:
            return no.ON_PELT()
        if (cost := self.fold_cost(seat)) >= self.room(seat):
            return no.NO_ROOM_TO_FOLD(cost=cost, points=self.scores[seat], max=self.options.max_points)
        return no.FOLDED_TWICE() if self._has_used_free_folds(seat, AntiLine.TWO_FOLDS) else None

    def fold_cost(self, seat: int) -> int:
        cost = self.stake - 1 if self.phase is Phase.ANSWER else OPENING_FOLD_COST
        return cost + self._has_used_free_folds(seat, AntiLine.THIRD_FOLD_COSTS)

    def _has_used_free_folds(self, seat: int, rule: AntiLine) -> bool:
        return self.options.anti_line is rule and self._fold_counts() and self.folds_counted[seat] == FREE_FOLDS

    def _fold_counts(self) -> bool:
        """Whether `anti_line` looks at the question that is being asked."""
        if self.options.anti_line is AntiLine.THIRD_FOLD_COSTS:
            return self.toeps == 1 and not self.on_pelt
        return self.options.anti_line is AntiLine.TWO_FOLDS and self.toeps > 0

    def raise_stake(self, seat: int, stake: int) -> None:
        self.stake, self.raiser = stake, seat
        self.toeps += 1
        self.declare(texts.RAISED, seat, number=stake)

    def stay(self, seat: int) -> None:
        if self.options.anti_line is AntiLine.TWO_FOLDS and self._fold_counts():
            self.folds_counted[seat] = 0

    def fold(self, seat: int) -> None:
        self.folds[seat] = FoldTerms(self.fold_cost(seat), blind=self.phase is Phase.BLIND_ANSWER)
        self.declare(texts.FOLDED, seat, number=self.folds[seat].cost)
        if self._fold_counts():
            self.folds_counted[seat] = (self.folds_counted[seat] + 1) % (FREE_FOLDS + 1)
