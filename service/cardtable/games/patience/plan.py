"""A small, fast model of Patience for planning, in which drawing up to a card and playing it is one step.

Every step makes progress: it turns a card up, takes one out of the stock, gets one home, or prepares such a step.
"""

from collections.abc import Iterator
from typing import NamedTuple

from cardtable.engine import PACK_OF_52, SUITS, Card
from cardtable.games.patience.layout import GOES_ON, HEIGHT, KINGS, column_takes
from cardtable.games.patience.rules import Patience

HOME, TALON = -1, -2
"""Places beside the columns. The talon is the waste and the stock as one row."""
KING = HEIGHT[KINGS[0]]
BY_HEIGHT = {(card.suit, HEIGHT[card]): card for card in PACK_OF_52}
OTHER_COLOUR = {suit: [other for other in SUITS if other.red != suit.red] for suit in SUITS}

# How good each kind of step is. Among steps of a kind, a few points more or less decide.
SAFE, UNCOVER, OPENING, CLEAR, PREPARE, TOP_HOME, TALON_HOME, BUILD, SPLIT, IDLE, BRING_DOWN = range(220, 0, -20)


class Step(NamedTuple):
    merit: int
    card: Card
    source: int
    target: int


class Plan:
    """The cards of one determinization. `steps` never looks at a face-down card, though it counts them."""

    __slots__ = ("down", "draw_count", "drawn", "home", "talon", "talon_seen", "turns_left", "up")

    def __init__(self, game: Patience) -> None:
        self.up = [column.face_up() for column in game.columns]
        self.down = [column.cards[: len(column) - len(run)] for column, run in zip(game.columns, self.up, strict=True)]
        self.home = [0, *map(len, game.foundations)]  # by suit
        self.talon = game.waste.cards + game.stock.cards[::-1]
        self.drawn, self.talon_seen = len(game.waste), all(game.stock.known)
        self.draw_count = game.options.draw_count
        self.turns_left = game.options.max_passes - game.passes  # below 0: no limit

    def copy(self) -> "Plan":
        twin = Plan.__new__(Plan)
        twin.up, twin.down = [run[:] for run in self.up], [cards[:] for cards in self.down]
        twin.home, twin.talon = self.home[:], self.talon[:]
        twin.drawn, twin.draw_count, twin.turns_left = self.drawn, self.draw_count, self.turns_left
        twin.talon_seen = True  # a copy is played out in its own deal
        return twin

    def face_down(self) -> int:
        return sum(map(len, self.down))

    def steps(self) -> list[Step]:
        """With a limit on passes, the waste is turned over only when nothing else is left."""
        takers, (this_pass, next_pass) = self._takers(), self._within_reach()
        steps = self._column_steps(takers)
        steps += self._talon_steps(this_pass + next_pass if self.turns_left < 0 else this_pass, takers)
        return steps or self._talon_steps(next_pass, takers) or list(self._bringing_down(takers))

    def talon_has_a_play(self) -> bool:
        return any(self._talon_steps(cards, self._takers()) for cards in self._within_reach())

    def take(self, step: Step) -> None:
        _, card, source, target = step
        cards = [card]
        if source == TALON:
            place = self.talon.index(card)
            passed = place + 1 - self.drawn
            self.turns_left -= card != self.talon[-1] and (passed < 0 or passed % self.draw_count > 0)
            del self.talon[place]
            self.drawn = place
        elif source == HOME:
            self.home[card.suit] -= 1
        else:
            run = self.up[source]
            place = run.index(card)
            cards = run[place:]
            del run[place:]
            if not run and self.down[source]:
                run.append(self.down[source].pop())
        if target == HOME:
            self.home[card.suit] += 1
        else:
            self.up[target] += cards

    def _takers(self) -> dict[Card, int]:
        """For each card that fits somewhere, a column that takes it."""
        return {card: column for column, run in enumerate(self.up) for card in column_takes(run)}

    def _within_reach(self) -> tuple[list[Card], list[Card]]:
        """The cards that drawing brings to the top in the rest of this pass, and in the next."""
        talon, count = self.talon, self.draw_count
        this_pass = talon[(self.drawn or count) - 1 :: count] + talon[-1:]
        return this_pass, talon[count - 1 :: count] if self.turns_left else []

    def _is_safe(self, card: Card) -> bool:
        """Whether no card could still need this one to lie on."""
        one, other = OTHER_COLOUR[card.suit]
        return HEIGHT[card] <= max(2, min(self.home[one], self.home[other]) + 1)

    def _column_steps(self, takers: dict[Card, int]) -> list[Step]:
        steps, home = [], self.home
        for column, run in enumerate(self.up):
            if not run:
                continue
            base, top, covered = run[0], run[-1], len(self.down[column])
            if HEIGHT[top] == home[top.suit] + 1:
                merit = SAFE if self._is_safe(top) else UNCOVER + covered if covered and top is base else TOP_HOME
                steps.append(Step(merit, top, column, HOME))
            if base in takers and (covered or HEIGHT[base] != KING):
                merit = UNCOVER + covered if covered else CLEAR if self._king_waits() else IDLE
                steps.append(Step(merit, base, column, takers[base]))
            for place in range(1, len(run)):
                if run[place] in takers and HEIGHT[under := run[place - 1]] == home[under.suit] + 1:
                    steps.append(Step(SPLIT, run[place], column, takers[run[place]]))
        return steps

    def _king_waits(self) -> bool:
        if not all(self.up):
            return False
        covering = any(down and HEIGHT[run[0]] == KING for run, down in zip(self.up, self.down, strict=True))
        return covering or any(map(self._may_be_in_talon, KINGS))

    def _talon_steps(self, reachable: list[Card], takers: dict[Card, int]) -> list[Step]:
        steps, home = [], self.home
        for card in dict.fromkeys(reachable):
            if HEIGHT[card] == home[card.suit] + 1:
                merit = OPENING if self._is_safe(card) else TALON_HOME
                steps.append(Step(merit + self._lateness(card), card, TALON, HOME))
            if card in takers:
                merit = OPENING if self._opens(card) else PREPARE if self._prepares(card) else BUILD
                steps.append(Step(merit + self._lateness(card), card, TALON, takers[card]))
        return steps

    def _lateness(self, card: Card) -> int:
        """Drawing three, taking a late card first leaves the earlier ones within reach in another pass.

        Otherwise the nearest card comes first, since turning the waste over costs points.
        """
        place = self.talon.index(card)
        if self.turns_left < 0 and self.draw_count > 1:
            return place // 2
        return -((place + 1 - self.drawn) % (len(self.talon) + 1) // 2)

    def _opens(self, card: Card) -> bool:
        """Whether a run that covers a card could move onto this one."""
        fitting = GOES_ON[card]
        return any(down and run[0] in fitting for run, down in zip(self.up, self.down, strict=True))

    def _prepares(self, card: Card) -> bool:
        """Whether a card of the talon could follow this one, and then take a run that covers a card."""
        return any(self._opens(other) and self._may_be_in_talon(other) for other in GOES_ON[card])

    def _may_be_in_talon(self, card: Card) -> bool:
        if self.talon_seen:
            return card in self.talon
        return HEIGHT[card] > self.home[card.suit] and not any(card in run for run in self.up)

    def _bringing_down(self, takers: dict[Card, int]) -> Iterator[Step]:
        for suit in SUITS:
            card = BY_HEIGHT.get((suit, self.home[suit]))
            if card in takers and self._opens(card) and not self._is_safe(card):
                yield Step(BRING_DOWN, card, HOME, takers[card])
