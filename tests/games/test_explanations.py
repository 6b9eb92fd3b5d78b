"""What players are told in moments that the narrated games do not reach."""

from pathlib import Path

import pytest

from cardtable.engine import Refusal
from cardtable.games.penyok import Penyok
from cardtable.games.registry import find_game
from cardtable.games.slabberjan import Slabberjan
from cardtable.games.toepen import Toepen
from cardtable.testing import Example
from cardtable.views.game_texts import described
from tests.support.narration import seen_by, told


def test_a_toeper_who_may_not_fold_is_told_why():
    example = Example(Toepen, "7H", "8H")
    example.game.scores = [0, 14]
    assert seen_by(example.play("toep"), 1).headline == (
        "Ada has toeped: the stake is 2. "
        "A fold costs 1, and with your score of 14 that would put you out at 15. You must stay."
    )


def test_a_false_chance_of_a_toep_is_labelled_with_its_cost_and_a_true_one_is_not():
    example = Example(Toepen, "7H 8H 9H TH", "JC JD JS 7C", four_of_a_kind=True)
    assert [foul.label for foul in seen_by(example, 0).fouls] == ["Lie about a chance, and be disqualified"]
    assert "Kans op toep" in [move.label for move in seen_by(example.play("pass"), 1, "nl").legal_moves]


def test_the_holder_of_a_matador_is_told_why_it_cannot_swap():
    assert seen_by(Example(Slabberjan, "KAP-AF", "SMOEL"), 0, "ru").headline == (
        "Ваш ход. Всадник — матадор, а матадоров не меняют. Пасуйте."
    )


def test_whoever_taps_a_piece_is_told_what_they_can_do():
    game = Example(Slabberjan, "PISPOT", "SMOEL").game
    with pytest.raises(Refusal, match="Your choices: Pass, Swap"):
        game.play(0, "play PISPOT")


def test_a_seat_on_credit_goes_out_without_paying_no_cents():
    example = Example(Slabberjan, "SMOEL", "PIECE-5", "PIECE-9")
    example.game.scores = [0, 4, 4]
    assert told(example.play("pass", "pass", "pass"), 0)[-3:] == [
        "Ada owes a cent for the lowest piece: Smoel.",
        "Ada has no cents left, and gets no credit.",
        "Round 1 is over.",
    ]


def test_a_round_that_would_put_everyone_out_is_void_and_says_why():
    example = Example(Slabberjan, "SMOEL", "SMOEL")
    example.game.scores = [0, 1]
    assert told(example.play("pass", "pass"), None)[-3:-1] == [
        "That would leave nobody in the game.",
        "The round doesn't count, and the same dealer deals again.",
    ]


def test_only_the_two_who_swap_are_told_the_pieces():
    example = Example(Slabberjan, "SMOEL", "PIECE-5", "PIECE-9").play("swap")
    lines = [told(example, seat)[-1] for seat in range(3)]
    assert lines == ["Ada and Bob swap: Smoel for 5."] * 2 + ["Ada and Bob swap."]


def test_a_blind_card_that_fails_is_told_with_its_penalty():
    example = Example(Penyok, "AS 6C", "7C", blind_stump=True).play("play AS")
    game = example.game
    game.hands[1].move_all(game.hands[0])
    game.stock.move_all(game.hands[0])
    game.trump_card = game.pile.top
    game.events.clear()
    assert seen_by(example, 1).headline.startswith("Try to beat A♠ with a card of your stump, unseen.")
    move, failure, penalty = told(example.play("play 0"), 0)
    assert move.startswith("Bob plays from the stump, unseen")
    assert failure.endswith("doesn't beat the top card, so Bob keeps it.")
    assert penalty == "Bob takes 1 card from the pile: A♠."


def test_penyok_asks_to_lay_or_to_beat():
    example = Example(Penyok, "6C 7C", "AC 8D")
    assert seen_by(example, 0).headline == "Lay any card for the next player to beat."
    assert seen_by(example.play("play 6C"), 1).headline.startswith("Beat 6♣.")


def test_toepen_asks_about_a_wash_and_whether_to_check_it():
    example = Example(Toepen, "7H 8H 9H TH", "JC JD JS 7C", wash=True)
    assert seen_by(example, 0).headline.startswith("Will you call a wash")
    call = next(move for move in sorted(example.moves()) if move != "pass")
    assert seen_by(example.play(call), 1).headline.startswith("Ada calls a wash. Will you check it?")


def test_the_dealer_of_slabberjan_is_asked_about_the_bag():
    example = Example(Slabberjan, "SMOEL", "PIECE-5").play("pass")
    assert seen_by(example, 1).headline.startswith("You dealt, so you go last. Will you keep your piece, or draw")


@pytest.mark.parametrize(
    ("hands", "why"),
    [
        (("SMOEL", "KAP-AF", "PIECE-5"), "Ada owes a cent for asking Kap-af."),
        (("PIECE-5", "JAN-RIT", "PIECE-9"), "Ada owes a cent for Jan Rit."),
    ],
)
def test_whoever_pays_is_told_why(hands, why):
    example, lines = Example(Slabberjan, *hands), []
    for move in ("swap", "pass", "pass"):
        if example.game.round == 1:
            lines += told(example.play(move), None)
    assert why in lines


@pytest.mark.parametrize(
    ("game", "language", "words"),
    [
        ("slabberjan", "nl", "(Sta voor de vogel!)"),
        ("slabberjan", "nl", "doet op de pof mee"),
        ("slabberjan", "nl", "het laagste stuk"),
        ("slabberjan", "ru", "не отдаёт Всадника"),
        ("patience", "nl", "naar kolom 1"),
        ("penyok", "ru", "проигрывает и становится пнём"),
        ("toepen", "ru", "(Стучу!)"),
        ("toepen", "nl", "Toep je blind, voordat iemand kijkt?"),
        ("manillen", "nl", "23 van de 60 kaartpunten, in 3 slagen"),
    ],
)
def test_a_narrated_game_has_the_players_own_words(game, language, words):
    """`test_narration` holds these files to the games, and this keeps a new recording from losing the words."""
    assert words in (Path(__file__).parent / "narrated" / f"{game}.{language}.txt").read_text(encoding="utf-8")


def test_jumping_in_is_inbreken():
    assert "Inbreken" in [option.label for option in described(find_game("pesten"), "nl").options]
