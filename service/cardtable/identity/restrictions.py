"""Banning and signing out. Each change is one compare-and-set commit, together with its entry in the audit log."""

from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from cardtable.identity import audit
from cardtable.identity.audit import Act, AuditLog
from cardtable.identity.caller import is_guest
from cardtable.identity.gate import FOREVER, Gate, Restriction
from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.runtime.clock import Clock, timestamp
from cardtable.runtime.periodic import Periodic
from cardtable.store.moderation import Moderation, RestrictionChange
from cardtable.texts.reasons import REQUEST_ID_REUSED
from cardtable.v1.admin_pb2 import Access, Ban

_DAY_MS = 86_400_000
SHORTEST_KEPT_MS = 31 * _DAY_MS
"""Even a record that restricts nothing stays so long, for a node that has yet to hear that a ban was lifted."""
USER_CUTOFF_MS = 366 * _DAY_MS
"""Longer than an app's JWT can be expected to last."""
TIDY_SECONDS = 600.0
_TIDIED_AT_ONCE = 500

_decode = msgspec.msgpack.Decoder(Restriction).decode


class Restrictions:
    """When a change returns, it holds on this node. The others follow within a second."""

    def __init__(self, store: Moderation, gate: Gate, log: AuditLog, ids: OpaqueIds, clock: Clock, guest_ms: int):
        self.tidying = Periodic("old bans", self.tidy, every=TIDY_SECONDS)
        self._store = store
        self._gate = gate
        self._log = log
        self._ids = ids
        self._clock = clock
        self._guest_ms = guest_ms

    async def access(self, player_id: str) -> Access:
        record, _ = await self._store.load(self._ids.hash_of(player_id))
        return self._access(player_id, _decode(record) if record else Restriction())

    async def ban(self, player_id: str, act: Act) -> Access:
        """With the act's reason and end."""

        def banned(old: Restriction) -> Restriction:
            since = old.banned_at if old.banned_until > act.time else act.time
            return replace(old, banned_at=since, banned_until=act.ends_at or FOREVER, reason=act.reason)

        return await self._change(player_id, banned, act)

    async def unban(self, player_id: str, act: Act) -> Access:
        def lifted(old: Restriction) -> Restriction:
            return replace(old, banned_at=0, banned_until=0, reason="") if old.banned_until > act.time else old

        return await self._change(player_id, lifted, act)

    async def sign_out(self, player_id: str, act: Act | None = None) -> Access:
        """Refuse the tokens and tickets that a player has now, and close their streams.

        A JWT gives its time in whole seconds, so the cut-off is the next whole second. See `await_cutoff`.
        """
        cutoff = (self._clock.now_ms() // 1000 + 1) * 1000

        def signed_out(old: Restriction) -> Restriction:
            return old if old.cutoff and is_guest(player_id) else replace(old, cutoff=max(old.cutoff, cutoff))

        return await self._change(player_id, signed_out, act)

    async def await_cutoff(self, access: Access) -> None:
        """Call it before replying to a sign-out, so that a user who signs in after the reply is admitted."""
        if not is_guest(access.player_id):
            await self._clock.sleep(max(access.sign_out_time.ToMilliseconds() - self._clock.now_ms(), 0) / 1000)

    async def forget_reasons(self, player_id: str) -> None:
        """For an erasure: drop what operators wrote about a player, since it may name them. A ban goes on."""
        await self._change(player_id, lambda old: replace(old, reason=""), None)
        await self._log.forget_reasons(player_id)

    async def tidy(self) -> None:
        self._gate.drop_expired()
        now = self._clock.now_ms()
        while await self._store.tidy(now, now - audit.KEPT_MS, audit.MOST_KEPT, _TIDIED_AT_ONCE):
            pass

    async def _change(self, player_id: str, change: Callable[[Restriction], Restriction], act: Act | None) -> Access:
        """An act that changes nothing leaves no entry."""
        subject = self._ids.hash_of(player_id)
        while True:
            record, earlier = await self._store.load(subject, act.key if act else "")
            old = _decode(record) if record else Restriction()
            if earlier and act and audit.decode_act(earlier).fingerprint != act.fingerprint:
                raise REQUEST_ID_REUSED()
            new = old if earlier else change(old)
            if new == old or await self._commit(player_id, record, new, act):
                await self._gate.refresh()
                return self._access(player_id, new)

    async def _commit(self, player_id: str, expected: bytes, new: Restriction, act: Act | None) -> bool:
        now = self._clock.now_ms()
        tokens_last = self._guest_ms + _DAY_MS if is_guest(player_id) else USER_CUTOFF_MS
        kept_until = max(now + SHORTEST_KEPT_MS, new.banned_until, new.cutoff and new.cutoff + tokens_last)
        record = msgspec.msgpack.encode(replace(new, kept_until=kept_until))
        change = RestrictionChange(self._ids.hash_of(player_id), expected, record, kept_until)
        return await self._store.commit(now, change, act.row if act else None)

    def _access(self, player_id: str, found: Restriction) -> Access:
        ban = None
        if found.banned_until > self._clock.now_ms():
            ends_at = None if found.banned_until == FOREVER else found.banned_until
            ban = Ban(start_time=timestamp(found.banned_at), end_time=timestamp(ends_at), reason=found.reason)
        return Access(
            player_id=player_id,
            player_hash=self._ids.hash_of(player_id),
            ban=ban,
            sign_out_time=timestamp(found.cutoff or None),
        )
