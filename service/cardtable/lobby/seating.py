"""Getting a player to a table: a new one, one that they name, or a rematch."""

from functools import partial
from typing import Any

from cardtable.identity.caller import BACKEND_ID, Caller
from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.lobby import requests
from cardtable.lobby.deals import Deals
from cardtable.lobby.table_limit import TableLimit
from cardtable.runtime.clock import Clock
from cardtable.store import IdempotencyKey, Values
from cardtable.tables import commands
from cardtable.tables.draft import Draft
from cardtable.tables.reasons import NO_REMATCH, SEATED_BY_RATING
from cardtable.tables.repository import Repository, idempotency_key
from cardtable.tables.sealing import check_revealed
from cardtable.tables.settings import DAY
from cardtable.tables.setup import Setup
from cardtable.tables.table import Table, Update
from cardtable.texts.reasons import REQUEST_ID_REUSED
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.storage_pb2 import StoredSetup

REQUEST_TTL_MS = DAY * 1000
_IDS_TRIED = 20


class Seating:
    def __init__(
        self, repository: Repository, limit: TableLimit, deals: Deals, values: Values, ids: OpaqueIds, clock: Clock
    ) -> None:
        self._repository = repository
        self._limit = limit
        self._deals = deals
        self._values = values
        self.ids = ids
        self._clock = clock

    async def create(self, caller: Caller, request: pb.CreateTableRequest) -> Update:
        planned = requests.plan(caller, request, self._clock.now_ms(), self.ids)
        _check_practice(planned)
        key, planned.id = request_key(caller, request), self.new_table_id()

        async def make() -> Update:
            if key:
                planned.id, earlier = await self.reserve(key, planned.id)
                if earlier:
                    return Update(earlier)
            return await self.open(planned)

        return await self._limit.one_more(caller, make, partial(self.reserved_table, key))

    async def join(self, caller: Caller, request: pb.JoinTableRequest) -> Update:
        table = await self._repository.read(request.table_id)
        if table.setup.matched_by_rating and caller.player_id not in table.setup.seat_of:
            raise SEATED_BY_RATING()
        command = partial(commands.join, caller, request)
        change = partial(self._repository.change, request.table_id, key=change_key(caller, request))
        sit = partial(self._deals.seat, table, caller.player_id, command, change)
        if caller.player_id in table.setup.people:
            return await sit()
        commands.check_join(caller, request, table)

        async def joined() -> Table | None:
            table = await self._repository.read(request.table_id)
            return table if caller.player_id in table.setup.seat_of else None

        return await self._limit.one_more(caller, sit, joined)

    async def rematch(self, caller: Caller, table_id: str) -> Update:
        old = await self._repository.read(table_id)
        commands.check_finished_for(caller, old)
        check_revealed(old.setup, self._clock.now_ms())
        planned = requests.plan_rematch(caller, old.setup, self._clock.now_ms())
        find = partial(self._repository.find, planned.id)
        made = await find()
        if not made and old.setup.stored.no_rematch and caller.player_id != BACKEND_ID:
            raise NO_REMATCH()
        if not made:
            _check_practice(planned)
        update = Update(made) if made else await self._limit.one_more(caller, partial(self.open, planned), find)
        await self._repository.change(table_id, partial(commands.link_rematch, planned.id))
        setup = update.table.setup
        seat = setup.seat_of.get(caller.player_id)
        if seat in setup.to_take_up and seat not in setup.stored.forfeits:
            return await self.join(caller, pb.JoinTableRequest(table_id=setup.id))
        return update

    def new_table_id(self) -> str:
        """One whose shard takes writes, if any does."""
        ids = (requests.new_table_id() for _ in range(_IDS_TRIED))
        return next(filter(self._repository.uptime.is_up, ids), "") or requests.new_table_id()

    async def open(self, planned: StoredSetup) -> Update:
        """Store a planned table. If one with its id is there already, that is the answer, with no entries."""
        setup = Setup(planned)
        store = partial(self._repository.create, Table.blank(setup), partial(commands.open_table, setup))
        return await (self._deals.open(setup, store) if setup.reveal_at else store())

    async def reserve(self, key: IdempotencyKey, table_id: str, instead_of: str = "") -> tuple[str, Table | None]:
        """Tie a request id to a table before that is made or joined. Returns the id that stands, and its table."""
        name, mine = _value_name(key), key.fingerprint + table_id.encode()
        replacing = key.fingerprint + instead_of.encode() if instead_of else None
        while (standing := await self._values.reserve(name, mine, REQUEST_TTL_MS, replacing)) != mine:
            earlier_id = standing[len(key.fingerprint) :].decode()
            earlier = await self._repository.find(earlier_id)
            if standing.startswith(key.fingerprint):
                return earlier_id, earlier
            if earlier:
                raise REQUEST_ID_REUSED()
            replacing = standing  # that request was refused, and refusals are not remembered
        return table_id, None

    async def reserved_table(self, key: IdempotencyKey | None) -> Table | None:
        """The table that this very request was tied to before. It stores nothing."""
        if key and (standing := await self._values.read(_value_name(key))) and standing.startswith(key.fingerprint):
            return await self._repository.find(standing.removeprefix(key.fingerprint).decode())
        return None


def _check_practice(planned: StoredSetup) -> None:
    """A deal or a move that can't be played is refused now, and not at the start."""
    if planned.HasField("practice"):
        Draft(Table.blank(Setup(planned)), 0).start()


def _value_name(key: IdempotencyKey) -> str:
    return f"request/{key.key.hex()}"


def request_key(caller: Caller, request: pb.CreateTableRequest | pb.FindTableRequest) -> IdempotencyKey | None:
    return change_key(caller, request) if request.request_id else None


def change_key(caller: Caller, request: Any) -> IdempotencyKey:
    """For any request that has a `request_id`. The id stands for this call with these fields, and no other."""
    asked = request.DESCRIPTOR.name.encode() + request.SerializeToString(deterministic=True)
    return idempotency_key(caller.player_id, request.request_id, asked)
