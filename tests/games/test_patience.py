"""Patience, rule by rule. When a game is stuck is in test_patience_layout.py."""

from random import Random

import pytest

from cardtable.engine import EndReason, Refusal
from cardtable.engine.knowledge import Knowledge
from cardtable.games.patience.rules import STEP, UNDO, Patience
from cardtable.games.registry import find_game
from cardtable.testing import Example
from tests.support.narration import refusal_of, seen_by, told
from tests.support.patience import position


def layout(*columns, **rest):
    """A position that is not stuck, since a stock card is still unseen."""
    return position(*columns, **{"stock": "2C", "seen": False} | rest)


def score(table):
    return table.game.scores[0]


def details(table):
    return table.view(0).details.patience


@pytest.mark.parametrize("alias", ["Solitaire", "klondike"])
def test_it_answers_to_its_other_names(alias):
    assert find_game(alias) is Patience


@pytest.mark.parametrize("viewer", [0, None])
def test_seven_columns_show_their_top_cards_and_the_other_24_are_the_hidden_stock(viewer):
    zones = {zone.id: (zone.count, len(zone.cards)) for zone in Example(Patience).view(viewer).zones if zone.count}
    assert zones == {"stock": (24, 0)} | {f"column-{n}": (n + 1, 1) for n in range(7)}


def test_the_player_knows_only_the_seven_open_cards():
    assert len(Knowledge.of(Example(Patience).game, 0).unseen) == 45


def test_a_practice_stock_fills_the_columns_one_by_one_and_then_the_stock():
    clubs, hearts = (" ".join(rank + suit for rank in "A23456789TJQK") for suit in "CH")
    table = Example(Patience, stock=f"{clubs} {hearts} AS 2S 3S 4S").play("draw", "draw")
    assert [table.sees(0, f"column-{n}") for n in range(7)] == ["AC", "3C", "6C", "TC", "2H", "8H", "2S"]
    assert [card.name for card in table.game.waste] == ["3S", "4S"]


def test_practice_hands_are_refused():
    with pytest.raises(Refusal, match="practice hands"):
        Example(Patience, "AS")


def test_columns_build_down_in_alternating_colours():
    table = layout("9H", "TS", "TD", "8S", "JC")
    assert table.moves() == {"move 9H column-1", "move 8S column-0", "move TD column-4", "draw", "resign"}
    assert table.refused("move 9H column-2") == table.refused("move 9H column-4") == "MUST_BUILD_DOWN"


def test_a_ten_does_not_go_on_a_nine():
    assert layout("9H", "TS").refused("move TS column-0") == "MUST_BUILD_DOWN"


def test_the_ace_is_low():
    table = layout("AH", "2S", "KS")
    assert "move AH column-1" in table.moves()
    assert table.refused("move KS column-0") == "MUST_BUILD_DOWN"


@pytest.mark.parametrize(("move", "left", "moved"), [("9H column-1", "3D", "TS 9H 8S 7D"), ("8S column-2", "9H", "")])
def test_a_whole_run_or_a_part_moves_together(move, left, moved):
    table = layout("3D | 9H 8S 7D", "TS", "9D").play(f"move {move}")
    assert (table.sees(0, "column-0"), table.sees(0, move.split()[1])) == (left, moved or "9D 8S 7D")


def test_only_a_king_goes_to_an_empty_column_with_what_lies_on_it():
    table = layout("", "3D | KS QH", "5D")
    assert table.refused("move QH column-0") == "ONLY_A_KING_FILLS_A_COLUMN"
    assert table.play("move KS column-0").sees(0, "column-0") == "KS QH"


def test_a_foundation_builds_up_in_one_suit_from_the_ace():
    table = layout("AS", "2S", "3S", "2H")
    assert table.refused("move 2S foundation") == table.refused("move AS foundation-hearts") == "MUST_BUILD_UP"
    table.play("move AS foundation-spades")
    assert table.refused("move 2H foundation-spades") == table.refused("move 3S foundation") == "MUST_BUILD_UP"
    assert table.play("move 2S foundation").sees(None, "foundation-spades") == "2S"


def test_a_run_does_not_go_to_a_foundation():
    assert layout("2S AH", "9D", home="AS").refused("move 2S foundation") == "CARD_IS_COVERED"


