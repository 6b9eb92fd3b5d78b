"""Reads tables and changes them: one compare-and-set commit for each change, judged again after a conflict."""

import logging
import os
import re
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec.structs import replace
from prometheus_client import Counter

from cardtable.runtime.clock import Clock
from cardtable.runtime.locks import KeyedLock
from cardtable.runtime.logs import short_id
from cardtable.store import (
    Commit,
    IdempotencyKey,
    Loaded,
    Lobby,
    MentionChange,
    OutboxMessage,
    StoreUnavailable,
    TableStore,
)
from cardtable.tables import packed, reasons, thinning
from cardtable.tables.draft import Draft
from cardtable.tables.log import Entry, read_entries
from cardtable.tables.marks import mark
from cardtable.tables.migration import decode_format_1, migrate
from cardtable.tables.naming import named_in_entry, named_in_setup
from cardtable.tables.outbox import Consumer
from cardtable.tables.settings import TableSettings
from cardtable.tables.table import TABLE_FORMAT, Table, Update
from cardtable.tables.uptime import Uptime
from cardtable.texts import Refusal
from cardtable.texts.reasons import REQUEST_ID_REUSED, TOO_LARGE, UNAVAILABLE
from cardtable.v1.storage_pb2 import StoredTable

Command = Callable[[Draft], None]
"""Changes a draft or raises a refusal. It may be run more than once, each time on a newer version."""

MAX_REQUEST_ID = 128
TABLES_CACHED = 4096
GIVE_UP_MS = 5000
"""How long a change goes on losing to others before its caller is told to try again."""
QUICK_FAILURE_MS = 400
"""A commit that fails sooner than this lost its connection, and there is time to find out what became of it."""
LEFT_TO_OTHERS_MS = 600_000
"""How long a node that lacks a table's rules leaves it to the node that last played it."""
_TABLE_ID = re.compile(r"[a-z0-9]{1,40}\Z")

log = logging.getLogger(__name__)
COMMITS = Counter("cardtable_commits", "Changes to tables that were stored")
CONFLICTS = Counter("cardtable_conflicts", "Commits that lost to another node, and were judged again")


def check_table_id(table_id: str) -> None:
    """Keeps any other text out of the store's keys and topics."""
    if not _TABLE_ID.match(table_id):
        raise reasons.TABLE_NOT_FOUND(table_id=table_id)


def idempotency_key(player_id: str, request_id: str = "", request: bytes = b"") -> IdempotencyKey:
    """Without a request id a random key is made, since the node itself may have to ask whether its commit arrived."""
    if len(request_id) > MAX_REQUEST_ID:
        raise TOO_LARGE(field="requestId", limit=MAX_REQUEST_ID)
    key = blake2b(f"{player_id}\0{request_id}".encode(), digest_size=8).digest() if request_id else os.urandom(8)
    return IdempotencyKey(key, blake2b(request, digest_size=4).digest())


class _Proposal(msgspec.Struct, gc=False):
    """A version that is ready to be committed."""

    before: Table
    table: Table
    entry: Entry
    commit: Commit


def _note_names(draft: Draft, commit: Commit) -> None:
    """A player stays in the index when they leave, since the log still names them. Only a renaming takes them out."""
    known = named_in_setup(draft.before.setup.stored) if draft.before.version else set()
    new, gone = named_in_setup(draft.setup.stored) - known, []
    if rewritten := draft.rewritten:
        if not draft.before.packed:
            commit.rewritten = [(entry.version, entry.encode()) for entry in rewritten.entries]
        new.update(*map(named_in_entry, rewritten.entries))
        gone.append(mark(rewritten.old_id))
    if new or gone:
        commit.mentions = MentionChange(sorted(map(mark, new)), gone)


