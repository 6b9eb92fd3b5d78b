"""What a webhook says of a milestone."""

from typing import Any

import msgspec
from google.protobuf.json_format import MessageToDict

from cardtable.runtime.clock import time_text
from cardtable.tables.milestones import Milestone, Stage, reached
from cardtable.tables.table import Table
from cardtable.v1.views_pb2 import Origin

WAITING = "table.waiting"
_TYPES = {Stage.STARTED: "table.started", Stage.WAITS_FOR_PERSON: WAITING, Stage.FINISHED: "table.finished"}


class Payload(msgspec.Struct):
    id: str
    type: str
    timestamp: str
    data: dict[str, Any]


def payloads(before: Table, table: Table, now: int) -> list[Payload]:
    told = [each for each in reached(before, table) if each.stage in _TYPES and not _goes_on(before, table, each.seat)]
    return [
        Payload(
            f"msg_{table.setup.id}_{table.stamp.hex()}_{number}", _TYPES[each.stage], time_text(now), _data(table, each)
        )
        for number, each in enumerate(told)
    ]


def _goes_on(before: Table, table: Table, seat: int | None) -> bool:
    """Whether a seat is waited for again after its own move, which is the same turn and needs no second push."""
    return seat is not None and seat == table.mover and before.asked_at[seat] > 0


def _data(table: Table, milestone: Milestone) -> dict[str, Any]:
    setup, seat = table.setup, milestone.seat
    data = {
        "tableId": setup.id,
        "game": setup.stored.game,
        "version": table.version,
        "labels": dict(setup.stored.labels),
        "players": list(setup.seat_of),
        "hostId": setup.host_id,
        "origin": Origin.Name(setup.stored.origin).removeprefix("ORIGIN_").lower(),
        "rematchOf": setup.stored.rematch_of or None,
        "practice": setup.stored.HasField("practice"),
    }
    if seat is not None:
        deadline = table.deadline(seat)
        data |= {"playerId": setup.player_ids[seat], "seat": seat, "deadline": deadline and time_text(deadline)}
    if milestone.stage is Stage.FINISHED:
        data["result"] = MessageToDict(setup.stored.result, always_print_fields_with_no_presence=True)
    return data
