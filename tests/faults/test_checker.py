"""The checker, on the notes of one seat that draws at versions 2 and 4 while a bot draws at 3."""

from dataclasses import replace

import pytest

from cardtable.v1.players_pb2 import PlayerResult, Profile
from cardtable.v1.records_pb2 import Record
from tests.faults.checker import DOUBLED, ERROR, LOST, MISSED, STALLED, check_record, check_seat
from tests.faults.counts import Counts, check_counts
from tests.faults.notes import Ack, Doubt, History, SeatNotes, TableNotes, Update

EVENTS = ((1, 11), (2, 21), (2, 22), (3, 31), (4, 41))
HISTORY = History(
    stamps={1: "a", 2: "b", 3: "c", 4: "d"},
    moves={2: (0, "draw", False), 3: (1, "draw", True), 4: (0, "draw", False)},
    events={0: EVENTS},
    record=None,
)
FIRST, SECOND = Ack("draw", 2, "b", repeated=False), Ack("draw", 4, "d", repeated=False)
ONE, TWO, FOUR = (
    Update(1, "a", False, EVENTS[:1]),
    Update(2, "b", False, EVENTS[1:3]),
    Update(4, "d", False, EVENTS[3:]),
)
ROLLED_BACK = Update(3, "x", False, ((3, 99),))
SOUND = SeatNotes(0, "token", acks=[FIRST, SECOND], updates=[ONE, TWO, FOUR])

CASES = {
    "sound notes": ({}, set()),
    "a repeated request, answered a version later": ({"acks": [Ack("draw", 3, "c", True), SECOND]}, set()),
    "an acknowledgement too many": ({"acks": [FIRST, Ack("draw", 3, "c", True), SECOND]}, {LOST}),
    "an acknowledgement from another history": ({"acks": [FIRST, SECOND._replace(stamp="x")]}, {LOST}),
    "another move in its place": ({"acks": [FIRST, SECOND._replace(text="pass")]}, {LOST, DOUBLED}),
    "one request and two moves": ({"acks": [SECOND._replace(repeated=True)]}, {DOUBLED}),
    "an attempt that arrives after the refusal": ({"acks": [FIRST], "doubts": [Doubt("draw", 3)]}, set()),
    "a refusal of a move that was made": ({"acks": [FIRST], "doubts": [Doubt("draw", 4)]}, {DOUBLED}),
    "a missed update": ({"updates": [ONE, FOUR]}, {MISSED}),
    "a missed last update": ({"updates": [ONE, TWO]}, {MISSED}),
    "events sent twice": ({"updates": [ONE, TWO, TWO, FOUR]}, {MISSED}),
    "a stream that goes back": ({"updates": [ONE, TWO, ONE._replace(events=()), TWO, FOUR]}, {MISSED}),
    "events out of order": ({"updates": [ONE, TWO._replace(events=TWO.events[::-1]), FOUR]}, {MISSED}),
    "a gap with reset": ({"updates": [ONE, Update(4, "d", True, ())]}, set()),
    "a rollback with reset": ({"updates": [ONE, TWO, ROLLED_BACK, Update(4, "d", True, ())]}, set()),
    "a silent rollback": ({"updates": [ONE, TWO, ROLLED_BACK, FOUR._replace(events=EVENTS[4:])]}, {MISSED}),
    "a 500": ({"errors": ["500 INTERNAL"]}, {ERROR}),
}


@pytest.mark.parametrize(("changes", "kinds"), CASES.values(), ids=CASES)
def test_the_checker_names_what_is_wrong_with_a_seats_notes(changes, kinds):
    assert {kind for kind, _ in check_seat(replace(SOUND, **changes), HISTORY)} == kinds


def test_a_table_with_no_record_has_stalled():
    assert [kind for kind, _ in check_record(TableNotes("id", "pesten", [SOUND]), HISTORY)] == [STALLED]


SEATED = TableNotes("id", "pesten", [SOUND], rated=True)
WON = Record(seats=[{}], result={"winners": [0], "reason": "END_REASON_COMPLETED"})
RESULT = PlayerResult(table_id="id", game="pesten", rating_change=30)
TOTALS = {"game": "pesten", "played": 1, "won": 1, "rating": {"value": 1030, "games": 1}}
COUNTED = Counts("token", Profile(games=[TOTALS]), [RESULT], {"pesten": 1030})
MISCOUNTS = {
    "no result": {"results": []},
    "two results": {"results": [RESULT, RESULT]},
    "played twice": {"profile": Profile(games=[TOTALS | {"played": 2}])},
    "rated twice": {"profile": Profile(games=[TOTALS | {"rating": {"value": 1060, "games": 1}}])},
    "not on the leaderboard": {"listed": {}},
}


@pytest.mark.parametrize("changes", [{}, *MISCOUNTS.values()], ids=["sound", *MISCOUNTS])
def test_the_checker_finds_a_table_that_was_not_counted_once(changes):
    findings = check_counts(replace(COUNTED, **changes), [SEATED], {"id": replace(HISTORY, record=WON)})
    assert bool(findings) == bool(changes)
