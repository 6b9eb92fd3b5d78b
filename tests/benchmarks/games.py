"""Each game's server CPU per move, over shared Play streams: python -m tests.benchmarks.games"""

import click

from cardtable.games import all_games
from tests.benchmarks.measure import print_table
from tests.benchmarks.moves import ours


@click.command()
@click.option("--seconds", default=6)
@click.argument("only", nargs=-1)
def main(seconds, only):
    shapes = [(rules.id, rules.default_seats()) for rules in all_games()] + [("slabberjan", 42)]
    costs = {
        (game, seats): ours("shared", 2, seconds, game=game, seats=seats, tables=50 if seats < 42 else 10)["cpu_us"]
        for game, seats in shapes
        if not only or game in ("pesten", *only)
    }
    rows = [[*shape, cost, cost / costs["pesten", 4], cost / shape[1]] for shape, cost in costs.items()]
    print_table(["Game", "Seats", "µs a move", "× Pesten", "µs a seat"], rows)


if __name__ == "__main__":
    main()
