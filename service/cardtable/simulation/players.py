"""The players of a simulation, and the loop that takes them through one game."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import cast

from cardtable.bots.levels import FIXED_BUDGET, Level, choose, interject
from cardtable.bots.policies import RANDOM, policy_of
from cardtable.bots.sampling import Budget
from cardtable.bots.search import reads_the_past, seat_of
from cardtable.engine import Game, Move, Options, Refusal
from cardtable.engine.knowledge import Knowledge
from cardtable.engine.recall import Memory, Past
from cardtable.engine.shuffle import deal_key, seed_from_text
from cardtable.games.patience.bot import greedy
from cardtable.games.patience.rules import Patience


class CannotPlay(Exception):
    """The simulation has to stop. The message is one line for the user."""


class Player(ABC):
    """Plays a seat. It is handed the real game, and passes on only what the seat may know."""

    level = Level.NORMAL
    speaks_out_of_turn = observes = False

    @abstractmethod
    def choose(self, game: Game, seat: int, rng: Random) -> Move: ...

    def interject(self, game: Game, seat: int, rng: Random) -> Move | None:
        return None

    def observe(self, game: Game, seat: int, version: int) -> None:
        """Called with the `events` of the deal, which is version 1, and then with those of each move."""
        return


class Bot(Player):
    def __init__(self, level: Level, budget: Budget = FIXED_BUDGET) -> None:
        self.level, self.budget = level, budget
        self.speaks_out_of_turn, self.observes = level is not Level.EASY, level is Level.STRONG
        self._memories: dict[int, Memory] = defaultdict(Memory)

    def observe(self, game: Game, seat: int, version: int) -> None:
        if reads_the_past(type(game)):
            self._memories[seat].note(Knowledge.of(game, seat), game.events)

    def choose(self, game: Game, seat: int, rng: Random) -> Move:
        if self.level is Level.EASY:
            return RANDOM.choose(game, seat, rng)
        knowledge = Knowledge.of(game, seat)
        return choose(knowledge, self.level, _fork(rng), self.budget, self.past(knowledge))

    def past(self, knowledge: Knowledge) -> Past:
        return self._memories[seat_of(knowledge)].leading_to(knowledge)

    def interject(self, game: Game, seat: int, rng: Random) -> Move | None:
        return interject(Knowledge.of(game, seat), self.level, _fork(rng))


class Greedy(Player):
    """The baseline for Patience."""

    def choose(self, game: Game, seat: int, rng: Random) -> Move:
        return greedy(cast(Patience, Knowledge.of(game, seat).imagine(rng)))


def dealt(rules: type[Game], seats: int, options: Options, seed: str, first_round: int = 1) -> Game:
    """A started game, with the cards that a practice table gets from this seed."""
    game = rules.set_up(seats, options)
    game.round = first_round - 1
    game.start(deal_key(seed_from_text(seed)))
    return game


def play(game: Game, players: Sequence[Player], seed: str) -> Iterator[tuple[int, Move]]:
    """Play a dealt game to its end, and yield each move once it is made. Of seats that race, a random one is first."""
    pace, luck = Random(seed), [Random(f"{seed} {seat}") for seat in game.seats]
    interjects = policy_of(type(game)).interjects
    speakers = [seat for seat in game.seats if interjects and players[seat].speaks_out_of_turn]
    observers = [seat for seat in game.seats if players[seat].observes]
    # A listed move needs no judging, and a move that nobody observes needs no event. That halves the cost of `easy`.
    at_random = [type(player) is Bot and player.level is Level.EASY for player in players]

    def interjection(waiting: Sequence[int]) -> tuple[int, Move] | None:
        idle = [seat for seat in speakers if seat not in waiting and game.legal_moves(seat)]
        pace.shuffle(idle)
        for seat in idle:
            if move := players[seat].interject(game, seat, luck[seat]):
                return seat, move
        return None

    def tell(version: int) -> None:
        for seat in observers:
            players[seat].observe(game, seat, version)
        game.events.clear()

    tell(version := 1)
    while waiting := game.waiting_for():
        if speakers and (spoken := interjection(waiting)):
            seat, move = spoken[0], _judged(game, *spoken)
        elif at_random[seat := pace.choice(waiting) if len(waiting) > 1 else waiting[0]]:
            move = RANDOM.choose(game, seat, luck[seat])
        else:
            move = _judged(game, seat, players[seat].choose(game, seat, luck[seat]))
        if observers:
            game.perform(seat, move, by_bot=True)
            tell(version := version + 1)
        else:
            game.apply(seat, move)
            game.events.clear()
        yield seat, move


def _judged(game: Game, seat: int, move: Move) -> Move:
    try:
        return game.judge(seat, move)
    except Refusal as refusal:
        raise CannotPlay(f"A bot chose “{move}”, which {game.id} refuses: {refusal}") from None


def _fork(rng: Random) -> Random:
    """A generator for one move, so that the length of a search does not change the random choices of later moves."""
    return Random(rng.getrandbits(64))
