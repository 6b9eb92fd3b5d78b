"""One call of FindTable: what it asks for, and which tables will do."""

from hashlib import sha256

from cardtable.identity.caller import Caller
from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.lobby import queues, requests
from cardtable.lobby.seating import request_key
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
        self._planned = planned = Setup(requests.plan_match(caller, request, now, ids))
        rules, pace = lobby_prefix(planned.rules, len(planned.player_ids), planned.options), planned.turn_timeout
        self._public_paces = [pace] if request.turn_timeout.ToNanoseconds() else queues.EVERYDAY_PACES_MS
        self.queue = queues.seekers_queue(rules, pace, request.pool)
        self.queues = [self.queue] if request.pool else [self.queue, queues.public_queue(rules, pace)]
        """All in which a table may fit."""
        self.name = sha256(f"{self.queue}{caller.player_id}".encode()).hexdigest()[:32]
        """The same for each call of this player for such a game."""

    def own_table(self, table_id: str) -> StoredSetup:
        """The table to make if none fits."""
        stored = self._planned.copy()
        stored.id, stored.lobby_prefix = table_id, self.queue
        return stored

    def sits_at(self, table: Table) -> bool:
        return self.caller.player_id in table.setup.present

    def fits(self, table: Table) -> bool:
        """Whether a table from one of `queues` has a seat for the seeker, and gives them the game that they asked."""
        setup = table.setup
        if not (table.waiting and setup.playable and setup.turn_timeout in self._public_paces):
            return False
        if self._planned.stored.fill_at and not setup.stored.matched and not self.would_start(table):
            return False  # its host did not ask for bots, so it might never start
        try:
            commands.check_join(self.caller, JoinTableRequest(), table)
        except Refusal:
            return False
        return True

    def would_start(self, table: Table) -> bool:
        setup = table.setup
        return len(setup.free_seats) == 1 and setup.stored.start_mode != START_MODE_HOST and not self.sits_at(table)

    def sit_down(self, draft: Draft) -> None:
        if self.fits(draft.before):
            commands.join_match(self.caller, self._planned.stored.fill_at, draft)
        elif not self.sits_at(draft.before):
            raise TABLE_FULL()
