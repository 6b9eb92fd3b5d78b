"""The audit log: what was done with a backend key. It names a player only by their hash."""

import os
import re
from contextlib import suppress
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from cardtable.identity.caller import LONGEST_TYPED_NAME, Caller
from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.runtime.clock import Clock, timestamp
from cardtable.store.moderation import AuditRow, Moderation
from cardtable.texts import Refusal
from cardtable.texts.cleaning import clean_text
from cardtable.texts.fields import read_page_token, within
from cardtable.texts.reasons import TOO_LARGE
from cardtable.v1 import admin_pb2 as pb

KEPT_MS = 365 * 86_400_000
MOST_KEPT = 100_000
USUAL_ENTRIES, MOST_ENTRIES = 50, 200
LONGEST_REASON = 200
_KEY_BYTES = 12
_PLAYER_ID = re.compile(r"""\b(?:guest|user|player):[^\s,;"'()<>]*[^\s,;"'()<>.:!?]""")


class Act(msgspec.Struct, frozen=True, array_like=True):
    """One entry, as it is stored: a new field goes last, and has a default."""

    key: str
    """An act that is written again under its key is still one entry."""
    time: int
    action: int
    key_id: str
    player_hash: str = ""
    table_id: str = ""
    seat: int | None = None
    reason: str = ""
    ends_at: int | None = None
    fingerprint: str = ""
    """Of the request, to tell a retry from another request with the same id."""

    @property
    def row(self) -> AuditRow:
        return AuditRow(self.key, self.player_hash, msgspec.msgpack.encode(self))


decode_act = msgspec.msgpack.Decoder(Act).decode


class AuditLog:
    def __init__(self, store: Moderation, ids: OpaqueIds, clock: Clock) -> None:
        self._store = store
        self._ids = ids
        self._clock = clock

    def act(self, caller: Caller, action: pb.AuditAction, player_id: str = "", once: str = "") -> Act:
        """An entry that is yet to be written. Those with the same action, player and `once` are the same act."""
        player_hash = self._ids.hash_of(player_id) if player_id else ""
        named = f"{action} {player_hash} {once}".encode() if once else os.urandom(_KEY_BYTES)
        key = blake2b(named, digest_size=_KEY_BYTES).hexdigest()
        return Act(key, self._clock.now_ms(), action, caller.key_id, player_hash)

    async def note(self, caller: Caller, action: pb.AuditAction, player_id: str, once: str = "") -> None:
        """Write an entry, if a backend asks. Players' own acts stay out, or they could crowd out the operators'."""
        if caller.backend:
            await self.write(self.act(caller, action, player_id, once))

    async def write(self, act: Act) -> None:
        await self._store.commit(act.time, None, act.row)

    def reason(self, text: str, player_id: str) -> str:
        """An operator's note on a player, as it may be stored: one clean line, with hashes in place of ids."""
        if len(text) > LONGEST_TYPED_NAME or len(text := clean_text(text)) > LONGEST_REASON:
            raise TOO_LARGE(field="reason", limit=LONGEST_REASON)
        own_id = re.compile(rf"(?<![\w-]){re.escape(player_id)}(?![\w@-]|\.\w)")  # a subject may have any characters
        return _PLAYER_ID.sub(self._hashed, own_id.sub(self._hashed, text))

    def _hashed(self, found: re.Match[str]) -> str:
        player_id = found[0]
        with suppress(Refusal):
            player_id = self._ids.real(player_id)
        return f"#{self._ids.hash_of(player_id)}"

    async def page(self, player_id: str, page_token: str = "", page_size: int = 0) -> pb.ListAuditEntriesResponse:
        """The entries on one player, or with no id all of them."""
        size = within("pageSize", page_size or USUAL_ENTRIES, 1, MOST_ENTRIES)
        read_page_token(page_token, r"[0-9]{16}")
        subject = self._ids.hash_of(player_id) if player_id else ""
        rows = await self._store.rows(subject, int(page_token) if page_token else None, size + 1)
        return pb.ListAuditEntriesResponse(
            entries=[_entry(decode_act(row.body)) for _, row in rows[:size]],
            next_page_token=f"{rows[size - 1][0]:016}" if rows[size:] else "",
        )

    async def forget_reasons(self, player_id: str) -> None:
        subject, before = self._ids.hash_of(player_id), None
        while rows := await self._store.rows(subject, before, MOST_ENTRIES):
            for before, row in rows:  # noqa: B007 - the next page begins after the last
                if (act := decode_act(row.body)).reason:
                    await self._store.rewrite(row.key, replace(act, reason="").row.body)


def _entry(act: Act) -> pb.AuditEntry:
    return pb.AuditEntry(
        time=timestamp(act.time),
        action=pb.AuditAction.Name(act.action),
        key_id=act.key_id,
        player_hash=act.player_hash,
        table_id=act.table_id,
        seat=act.seat,
        reason=act.reason,
        end_time=timestamp(act.ends_at),
    )
