"""Lists the positions where `strong` overrules `normal` by a wide margin, in every game and under every preset.

Normal bots play, with now and then a random move, since a bot also takes over from people. Where a search prefers
another move, both moves are played out in fresh deals, so that the search's own luck does not widen the margin.
A margin is counted in swings: the standard deviation of the game's payoff, over all its positions and deals.
"""

from itertools import count, cycle, islice
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple

import click

from cardtable.bots import Budget, Level
from cardtable.bots.levels import shortlist
from cardtable.bots.policies import RANDOM, policy_of
from cardtable.bots.sampling import best_choice, mean_and_error
from cardtable.bots.search import model_of
from cardtable.engine import Knowledge
from cardtable.engine.audience import viewer
from cardtable.games.registry import BUILT_IN, find_game
from cardtable.simulation.players import dealt, play
from tests.support.bots import Remembering

STRAYS = 0.05
SEARCH, FRESH_DEALS = Budget(playouts=72), 40
SURE = 3
"""Standard errors by which the margin must be above 0."""
LOOKS, MOST_MOVES = 0.1, 700
"""The share of positions that is looked at, and the moves after which a game is left."""


class Overruled(NamedTuple):
    margin: float
    error: float
    text: str


class Straying(Remembering):
    def choose(self, game, seat, rng):
        return RANDOM.choose(game, seat, rng) if rng.random() < STRAYS else super().choose(game, seat, rng)


def positions(rules, preset, seed):
    """Of games at the usual and the smallest number of seats: each with the seat to move and what that recalls."""
    looks, bot = Random(seed), Straying()
    for number, seats in zip(count(), cycle((rules.default_seats(), rules.min_seats))):
        game = dealt(rules, seats, rules.resolve_options(seats, {}, preset), f"{seed}-{number}")
        for _ in islice(play(game, [bot] * seats, f"{seed}-{number}"), MOST_MOVES):
            if game.in_play and looks.random() < LOOKS:
                knowledge = Knowledge.of(game, game.waiting_for()[0])
                yield game, knowledge, bot.past(knowledge)


def examine(rules, preset, wanted, seed):
    """The overrulings in so many positions with a choice, and the game's swing."""
    rng, found, payoffs, examined = Random(seed), [], [], 0
    for game, knowledge, past in positions(rules, preset, seed):
        moves = shortlist(knowledge, Level.STRONG, rng)
        if len(moves) == 1:
            continue
        model = model_of(knowledge, moves, rng, past)
        payoffs.append(model.payoff(model.determinize(), 0) - standing(game, knowledge.seat, model, moves))
        if best := best_choice(len(model.moves), model.determinize, model.payoff, SEARCH):
            deals = (model.determinize() for _ in range(FRESH_DEALS))
            gains = [model.payoff(deal, best) - model.payoff(deal, 0) for deal in deals]
            text = f"`{model.moves[best]}`, not `{model.moves[0]}`. {describe(game, knowledge.seat)}"
            found.append(Overruled(*mean_and_error(gains), text))
        if (examined := examined + 1) == wanted:
            break
    return found, pstdev(payoffs) or 1


def standing(game, seat, model, moves):
    """The part of a payoff that earlier rounds have brought, and that is no swing of this one."""
    return policy_of(type(game)).payoff(game, seat) if model.moves is moves else 0


def describe(game, seat):
    def shown(zone):
        cards = [str(c) if known & viewer(seat) else "?" for c, known in zip(zone.cards, zone.known, strict=True)]
        return " ".join(cards[-zone.shows_top :]) if zone.audience & viewer(seat) else len(cards)

    zones = ", ".join(f"{zone.id} {shown(zone)}" for zone in game.zones if zone and not zone.id.startswith("taken"))
    details = (f"{name}={value}" for name, value in game.details().items() if value and not name.startswith("last"))
    return f"Seat {seat} of {len(game.seats)}, dealer {game.dealer}, scores {game.scores}: {zones}; {' '.join(details)}"


@click.command(help=__doc__)
@click.option("--game", "games", type=click.Choice(BUILT_IN), multiple=True, default=BUILT_IN, help="All if absent.")
@click.option("--positions", "wanted", default=100, show_default=True, help="With a choice, for each preset.")
@click.option("--margin", default=0.5, show_default=True, help="What counts as wide, in swings.")
@click.option("--show", default=3, show_default=True, help="How many of the widest to print for each preset.")
@click.option("--seed", default="blunders")
def main(games, wanted, margin, show, seed):
    for rules in (rules for rules in map(find_game, games) if policy_of(rules).searches):
        for preset in ("", *rules.presets):
            found, swing = examine(rules, preset, wanted, f"{seed} {preset}")
            wide = sorted((f for f in found if f.margin > max(margin * swing, SURE * f.error)), reverse=True)
            loss = fmean([f.margin for f in found] + [0] * (wanted - len(found))) / swing
            print(f"{rules.id} {preset or 'default'}: {len(wide)} of {wanted} wide; {loss:.3f} swings lost a move")
            for each in wide[:show]:
                print(f"  {each.margin / swing:.2f} ± {each.error / swing:.2f} {each.text}", flush=True)


if __name__ == "__main__":
    main()
