"""Brings rated seekers together whose tables have come within range of each other while they waited.

Seekers move from the younger table to the older, which has the wider range. No commit spans two tables, so a move has
three steps, and any node can do them again after a crash:

1. The younger table notes where its seekers are going. From then on nobody comes or goes, so it can't start.
2. They sit down at the older table, as many as it has room for.
3. Those who did give up their old seats, and see the new table as `nextTableId`.
"""

from functools import partial

import msgspec

from cardtable.engine import EndReason
from cardtable.identity.caller import Caller
from cardtable.lobby import queues, skill
from cardtable.lobby.seeker import can_join, join
from cardtable.runtime.clock import Clock
from cardtable.store import Lobby, Outbox
from cardtable.tables import commands
from cardtable.tables.draft import Draft
from cardtable.tables.log import Ended
from cardtable.tables.outbox import Consumer
from cardtable.tables.reasons import TABLE_FULL, TABLE_NOT_FOUND
from cardtable.tables.repository import Repository, idempotency_key
from cardtable.tables.table import Table
from cardtable.texts import Refusal
from cardtable.v1.service_pb2 import LeaveTableRequest

LOOKS_PER_WIDENING = 5


class RatedTableWaits(msgspec.Struct):
    table_id: str
    pace_ms: int


class Widening(Consumer[RatedTableWaits]):
    """A table's message is put off again and again, for as long as the table waits."""

    name = "widening"
    message_type = RatedTableWaits
    lease_ms = 5000

    def __init__(self, repository: Repository, lobby: Lobby, outbox: Outbox, clock: Clock) -> None:
        super().__init__(outbox, clock)
        self._repository = repository
        self._lobby = lobby

    def messages(self, before: Table, table: Table | None, now: int) -> list[RatedTableWaits]:
        """For a new table, and for one that its last seeker has left."""
        if table and table.waiting and table.setup.matched_by_rating and not (before.version and table.setup.seat_of):
            return [RatedTableWaits(table.setup.id, table.setup.turn_timeout)]
        return []

    async def handle(self, message: RatedTableWaits) -> int | None:
        try:
            table = await self._repository.read(message.table_id)
            if not (table.waiting and (await self._attend(table)).waiting):
                return None
        except Refusal as refusal:
            if refusal.reason is TABLE_NOT_FOUND:
                return None
        return self._clock.now_ms() + skill.widening_ms(message.pace_ms) // LOOKS_PER_WIDENING

    async def _attend(self, table: Table) -> Table:
        change = partial(self._repository.change, table.setup.id)
        if not table.setup.seat_of:
            return (await change(_end_if_empty)).table
        if not table.setup.stored.moving_to and (older := await self._older_in_range(table)):
            table = (await change(partial(_set_off, older))).table
        if older := table.setup.stored.moving_to:
            moved = [seeker for seeker in _seekers(table) if await self._seat(seeker, older)]
            table = (await change(partial(_arrive, older, moved))).table
        return table

    async def _older_in_range(self, table: Table) -> str:
        """The id of the nearest that will take a seeker of this table, or none."""
        own, pace_ms = table.lobby_entry, table.setup.turn_timeout
        queue, rating = queues.rated_queue(own), queues.rating(own)
        for entry in await skill.tables_in_range(self._lobby, queue, rating, pace_ms, self._clock.now_ms()):
            if queues.place_in_line(entry) < queues.place_in_line(own):
                other = await self._repository.find(queues.table_of(entry))
                if other and any(can_join(seeker, other) for seeker in _seekers(table)):
                    return other.setup.id
        return ""

    async def _seat(self, seeker: Caller, table_id: str) -> bool:
        """Whether they sit there now. Any other refusal leaves that unknown, so the move is tried again later."""
        try:
            await self._repository.change(table_id, partial(join, seeker, 0), idempotency_key(seeker.player_id))
        except Refusal as refusal:
            if refusal.reason in (TABLE_FULL, TABLE_NOT_FOUND):
                return False
            raise
        return True


def _seekers(table: Table) -> list[Caller]:
    return [Caller(seat.player_id, seat.display_name) for seat in table.setup.stored.seats if seat.player_id]


def _set_off(older: str, draft: Draft) -> None:
    if draft.before.waiting and not draft.setup.stored.moving_to:
        with draft.editing() as stored:
            stored.moving_to = older


def _arrive(older: str, moved: list[Caller], draft: Draft) -> None:
    if draft.before.waiting and draft.setup.stored.moving_to == older:
        with draft.editing() as stored:
            stored.moving_to = ""
            stored.moved_to.update({draft.setup.hash_of(seeker.player_id): older for seeker in moved})
        for seeker in moved:
            commands.leave(seeker, LeaveTableRequest(), draft)
        _end_if_empty(draft)


def _end_if_empty(draft: Draft) -> None:
    """An empty table stands for a rating that nobody has, with a range that nobody has waited for."""
    if draft.before.waiting and not draft.setup.seat_of:
        draft.apply(Ended(EndReason.ABANDONED))
