"""Tables that share a deal get the same cards in each round, however they played the rounds before."""

from random import Random

import pytest

from cardtable.engine import snapshot
from cardtable.games.registry import all_games, find_game
from cardtable.testing.suite import random_move

ROUNDS = 5
SEVERAL_ROUNDS = {
    "pesten": (5, {"rounds": 3, "handSize": 7, "decks": 1}),  # the stock runs out and is shuffled
    "penyok": (3, {"rounds": ROUNDS, "maxTurns": 40}),  # whoever loses deals
    "toepen": (4, {"maxPoints": 3}),  # seats go out
    "slabberjan": (8, {"cents": 1}),
    "presidenten": (5, {"rounds": 3}),
    "manillen": (4, {"maxRounds": 3}),
    "chinees-poepen": (4, {"maxCards": 3}),
}


def deals(game_id, play, shared=True):
    """For each round, the seats that were in, their hands, and the cards on top of the rest."""
    rules, (seats, options), found = find_game(game_id), SEVERAL_ROUNDS[game_id], {}

    class Noting(rules):
        def deal_hands(self, hands, size=None):
            super().deal_hands(hands, size)
            held = {seat: sorted(hands[seat].cards) for seat in self.seats if seat not in self.out}
            found[self.round] = held, self.zones[0].cards[-8:]

    settled, rng = rules.resolve_options(seats, options), Random(play)
    game = Noting.set_up(seats, settled)
    game.shares_deal = shared
    game.start(b"one key")
    while game.in_play and game.round < ROUNDS:
        before = game.round
        game.play(*random_move(game, rng))
        if game.round != before:
            game = snapshot.load(Noting, seats, settled, snapshot.save(game))
    return found


def differences(tables):
    for number in range(1, ROUNDS + 1):
        dealt = [table[number] for table in tables if number in table]
        for held, stock in dealt[1:]:
            if stock != dealt[0][1] or any(dealt[0][0].get(seat, hand) != hand for seat, hand in held.items()):
                yield number


@pytest.mark.parametrize("game_id", SEVERAL_ROUNDS)
def test_each_seat_gets_the_same_cards_in_each_round(game_id):
    tables = [deals(game_id, play) for play in range(4)]
    assert sum(len(table) > 1 for table in tables) > 1
    assert all(table[1] != table[2] for table in tables if 2 in table)
    assert not list(differences(tables))


@pytest.mark.parametrize("game_id", ["pesten", "penyok", "toepen", "slabberjan"])
def test_one_key_alone_would_not_give_that(game_id):
    assert list(differences([deals(game_id, play, shared=False) for play in range(4)]))


def test_the_other_games_deal_the_pack_only_once():
    """Zenuwen has rounds, but each player goes on with the cards that they have left."""
    assert {rules.id for rules in all_games()} - {*SEVERAL_ROUNDS} >= {"patience", "zwartepieten", "zenuwen"}
    for game_id in "patience", "zwartepieten", "zenuwen":
        rules = find_game(game_id)
        shared, own = (rules.set_up(rules.default_seats()) for _ in range(2))
        shared.shares_deal = True
        for game in shared, own:
            game.start(b"one key")
        assert [zone.cards for zone in shared.zones] == [zone.cards for zone in own.zones]
