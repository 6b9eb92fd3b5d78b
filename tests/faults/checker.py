"""Compares the clients' notes with the logs and records."""

from bisect import bisect_right
from operator import itemgetter
from typing import NamedTuple

from cardtable.games.registry import find_game
from cardtable.records.replay import BadRecord
from cardtable.records.verification import verify
from cardtable.v1.views_pb2 import END_REASON_RULES_FAILED
from tests.faults.notes import Update

KINDS = LOST, DOUBLED, STALLED, MISSED, BAD_RECORD, MISCOUNTED, LEFT_OVER, ERROR = (
    "lost",
    "doubled",
    "stalled",
    "missed or out of order",
    "bad record",
    "miscounted",
    "left over",
    "error",
)
_BEFORE_THE_FIRST = Update(0, "", False, ())


class Finding(NamedTuple):
    kind: str
    where: str
    what: str


def check(table, history):
    where = f"{table.game} {table.table_id}"
    findings = [Finding(kind, where, what) for kind, what in check_record(table, history)]
    for notes in table.seats:
        findings += [Finding(kind, f"{where} seat {notes.seat}", what) for kind, what in check_seat(notes, history)]
    return findings


def check_record(table, history):
    record = history.record
    if record is None or any(notes.stalled for notes in table.seats):
        yield STALLED, f"the log ends at version {len(history.stamps)}, and play was not seen to end"
    if record is None:
        return
    if [(move.seat, move.text, move.by_bot) for move in record.moves] != list(history.moves.values()):
        yield BAD_RECORD, "its moves are not those of the log"
    if record.result.reason == END_REASON_RULES_FAILED:
        yield BAD_RECORD, "the rules failed"
    try:
        verify(find_game(record.game), record)
    except BadRecord as error:
        yield BAD_RECORD, str(error)


def check_seat(notes, history):
    yield from _check_moves(notes, history)
    yield from _check_stream(notes, history)
    yield from ((ERROR, error) for error in notes.errors)


def _check_moves(notes, history):
    """Pair each acknowledgement with a move in the log. A seat has one move under way, so they come in order."""
    unpaired = {v: text for v, (seat, text, by_bot) in history.moves.items() if seat == notes.seat and not by_bot}
    previous = 0
    for ack in notes.acks:
        versions = range(previous + 1, ack.version + 1) if ack.repeated else [ack.version]
        if not _take(unpaired, ack.text, versions) or history.stamps.get(ack.version) != ack.stamp:
            yield LOST, f"{ack} is not in the log"
        previous = ack.version
    for doubt in reversed(notes.doubts):
        _take(unpaired, doubt.text, range(doubt.after + 1, len(history.stamps) + 1))
    for version, text in unpaired.items():
        yield DOUBLED, f"{text!r} at version {version} answers to no request"


def _take(moves, text, versions):
    return next((moves.pop(version) for version in versions if moves.get(version) == text), None)


def _check_stream(notes, history):
    """Unless it says `reset`, an update brings exactly the log's events since the one before, across reconnections."""
    events, before = history.events[notes.seat], _BEFORE_THE_FIRST
    for update in notes.updates:
        if not update.reset and (fault := _fault_between(before, update, events, history)):
            yield MISSED, f"from version {before.version} to {update.version}: {fault}"
        before = update
    if not notes.stalled and (before.version != len(history.stamps) or was_rolled_back(before, history)):
        yield MISSED, f"the stream ends at version {before.version}, which is not the log's last"


def _fault_between(before, update, events, history):
    if update.version < before.version:
        return "the stream went back"
    if was_rolled_back(update, history):  # the log has nothing to compare it with
        versions = [version for version, _ in update.events]
        in_order = versions == sorted(versions) and all(before.version < each <= update.version for each in versions)
        return None if in_order else "its events are out of order"
    if was_rolled_back(before, history):
        return "the table was rolled back, and the stream was not told"
    start, end = (bisect_right(events, each.version, key=itemgetter(0)) for each in (before, update))
    return None if update.events == events[start:end] else "its events are not the log's"


def was_rolled_back(update, history):
    return update.version > 0 and history.stamps.get(update.version) != update.stamp
