"""Patience: turn cards up before all else, use the stock as it comes, and resign when no step leads anywhere."""

from collections.abc import Sequence
from random import Random
from typing import cast

from cardtable.engine import Knowledge, Model, Move, Policy
from cardtable.games.patience.layout import KINGS
from cardtable.games.patience.plan import HOME, OPENING, PREPARE, SAFE, TALON, Plan, Step
from cardtable.games.patience.rules import COLUMNS, DRAW, FOUNDATIONS, MOVES, RESIGN, Patience

COST_OF_A_HIDDEN_CARD = 0.03
"""What each face-down card takes off a payoff. A win is worth 1."""
WORTH_IT_AT_ONCE = {1: PREPARE, 3: OPENING}
"""For each size of a draw, the least merit of a step in the first pass. Lesser ones can wait while passes are free."""


class PatiencePolicy(Policy[Patience]):
    def choose(self, game: Patience, seat: int, rng: Random) -> Move:
        steps = _steps(game)
        if steps:
            return _first_move(game, steps[0])
        return RESIGN if all(game.stock.known) else DRAW

    def alternatives(self, game: Patience, seat: int, chosen: Move) -> Sequence[Move]:
        steps = _steps(game)
        obvious = not steps or steps[0].merit == SAFE or not Plan(game).face_down()
        return () if obvious else [_first_move(game, step) for step in steps]

    def own_model(self, knowledge: Knowledge, seat: int, rng: Random) -> Model:
        """Compares whole steps of a `Plan`, each of which may take many draws."""
        game = cast(Patience, knowledge.imagine(rng))
        steps = _steps(game)
        # Use the same deals until a new card shows, so that the bot does not change its mind halfway through a step.
        deals = Random(knowledge.unseen)
        return Model(
            moves=[_first_move(game, step) for step in steps],
            determinize=lambda: Plan(cast(Patience, knowledge.imagine(deals))),
            payoff=lambda plan, choice: _try_out(plan, steps[choice]),
        )


def greedy(game: Patience) -> Move:
    """A baseline with no look-ahead: a card goes home, or else a whole run moves, or else the waste's card is used."""
    moves = [move for move in game.required_moves(0) if move.cards]
    bases = [column.face_up()[0] for column in game.columns if column.cards]
    settled = [column.cards[0] for column in game.columns if column.cards and column.cards[0] in KINGS]
    wanted = [
        *(move for move in moves if move.words[0] not in COLUMNS),
        *(move for move in moves if move.card in bases and move.card not in settled),
        *(move for move in moves if move.card in game.waste.cards[-1:]),
    ]
    if wanted:
        return wanted[0]
    return DRAW if not all(game.stock.known) or Plan(game).talon_has_a_play() else RESIGN


def _steps(game: Patience) -> list[Step]:
    """Best first. Until the whole stock has been seen, only the top of the waste counts."""
    steps = sorted(Plan(game).steps(), reverse=True)
    if all(game.stock.known):
        return steps
    in_sight = [step for step in steps if step.source != TALON or [step.card] == game.waste.cards[-1:]]
    return [
        step for step in in_sight if game.options.max_passes or step.merit >= WORTH_IT_AT_ONCE[game.options.draw_count]
    ]


def _first_move(game: Patience, step: Step) -> Move:
    if step.source == TALON and [step.card] != game.waste.cards[-1:]:
        return DRAW
    return MOVES[step.card][FOUNDATIONS[step.card.suit] if step.target == HOME else COLUMNS[step.target]]


def _try_out(start: Plan, step: Step) -> float:
    """Take a step, and play on greedily. With every card turned up, the game counts as won."""
    plan = start.copy()
    plan.take(step)
    while any(plan.down) and (steps := plan.steps()):
        plan.take(max(steps))
    hidden = plan.face_down()
    return -COST_OF_A_HIDDEN_CARD * hidden if hidden else 1
