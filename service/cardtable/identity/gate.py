"""A node's own copy of all bans and sign-outs, so that checking a caller needs no round trip."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

import msgspec

from cardtable.identity import reasons
from cardtable.identity.caller import Caller
from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.runtime.clock import Clock
from cardtable.runtime.periodic import Periodic
from cardtable.store import ShardDown
from cardtable.store.moderation import Moderation
from cardtable.texts import Refusal

POLL_SECONDS = 1.0
FOREVER = 2**53
"""A time that never comes."""
_CHANGES_AT_ONCE = 1000


class Restriction(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """What is stored under a player's hash: a new field goes last, and has a default."""

    kept_until: int = 0
    banned_until: int = 0
    cutoff: int = 0
    """Sign-ins from before this time are refused. A guest has only one sign-in, so any cut-off refuses it."""
    banned_at: int = 0
    reason: str = ""


class _Limits(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """The start of a `Restriction`, which is all that a node keeps in memory."""

    kept_until: int
    banned_until: int
    cutoff: int


_decode_limits = msgspec.msgpack.Decoder(_Limits).decode


class Gate:
    """It asks the store for changes every second, so there is no wake-up to lose. While that fails, its copy stands."""

    def __init__(self, store: Moderation, ids: OpaqueIds, clock: Clock) -> None:
        self.following = Periodic("bans", self.refresh, every=POLL_SECONDS)
        self._store = store
        self._ids = ids
        self._clock = clock
        self._limits: dict[str, _Limits] = {}
        self._position = 0
        self._reading = asyncio.Lock()
        self._streams: dict[str, dict[Callable[[Refusal], None], Caller]] = {}

    async def start(self) -> None:
        """Raises StoreUnavailable: a node that does not know the bans must not serve."""
        try:
            await self.refresh()
        except ShardDown:
            position = 0
            while changes := await self._store.changes(position, _CHANGES_AT_ONCE, spare=True):
                position = self._take(changes)
        self.following.start()

    async def refresh(self) -> None:
        async with self._reading:  # or an earlier answer could undo a later one
            while changes := await self._store.changes(self._position, _CHANGES_AT_ONCE):
                self._position = self._take(changes)

    def drop_expired(self) -> None:
        now = self._clock.now_ms()
        for player_hash in [player_hash for player_hash, limits in self._limits.items() if limits.kept_until <= now]:
            del self._limits[player_hash]

    def banned_until(self, player_id: str) -> int | None:
        limits = self._limits.get(self._ids.hash_of(player_id))
        return limits.banned_until if limits and limits.banned_until > self._clock.now_ms() else None

    def check(self, caller: Caller) -> None:
        """A ban also holds for a backend that acts for the player. A sign-out concerns only their own tokens."""
        limits = self._limits and self._limits.get(self._ids.hash_of(caller.player_id))
        if limits and (refusal := self._refusal(caller, limits)):
            raise refusal

    @contextmanager
    def watching(self, caller: Caller, close: Callable[[Refusal], None]) -> Iterator[None]:
        """Calls `close` if the caller is banned or signed out meanwhile."""
        self.check(caller)
        player_hash = self._ids.hash_of(caller.player_id)
        streams = self._streams.setdefault(player_hash, {})
        streams[close] = caller
        try:
            yield
        finally:
            del streams[close]
            if not streams:
                del self._streams[player_hash]

    def _take(self, changes: list[tuple[int, str, bytes]]) -> int:
        for _, player_hash, record in changes:
            limits = self._limits[player_hash] = _decode_limits(record)
            for close, caller in self._streams.get(player_hash, {}).items():
                if refusal := self._refusal(caller, limits):
                    close(refusal)
        return changes[-1][0]

    def _refusal(self, caller: Caller, limits: _Limits) -> Refusal | None:
        if limits.banned_until == FOREVER:
            return reasons.PLAYER_BANNED()
        if limits.banned_until > self._clock.now_ms():
            until = datetime.fromtimestamp(-(-limits.banned_until // 1000), UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
            refusal = reasons.PLAYER_BANNED(until=until)
            refusal.instead = reasons.BANNED_UNTIL(until=until)
            return refusal
        if caller.backend or not limits.cutoff:
            return None
        if caller.signed_in_ms is None:
            return reasons.TOKEN_CLAIM_REFUSED(claim="iat")
        return reasons.SIGNED_OUT() if caller.signed_in_ms < limits.cutoff else None