class Repository:
    """Caches tables, which is safe since a commit checks the stamp. No refusal or read comes from the cache alone."""

    def __init__(self, store: TableStore, lobby: Lobby, uptime: Uptime, settings: TableSettings, clock: Clock) -> None:
        self.uptime = uptime
        """Every table that is read or changed has been credited with the outages that this knows of."""
        self.consumers: dict[str, Consumer[Any]] = {}
        """Each has its messages written with every commit."""
        self.before_commit: list[Callable[[Draft, Table], None]] = []
        """Each sees a draft and the version made from it, and may raise to keep that from being stored."""
        self.on_commit: list[Callable[[Table, Table, Entry], None]] = []
        """Each is told the version before, the new one, and its entry."""
        self.on_reload: list[Callable[[Table], None]] = []
        """Each is told of a version that a change came upon. If this node committed it unawares, no wake-up comes."""
        self._store = store
        self._lobby = lobby
        self._settings = settings
        self._clock = clock
        self._started = clock.elapsed()
        self._cache: OrderedDict[str, Table] = OrderedDict()
        self._locks = KeyedLock()

    # Changing

    def change(self, table_id: str, command: Command, key: IdempotencyKey | None = None) -> Awaitable[Update]:
        """Apply a command to the table as it is, once. A person's command has a key; the scheduler's have none."""
        return self._locks.run(table_id, self._change, table_id, command, key)

    async def change_after(
        self, table_id: str, prepare: Callable[[Table], Awaitable[Command | None]], key: IdempotencyKey | None = None
    ) -> Update:
        """For a command that needs more reading first. This node makes no other change to the table meanwhile."""

        async def work() -> Update:
            command = await prepare(table := await self.read(table_id))
            return await self._change(table_id, command, key) if command else Update(table)

        return await self._locks.run(table_id, work)

    async def _change(self, table_id: str, command: Command, key: IdempotencyKey | None) -> Update:
        began, may_recheck = self._clock.now_ms(), True
        proposal = self._propose_from_cache(table_id, command, key)
        while True:
            if proposal is None:
                before, done_already = await self._reload(table_id, key)
                try:
                    proposal = None if done_already else self._propose(before, command, key, by_person=key is not None)
                except Refusal:  # a person who is wrongly refused would wait for ever for the table to move on
                    if key is None or await self._store.confirm(table_id, before.stamp):
                        raise
                    self._give_up_after(began)
                    continue
                if proposal is None:
                    return Update(before)
            try:
                if await self._store.commit(proposal.commit):
                    return await self._committed(proposal)
                CONFLICTS.inc()
            except StoreUnavailable:  # the commit may have arrived, and then the next reload finds its key
                if not may_recheck or self._clock.now_ms() - began > QUICK_FAILURE_MS:
                    raise
                may_recheck = False
            self._give_up_after(began)
            proposal = None

    def _give_up_after(self, began: int) -> None:
        if self._clock.now_ms() - began > GIVE_UP_MS:
            raise UNAVAILABLE()

    async def create(self, blank: Table, command: Command) -> Update:
        """Store a new table. If one with its id is there already, that is the answer."""
        proposal = self._propose(blank, command, None, by_person=True)
        if proposal and await self._store.commit(proposal.commit):
            return await self._committed(proposal)
        return Update(await self.read(blank.setup.id))

    async def delete(self, table: Table) -> bool:
        """Remove a table, unless it has changed since this version."""
        self._cache.pop(table.setup.id, None)
        messages = self._messages(table, None, self._clock.now_ms())
        deleted = await self._store.delete(table.setup.id, table.stamp, table.lobby_entry, messages)
        if deleted:
            await self._hand_to_consumers(messages)
        return deleted

    async def clear_if_lost(self, table_id: str, lobby_entry: str = "") -> bool:
        """If the store has lost a table's state, remove what is left of it: its log, due time and lobby entry."""
        loaded = await self._store.load(table_id)
        if loaded and loaded.state:
            return False
        return await self._store.delete(table_id, loaded.stamp if loaded else b"", lobby_entry)

    def rehearse(self, table: Table, command: Command) -> None:
        """Do all that a change would, short of its commit."""
        self._propose(table, command, None, by_person=False)

    def _propose_from_cache(self, table_id: str, command: Command, key: IdempotencyKey | None) -> _Proposal | None:
        """The cached version may be stale, so only a commit can come of it. A refusal must come from a fresh one."""
        if cached := self._cache.get(table_id):
            with suppress(Refusal):
                return self._propose(cached, command, key, by_person=key is not None)
        return None

    async def _reload(self, table_id: str, key: IdempotencyKey | None) -> tuple[Table, bool]:
        """The stored table, and whether the request with this key has been carried out."""
        table, loaded = await self._load(table_id, key=key.key if key else b"")
        for listener in self.on_reload:
            listener(table)
        if key is None or loaded.fingerprint is None:
            return table, False
        if loaded.fingerprint != key.fingerprint:
            raise REQUEST_ID_REUSED()
        return table, True

    def _propose(
        self, before: Table, command: Command, key: IdempotencyKey | None, by_person: bool
    ) -> _Proposal | None:
        """Run the command on a draft. None if it changes nothing."""
        before = self.uptime.credit(before)
        draft = Draft(before, self._clock.now_ms())
        try:
            command(draft)
        except Refusal as refusal:
            refusal.names = before.setup.names
            raise
        if not draft.changed:
            return None
        table, entry = draft.seal(self._settings, by_person)
        if before.packed:
            entries = [*(draft.rewritten.entries if draft.rewritten else ()), replace(entry, checkpoint=None)]
            table = replace(table, packed=packed.amended(before.packed, table.as_stored(), entries))
        for check in self.before_commit:
            check(draft, table)
        due = table.due.at
        moved = due if not before.version or due != before.due.at else None
        logged = b"" if table.packed else entry.encode()
        commit = Commit(table.setup.id, before.stamp, table.stamp, table.encode(), logged, moved, key)
        if not before.dealt and before.lobby_entry != table.lobby_entry:
            commit.lobby_add, commit.lobby_remove = table.lobby_entry, before.lobby_entry
        if table.setup is not before.setup:
            _note_names(draft, commit)
        commit.outbox = [*self._messages(before, table, draft.now), *draft.outbox]
        return _Proposal(before, table, entry, commit)

    async def _committed(self, proposal: _Proposal) -> Update:
        before, table, entry, commit = msgspec.structs.astuple(proposal)
        COMMITS.inc()
        self._remember(table)
        for listener in self.on_commit:
            listener(before, table, entry)
        if commit.outbox:
            await self._hand_to_consumers(commit.outbox)
        return Update(table, [entry])

    def _messages(self, before: Table, table: Table | None, now: int) -> list[tuple[OutboxMessage, int]]:
        return [message for consumer in self.consumers.values() for message in consumer.prepare(before, table, now)]

    async def _hand_to_consumers(self, messages: Sequence[tuple[OutboxMessage, int]]) -> None:
        for message, _ in messages:
            await self.consumers[message.consumer].committed(message)

    # Reading

    async def read(self, table_id: str, *, cards: bool = True) -> Table:
        """Without `cards` a packed table is not replayed. It then serves for its setup, scores and moves alone."""
        return (await self._load(table_id, cards=cards))[0]

    async def find(self, table_id: str, *, cards: bool = True) -> Table | None:
        """None if there is no such table, or none that this node can open."""
        try:
            return await self.read(table_id, cards=cards)
        except Refusal:
            return None

    async def read_since(self, table_id: str, after: int) -> Update:
        """The table and its entries after a version, as they were at one instant; none if the log has a gap."""
        table, loaded = await self._load(table_id, log_after=after)
        if table.packed:
            with suppress(Refusal):
                return Update(table, list(thinning.whole_entries(table, max(after, 0), table.version)))
            return Update(table)
        whole = after + len(loaded.entries) == table.version
        return Update(table, list(read_entries(after, loaded.entries)) if whole else [])

    async def has_whole_log(self, table_id: str) -> bool:
        table = await self.read(table_id)
        return bool(table.packed or (await self.read_since(table_id, table.version - 1)).entries)

    async def log(self, table: Table, after: int, until: int, *, thin: bool = False) -> Iterator[Entry] | None:
        """Entries that led to this version. None if the log lacks any, as after an expiry, a failover or a loss.

        With `thin`, a packed table's come as `Past` describes them, which needs no rules.
        """
        table_id, until = table.setup.id, min(until, table.version)
        if table.packed and thin:
            return iter(packed.read_past(table.packed).entries[after:until])
        if table.packed:
            return thinning.whole_entries(table, after, until)
        encoded = await self._store.log(table_id, after, until - after)
        own_entry = await self._store.log(table_id, table.version - 1, 1)  # last, so that it vouches for the others
        if after + len(encoded) != until or [entry.stamp for entry in read_entries(0, own_entry)] != [table.stamp]:
            latest = await self.find(table_id) if table.finished else None
            was_packed = latest and latest.packed_stamp == table.stamp
            return await self.log(latest, after, until, thin=thin) if latest and was_packed else None
        return read_entries(after, encoded)

    async def _load(
        self, table_id: str, key: bytes = b"", log_after: int | None = None, cards: bool = True
    ) -> tuple[Table, Loaded]:
        check_table_id(table_id)
        while (loaded := await self._store.load(table_id, idempotency_key=key, log_after=log_after)) and loaded.state:
            cached = self._cache.get(table_id)
            if cached and cached.stamp == loaded.stamp:
                return self._remember(self.uptime.credit(cached)), loaded
            try:
                stored = StoredTable.FromString(loaded.state)
                if stored.format > TABLE_FORMAT:
                    raise reasons.GAME_UNAVAILABLE(game=f"(format {stored.format})")
                if stored.packed:
                    table = thinning.open_packed(table_id, loaded.stamp, stored, cards=cards)
                    return self._remember(table) if cards else table, loaded
                table = (Table.decode if stored.format == TABLE_FORMAT else decode_format_1)(loaded.stamp, stored)
                if not table.setup.playable and self._is_played_elsewhere(table, stored):
                    raise reasons.GAME_UNAVAILABLE(game=table.setup.stored.game)
                if stored.format == TABLE_FORMAT:
                    return self._remember(self.uptime.credit(table)), loaded
                now = self._clock.now_ms()
                await self._locks.run(
                    f"migrate {table_id}", migrate, self._store, self._lobby, self.uptime, table_id, now
                )
            except (Refusal, StoreUnavailable):
                raise
            except Exception as error:
                log.error("A stored table can't be opened", exc_info=error, extra={"table": short_id(table_id)})
                raise reasons.GAME_UNAVAILABLE(game="(unreadable)") from None
        self._cache.pop(table_id, None)
        raise reasons.TABLE_NOT_FOUND(table_id=table_id)

    def _is_played_elsewhere(self, table: Table, stored: StoredTable) -> bool:
        """Whether another node has the rules that this one lacks, as during an upgrade.

        The sign is that the table was made or played lately, while this node was running.
        """
        lately = min(int((self._clock.elapsed() - self._started) * 1000), LEFT_TO_OTHERS_MS)
        last_played = max(table.setup.stored.created_at, *stored.asked_at)
        return table.game.outcome is None and last_played > self._clock.now_ms() - lately

    def _remember(self, table: Table) -> Table:
        self._cache[table.setup.id] = table
        self._cache.move_to_end(table.setup.id)
        if len(self._cache) > TABLES_CACHED:
            self._cache.popitem(last=False)
        return table
