"""Replies as lines for an operator to read. Text that players chose is quoted, so it can't pass for ours."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC

from google.protobuf.timestamp_pb2 import Timestamp

from cardtable.v1.admin_pb2 import Access, AuditAction, ListAuditEntriesResponse
from cardtable.v1.events_pb2 import SEAT_STATE_EMPTY, SeatState, Status
from cardtable.v1.service_pb2 import ListTablesResponse
from cardtable.v1.views_pb2 import EndReason, Seat, View

_MORE = "There may be more: raise --limit."


def tables(page: ListTablesResponse) -> Iterator[str]:
    rows = [
        (
            table.table_id,
            table.game,
            _word(Status.Name(table.status)),
            _time(table.create_time),
            _time(table.last_move_time),
            ", ".join(filter(None, (seat.player_id for seat in table.seats))),
            _labels(table.labels),
        )
        for table in page.tables
    ]
    yield from _columns(("TABLE", "GAME", "STATUS", "MADE", "LAST MOVE", "PLAYERS", "LABELS"), rows, "No tables.")
    if page.next_page_token:
        yield _MORE


def table(view: View) -> Iterator[str]:
    status = _word(Status.Name(view.status)) + ", paused" * view.paused
    if view.HasField("result"):
        status += f", {_word(EndReason.Name(view.result.reason), 2)}"
    yield f"{view.table_id}: {view.game}, {'public' if view.public else 'private'}, version {view.version}, {status}"
    yield f"Host: {view.host_id or '-'}"
    if view.labels:
        yield f"Labels: {_labels(view.labels)}"
    if view.HasField("deadline"):
        yield f"Deadline: {_time(view.deadline)}"
    rows = [
        (
            str(n),
            "bot" if seat.bot else seat.player_id,
            _state(seat, n in view.waiting_for),
            str(seat.score),
            _name(seat),
        )
        for n, seat in enumerate(view.seats)
    ]
    yield from _columns(("SEAT", "PLAYER", "STATE", "SCORE", "NAME"), rows, "")


def access(found: Access) -> Iterator[str]:
    yield f"{found.player_id} (hash {found.player_hash})"
    if found.HasField("ban"):
        ban = found.ban
        until = _time(ban.end_time) if ban.HasField("end_time") else "it is lifted"
        yield f"Banned from {_time(ban.start_time)} until {until}" + (f": {_quoted(ban.reason)}" if ban.reason else "")
    else:
        yield "Not banned"
    if found.HasField("sign_out_time"):
        yield f"Signed out at {_time(found.sign_out_time)}"


def audit(page: ListAuditEntriesResponse) -> Iterator[str]:
    rows = [
        (
            _time(entry.time),
            _word(AuditAction.Name(entry.action), 2),
            entry.key_id,
            entry.player_hash,
            entry.table_id + (f" seat {entry.seat}" if entry.HasField("seat") else ""),
            _time(entry.end_time),
            entry.reason and _quoted(entry.reason),
        )
        for entry in page.entries
    ]
    yield from _columns(("TIME", "ACT", "KEY", "PLAYER HASH", "TABLE", "UNTIL", "REASON"), rows, "No entries.")
    if page.next_page_token:
        yield _MORE


def _columns(heads: Sequence[str], rows: Iterable[Sequence[str]], if_empty: str) -> Iterator[str]:
    """No cell is cut or wrapped, so that ids can be copied, and lines searched."""
    filled = [heads, *([cell or "-" for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*filled, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in filled)
    yield from lines if filled[1:] else [if_empty]


def _state(seat: Seat, waited_for: bool) -> str:
    notes = {"unconfirmed": seat.unconfirmed, "away": seat.away, "connected": seat.connected, "to move": waited_for}
    return ", ".join([_word(SeatState.Name(seat.state), 2), *(note for note, holds in notes.items() if holds)])


def _name(seat: Seat) -> str:
    return "" if seat.state == SEAT_STATE_EMPTY else _quoted(seat.display_name)


def _labels(labels: Mapping[str, str]) -> str:
    return " ".join(_quoted(f"{key}={value}") for key, value in sorted(labels.items()))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _word(enum_name: str, prefix_words: int = 1) -> str:
    return " ".join(enum_name.lower().split("_")[prefix_words:])


def _time(time: Timestamp) -> str:
    return time.ToDatetime(UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if time.seconds else ""
