"""Sealed deals that tables share: one seed and one time of revealing for each key, and one table for each player.

Tables lie in different places of the store, so no commit spans two. A player's claim is a value that names their table,
and is written before the commit that seats them. It stays if that commit fails, or if they get up before the deal. So
another table may take it over, but first raises the `fence` of the old one, which fails any seating still under way.
"""

import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import msgspec

from cardtable.engine.shuffle import commitment
from cardtable.identity.caller import BACKEND_ID, Caller
from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.runtime.clock import Clock, time_text
from cardtable.store import Values
from cardtable.tables import reasons
from cardtable.tables.draft import Draft
from cardtable.tables.repository import Command, Repository
from cardtable.tables.settings import DAY
from cardtable.tables.setup import Setup
from cardtable.tables.table import Table
from cardtable.texts import Refusal
from cardtable.texts.reasons import INVALID_FIELD, TOO_LARGE, UNAVAILABLE
from cardtable.v1.service_pb2 import Deal
from cardtable.v1.storage_pb2 import StoredSetup

T = TypeVar("T")
MAX_KEY = 256
LONGEST_SEAL_MS = 366 * DAY * 1000
"""A key is also remembered for this long after its deal was revealed, so that it is not sealed a second time."""
MAKING_MS = 60_000
"""A claim for a table that does not exist holds for this long. Whoever makes the table gives up after a third of it."""
_CLOCKS_DIFFER_MS = 3600_000
_MOST_TRIES = 20


class _Claim(msgspec.Struct, array_like=True):
    table_id: str
    time: int
    nonce: bytes
    """Each seating writes a value of its own, which fails a takeover that read the one before."""


class _Fenced(Exception):
    """The table's fence was raised after the claim was written, so the claim may be another table's by now."""


def seal(caller: Caller, deal: Deal, stored: StoredSetup, ids: OpaqueIds) -> None:
    """Give a planned table the deal. Its seed depends on the store's secret, so a guess at the key deals nothing."""
    if not caller.backend:
        raise reasons.DEAL_NEEDS_BACKEND()
    telling = {"public": stored.public, "hints": stored.hints, "practice": stored.HasField("practice")}
    if conflicts := [name for name, applies in telling.items() if applies]:
        raise reasons.FIELDS_CONFLICT(fields=["deal", *conflicts])
    if not deal.key.strip():
        raise reasons.MISSING_FIELD(field="deal.key")
    if len(deal.key) > MAX_KEY:
        raise TOO_LARGE(field="deal.key", limit=MAX_KEY)
    if not deal.HasField("reveal_time"):
        raise reasons.MISSING_FIELD(field="deal.revealTime")
    reveal_at = deal.reveal_time.seconds * 1000 + deal.reveal_time.nanos // 1_000_000
    if not 0 < reveal_at <= stored.created_at + LONGEST_SEAL_MS:
        raise _bad_time(reveal_at, stored.created_at)
    stored.seed, stored.reveal_at, stored.hints = ids.seed_of(deal.key), reveal_at, False


def _bad_time(reveal_at: int, now: int) -> Refusal:
    value = f"{(reveal_at - now) / 1000:+.0f}s from now"
    return INVALID_FIELD(field="deal.revealTime", value=value, expected="a time within the next 366 days")


class Deals:
    def __init__(self, repository: Repository, values: Values, ids: OpaqueIds, clock: Clock) -> None:
        self._repository = repository
        self._values = values
        self._ids = ids
        self._clock = clock

    async def open(self, planned: Setup, store: Callable[[], Awaitable[T]]) -> T:
        """Claim a new table's deal for its people, and then store the table. A host sees cards too, even unseated."""
        began, claims = self._clock.now_ms(), {}
        if not planned.is_sealed(began):
            raise _bad_time(planned.reveal_at, began)
        await self._agree_on_time(planned)
        try:
            for player_id in sorted(planned.people - {BACKEND_ID}):
                claims[player_id] = await self._claim(planned, player_id)
        except Refusal:
            for player_id, claim in claims.items():
                await self._values.reserve(self._name(planned, player_id), b"", MAKING_MS, replacing=claim)
            raise
        if self._clock.now_ms() - began > MAKING_MS // 3:
            raise UNAVAILABLE()
        return await store()

    async def seat(
        self, table: Table, player_id: str, command: Command, change: Callable[[Command], Awaitable[T]]
    ) -> T:
        """Carry out a command that seats a player. At a sealed table they must have no other with its deal."""
        if player_id in ("", BACKEND_ID) or not table.setup.is_sealed(self._clock.now_ms()):
            return await change(command)
        for _ in range(_MOST_TRIES):
            await self._claim(table.setup, player_id)
            with suppress(_Fenced):
                return await change(partial(_unless_fenced, table.setup.stored.fence, command))
            table = await self._repository.read(table.setup.id)
        raise UNAVAILABLE()

    async def _agree_on_time(self, planned: Setup) -> None:
        """One table that was revealed early would give away all the others."""
        name, lasts = f"deal/{commitment(planned.stored.seed)}", self._sealed_for(planned) + LONGEST_SEAL_MS
        agreed = int(await self._values.reserve(name, b"%d" % planned.reveal_at, lasts))
        if agreed != planned.reveal_at:
            raise reasons.DEAL_KEY_IN_USE(reveal_time=time_text(agreed))

    async def _claim(self, setup: Setup, player_id: str) -> bytes:
        """An empty value is a claim that was given back."""
        name, replacing = self._name(setup, player_id), b""
        mine = msgspec.msgpack.encode(_Claim(setup.id, self._clock.now_ms(), os.urandom(8)))
        for _ in range(_MOST_TRIES):
            replacing = await self._values.reserve(name, mine, self._sealed_for(setup), replacing)
            if replacing == mine:
                return mine
            other = msgspec.msgpack.decode(replacing, type=_Claim) if replacing else None
            if other and other.table_id != setup.id and not await self._give_up(other, player_id):
                raise reasons.DEAL_ALREADY_PLAYED(player_id=player_id, table_id=other.table_id)
        raise UNAVAILABLE()

    async def _give_up(self, claim: _Claim, player_id: str) -> bool:
        """Whether the player is not at the claim's table, and can't get there without a new claim."""
        try:
            table = await self._repository.read(claim.table_id)
        except Refusal as refusal:
            if refusal.reason is not reasons.TABLE_NOT_FOUND:
                raise
            return self._clock.now_ms() > claim.time + MAKING_MS  # a table that was made outlasts its seal
        if not _holds(table, player_id):
            table = (await self._repository.change(claim.table_id, _raise_fence)).table
        return not _holds(table, player_id)

    def _name(self, setup: Setup, player_id: str) -> str:
        return f"claim/{self._ids.hash_of(f'{commitment(setup.stored.seed)} {player_id}')}"

    def _sealed_for(self, setup: Setup) -> int:
        return setup.reveal_at - self._clock.now_ms() + _CLOCKS_DIFFER_MS


def _holds(table: Table, player_id: str) -> bool:
    """Whether the player may have seen cards at this table, or still can. After an erasure that can't be ruled out."""
    if not table.dealt:
        return table.waiting and player_id in table.setup.people
    return player_id in table.setup.people_ever or table.setup.stored.renamings > 0


def _raise_fence(draft: Draft) -> None:
    if not draft.before.finished:
        with draft.editing() as stored:
            stored.fence += 1


def _unless_fenced(fence: int, command: Command, draft: Draft) -> None:
    if draft.setup.stored.fence != fence:
        raise _Fenced
    command(draft)
