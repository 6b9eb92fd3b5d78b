"""`strong` against OpenSpiel's ISMCTS, at its `oh_hell`: python -m tests.benchmarks.oh_hell

That is Chinees poepen with the trump turned up. Each round is played in both engines, whose scores must agree. Two
seats of each side alternate, and each deal is played again with the sides exchanged. Both get the same CPU time.

OpenSpiel's own resampler leaves the undealt cards where they are, so its stock bot knows which cards are in play. Here
each search gets fair deals instead. `python` is OpenSpiel's ismcts.py with a new deal for every simulation. `native`
is its C++ bot, which takes no resampler: it searches several fairly dealt copies, and their visits are added up.
"""

import sys
import time
from collections import Counter
from subprocess import check_output

import click

from cardtable.bots import THINKING_SECONDS, Level
from cardtable.engine import BY_NAME, Knowledge, Move
from cardtable.games.chinees_poepen.bot import ChineesPoepenPolicy, tricks_with
from cardtable.games.chinees_poepen.rules import ChineesPoepen
from cardtable.simulation.players import Bot, Player, dealt, play
from tests.benchmarks.bots import estimate, thinking
from tests.benchmarks.engine import peer_python

SEATS, HAND_SIZES = 4, range(3, 9)
"""With fewer cards, only OpenSpiel forbids the dealer a bid."""
ACTIONS = {BY_NAME[rank + suit]: 4 * r + s for r, rank in enumerate("23456789TJQKA") for s, suit in enumerate("CDSH")}
CARDS, FIRST_BID = {action: card for card, action in ACTIONS.items()}, 52
COPIES = 10
NOBODY_NAMES = 0.09
"""Tricks for each card that, in Chinees poepen, go to the seat that names trump. Fitted among our own bots."""


class TurnedUpPolicy(ChineesPoepenPolicy):
    def tricks_expected(self, game, seat):
        return tricks_with(game, seat, game.trump) + NOBODY_NAMES * game.hand_size


class OhHell(ChineesPoepen):
    bot_policy = f"{__name__}:TurnedUpPolicy"

    def lay_out(self):
        super().lay_out()
        self.rounds = [each._replace(has_trump=False) for each in self.rounds]  # so that nobody names one

    def deal(self):
        super().deal()
        self.stock.turn_up()
        self.trump = self.stock.top.suit


def peer_state(peer_game, game, moves):
    """OpenSpiel's state after these moves, with the hands that this game has now."""
    state, size = peer_game.new_initial_state(), game.hand_size
    hands = [[*hand, *(m.card for s, m in moves if s == hand.seat and m.cards)] for hand in game.hands]
    cards = [ACTIONS[hand[place]] for place in range(size) for hand in hands]
    actions = (ACTIONS[move.card] if move.cards else FIRST_BID + move.number for _, move in moves)
    for action in (size, game.dealer, *cards, ACTIONS[game.stock.top], *actions):
        state.apply_action(action)
    return state


class Ismcts(Player):
    """In its deals every unseen card may be anywhere, except in a hand that failed to follow that suit."""

    def __init__(self, peer_game, moves, kind, seconds, exploration):
        self.peer_game, self.moves, self.seconds, self.exploration = peer_game, moves, seconds, exploration
        self.search = getattr(self, kind)

    def choose(self, game, seat, rng):
        if len(legal := game.legal_moves(seat)) == 1:
            return legal[0]
        knowledge = Knowledge.of(game, seat)
        visits = self.search(lambda: peer_state(self.peer_game, knowledge.imagine(rng), self.moves), rng)
        action = max(visits, key=visits.get)
        return Move("play", (CARDS[action],)) if action < FIRST_BID else Move("bid", number=action - FIRST_BID)

    def python(self, fair_state, rng):
        import numpy
        from open_spiel.python.algorithms import ismcts, mcts

        deadline, luck = time.process_time() + self.seconds, numpy.random.RandomState(rng.getrandbits(32))
        bot = ismcts.ISMCTSBot(self.peer_game, mcts.RandomRolloutEvaluator(1, luck), self.exploration, 2, -1, luck)
        bot.set_resampler(lambda *_: fair_state())
        bot.run_search(root := fair_state())
        while time.process_time() < deadline:  # it has no clock of its own
            bot.run_simulation(bot.sample_root_state(root))
        return {action: child.visits for action, child in bot.lookup_node(root).child_info.items()}

    def native(self, fair_state, rng):
        """Its clock is the wall's, so it is given simulations instead: as many as fitted in the copies before."""
        import pyspiel

        visits, done, simulations, began = Counter(), 0, 100, time.process_time()
        while simulations > 20:
            seed = rng.getrandbits(31)
            bot = pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), self.exploration, simulations)
            visits.update({action: share * simulations for action, share in bot.get_policy(fair_state())})
            done, spent = done + simulations, time.process_time() - began
            simulations = int(min(self.seconds / COPIES, self.seconds - spent) * done / spent)
        return visits


def our_lead(deal, seed, ours, make_theirs):
    """Points a seat and round, over both ways to sit."""
    import pyspiel

    size, leads = HAND_SIZES[deal % len(HAND_SIZES)], []
    rules = {"players": SEATS, "num_tricks_fixed": size, "off_bid_penalty": True, "points_per_trick": 2}
    peer_game = pyspiel.load_game("oh_hell", rules)
    for side in (0, 1):
        game, moves = dealt(OhHell, SEATS, OhHell.resolve_options(SEATS), f"{seed}-{deal}", size), []
        state, theirs = peer_state(peer_game, game, moves), make_theirs(peer_game, moves)
        for seat, move in play(game, [ours if seat % 2 == side else theirs for seat in game.seats], f"{seed}-{deal}"):
            action = ACTIONS[move.card] if move.cards else FIRST_BID + move.number
            assert seat == state.current_player() and action in state.legal_actions()
            state.apply_action(action)
            moves.append((seat, move))
            if game.last_round:
                break
        assert list(game.last_round.points) == state.returns()
        leads.append((sum(state.returns()[side::2]) - sum(state.returns()[1 - side :: 2])) / 2)
    return sum(leads) / 2


@click.command(help=__doc__)
@click.option("--opponent", type=click.Choice(["python", "native"]), default="python", show_default=True)
@click.option("--level", type=click.Choice(["normal", "strong"]), default="strong", show_default=True)
@click.option("--deals", default=84, show_default=True)
@click.option("--first", default=0, help="The first deal's number, to share the deals among several runs.")
@click.option("--think", default=THINKING_SECONDS, show_default=True, help="CPU seconds a move.")
@click.option("--exploration", default=15.0, show_default=True, help="ISMCTS's constant, in points.")
@click.option("--seed", default="final")
def main(opponent, level, deals, first, think, exploration, seed):
    where = "import sysconfig; print(sysconfig.get_path('platlib'))"
    sys.path.append(check_output([peer_python(), "-c", where], text=True).strip())
    ours, leads = Bot(Level[level.upper()], thinking(think)), []
    for deal in range(first, first + deals):
        leads.append(our_lead(deal, seed, ours, lambda *table: Ismcts(*table, opponent, think, exploration)))
        so_far = f"; {estimate(leads)} points a round over {len(leads)} deals" if len(leads) > 1 else ""
        print(f"Deal {deal}: {leads[-1]:+}{so_far}", flush=True)


if __name__ == "__main__":
    main()
