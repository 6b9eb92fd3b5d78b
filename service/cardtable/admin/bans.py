"""The calls that ban, unban and sign out, and what a ban means for a player's seats and leaderboard entries."""

import asyncio
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from cardtable.identity import Identity
from cardtable.identity.audit import Act
from cardtable.identity.caller import Caller
from cardtable.lobby.seating import change_key
from cardtable.players.pages import ME
from cardtable.players.profiles import Profiles
from cardtable.store import Lists, ShardDown
from cardtable.tables import commands
from cardtable.tables.draft import Draft
from cardtable.tables.reasons import FIELDS_CONFLICT
from cardtable.tables.repository import Repository, idempotency_key
from cardtable.texts import Refusal
from cardtable.texts.fields import milliseconds
from cardtable.texts.reasons import INVALID_FIELD
from cardtable.v1 import admin_pb2 as pb
from cardtable.v1.service_pb2 import LeaveTableRequest

LONGEST_BAN_SECONDS = 100 * 365 * 86_400
_TABLES_AT_ONCE = 50

Request = pb.BanPlayerRequest | pb.UnbanPlayerRequest | pb.SignOutPlayerRequest


class Bans:
    """A ban is stored first, and holds from then. If what follows from it fails, the same call again does the rest."""

    def __init__(self, identity: Identity, repository: Repository, lists: Lists, profiles: Profiles) -> None:
        self._ids = identity.opaque_ids
        self._restrictions = identity.restrictions
        self._log = identity.audit
        self._repository = repository
        self._lists = lists
        self._profiles = profiles

    async def ban(self, caller: Caller, request: pb.BanPlayerRequest) -> pb.Access:
        player_id = await self._person(request.player_id)
        act = self._act(caller, pb.AUDIT_ACTION_BAN, player_id, request)
        access = await self._restrictions.ban(player_id, replace(act, ends_at=_end_of(request, act.time)))
        if access.HasField("ban"):  # a late retry may find it lifted
            await self._unseat(player_id)
            await self._publish_ratings(player_id)
        return access

    async def unban(self, caller: Caller, request: pb.UnbanPlayerRequest) -> pb.Access:
        player_id = await self._person(request.player_id)
        act = self._act(caller, pb.AUDIT_ACTION_UNBAN, player_id, request)
        access = await self._restrictions.unban(player_id, act)
        await self._publish_ratings(player_id)
        return access

    async def sign_out(self, caller: Caller, request: pb.SignOutPlayerRequest) -> pb.Access:
        player_id = self._named(request.player_id)
        act = self._act(caller, pb.AUDIT_ACTION_SIGN_OUT, player_id, request)
        access = await self._restrictions.sign_out(player_id, act)
        await self._restrictions.await_cutoff(access)
        return access

    async def access(self, request: pb.GetAccessRequest) -> pb.Access:
        return await self._restrictions.access(await self._person(request.player_id))

    async def _person(self, text: str) -> str:
        """A guest who was reported must not escape the ban by signing in."""
        return await self._profiles.successor(self._named(text))

    def _named(self, text: str) -> str:
        if text == ME:  # elsewhere that is the caller, so it must not pass for a subject here
            raise INVALID_FIELD(field="playerId", value=text, expected="guest:ID, user:SUBJECT")
        return self._ids.real(text)

    def _act(self, caller: Caller, action: pb.AuditAction, player_id: str, request: Request) -> Act:
        fingerprint = change_key(caller, request).fingerprint
        act = self._log.act(caller, action, player_id, once=request.request_id)
        reason = self._log.reason(request.reason, player_id)
        return replace(act, reason=reason, fingerprint=self._ids.hash_of(fingerprint.hex()))

    async def _unseat(self, player_id: str) -> None:
        """The others must not wait for somebody who can't move."""
        last = None
        while page := await self._lists.newest(player_id, _TABLES_AT_ONCE, last):
            await asyncio.gather(*(self._leave(player_id, table_id) for table_id, _ in page))
            last = page[-1]

    async def _leave(self, player_id: str, table_id: str) -> None:
        with suppress(Refusal, ShardDown):  # such a table is gone, or its timeouts will deal with the seat
            await self._repository.change(table_id, partial(_leave, player_id), idempotency_key(player_id))

    async def _publish_ratings(self, player_id: str) -> None:
        if profile := await self._profiles.find(player_id):
            for game in profile.rated_games:
                await self._profiles.publish_rating(player_id, profile, game)


def _leave(player_id: str, draft: Draft) -> None:
    if player_id in draft.setup.present and not draft.before.finished:
        commands.leave(Caller(player_id), LeaveTableRequest(), draft)


def _end_of(request: pb.BanPlayerRequest, now: int) -> int | None:
    if request.HasField("end_time") and request.HasField("duration"):
        raise FIELDS_CONFLICT(fields=["duration", "endTime"])
    if request.HasField("duration"):
        if not (length := milliseconds("duration", request.duration, LONGEST_BAN_SECONDS)):
            raise INVALID_FIELD(field="duration", value="0s", expected="> 0s")
        return now + length
    if not request.HasField("end_time"):
        return None
    ends_at = request.end_time.seconds * 1000 + request.end_time.nanos // 1_000_000
    if not now < ends_at <= now + LONGEST_BAN_SECONDS * 1000:
        value = f"{(ends_at - now) / 1000:+.0f}s from now"
        raise INVALID_FIELD(field="endTime", value=value, expected="a time within the next 100 years")
    return ends_at
