"""How well `strong` guesses the others' hands: python -m tests.benchmarks.reading

In positions from games between normal bots, it counts the unknown cards of other hands that an imagined deal puts in
the right hand: without the past moves and with them. It also times a deal, as a share of a search's work.
"""

import time
from collections import Counter
from itertools import islice
from random import Random
from statistics import fmean

import click

from cardtable.bots.deals import LikelyDeals
from cardtable.bots.policies import policy_of
from cardtable.bots.search import reads_the_past
from cardtable.games.registry import BUILT_IN, find_game
from tests.benchmarks.blunders import positions
from tests.benchmarks.bots import estimate

DEALS = 20


def unknown_hands(game, knowledge):
    """For each other hand, the cards in it that the seat does not know."""
    hands = (zone for zone in game.zones if zone.name == "hand" and zone.seat != knowledge.seat)
    return [Counter(zone.cards) - Counter(knowledge.zones[zone.id].cards) for zone in hands]


def share_right(game, knowledge, past, rng):
    """As a percentage, with the seconds that a deal took."""
    truth, began = unknown_hands(game, knowledge), time.process_time()
    deals = LikelyDeals(policy_of(knowledge.rules), knowledge, past, rng)
    imagined = [deals.next() for _ in range(DEALS)]
    seconds = time.process_time() - began
    pairs = (pair for deal in imagined for pair in zip(truth, unknown_hands(deal, knowledge), strict=True))
    right = sum((real & guessed).total() for real, guessed in pairs)
    return 100 * right / DEALS / sum(hand.total() for hand in truth), seconds / DEALS


def readings(rules, count, seed):
    """For each position, the results without the past and with it."""
    rng = Random(seed)
    telling = (each for each in positions(rules, "", seed) if each[2] and any(unknown_hands(*each[:2])))
    return [
        (share_right(game, knowledge, (), rng), share_right(game, knowledge, past, rng))
        for game, knowledge, past in islice(telling, count)
    ]


@click.command(help=__doc__)
@click.option("--game", "games", type=click.Choice(BUILT_IN), multiple=True, default=BUILT_IN, help="All if absent.")
@click.option("--positions", "count", default=200, show_default=True)
@click.option("--seed", default="manual")
def main(games, count, seed):
    print("| Game | Right by chance, % | Gain | µs a deal, without and with |\n|---|---|---|---|")
    for rules in filter(reads_the_past, map(find_game, games)):
        blind, reading = zip(*readings(rules, count, seed), strict=True)
        gain = estimate([one[0] - other[0] for one, other in zip(reading, blind, strict=True)])
        costs = ", ".join(f"{1e6 * fmean(seconds for _, seconds in each):.0f}" for each in (blind, reading))
        print(f"| {rules.id} | {fmean(share for share, _ in blind):.1f} | {gain} | {costs} |", flush=True)


if __name__ == "__main__":
    main()
