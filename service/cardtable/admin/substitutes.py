"""The call by which a backend gives a seat to a substitute."""

from contextlib import suppress
from functools import partial

from cardtable.admin.interventions import Interventions
from cardtable.identity.caller import Caller, clean_name
from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.lobby.deals import Deals
from cardtable.lobby.seating import change_key
from cardtable.players.profiles import Profiles
from cardtable.store import IdempotencyKey
from cardtable.tables import history
from cardtable.tables.draft import Draft
from cardtable.tables.reasons import FIELDS_CONFLICT, MISSING_FIELD
from cardtable.tables.repository import Command, Repository
from cardtable.tables.substitution import substitute
from cardtable.tables.table import Table, Update
from cardtable.texts.fields import within
from cardtable.texts.reasons import INVALID_FIELD, UNAVAILABLE
from cardtable.v1.service_pb2 import SubstituteRequest
from cardtable.v1.storage_pb2 import StoredSeat
from cardtable.v1.views_pb2 import BotLevel

_MOST_TRIES = 50


class _MovedOn(Exception):
    """Another node took a move after the moves were counted."""


class Substitutes:
    def __init__(
        self, repository: Repository, deals: Deals, interventions: Interventions, profiles: Profiles, ids: OpaqueIds
    ) -> None:
        self._repository = repository
        self._deals = deals
        self._interventions = interventions
        self._profiles = profiles
        self._ids = ids

    async def seat(self, caller: Caller, request: SubstituteRequest) -> Update:
        table, key = await self._repository.read(request.table_id), change_key(caller, request)
        if not request.HasField("seat"):
            raise MISSING_FIELD(field="seat")
        number = within("seat", request.seat, 0, len(table.setup.player_ids) - 1)
        newcomer = await self._newcomer(table, request)
        count = _MoveCount(self._repository)

        def command(draft: Draft) -> None:
            substitute(number, newcomer, count.at(draft.before), draft)
            self._interventions.note_substitution(caller, number, draft)

        return await self._deals.seat(table, newcomer.player_id, command, partial(count.change, table.setup.id, key))

    async def _newcomer(self, table: Table, request: SubstituteRequest) -> StoredSeat:
        name = clean_name(request.display_name)
        if request.player_id and request.HasField("bot_level"):
            raise FIELDS_CONFLICT(fields=["playerId", "botLevel"])
        if request.player_id:
            player_id = await self._profiles.successor(self._ids.real(request.player_id))
            return StoredSeat(player_id=player_id, display_name=name, provisional_name=not name)
        if not request.HasField("bot_level"):
            raise MISSING_FIELD(field="playerId / botLevel")
        if request.bot_level not in BotLevel.values():
            raise INVALID_FIELD(field="botLevel", value=request.bot_level, expected=BotLevel.keys()[1:])
        return StoredSeat(bot_level=request.bot_level or table.setup.stored.bot_level, display_name=name)


class _MoveCount:
    """A table does not count its moves, so they are counted in its log, while this node holds its changes back."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._chain, self._moves = b"", 0

    def at(self, table: Table) -> int:
        if table.chain != self._chain:
            raise _MovedOn
        return self._moves

    async def change(self, table_id: str, key: IdempotencyKey, command: Command) -> Update:
        async def prepare(table: Table) -> Command:
            self._chain, self._moves = table.chain, await history.count_moves(self._repository, table, table.version)
            return command

        for _ in range(_MOST_TRIES):
            with suppress(_MovedOn):
                return await self._repository.change_after(table_id, prepare, key)
        raise UNAVAILABLE()
