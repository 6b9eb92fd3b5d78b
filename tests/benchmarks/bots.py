"""The tables of docs/bots.md: `python -m tests.benchmarks.bots [--games toepen,penyok] [--parts normal,strong]`.

Two sides play the same deals from the same seat against the same field, and their scores are compared deal by deal.
Thinking is measured in CPU time, so a busy machine does not weaken the search.
"""

import argparse
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

from cardtable.bots import THINKING_SECONDS, Budget, Level
from cardtable.bots.sampling import mean_and_error
from cardtable.engine.policy import lead
from cardtable.games.registry import find_game
from cardtable.simulation.players import Bot, Greedy, dealt, play
from cardtable.simulation.tournament import Z_95, Tally
from tests.benchmarks.tree_search import TreeBot

EASY, NORMAL = Bot(Level.EASY), Bot(Level.NORMAL)
CHINEES_POEPEN_ROUNDS = 17


def won(game, seat):
    return 100 * (seat in game.outcome.winners)


def points_ahead(game, seat):
    return lead(game, seat, game.last_round.points)


def places_ahead(game, seat):
    return -game.outcome.ranks[seat]


def own_points(game, seat):
    return game.last_round.points[seat]


class Trial(NamedTuple):
    unit: str
    score: Callable
    deals: dict
    """For each part that the game is in."""
    one_round: bool = True


TRIALS = {
    "pesten": Trial("% of games won", won, {"normal": 600, "strong": 100}, one_round=False),
    "toepen": Trial("points ahead, a round", points_ahead, {"normal": 2000, "strong": 1200}),
    "manillen": Trial("points ahead, a round", points_ahead, {"normal": 500, "strong": 160, "tree": 100}),
    "chinees-poepen": Trial("points ahead, a round", points_ahead, {"normal": 1020, "strong": 136, "tree": 136}),
    "presidenten": Trial("places, a round", own_points, {"normal": 500, "strong": 160, "tree": 80}),
    "penyok": Trial("places", places_ahead, {"normal": 500, "strong": 120}, one_round=False),
    "slabberjan": Trial("cents, a round", own_points, {"normal": 3000, "strong": 1200}),
    "zenuwen": Trial("% of games won", won, {"normal": 100}, one_round=False),
    "zwartepieten": Trial("% of games won", won, {"normal": 1000}, one_round=False),
}
PATIENCE_DEALS = {"greedy": 600, "normal": 600, "strong": 80}


def thinking(seconds):
    return Budget(seconds=seconds, clock=time.process_time)


def first_round(name, deal):
    return 1 + deal % CHINEES_POEPEN_ROUNDS if name == "chinees-poepen" else 1


def score(name, deal, side, field, seed):
    """The side has one seat, or both of a team. That seat moves round the table from deal to deal."""
    rules, trial = find_game(name), TRIALS[name]
    seats = rules.default_seats()
    game, seat = (
        dealt(rules, seats, rules.resolve_options(seats), f"{seed}-{deal}", first_round(name, deal)),
        deal % seats,
    )
    team = game.team_of(seat)
    players = [side if s == seat or (team is not None and game.team_of(s) == team) else field for s in game.seats]
    for _ in play(game, players, f"{seed}-{deal}"):
        if trial.one_round and game.last_round:
            break
    return trial.score(game, seat)


def estimate(values):
    mean, error = mean_and_error(values)
    return f"{mean:+.3g} ± {Z_95 * error:.2g}"


def compare(part, challenger, holder, field, wishes):
    for name, trial in TRIALS.items():
        if name in wishes.games and part in trial.deals:
            began, deals = time.process_time(), range(max(2, round(trial.deals[part] * wishes.scale)))
            gains = []
            for deal in deals:
                ours, theirs = (score(name, deal, side, field, wishes.seed) for side in (challenger, holder))
                gains.append(ours - theirs)
                if len(gains) % max(2, len(deals) // 5) == 0:
                    print(f"{name} so far: {estimate(gains)} over {len(gains)} deals", file=sys.stderr)
            row(part, name, trial.unit, estimate(gains), len(deals), began)


def patience_wins(player, draw_count, deals, seed):
    rules, wins = find_game("patience"), []
    for deal in deals:
        game = dealt(rules, 1, rules.resolve_options(1, {"draw_count": draw_count}), f"{seed}-{deal}")
        for _ in play(game, [player], seed):
            pass
        wins.append(won(game, 0))
    return wins


def patience(part, player, draw_count, wishes):
    began, deals = time.process_time(), max(2, round(PATIENCE_DEALS[part] * wishes.scale))
    wins = patience_wins(player, draw_count, range(deals), wishes.seed)
    low, high = Tally(part, played=deals, wins=sum(map(bool, wins))).interval()
    name = f"patience, draw {draw_count}"
    row(part, name, "% of games won", f"{sum(wins) / deals:.1f} ({low * 100:.1f} – {high * 100:.1f})", deals, began)
    if part == "strong":
        gains = [a - b for a, b in zip(wins, patience_wins(NORMAL, draw_count, range(deals), wishes.seed), strict=True)]
        row(part, name, "% more than normal", estimate(gains), deals, began)


def row(part, name, unit, figure, deals, began):
    print(f"| {part} | {name} | {unit} | {figure} | {deals} | {time.process_time() - began:.0f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=lambda text: text.split(","), default=[*TRIALS, "patience"])
    parser.add_argument("--parts", type=lambda text: text.split(","), default=["greedy", "normal", "strong", "tree"])
    parser.add_argument("--scale", type=float, default=1, help="multiplies the numbers of deals")
    parser.add_argument("--think", type=float, default=THINKING_SECONDS, help="CPU seconds a move")
    parser.add_argument("--seed", default="manual")
    wishes = parser.parse_args()
    if unknown := {*wishes.games, *wishes.parts} - {*TRIALS, "patience", *PATIENCE_DEALS, "tree"}:
        parser.error(f"no such game or part: {', '.join(sorted(unknown))}")
    strong, brief = Bot(Level.STRONG, thinking(wishes.think)), thinking(wishes.think / 4)
    print("| Part | Game | Unit | Result, with 95% interval | Deals | CPU s |\n|---|---|---|---|---|---|")
    for part, sides in {
        "normal": (NORMAL, EASY, EASY),
        "strong": (strong, NORMAL, NORMAL),
        "tree": (Bot(Level.STRONG, brief), TreeBot(brief), NORMAL),
    }.items():
        if part in wishes.parts:
            compare(part, *sides, wishes)
    for part, player, draw_counts in (
        ("greedy", Greedy(), (1, 3)),
        ("normal", NORMAL, (1, 3)),
        ("strong", strong, (3,)),
    ):
        for draw_count in draw_counts if part in wishes.parts and "patience" in wishes.games else ():
            patience(part, player, draw_count, wishes)


if __name__ == "__main__":
    main()