def test_only_the_top_card_of_a_foundation_comes_back():
    table = layout("4H", "3H", home="3S")
    assert table.refused("move 2S column-1") == "CARD_NOT_FREE"
    assert table.play("move 3S column-0").sees(0, "foundation-spades") == "2S"


@pytest.mark.parametrize(
    "text", ["move AS foundation", "MOVE a♠ to Foundation", "move AS column 0 foundation", "move AS column foundation"]
)
def test_a_bare_foundation_will_do_and_the_source_may_be_named(text):
    assert str(layout("AS", "9D").game.judge(0, text)) == "move AS foundation-spades"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("move 9H column-7", "NO_SUCH_PILE"),
        ("move 9H waste", "NO_SUCH_PILE"),
        ("move 9H column-0", "CARD_ALREADY_THERE"),
        ("move 9H waste column-1", "CARD_LIES_ELSEWHERE"),
        ("move JOKER foundation", "CARD_NOT_FREE"),
        ("undo", "OPTION_IS_OFF"),
    ],
)
def test_a_wrong_move_names_its_fault(move, reason):
    assert layout("9H", "TS").refused(move) == reason


def test_a_refusal_does_not_tell_where_a_hidden_card_lies():
    table = layout("AS | 9H", "TS", stock="AH")
    moves = [f"move {card} {source} foundation" for card in ("AS", "AH") for source in ("", "column-0", "stock")]
    assert {table.refused(move) for move in moves} == {"CARD_NOT_FREE"}


def test_a_draw_turns_one_card_which_may_be_played():
    table = layout("TS", stock="9H 4D").play("draw")
    assert (table.sees(None, "waste"), table.sees(0, "stock")) == ("9H", "")
    assert [(getattr(m, "from"), m.to) for m in table.view(0).legal_moves[:2]] == [
        ("waste", "column-0"),
        ("stock", "waste"),
    ]


def test_drawing_three_shows_three_but_frees_only_the_top_one_and_takes_what_is_left():
    table = layout("TS", stock="4D 9H 9D 5D", draw_count=3).play("draw")
    assert (table.sees(0, "waste"), table.refused("move 9H column-0")) == ("4D 9H 9D", "CARD_NOT_FREE")
    assert table.play("move 9D column-0", "draw").sees(0, "waste") == "4D 9H 5D"


def test_a_draw_is_one_card_or_three():
    with pytest.raises(Refusal, match="It can be 1 or 3"):
        Example(Patience, draw_count=2)


def test_with_the_stock_empty_a_draw_turns_the_waste_over_in_order():
    table = layout("AS", stock="4D 5D").play("draw", "draw", "draw")
    assert (table.sees(0, "waste"), table.sees(0, "stock"), details(table).passes) == ("", "", 2)
    assert table.play("draw").sees(0, "waste") == "4D"


def test_max_passes_counts_the_first_trip():
    table = layout("AS", stock="4D", max_passes=2)
    assert details(table).passes_left == 1
    assert table.play("draw", "draw", "draw").refused("draw") == "NO_PASSES_LEFT"
    assert (details(table).HasField("passes_left"), details(table).passes_left) == (True, 0)


def test_there_is_no_draw_without_stock_and_waste():
    assert layout("AS", stock="").refused("draw") == "STOCK_USED_UP"


@pytest.mark.parametrize(
    ("move", "standard", "vegas"),
    [
        ("move AH column-5", 5, 0),
        ("move AH foundation", 10, 5),
        ("move AD foundation", 10, 5),
        ("move 4S foundation", 15, 5),
        ("move 4S column-3", 5, 0),
        ("move 4H column-4", 0, 0),
        ("move 3S column-2", -15, -5),
        ("draw", 0, 0),
    ],
)
def test_what_each_move_scores(move, standard, vegas):
    columns = ("AD", "KD | 4S", "4H", "5D", "5S", "2C")
    for scoring, points in (("standard", standard), ("vegas", vegas)):
        table = layout(*columns, waste="AH", stock="9D", home="3S", score=200, scoring=scoring)
        assert score(table.play(move)) == 200 + points


