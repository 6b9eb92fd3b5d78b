"""A league of bots, rated as if they were people: how soon the leaderboard sorts them, for each value of `luck`.

It replays the outcomes of real games from the pool that `league_games` makes, so every value meets the same games.
"""

from collections import Counter
from itertools import filterfalse, pairwise, product
from math import exp, log, sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import click

from cardtable.bots import Level
from cardtable.games.registry import find_game
from cardtable.players.ratings import Entrant, Rating, rate
from tests.benchmarks.league_games import LEVELS, POOL, WITHOUT_STRONG, outcomes_of
from tests.benchmarks.measure import print_table

LUCKS = (50, 100, 200, 400)
PLAYERS_A_LEVEL = 20
SORTED = 0.9
"""The share of pairs of players from two levels that must stand in the right order."""
LEAST_WITH_STRONG = 50
"""A replay of fewer games would show the luck of those deals, and not the bot."""


def has_strong(outcome):
    return any(seat.level is Level.STRONG for seat in outcome)


class League:
    """Everyone is a stranger to everyone, as in a large pool of seekers, so no meeting counts for less."""

    def __init__(self, levels, outcomes, luck, seed):
        self.ratings = {level: [Rating()] * PLAYERS_A_LEVEL for level in levels}
        self.surprises = []
        """For each pair of sides in each game, the log loss of what the ratings had predicted."""
        self._luck, self._rng, self._seated = luck, Random(seed), Counter()
        # Games with a strong bot are dear, so the pool has few. Draw them as often as random seating would.
        self._with_strong = [outcome for outcome in outcomes if has_strong(outcome)]
        self._without = [outcome for outcome in outcomes if not has_strong(outcome)]
        self._share_without = (2 / len(levels)) ** len(outcomes[0])

    def play_until(self, games_each):
        while self._seated.total() < games_each * PLAYERS_A_LEVEL * len(self.ratings):
            outcomes = self._without if self._rng.random() < self._share_without else self._with_strong
            self._play(self._rng.choice(outcomes))

    def share_in_order(self, weaker, stronger):
        shown = ([rating.shown for rating in self.ratings[level]] for level in (weaker, stronger))
        return fmean(low < high for low, high in product(*shown))

    def _play(self, outcome):
        drawn = {level: self._rng.sample(range(PLAYERS_A_LEVEL), len(outcome)) for level in self.ratings}
        players = [(seat.level, drawn[seat.level].pop()) for seat in outcome]
        entrants = [
            Entrant(self.ratings[level][number], seat.side, seat.rank, won=seat.rank == 1)
            for (level, number), seat in zip(players, outcome, strict=True)
        ]
        self._predict(entrants)
        for seat, (level, number) in enumerate(players):
            self.ratings[level][number] = rate(entrants, seat, self._luck)
            self._seated[level] += 1

    def _predict(self, entrants):
        sides = [[each for each in entrants if each.side == side] for side in {each.side for each in entrants}]
        better, worse = sorted(self._rng.sample(sides, 2), key=lambda side: side[0].rank)
        if better[0].rank != worse[0].rank:
            lead = sum(each.rating.mu for each in better) - sum(each.rating.mu for each in worse)
            spread = sqrt(sum(each.rating.sigma**2 for each in better + worse) + 2 * self._luck**2)
            self.surprises.append(log(1 + exp(-lead / spread)))


def curves(levels, outcomes, luck, games_each, seeds):
    """For each two neighbouring levels, the share in order after each game; and the mean log loss."""
    leagues = [League(levels, outcomes, luck, seed) for seed in range(seeds)]
    shares = {pair: [] for pair in pairwise(levels)}
    for played in range(1, games_each + 1):
        for league in leagues:
            league.play_until(played)
        for pair, curve in shares.items():
            curve.append(fmean(league.share_in_order(*pair) for league in leagues))
    return shares, fmean(surprise for league in leagues for surprise in league.surprises)


def sorted_after(curve):
    """From which game on the levels stay sorted."""
    unsorted = [played for played, share in enumerate(curve, 1) if share < SORTED]
    return f"not: {curve[-1]:.0%}" if len(curve) in unsorted else max(unsorted, default=0) + 1


def lead_in_pool(outcomes, weaker, stronger):
    """How often the stronger level finishes ahead of the weaker, in the games where they are rivals."""
    shares = []
    for outcome in outcomes:
        rivals = [
            (a, b)
            for a, b in product(outcome, outcome)
            if (a.level, b.level) == (stronger, weaker) and a.side != b.side
        ]
        if rivals:
            shares.append(fmean((a.rank < b.rank) + (a.rank == b.rank) / 2 for a, b in rivals))
    return f"{fmean(shares):.0%} ± {196 * stdev(shares) / sqrt(len(shares)):.0f} ({len(shares)})"


@click.command(help=__doc__)
@click.option("--game", "games", type=click.Choice(LEVELS), multiple=True, default=list(LEVELS), help="All if absent.")
@click.option("--luck", "lucks", type=float, multiple=True, default=LUCKS)
@click.option("--games-each", default=60, show_default=True)
@click.option("--seeds", default=3, show_default=True)
@click.option("--pool", type=Path, default=POOL)
def main(games, lucks, games_each, seeds, pool):
    for game in games:
        outcomes, levels = outcomes_of(game, pool), LEVELS[game]
        if sum(map(has_strong, outcomes)) < LEAST_WITH_STRONG:
            outcomes, levels = list(filterfalse(has_strong, outcomes)), WITHOUT_STRONG
        pairs = list(pairwise(levels))
        names = [f"{stronger.name.lower()} over {weaker.name.lower()}" for weaker, stronger in pairs]
        leads = (f"{name} {lead_in_pool(outcomes, *pair)}" for name, pair in zip(names, pairs, strict=True))
        print(f"\n{game}, whose luck is {find_game(game).luck}. In the pool of {len(outcomes)}: {', '.join(leads)}\n")
        rows = []
        for luck in lucks:
            shares, loss = curves(levels, outcomes, luck, games_each, seeds)
            in_order = f"{fmean(map(fmean, shares.values())):.1%}"
            rows.append([f"{luck:g}", *map(sorted_after, shares.values()), in_order, f"{loss:.4f}"])
        print_table(["Luck", *(f"Games to sort {name}" for name in names), "Mean share in order", "Log loss"], rows)


if __name__ == "__main__":
    main()
