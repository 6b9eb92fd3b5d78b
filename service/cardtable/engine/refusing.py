"""Gives a refusal its game's words, so that it names cards, piles and options as a screen does."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from cardtable.engine import reasons
from cardtable.engine.moves import Move
from cardtable.engine.vocabulary import GameWording, vocabulary_of
from cardtable.texts import Phrase, Refusal, Text, Words

if TYPE_CHECKING:
    from cardtable.engine.game import Game

_MOST_CHOICES = 8
_CHOOSE_FROM = Text("You can't do that now. Your choices: {moves}.")
_NO_MOVES = Text("You can't do that. You have no move just now.")


@contextmanager
def worded_for(rules: "type[Game]") -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.wording = partial(GameWording, rules)
        raise


def word_refusal(game: "Game", seat: int, move: Move, refusal: Refusal) -> None:
    """A player whose move breaks no rule in particular is told what they can do. A mistyped one gets its examples."""
    refusal.wording = partial(GameWording, type(game))
    tapped = refusal.reason is reasons.UNREADABLE_MOVE and move.cards
    if tapped or refusal.reason in (reasons.WRONG_MOMENT, reasons.MOVE_NOT_OFFERED):
        refusal.instead = _choices(game, seat)


def _choices(game: "Game", seat: int) -> Phrase:
    moves = game.legal_moves(seat)
    labels: list[Words] = [label_of(game, seat, move) for move in moves[:_MOST_CHOICES]]
    return _CHOOSE_FROM(moves=labels + ["…"] * (len(moves) > _MOST_CHOICES)) if moves else _NO_MOVES()


def label_of(game: "Game", seat: int, move: Move) -> Phrase:
    """As the seat's view labels the move."""
    vocabulary = vocabulary_of(type(game))
    source, target = ("" if zone is None else zone.id for zone in game.route(seat, move))
    return vocabulary.label(move, source, target, vocabulary.narrator.situation(game, seat))
