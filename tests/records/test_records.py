"""A record replays, and any change to it fails with the place named."""

import json
from contextlib import suppress

import pytest
from google.protobuf import json_format
from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.engine import EndReason
from cardtable.engine.shuffle import commitment, deal_key
from cardtable.games.pesten.rules import Pesten
from cardtable.games.registry import all_games
from cardtable.records.replay import BadRecord, impose_end, result_of
from cardtable.records.verification import verify
from cardtable.testing import Example
from cardtable.v1.records_pb2 import Record
from tests.support.records import SEED, altered, paths, played, recorded, with_new_digest
from tests.support.sampling import sized
from tests.support.sound_game import Sound


def check(rules, record):
    return verify(rules, json_format.ParseDict(record, Record())).game


@pytest.mark.parametrize(("most_moves", "reason"), [(10_000, EndReason.COMPLETED), (5, EndReason.ENDED_BY_HOST)])
def test_a_true_record_replays_to_its_end(most_moves, reason):
    assert check(Pesten, recorded(Pesten, most_moves)).outcome.reason is reason


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        (("moves", 3, "text"), "catch 7", r"moves\[3\], 'catch 7' by seat \d: You can't catch Player 7"),
        (("moves", 3, "text"), "dance", r"moves\[3\], 'dance'"),
        (("moves", 0, "seat"), 9, r"moves\[0\]: there is no seat 9"),
        (("moves", 0, "byBot"), True, "digest: "),
        (("moves",), [], "moves: the game is not over"),
        (("seed",), "00" * 32, "seed: its hash is not the commitment"),
        (("seed",), "xyz", "seed: it is not hex"),
        (("entropy",), ["mine"], r"moves\[\d\]"),
        (("result", "winners"), [0, 1], "result.winners: "),
        (("result", "ranking", 1, "score"), 99, "result.ranking: "),
        (("result", "reason"), "END_REASON_FORFEIT", "result.reason: "),
        (("result", "notes"), ["undo"], "result.notes: "),
        (("forfeits",), [4], "forfeits: "),
        (("options", "pesten", "handSize"), 0, "options: “cards each” can't be 0"),
        (("options", "pesten", "maxMoves"), 1999, "digest: "),
        (("practice",), {"hands": ["7H 7H"]}, "practice: "),
        (("seats",), [], "seats: Pesten is for 2 to 8"),
        (("seats", 0, "displayName"), "Ada", "digest: "),
        (("labels",), {"league": "1"}, "digest: "),
        (("format",), 3, "format: "),
        (("format",), 1, "seals: format 1 has no such field"),
        (("seals",), [], "seals: "),
        (("practice",), {"seed": "other"}, "practice.seed: "),
        (("rulesVersion",), 99, "rulesVersion: "),
    ],
)
def test_one_altered_value_fails_with_its_place_named(path, value, complaint):
    with pytest.raises(BadRecord, match=f"^{complaint}"):
        check(Pesten, altered(recorded(Pesten), path, value))


def test_another_seed_with_its_own_commitment_does_not_give_these_moves():
    with pytest.raises(BadRecord, match=r"^moves\[\d\]"):
        check(Pesten, recorded(Pesten) | {"seed": "00" * 32, "commitment": commitment(bytes(32))})


def test_another_legal_move_with_the_same_result_is_caught_by_the_digest():
    record, game = recorded(Sound), Sound.set_up(3)
    game.start(deal_key(SEED))
    for move in record["moves"][:-1]:
        game.play(move["seat"], move["text"])
    other = next(text for text in map(str, game.moves(game.turn)) if text != record["moves"][-1]["text"])
    with pytest.raises(BadRecord, match=r"^digest: "):
        check(Sound, altered(record, ("moves", -1, "text"), other))


def test_a_move_after_the_end_is_named():
    moves = recorded(Sound)["moves"]
    with pytest.raises(BadRecord, match=rf"^moves\[{len(moves)}\].*The game is over"):
        check(Sound, recorded(Sound) | {"moves": [*moves, moves[0]]})


@pytest.mark.parametrize(
    ("forfeits", "order", "winners"), [([], [0, 1, 2], [0]), ([0], [1, 2, 0], [1]), ([1, 0], [2, 0, 1], [2])]
)
def test_seats_that_forfeited_rank_last_and_the_first_to_do_so_lowest(forfeits, order, winners):
    game = Example(Sound, seats=3).game
    game.score_round([3, 2, 1])
    game.finish()
    result = result_of(game, Record(seats=[{}] * 3, forfeits=forfeits))
    assert ([place.seat for place in result.ranking], result.winners) == (order, winners)


