"""Toepen tables for the tests. Seat 0 leads the first round, and with `HANDS` it takes every trick."""

from cardtable.games.toepen.rules import Toepen
from cardtable.records.opening import arrangement
from cardtable.testing import Example
from cardtable.v1.records_pb2 import Practice

HANDS = "TH 9H 8H 7H", "TC 9C 8C 7C", "TD 9D 8D 7D"


def toepen(*hands, scores=None, folds_counted=None, stock="", began_under=Toepen.rules_version, **options):
    """A practice round, which may come later in the game, when the seats have these scores."""
    table = Example(Toepen, *(hands or HANDS), stock=stock, **options)
    game = table.game
    game.began_under = began_under
    if scores:
        game.scores, game.arrangement = list(scores), arrangement(Toepen, Practice(hands=hands or HANDS, stock=stock))
        game.shuffle_pack()
        game.events.clear()
        game.deal()
    if folds_counted:
        game.folds_counted = list(folds_counted)
    return table


def details(table):
    return table.view(None).details.toepen


def play_out(table):
    """Finish the round with each seat's first move, which never folds or raises."""
    game, number = table.game, table.game.round
    while game.in_play and game.round == number:
        table.play(str(game.moves(table.waiting[0])[0]))
    return table
