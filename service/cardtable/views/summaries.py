"""A table in brief: as a row of a list, and as a notice."""

from cardtable.runtime.clock import duration, timestamp
from cardtable.tables.milestones import Stage
from cardtable.tables.table import Table
from cardtable.v1 import service_pb2 as pb
from cardtable.views.viewer import Viewer

_NOTICE_KINDS = {
    Stage.STARTED: pb.NOTICE_KIND_STARTED,
    Stage.WAITS_FOR_PERSON: pb.NOTICE_KIND_YOUR_TURN,
    Stage.FINISHED: pb.NOTICE_KIND_FINISHED,
    Stage.REMATCH_MADE: pb.NOTICE_KIND_REMATCH,
}


def summary(table: Table, viewer: Viewer) -> pb.TableSummary:
    setup, stored = table.setup, table.setup.stored
    waiting_for = [seat for seat, since in enumerate(table.asked_at) if since]
    return pb.TableSummary(
        table_id=stored.id,
        game=stored.game,
        status=table.status,
        version=table.version,
        seats=viewer.mask_ids(setup.seats(table.game)),
        free_seats=len(setup.free_seats),
        my_turn=is_my_turn(table, viewer),
        host_id=viewer.player_id(stored.host_id),
        preset=stored.preset,
        options=stored.options,
        public=stored.public,
        labels=viewer.labels(),
        create_time=timestamp(stored.created_at),
        rules_changed=not setup.playable,
        result=viewer.result(),
        waiting_for=waiting_for,
        deadline=timestamp(min(filter(None, map(table.deadline, waiting_for)), default=None)),
        last_move_time=timestamp(table.moved_at or None),
        turn_timeout=duration(setup.turn_timeout) if setup.turn_timeout else None,
    )


def is_my_turn(table: Table, viewer: Viewer) -> bool:
    return viewer.seat is not None and table.asked_at[viewer.seat] > 0


def notice(stage: Stage, table: Table, viewer: Viewer) -> pb.Notice:
    stored, seat = table.setup.stored, table.setup.seat_of.get(viewer.caller.player_id)
    return pb.Notice(
        kind=_NOTICE_KINDS[stage],
        table_id=stored.id,
        game=stored.game,
        version=table.version,
        player_id=viewer.caller.player_id,
        seat=seat,
        labels=viewer.labels(),
        deadline=None if seat is None else timestamp(table.deadline(seat)),
        result=viewer.result(),
        next_table_id=viewer.rematch_id(stored.next_table_id),
    )
