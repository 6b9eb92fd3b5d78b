"""One call of FindTable: what it asks for, and which tables will do."""

from hashlib import sha256

from cardtable.identity.caller import Caller
from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.lobby import queues, requests
from cardtable.lobby.seating import request_key
from cardtable.lobby.skill import FIRST_RANGE
from cardtable.tables import commands
from cardtable.tables.draft import Draft
from cardtable.tables.reasons import TABLE_FULL
from cardtable.tables.setup import Setup, lobby_prefix
from cardtable.tables.table import Table
from cardtable.texts import Refusal
from cardtable.texts.reasons import TOO_LARGE
from cardtable.v1.service_pb2 import FindTableRequest, JoinTableRequest
from cardtable.v1.storage_pb2 import StoredSetup
from cardtable.v1.views_pb2 import START_MODE_HOST

MAX_POOL = 128


class Seeker:
    def __init__(self, caller: Caller, request: FindTableRequest, now: int, ids: OpaqueIds) -> None:
        if len(request.pool) > MAX_POOL:
            raise TOO_LARGE(field="pool", limit=MAX_POOL)
        self.caller = caller
        self.arrived = now
        self.key = request_key(caller, request)
        self.planned = planned = Setup(requests.plan_match(caller, request, now, ids))
        self.rating: int | None = None
        """Looked up for a rated game."""
        rules, pace = lobby_prefix(planned.rules, len(planned.player_ids), planned.options), planned.turn_timeout
        self._paces = [pace] if request.turn_timeout.ToNanoseconds() else queues.EVERYDAY_PACES_MS
        self.queue = queues.seekers_queue(rules, pace, request.pool, request.rated)
        self.public_queue = "" if request.pool or request.rated else queues.public_queue(rules, pace)
        """That of the tables from CreateTable which may fit, if any may."""
        self.name = sha256(f"{self.queue}{caller.player_id}".encode()).hexdigest()[:32]
        """The same for each call of this player for such a game."""

    @property
    def peers(self) -> str:
        """The same for seekers who would each sit down at a table that another of them has just made."""
        return self.queue if self.rating is None else queues.at_rating(self.queue, self.rating // FIRST_RANGE)

    def own_table(self, table_id: str) -> StoredSetup:
        """The table to make if none fits."""
        stored = self.planned.copy()
        stored.id = table_id
        stored.lobby_prefix = self.queue if self.rating is None else queues.at_rating(self.queue, self.rating)
        return stored

    def sits_at(self, table: Table) -> bool:
        return self.caller.player_id in table.setup.seat_of

    def fits(self, table: Table) -> bool:
        """Whether a table from one of the seeker's queues has a seat for them, and gives the game that they asked."""
        if self.planned.stored.fill_at and not table.setup.stored.matched and not self.would_start(table):
            return False  # its host did not ask for bots, so it might never start
        return table.setup.turn_timeout in self._paces and can_join(self.caller, table)

    def would_start(self, table: Table) -> bool:
        setup = table.setup
        return len(setup.free_seats) == 1 and setup.stored.start_mode != START_MODE_HOST and not self.sits_at(table)

    def sit_down(self, draft: Draft) -> None:
        if not (self.fits(draft.before) or self.sits_at(draft.before)):
            raise TABLE_FULL()
        join(self.caller, self.planned.stored.fill_at, draft)


def can_join(caller: Caller, table: Table) -> bool:
    """Whether a table waits, and has a seat for a seeker or has given them one."""
    setup = table.setup
    if not (table.waiting and setup.playable):
        return False
    closed = setup.stored.moving_to or (setup.matched_by_rating and not setup.seat_of)
    if closed and caller.player_id not in setup.seat_of:
        return False
    try:
        commands.check_join(caller, JoinTableRequest(), table)
    except Refusal:
        return False
    return True


def join(caller: Caller, fill_at: int, draft: Draft) -> None:
    """Seat a seeker. If they sit at a table that has begun, nothing changes."""
    if can_join(caller, draft.before):
        if draft.setup.moved_to(caller.player_id):
            with draft.editing() as stored:
                del stored.moved_to[draft.setup.hash_of(caller.player_id)]
        commands.join_match(caller, fill_at, draft)
    elif caller.player_id not in draft.setup.seat_of:
        raise TABLE_FULL()
