"""An operator's commands at a table. Each is an entry of the audit log, which travels in the table's own commit."""

import msgspec
from msgspec.structs import replace

from cardtable.engine import EndReason
from cardtable.engine.reasons import ALREADY_FINISHED
from cardtable.identity.audit import Act, AuditLog
from cardtable.identity.caller import Caller
from cardtable.runtime.clock import Clock
from cardtable.store import Outbox, OutboxMessage
from cardtable.tables import commands
from cardtable.tables.draft import Draft
from cardtable.tables.log import Ended
from cardtable.tables.outbox import Consumer
from cardtable.tables.table import Table
from cardtable.texts.fields import within
from cardtable.v1.admin_pb2 import AUDIT_ACTION_CLEAR_SEAT, AUDIT_ACTION_END_TABLE, AUDIT_ACTION_SUBSTITUTE
from cardtable.v1.service_pb2 import LeaveTableRequest


class Interventions(Consumer[Act]):
    name = "audit"
    message_type = Act
    lease_ms = 3000
    at_once = True  # so that the operator's next call finds the entry

    def __init__(self, log: AuditLog, outbox: Outbox, clock: Clock) -> None:
        super().__init__(outbox, clock)
        self._log = log

    def end(self, caller: Caller, draft: Draft) -> None:
        if draft.before.finished:
            raise ALREADY_FINISHED()
        draft.apply(Ended(EndReason.ENDED_BY_HOST))
        self._note(self._log.act(caller, AUDIT_ACTION_END_TABLE), draft)

    def clear(self, caller: Caller, request: LeaveTableRequest, draft: Draft) -> None:
        """As if the seat's person had left, but they may not come back."""
        if not request.HasField("seat") or request.seat == draft.setup.seat_of.get(caller.player_id):
            commands.leave(caller, request, draft)
            return
        seat = within("seat", request.seat, 0, len(draft.game.seats) - 1)
        player_id = draft.setup.player_ids[seat]
        if draft.before.finished:
            raise ALREADY_FINISHED()
        if player_id:
            commands.leave(Caller(player_id), request, draft)
            if player_id not in draft.setup.stored.removed:
                commands.keep_out(player_id, draft)
        elif draft.before.waiting and seat in draft.setup.bots:
            commands.vacate(seat, draft)
        if draft.changed:
            self._note(replace(self._log.act(caller, AUDIT_ACTION_CLEAR_SEAT, player_id), seat=seat), draft)

    def note_substitution(self, caller: Caller, seat: int, draft: Draft) -> None:
        """The entry concerns the person who lost the seat, or else the one who got it."""
        if draft.changed:
            player_id = draft.before.setup.player_ids[seat] or draft.setup.player_ids[seat]
            self._note(replace(self._log.act(caller, AUDIT_ACTION_SUBSTITUTE, player_id), seat=seat), draft)

    def _note(self, act: Act, draft: Draft) -> None:
        body = msgspec.json.encode(replace(act, table_id=draft.setup.id))
        draft.outbox = [(OutboxMessage(self.name, draft.setup.id, body), draft.now + self.lease_ms)]

    def messages(self, before: Table, table: Table | None, now: int) -> tuple[()]:
        """A table does not show who changed it, so the commands above bring their own."""
        return ()

    async def handle(self, message: Act) -> None:
        await self._log.write(message)
