"""The calls that take a backend key."""

from collections.abc import AsyncGenerator
from datetime import datetime

from cardtable.client import values
from cardtable.client.identity import Identity
from cardtable.client.values import Seconds, StatusName
from cardtable.v1 import admin_pb2 as pb
from cardtable.v1.events_pb2 import Status
from cardtable.v1.service_pb2 import TableSummary


class OperatorCalls:
    """Part of `AsyncClient`. A `player_id` is a guest's id, or a user's id, opaque id or subject."""

    _me: Identity

    def search_tables(
        self,
        game: str = "",
        *,
        player_id: str = "",
        label: str = "",
        status: StatusName | None = None,
        waited: Seconds | None = None,
    ) -> AsyncGenerator[TableSummary, None]:
        """The tables, private ones too, that pass every filter. `waited` is the least time since one went on."""
        wanted, waited_for = values.choice(Status, status), values.duration(waited)
        request = pb.SearchTablesRequest(game=game, player_id=player_id, label=label, status=wanted, waited=waited_for)
        return self._me.items("SearchTables", request, "tables")

    async def ban_player(
        self, player_id: str, *, reason: str = "", duration: Seconds | None = None, end_time: datetime | None = None
    ) -> pb.Access:
        """With neither a `duration` nor an `end_time`, the ban lasts until it is lifted."""
        end = end_time and end_time.astimezone()  # protobuf would take a time without a zone for UTC
        request = pb.BanPlayerRequest(
            player_id=player_id, reason=reason, duration=values.duration(duration), end_time=end
        )
        return await self._access("BanPlayer", request)

    async def unban_player(self, player_id: str, *, reason: str = "") -> pb.Access:
        return await self._access("UnbanPlayer", pb.UnbanPlayerRequest(player_id=player_id, reason=reason))

    async def sign_out_player(self, player_id: str, *, reason: str = "") -> pb.Access:
        """Refuse the tokens that a player has now. A guest can't sign in again."""
        return await self._access("SignOutPlayer", pb.SignOutPlayerRequest(player_id=player_id, reason=reason))

    async def access(self, player_id: str) -> pb.Access:
        """Whether a player is banned or was signed out."""
        return await self._access("GetAccess", pb.GetAccessRequest(player_id=player_id))

    def audit_entries(self, player_id: str = "") -> AsyncGenerator[pb.AuditEntry, None]:
        """What operators have done, newest first."""
        return self._me.items("ListAuditEntries", pb.ListAuditEntriesRequest(player_id=player_id), "entries")

    async def _access(self, method: str, request: object) -> pb.Access:
        access: pb.Access = await self._me.look(method, request)
        return access