def test_nobody_wins_when_the_rules_failed():
    game = Example(Sound).game
    impose_end(game, EndReason.RULES_FAILED)
    assert result_of(game, Record(seats=[{}] * 4, forfeits=[0])).winners == []


def test_an_imposed_ending_that_another_release_ranked_otherwise_holds_and_its_ranking_is_not_vouched_for():
    record = played(Pesten, 5)
    assert not any("ranks it otherwise" in line for line in verify(Pesten, record).unchecked)
    record.result.winners[:] = []
    for place in record.result.ranking:
        place.rank = 1
    with pytest.raises(BadRecord, match=r"^digest: "):
        verify(Pesten, record)
    assert any("ranks it otherwise" in line for line in verify(Pesten, with_new_digest(Pesten, record)).unchecked)


@pytest.mark.parametrize(
    ("most_moves", "changes", "complaint"),
    [
        (10_000, {("result", "ranking", 0, "rank"): 2}, "result.ranking: "),
        (5, {("result", "ranking", 0, "score"): 99}, "result.ranking: "),
        (5, {("result", "ranking", 0, "playerId"): "user:eve"}, "result.ranking: "),
        (5, {("result", "winners"): [9]}, "result.winners: "),
        (5, {("result", "reason"): "END_REASON_RULES_FAILED"}, "result.winners: "),
        (5, {("forfeits",): [1], ("seats", 1, "state"): "SEAT_STATE_OUT", ("result", "winners"): [1]}, "result.win"),
        (5, {("seats", 1, "team"): 0}, r"seats\[1\].team: "),
        (5, {("seats", 1, "score"): 7}, r"seats\[1\].score: "),
        (5, {("seats", 1, "state"): "SEAT_STATE_EMPTY"}, r"seats\[1\].state: "),
        (5, {("seats", 1, "bot"): False}, r"seats\[1\]: "),
    ],
)
def test_a_false_seat_or_result_fails_even_under_a_digest_that_was_made_for_it(most_moves, changes, complaint):
    record = recorded(Pesten, most_moves)
    for path, value in changes.items():
        record = altered(record, path, value)
    with pytest.raises(BadRecord, match=f"^{complaint}"):
        verify(Pesten, with_new_digest(Pesten, json_format.ParseDict(record, Record())))


NUMBERS = st.integers(-2, 12) | st.integers(-(2**31), 2**31 - 1)
CARDS = st.lists(st.sampled_from(["7H", "AS", "TC", "JOKER", "JAN-RIT", "1X"]), max_size=4).map(" ".join)
PRACTICE = st.fixed_dictionaries({"hands": st.lists(CARDS, max_size=5), "stock": CARDS})
JSON = st.recursive(st.none() | st.booleans() | NUMBERS | st.floats() | st.text(max_size=5), st.lists, max_leaves=3)


def replacements(rules, record, path):
    """Mostly values of the right type, since the schema stops the others before `verify` sees them."""
    value = record
    for step in path:
        value = value[step]
    if path == ("practice",):
        return PRACTICE
    if path == ("options",):
        names = st.sampled_from([*rules.resolve_options(rules.default_seats()).plain(), "x"])
        return st.fixed_dictionaries({"custom": st.dictionaries(names, JSON, max_size=2)})
    if isinstance(value, list):
        return st.lists(st.sampled_from(value) if value else NUMBERS, max_size=6)
    if isinstance(value, str):
        return st.text(max_size=8) | st.sampled_from(rules.forms) | NUMBERS
    return {bool: st.booleans(), dict: st.just({})}.get(type(value), NUMBERS)


@pytest.mark.parametrize("rules", all_games(), ids=lambda rules: rules.id)
@settings(max_examples=sized(20, whole=60), derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_a_mangled_record_fails_as_a_bad_record_and_in_no_other_way(rules, data):
    true = recorded(rules, 12)
    record = true | {"practice": None, "forfeits": []}
    path = data.draw(st.sampled_from([("practice",), ("options",), ("forfeits",)]) | st.sampled_from(paths(record)))
    mangled = altered(record, path, data.draw(replacements(rules, record, path)))
    with suppress(json_format.ParseError, BadRecord):
        game = verify(rules, json_format.Parse(json.dumps(mangled), Record())).game
        assert game.outcome == check(rules, true).outcome
