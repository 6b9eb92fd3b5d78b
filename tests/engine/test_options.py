"""Options, from what callers send to what the schemas carry."""

from dataclasses import dataclass, field
from enum import Enum

import pytest
from google.protobuf.json_format import MessageToDict

from cardtable.engine import Options, Refusal, option
from cardtable.engine.schema import describe, options_message, plain_options
from cardtable.games.pesten.rules import Pesten
from cardtable.v1.games_pb2 import GameOptions

Pace = Enum("Pace", "SLOW VERY_FAST")


@dataclass(frozen=True)
class Stakes(Options):
    low: int = 1
    high: int = 5


@dataclass(frozen=True)
class House(Options):
    open_hands: bool = False
    target: int = option(10, 1, 50)
    pace: Pace = Pace.SLOW
    stakes: Stakes = field(default_factory=Stakes)


@pytest.mark.parametrize("name", ["open_hands", "openHands", "open-hands", "Open Hands"])
@pytest.mark.parametrize("value", [True, "true", "Yes", " on ", 1])
def test_names_and_truths_come_in_any_style(name, value):
    assert House().updated({name: value}).open_hands is True


@pytest.mark.parametrize("value", [50, 50.0, "50", " +50 "])
def test_a_number_may_be_text_or_a_whole_float(value):
    assert House().updated({"target": value}).target == 50


@pytest.mark.parametrize("value", [Pace.VERY_FAST, "very fast", "veryFast", "PACE_VERY_FAST"])
def test_a_choice_comes_with_or_without_its_prefix(value):
    assert House().updated({"pace": value}).pace is Pace.VERY_FAST


def test_a_group_changes_only_in_the_parts_that_are_given_and_null_changes_nothing():
    assert House().updated({"stakes": {"high": 9}, "target": None}) == House(stakes=Stakes(1, 9))


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("target", [0, 51, -1, 2.5, True, "ten", [3], float("nan")], "1–50"),
        ("openHands", [2, -1, "maybe", ""], "true, false"),
        ("pace", ["quick", 1], "slow, very_fast"),
        ("stakes", [3], "{low, high}"),
    ],
)
def test_a_wrong_value_is_refused_with_what_was_expected(name, values, expected):
    for value in values:
        with pytest.raises(Refusal) as caught:
            House().updated({name: value})
        assert caught.value.to_error().metadata == {"option": name, "value": str(value), "expected": expected}


def test_an_unknown_option_or_preset_is_refused_with_the_known_ones():
    with pytest.raises(Refusal, match=r"no option “speed”\. It has: openHands, target, pace, stakes"):
        House().updated({"speed": 1})
    with pytest.raises(Refusal, match=r"no preset “light”\. It has: simple, family, heavy"):
        Pesten.resolve_options(2, preset="light")


def test_what_is_given_overrides_the_preset_which_overrides_the_defaults():
    options = Pesten.resolve_options(2, {"pokerJoker": False}, " Heavy")
    assert (options.poker_joker, options.penalty_cards, options.hand_size) == (False, 5, 7)


def test_false_and_off_survive_the_schema_and_what_is_absent_stays_absent():
    plain = {"jack_rescue": False, "king": "OFF"}
    assert plain_options(Pesten, options_message(Pesten, plain)) == plain


def test_another_games_options_and_an_unknown_enum_number_are_refused():
    with pytest.raises(Refusal, match="toepen"):
        plain_options(Pesten, GameOptions(toepen={}))
    with pytest.raises(Refusal, match="can't be 99"):
        Pesten.resolve_options(2, plain_options(Pesten, GameOptions(pesten={"king": 99})))


def test_a_game_describes_its_options_with_limits_and_defaults():
    described = {info.name: MessageToDict(info) for info in describe(Pesten).options}
    assert [described["handSize"][part] for part in ("min", "max", "defaultValue")] == [1, 30, 7]
    assert [choice["value"] for choice in described["king"]["choices"]] == ["KING_OFF", "KING_AGAIN", "KING_REVERSE"]
    assert all(info["description"] for info in described.values())
