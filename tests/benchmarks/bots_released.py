"""This `normal` against an earlier release's: python -m tests.benchmarks.bots_released CHECKOUT

CHECKOUT is a checkout of release 0.1. Its bots are loaded from there, and each follows the game in its own engine.
Both play the same deals from the same seat, among the release's bots.
"""

import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from unittest.mock import patch

import click

from cardtable.engine.events import MoveMade
from cardtable.games.registry import find_game
from cardtable.simulation.players import Player
from tests.benchmarks.bots import NORMAL, TRIALS, estimate, first_round, patience_wins, score

DEALS = {
    "pesten": 1000, "toepen": 2000, "manillen": 1000, "chinees-poepen": 1700, "presidenten": 500, "penyok": 1500,
    "slabberjan": 12000, "patience-1": 200, "patience-3": 200,
}  # fmt: skip


def load_release(checkout):
    """Its `arena` module and its games. The two trees share only the schemas, which protobuf loads once."""
    package = ModuleType("cardtable")
    package.__path__ = [str(checkout / "service/cardtable"), str(checkout / "clients/python/cardtable")]
    with patch.dict(sys.modules, cardtable=package):
        for name in [name for name in sys.modules if name.startswith("cardtable.") and ".v1" not in name]:
            del sys.modules[name]
        package.v1 = sys.modules["cardtable.v1"]
        arena, registry = import_module("cardtable.bots.arena"), import_module("cardtable.games.registry")
        games = {name: registry.find_game(name) for name in (*TRIALS, "patience")}
        for rules in games.values():
            arena.habits_of(rules)
    assert Path(arena.__file__).is_relative_to(checkout)
    return arena, games


class Released(Player):
    """Plays any seats of one game."""

    speaks_out_of_turn = observes = True

    def __init__(self, arena, rules, seed, first_round=1, **options):
        seats = find_game(rules.id).default_seats()
        self.game = arena.dealt(rules, seats, rules.resolve_options(seats, options), seed, first_round)
        self.bot, self.version = arena.Bot(arena.Level.NORMAL), 1

    def observe(self, game, seat, version):
        if version > self.version:
            self.version, made = version, next(event for event in game.events if isinstance(event, MoveMade))
            self.game.play(made.seat, made.text)
            assert self.game.scores == game.scores, "The two engines disagree."

    def choose(self, game, seat, rng):
        return game.read_move(str(self.bot.choose(self.game, seat, rng)))

    def interject(self, game, seat, rng):
        move = self.bot.interject(self.game, seat, rng)
        return move and game.read_move(str(move))


def gain(arena, games, name, deal, seed):
    if name.startswith("patience"):
        draws = int(name[-1])
        old = Released(arena, games["patience"], f"{seed}-{deal}", draw_count=draws)
        return patience_wins(NORMAL, draws, [deal], seed)[0] - patience_wins(old, draws, [deal], seed)[0]
    old = partial(Released, arena, games[name], f"{seed}-{deal}", first_round(name, deal))
    return score(name, deal, NORMAL, old(), seed) - score(name, deal, field := old(), field, seed)


@click.command(help=__doc__)
@click.argument("checkout", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option("--game", "names", type=click.Choice(DEALS), multiple=True, default=list(DEALS), help="All if absent.")
@click.option("--seed", default="manual")
def main(checkout, names, seed):
    release = load_release(checkout)
    for name in names:
        gains = []
        for deal in range(DEALS[name]):
            gains.append(gain(*release, name, deal, seed))
            if len(gains) % (DEALS[name] // 10) == 0:
                print(f"{name}: {estimate(gains)} over {len(gains)} of {DEALS[name]} deals", flush=True)


if __name__ == "__main__":
    main()
