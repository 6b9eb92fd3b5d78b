"""Positions for bots to look at."""

from random import Random

from cardtable.bots import Level, choose, interject
from cardtable.engine import Knowledge, Policy
from cardtable.engine.snapshot import clone
from cardtable.simulation.players import Bot, dealt, play
from tests.support.sound_game import Sound


class HighCards(Sound):
    """A plug-in: the one card that you get to lay scores its rank."""

    def afterwards(self, seat):
        self.scores[seat] += self.pile.top.rank
        if seat == self.seats[-1]:
            self.finish()


class LowCards(HighCards):
    """A plug-in with a bot of its own."""

    bot_policy = "Contrary"


class Contrary(Policy):
    """Lays its last card, but its search wants a low score: neither is what a game without a bot gets."""

    def choose(self, game, seat, rng):
        return game.legal_moves(seat)[-1]

    def payoff(self, game, seat):
        return -game.scores[seat]


class Remembering(Bot):
    """Plays at its own level, and keeps the past as `strong` does."""

    def __init__(self, level=Level.NORMAL):
        super().__init__(level)
        self.observes = True


def new_game(rules, seed="bots", seats=0, **options):
    seats = seats or rules.default_seats()
    return dealt(rules, seats, rules.resolve_options(seats, options), seed)


def positions(game, count, level=Level.NORMAL, within=120):
    """Copies of a game at some moments, spread over its first moves."""
    seen = [clone(game)]
    for _ in play(game, [Bot(level)] * len(game.seats), "positions"):
        if len(seen) == within or not game.in_play:
            break
        seen.append(clone(game))
    return Random(count).sample(seen, min(count, len(seen)))


def advice(example, level=Level.NORMAL, seat=None):
    """The text of a bot's move in an `Example`: for a seat that is not waited for, what it says out of turn."""
    seat = example.waiting[0] if seat is None else seat
    decide = choose if seat in example.waiting else interject
    move = decide(Knowledge.of(example.game, seat), level, Random(1))
    return move and str(move)