@pytest.mark.parametrize(
    ("options", "before", "after"),
    [({}, 130, 30), ({"draw_count": 3}, 130, 110), ({}, 30, 0), ({"scoring": "vegas"}, -47, -47)],
)
def test_turning_the_waste_over_costs_points_but_never_below_zero(options, before, after):
    assert score(layout("AS", waste="4D", stock="", score=before, **options).play("draw")) == after


def test_vegas_starts_at_minus_52():
    assert (score(Example(Patience)), score(Example(Patience, preset="vegas"))) == (0, -52)


def test_full_foundations_win_even_with_the_last_move_allowed():
    table = position("KS", home="KC KD KH QS", max_moves=1).play("move KS foundation")
    assert table.game.outcome == (EndReason.COMPLETED, (1,), (0,), ())
    assert details(table).cards_home == 52


def test_resigning_loses():
    assert Example(Patience).play("resign").game.outcome == (EndReason.RESIGNED, (1,), (), ())


def test_resign_and_undo_are_optional():
    table = Example(Patience, preset="relaxed").play("draw")
    assert [move.text for move in table.view(0).legal_moves if move.optional] == ["undo", "resign"]


def test_with_undo_nobody_is_stuck_and_play_waits_for_it():
    table = position("AS", "9H", allow_undo=True).play("move AS foundation")
    assert [(move.text, move.optional) for move in table.view(0).legal_moves] == [("undo", False), ("resign", True)]


def test_undo_turns_a_card_back_down_but_the_player_remembers_it():
    table = layout("3D | 9H", "TS", allow_undo=True).play("move 9H column-1", "undo")
    assert (table.sees(0, "column-0"), score(table), table.refused("undo")) == ("9H", 0, "NOTHING_TO_UNDO")
    assert table.game.columns[0].cards[0] not in Knowledge.of(table.game, 0).unseen


@pytest.mark.parametrize("options", [{}, {"draw_count": 3}, {"preset": "vegas"}])
def test_undo_leads_back_through_every_position_to_the_deal(options):
    def state():
        return [(zone.cards[:], zone.face_up()) for zone in game.zones], game.scores[0], game.passes

    game, rng, earlier = Example(Patience, allow_undo=True, **options).game, Random(1), []
    while len(earlier) < 300 and (moves := [move for move in game.required_moves(0) if move != UNDO]):
        earlier.append(state())
        game.play(0, rng.choice(moves))
    assert game.passes > 1
    assert len(game.history) == STEP.size * len(earlier)
    while earlier:
        game.play(0, UNDO)
        assert state() == earlier.pop()


def test_the_result_notes_that_undo_was_used():
    assert Example(Patience, allow_undo=True).play("draw", "undo", "resign").game.outcome.notes == ("undo",)
    assert Example(Patience, allow_undo=True).play("draw", "resign").game.outcome.notes == ()


@pytest.mark.parametrize("stalling", [("draw", "draw"), ("draw", "undo")])
def test_a_player_who_stalls_loses_after_2000_moves(stalling):
    game = Example(Patience, stock="AS", allow_undo="undo" in stalling).game
    for move in stalling * 1000:
        game.play(0, move)
    assert game.outcome[:3] == (EndReason.LIMIT_REACHED, (1,), ())


def test_a_refusal_names_cards_and_piles_as_the_screen_does():
    table = layout("TC", "KD")
    assert refusal_of(table, 0, "move TC foundation-clubs").startswith("10♣ can't go to clubs foundation.")
    assert refusal_of(table, 0, "move KD column-0", "nl").startswith("H♦ past niet op 10♣.")
    assert refusal_of(table, 0, "move KD waste column-2", "nl") == "H♦ ligt ergens anders: kolom 2."


def test_a_draw_from_an_empty_stock_is_called_turning_the_waste_over():
    table = position("5H", waste="AC 9D", allow_undo=True)
    assert "Turn the waste over" in [move.label for move in seen_by(table, 0).legal_moves]
    assert told(table.play("draw"), 0) == ["Ada turns the waste over, to go through the stock again."]


def test_the_headline_says_why_there_is_no_draw():
    table = position("5H", waste="9D AC", max_passes=1)
    assert seen_by(table, 0).headline == (
        "Move a card. The waste can't be turned over: this table limits trips through the stock to 1."
    )
