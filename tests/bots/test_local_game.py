from random import Random

import pytest

from cardtable.bots import Level
from cardtable.games.registry import BUILT_IN, find_game
from cardtable.records.verification import verify
from cardtable.simulation import LocalGame, Refusal
from cardtable.simulation.players import Bot, play
from tests.support.bots import new_game

SHORT = {
    "manillen": {"target": 5}, "toepen": {"max_points": 2}, "chinees_poepen": {"max_cards": 1},
    "presidenten": {"rounds": 1}, "slabberjan": {"cents": 1}, "zenuwen": {"max_rounds": 1},
    "patience": {"max_moves": 30},
}  # fmt: skip


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_game_is_stepped_to_its_end_and_its_record_holds(name):
    game = LocalGame(name, seed="1", options=SHORT.get(name))
    while game.waiting_for:
        seat = game.waiting_for[0]
        game.play(seat, game.bot_move(seat))
    assert list(game.view(0).result.winners) == game.winners
    assert verify(find_game(name), game.record()).game.scores == game.scores


def test_it_is_dealt_as_a_simulation_is_and_takes_a_move_in_each_form():
    game, same = LocalGame("manillen", seed="x"), new_game(find_game("manillen"), "x")
    for number, (seat, move) in zip(range(6), play(same, [Bot(Level.NORMAL)] * 4, ""), strict=False):
        listed = next(each for each in game.view(seat).legal_moves if each.text == str(move))
        assert listed.text in game.legal_moves(seat)
        game.play(seat, (listed, listed.action, listed.text.upper())[number % 3])
    assert game.waiting_for == list(same.waiting_for())


def test_a_view_has_only_its_own_hand_and_each_event_once():
    game = LocalGame("pesten", 2, seed="1")
    assert [zone.id for zone in game.view(1).zones if zone.cards] == ["discard", "hand-1"]
    assert [zone.id for zone in game.view().zones if zone.cards] == ["discard"]
    game.play(0, game.legal_moves(0)[0])
    assert {event.version for event in game.view(1).events} == {2}
    assert not game.view(1).events
    assert {event.version for event in game.view(0).events} == {1, 2}


def test_a_copy_goes_its_own_way_and_an_imagined_one_differs_only_where_the_seat_cannot_see():
    game = LocalGame("manillen", seed="1")
    twin, imagined = game.copy(), game.imagine(3, Random(1))
    assert twin.view(0).zones == game.view(0).zones != imagined.view(0).zones
    assert imagined.view(3).zones == game.view(3).zones and imagined.seed != game.seed
    twin.play(3, "trump hearts")
    assert (game.waiting_for, twin.waiting_for) == ([3], [0])


@pytest.mark.parametrize(
    ("call", "error", "says"),
    [
        (lambda game: game.play(1, "draw"), Refusal, "turn"),
        (lambda game: game.play(0, None), Refusal, "None"),
        (lambda game: game.play(-1, "draw"), ValueError, "no seat -1"),
        (lambda game: game.view(2), ValueError, "no seat 2"),
        (lambda game: game.bot_move(0, "clever"), ValueError, "clever"),
        (lambda game: game.record(), ValueError, "over"),
        (lambda game: LocalGame("pesten", 9), Refusal, "9"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(call, error, says):
    game = LocalGame("pesten", 2, seed="1")
    with pytest.raises(error, match=says):
        call(game)
    assert game.view(0).events == LocalGame("pesten", 2, seed="1").view(0).events
