"""Plays whole games between bots of mixed levels, and adds their outcomes to the pool that `league` replays.

A line of the pool has the game, and for each seat its bot's level, its team and its rank: `toepen n0:1 e1:4 s2:2 e3:3`.
"""

import time
from collections import defaultdict
from pathlib import Path
from random import Random
from typing import NamedTuple

import click

from cardtable.bots import Level
from cardtable.bots.sampling import Budget
from cardtable.games.registry import find_game
from cardtable.records.replay import side_of
from cardtable.simulation.players import Bot, dealt, play

POOL = Path(__file__).with_name("league_pool")
BUDGET = Budget(playouts=64)
"""A third of what `simulate` gives `strong`, so that a whole game takes seconds."""
WITHOUT_STRONG = (Level.EASY, Level.NORMAL)
LEVELS = {
    **dict.fromkeys(("toepen", "manillen", "chinees-poepen", "presidenten", "penyok"), tuple(Level)),
    # In these, `strong` plays no better than `normal`.
    **dict.fromkeys(("pesten", "zenuwen", "slabberjan"), WITHOUT_STRONG),
}
_BY_LETTER = {level.name[0].lower(): level for level in Level}


class Seat(NamedTuple):
    level: Level
    side: int
    rank: int


def read_outcomes(path):
    """For each game, its outcomes."""
    outcomes = defaultdict(list)
    for game, *seats in map(str.split, path.read_text().splitlines()):
        outcomes[game].append([Seat(_BY_LETTER[seat[0]], *map(int, seat[1:].split(":"))) for seat in seats])
    return outcomes


def outcomes_of(game, pool=POOL):
    return [outcome for path in sorted(pool.glob("*.txt")) for outcome in read_outcomes(path)[game]]


def play_game(game_id, number, quick):
    """With the game's default options and usual number of seats."""
    rules, seed = find_game(game_id), f"league {game_id} {number}" + (" quick" if quick else "")
    seats = rules.default_seats()
    levels = Random(seed).choices(WITHOUT_STRONG if quick else LEVELS[game_id], k=seats)
    game = dealt(rules, seats, rules.resolve_options(seats, {}), seed)
    for _ in play(game, [Bot(level, BUDGET) for level in levels], seed):
        pass
    ranks = game.outcome.ranks
    return " ".join([game_id, *(f"{levels[n].name[0].lower()}{side_of(game, n)[1]}:{ranks[n]}" for n in game.seats)])


@click.command(help=__doc__)
@click.option("--game", "games", type=click.Choice(LEVELS), multiple=True, default=list(LEVELS), help="All if absent.")
@click.option("--until", default=300, show_default=True, help="Stops when the pool has this many of each game.")
@click.option("--quick", is_flag=True, help="A second series, without strong bots, which take nearly all the time.")
@click.option("--pool", type=Path, default=POOL)
def main(games, until, quick, pool):
    path = pool / ("quick.txt" if quick else "mixed.txt")
    path.touch()
    played = {game: len(read_outcomes(path)[game]) for game in games}
    seconds = dict.fromkeys(games, 0.0)
    while lacking := [game for game in games if played[game] < until]:
        game, began = min(lacking, key=seconds.get), time.process_time()  # a run that is cut short has some of each
        line = play_game(game, played[game], quick)
        with path.open("a") as file:
            print(line, file=file)
        played[game] += 1
        seconds[game] += time.process_time() - began


if __name__ == "__main__":
    main()
