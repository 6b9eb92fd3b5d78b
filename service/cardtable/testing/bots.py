"""What must hold for a game's own bot."""

from random import Random

from cardtable.bots.deals import LikelyDeals
from cardtable.bots.policies import RANDOM, policy_of
from cardtable.bots.sampling import Budget
from cardtable.bots.search import reads_the_past, search
from cardtable.engine import Game, Knowledge, Move
from cardtable.engine.ranges import as_listed
from cardtable.engine.recall import Memory
from cardtable.engine.snapshot import clone, save
from cardtable.testing.violation import require

MOVES_CHECKED = 150
SEARCH_EVERY = 30
READ_AFTER = 2
"""Moves after each search, at which the others' moves are read back, as `strong` does."""
STRAYS = 0.2
"""How often a random move is made instead, since a bot must also take over where a person has left off."""


def check_bot(game: Game, rng: Random) -> None:
    """Deal, let the bot play every seat for a while, and search some of those positions.

    The searches come last: they play the bot's moves unjudged, so a wrong one would show as a fault of the rules.
    """
    policy, positions, pasts = policy_of(type(game)), [], []
    game.start(rng.randbytes(32))
    memory = Memory()  # the first seat's
    for number in range(MOVES_CHECKED):
        if not game.in_play:
            break
        if reads_the_past(type(game)):
            memory.note(knowledge := Knowledge.of(game, 0), game.events)
            if number % SEARCH_EVERY == READ_AFTER:
                pasts.append((knowledge, memory.leading_to(knowledge)))
        game.events.clear()
        seat, before = rng.choice(game.waiting_for()), save(game)
        chosen = _legal(game, seat, policy.choose(game, seat, rng), "choose")
        others = [_legal(game, seat, move, "alternatives") for move in policy.alternatives(game, seat, chosen)]
        require(save(game) == before, "the bot changed the game that it was shown")
        if policy.searches and others and number % SEARCH_EVERY == 0:
            positions.append((clone(game), seat, [chosen, *others]))
        for idle in game.seats if policy.interjects else ():
            may_speak = idle not in game.waiting_for() and game.legal_moves(idle)
            if may_speak and (move := policy.interject(Knowledge.of(game, idle), idle, rng)):
                _legal(game, idle, move, "interject")
        game.play(seat, RANDOM.choose(game, seat, rng) if rng.random() < STRAYS else chosen)
    for knowledge, past in pasts:
        LikelyDeals(policy, knowledge, past, rng).next()
    for position, seat, moves in positions:
        _legal(position, seat, search(Knowledge.of(position, seat), moves, rng, Budget(playouts=2)), "own_model")


def _legal(game: Game, seat: int, move: Move, method: str) -> Move:
    require(isinstance(move, Move), f"the bot's `{method}` gave {move!r}, which is not a Move")
    require(
        as_listed(move, game.moves(seat)) is not None,
        f"the bot's `{method}` gave `{move}`, which seat {seat} may not play",
    )
    return move
