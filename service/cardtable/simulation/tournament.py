"""Many games between the same bots, and who won them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from math import sqrt
from typing import NamedTuple

from google.protobuf.json_format import MessageToJson

from cardtable.bots.levels import FIXED_BUDGET, Level
from cardtable.bots.sampling import Budget
from cardtable.engine import Game, Options
from cardtable.engine.mistakes import explain
from cardtable.games.patience.rules import Patience
from cardtable.simulation.as_table import record_of, seat_of_a_bot
from cardtable.simulation.own_bot import OwnBot
from cardtable.simulation.players import Bot, CannotPlay, Greedy, Player, dealt, play

Z_95 = 1.96
LONGEST_GAME = 200_000
"""Moves, after which a run is given up: a plug-in's game may never end."""


@dataclass
class Tally:
    """One bot's results. A game counts once, however many of its seats the bot had."""

    name: str
    played: int = 0
    wins: int = 0
    seats_held: int = 0
    points: int = 0

    @property
    def mean_score(self) -> float:
        return self.points / (self.seats_held or 1)

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval of the win rate."""
        if not self.played:
            return 0, 1
        spread = Z_95 * sqrt(self.wins * (self.played - self.wins) / self.played + Z_95**2 / 4)
        centre, scale = self.wins + Z_95**2 / 2, self.played + Z_95**2
        return max(0, (centre - spread) / scale), min(1, (centre + spread) / scale)


class Played(NamedTuple):
    """One finished game."""

    entries: list[int]
    """For each seat, its bot's place in the list."""
    winners: Sequence[int]
    scores: list[int]
    moves: int
    record: str
    """As JSON, if records are kept."""


class Simulation:
    """The bots sit round the table in order, again and again if there are more seats than bots.

    Each deal is played as often as there are bots, and they shift one seat each time, so every bot holds every hand.
    """

    def __init__(
        self,
        rules: type[Game],
        seats: int,
        options: Options,
        bots: Sequence[str],
        seed: str,
        budget: Budget = FIXED_BUDGET,
        records: bool = False,
    ) -> None:
        self.rules, self.seats, self.options, self.seed = rules, seats, options, seed
        self.tallies = [Tally(name) for name in bots]
        self.games = self.moves = 0
        self._records = records
        random.seed(seed)  # a user's bot may use `random` as it loads
        self._players = [player_named(name, rules, budget) for name in bots]

    def play(self, number: int) -> Played:
        """The game with this number, from 0. It does not depend on any other."""
        try:
            return self._play(number)
        except (CannotPlay, UnicodeEncodeError):  # the second is the seed's fault
            raise
        except Exception as error:
            raise CannotPlay(f"The rules or the bot of {self.rules.id} failed: {explain(error)}") from error

    def count(self, played: Played) -> None:
        self.games += 1
        self.moves += played.moves
        for entry in set(played.entries):
            seats, tally = [seat for seat, each in enumerate(played.entries) if each == entry], self.tallies[entry]
            tally.played += 1
            tally.wins += any(seat in played.winners for seat in seats)
            tally.seats_held += len(seats)
            tally.points += sum(played.scores[seat] for seat in seats)

    def _play(self, number: int) -> Played:
        deal, shift = divmod(number, len(self._players))
        seed = f"{self.seed}-{deal}"
        game = dealt(self.rules, self.seats, self.options, seed)
        entries = [(seat + shift) % len(self._players) for seat in game.seats]
        random.seed(f"{seed} {shift} own")  # so that a user's bot that uses `random` repeats too
        moves = list(islice(play(game, [self._players[entry] for entry in entries], f"{seed} {shift}"), LONGEST_GAME))
        if game.outcome is None:
            raise CannotPlay(f"A game had not ended after {LONGEST_GAME:,} moves. Choose options that end it.")
        record = ""
        if self._records:
            seats = [seat_of_a_bot(self.tallies[entry].name, self._players[entry].level) for entry in entries]
            record = MessageToJson(record_of(game, seed, seats, moves), indent=None)
        return Played(entries, game.outcome.winners, game.scores, len(moves), record)


def player_named(name: str, rules: type[Game], budget: Budget) -> Player:
    if ":" in name:
        return OwnBot.load(name)
    if name.upper() in Level.__members__:
        return Bot(Level[name.upper()], budget)
    if name.lower() != "greedy":
        raise CannotPlay(f"There is no bot “{name}”. Use easy, normal, strong, greedy or module:function.")
    if rules is not Patience:
        raise CannotPlay("The bot “greedy” plays only Patience.")
    return Greedy()
