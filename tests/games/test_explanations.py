"""What players are told in moments that the narrated games do not reach."""

import pytest

from cardtable.engine import Refusal
from cardtable.games.penyok import Penyok
from cardtable.games.slabberjan import Slabberjan
from cardtable.games.toepen import Toepen
from cardtable.testing import Example
from cardtable.testing.texts import view_with_texts
from tests.support.narration import wording_for


def seen_by(seat, example, language="en"):
    return view_with_texts(example.game, seat, wording_for(type(example.game), language))


def log_of(seat, example, language="en"):
    return [event.sentence for event in seen_by(seat, example, language).events if event.sentence]


def test_a_toeper_who_may_not_fold_is_told_why():
    example = Example(Toepen, "7H", "8H")
    example.game.scores = [0, 14]
    assert seen_by(1, example.play("toep")).headline == (
        "Ada has toeped: the stake is 2. "
        "A fold costs 1, and with your score of 14 that would put you out at 15. You must stay."
    )


def test_a_false_chance_of_a_toep_is_labelled_with_its_cost_and_a_true_one_is_not():
    example = Example(Toepen, "7H 8H 9H TH", "JC JD JS 7C", four_of_a_kind=True)
    assert [foul.label for foul in seen_by(0, example).fouls] == ["Lie about a chance, and be disqualified"]
    assert "Kans op toep" in [move.label for move in seen_by(1, example.play("pass"), "nl").legal_moves]


def test_the_holder_of_a_matador_is_told_why_it_cannot_swap():
    assert seen_by(0, Example(Slabberjan, "KAP-AF", "SMOEL"), "ru").headline == (
        "Ваш ход. Всадник — матадор, а матадоров не меняют. Пасуйте."
    )


def test_whoever_taps_a_piece_is_told_what_they_can_do():
    game = Example(Slabberjan, "PISPOT", "SMOEL").game
    with pytest.raises(Refusal, match="Your choices: Pass, Swap"):
        game.play(0, "play PISPOT")


def test_a_seat_on_credit_goes_out_without_paying_no_cents():
    example = Example(Slabberjan, "SMOEL", "PIECE-5", "PIECE-9")
    example.game.scores = [0, 4, 4]
    assert log_of(0, example.play("pass", "pass", "pass"))[-3:] == [
        "Ada owes a cent for the lowest piece: Smoel.",
        "Ada has no cents left, and gets no credit.",
        "Round 1 is over.",
    ]


def test_a_round_that_would_put_everyone_out_is_void_and_says_why():
    example = Example(Slabberjan, "SMOEL", "SMOEL")
    example.game.scores = [0, 1]
    assert log_of(None, example.play("pass", "pass"))[-3:-1] == [
        "That would leave nobody in the game.",
        "The round doesn't count, and the same dealer deals again.",
    ]


def test_only_the_two_who_swap_are_told_the_pieces():
    example = Example(Slabberjan, "SMOEL", "PIECE-5", "PIECE-9").play("swap")
    told = [log_of(seat, example)[-1] for seat in range(3)]
    assert told == ["Ada and Bob swap: Smoel for 5."] * 2 + ["Ada and Bob swap."]


def test_a_blind_card_that_fails_is_told_with_its_penalty():
    example = Example(Penyok, "AS 6C", "7C", blind_stump=True).play("play AS")
    game = example.game
    game.hands[1].move_all(game.hands[0])
    game.stock.move_all(game.hands[0])
    game.trump_card = game.pile.top
    game.events.clear()
    assert seen_by(1, example).headline.startswith("Try to beat A♠ with a card of your stump, unseen.")
    move, failure, penalty = log_of(0, example.play("play 0"))
    assert move.startswith("Bob plays from the stump, unseen")
    assert failure.endswith("doesn't beat the top card, so Bob keeps it.")
    assert penalty == "Bob takes 1 card from the pile: A♠."
