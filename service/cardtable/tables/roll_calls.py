"""Acts on people who have vanished: before the start they lose their seat, and in play they are away.

A roll call is a message of the outbox that puts itself off until the first moment at which somebody could have been
gone for too long. So a move adds no work, and finding that everybody is there changes no version.
"""

from functools import partial

import msgspec

from cardtable.identity.caller import Caller
from cardtable.runtime.clock import Clock
from cardtable.store import Outbox, RoomStore, StoredRoom
from cardtable.tables import commands
from cardtable.tables.absence import mark_away
from cardtable.tables.draft import Draft
from cardtable.tables.outbox import Consumer
from cardtable.tables.reasons import TABLE_NOT_FOUND
from cardtable.tables.repository import Repository
from cardtable.tables.room import last_seen
from cardtable.tables.setup import Setup
from cardtable.tables.table import Table
from cardtable.texts import Refusal
from cardtable.v1.service_pb2 import LeaveTableRequest
from cardtable.v1.views_pb2 import START_MODE_HOST

SEEKER_MS = 30_000
PLAYER_MS = 40_000
_RETRY_MS = 5000
_JUST_ASKED_MS = 1000


class RollCall(msgspec.Struct):
    table_id: str
    since: int
    seeker: str = ""
    """Each seeker has their own, as has a host who holds up strangers. The one without is for the table in play."""


class RollCalls(Consumer[RollCall]):
    name = "roll-calls"
    message_type = RollCall
    lease_ms = _RETRY_MS

    def __init__(self, repository: Repository, rooms: RoomStore, outbox: Outbox, clock: Clock) -> None:
        super().__init__(outbox, clock)
        self._repository = repository
        self._rooms = rooms

    def messages(self, before: Table, table: Table | None, now: int) -> list[RollCall]:
        if table is None or (table.setup is before.setup and table.dealt == before.dealt):
            return []
        return [RollCall(table.setup.id, now, seeker) for seeker in sorted(_subjects(table) - _subjects(before))]

    async def handle(self, message: RollCall) -> int | None:
        try:
            return await self._call_roll(message)
        except Refusal as refusal:  # unless the table is gone, another node or a later try may do better
            return None if refusal.reason is TABLE_NOT_FOUND else self._clock.now_ms() + _RETRY_MS

    async def _call_roll(self, call: RollCall) -> int | None:
        now = self._clock.now_ms()
        await self._repository.uptime.catch_up(call.table_id, now)
        table = await self._repository.read(call.table_id)
        if call.seeker not in _subjects(table):
            return None
        room = await self._rooms.read(call.table_id)
        if any(at <= now for at in _deadlines(call, room, table).values()):
            table = (await self._repository.change(call.table_id, partial(_act, call, room, now))).table
        # Whoever is first waited for after this moment has their whole time from then.
        later = (at for at in _deadlines(call, room, table).values() if at > now)
        return min([now + PLAYER_MS, *later]) if call.seeker in _subjects(table) else None


def is_expected(table: Table, player_id: str, now: int) -> bool:
    """Whether a roll call would want to know that this player is there now. It knows when they were asked to move."""
    seat = table.setup.present.get(player_id)
    if seat is None or not table.dealt:
        return seat is not None and (player_id in _subjects(table) or player_id == _host_of_strangers(table.setup))
    return (0 < table.asked_at[seat] < now - _JUST_ASKED_MS or table.setup.stored.paused) and bool(_subjects(table))


def _subjects(table: Table) -> set[str]:
    """The `seeker` of each roll call that the table needs."""
    setup = table.setup
    if setup.slow or table.finished or not table.version:
        return set()
    if table.waiting:
        return setup.seat_of.keys() & {*setup.stored.seekers, _host_of_strangers(setup) if _is_ready(setup) else ""}
    return {""} if setup.minds_absence else set()


def _host_of_strangers(setup: Setup) -> str:
    """The player without whom a public table can't start, if there is one. A backend starts its own tables."""
    stored = setup.stored
    return setup.host_id if stored.public and stored.start_mode == START_MODE_HOST and not stored.by_backend else ""


def _is_ready(setup: Setup) -> bool:
    """Whether a table is full, and somebody who chose to sit there waits for its host."""
    guests = (seat for player_id, seat in setup.seat_of.items() if player_id != setup.host_id)
    return not setup.free_seats and any(not setup.stored.seats[seat].unconfirmed for seat in guests)


def _deadlines(call: RollCall, room: StoredRoom, table: Table) -> dict[int, int]:
    """For each seat that is expected, when its person will have been gone for too long. An outage starts it anew."""
    setup = table.setup
    if call.seeker not in _subjects(table):
        return {}
    if call.seeker:
        expected, allowed = {setup.seat_of[call.seeker]: call.since}, SEEKER_MS
    else:
        expected, allowed = {seat: table.asked_at[seat] for seat in setup.attended if table.asked_at[seat]}, PLAYER_MS
    return {
        seat: max(since, call.since, table.credited_until, last_seen(room, setup.player_ids[seat])) + allowed
        for seat, since in expected.items()
    }


def _act(call: RollCall, room: StoredRoom, now: int, draft: Draft) -> None:
    """Judges again, since the person may have moved, or the game begun, after the table was read."""
    for seat, at in _deadlines(call, room, draft.before).items():
        if at <= now and call.seeker:
            commands.leave(Caller(call.seeker), LeaveTableRequest(), draft)
        elif at <= now:
            mark_away(seat, draft)
