"""A store with something of every kind in it, and its contents as they lie, read without the code under test."""

import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from cardtable.store import IdempotencyKey, MentionChange, open_store
from cardtable.store.copying import copy
from cardtable.store.moderation import AuditRow, RestrictionChange
from cardtable.store.players import ProfileChange, ResultRow
from tests.store.helpers import NEVER, change, committed, mail

MONTH_MS = 30 * 86_400_000
IN_A_MONTH = time.time() * 1000 + MONTH_MS
BYTES = b"\x00\xff\r\n}:"
MANY = 150
"""More than a small Redis hash or set holds."""


class Place:
    """Where a store is, or will be: a file, or a Redis or Cluster that this empties."""

    def __init__(self, where):
        self.path = where if isinstance(where, Path) else None
        self.url = f"sqlite:///{where}" if self.path else where.url
        self.clients = [] if self.path else [server.client() for server in getattr(where, "servers", [where])]
        self.empty()

    def empty(self):
        for client in self.clients:
            client.flushall()
        for file in self.path.parent.glob(f"{self.path.name}*") if self.path else ():
            file.unlink()

    def contents(self):
        """By table or key. An expiry that the store's clock gave is rounded."""
        if not self.path:
            return {key.decode(): _value(client, key) for client in self.clients for key in client.scan_iter()}
        with closing(sqlite3.connect(self.path)) as db:
            ids = dict(db.execute("SELECT number, id FROM tables"))
            names = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
            found = {name: db.execute(f"SELECT * FROM {name}").fetchall() for name in names}
        for name in "tables", "log", "idempotency_keys":  # A row's number means nothing outside its file.
            found[name] = [(ids[number], *rest) for number, *rest in found[name]]
        del found["wakeups"], found["sqlite_sequence"]
        return {name: {tuple(map(_rounded, row)) for row in rows} for name, rows in found.items()}


def _value(client, key):
    match client.type(key):
        case b"hash":
            value = client.hgetall(key)
            value[b"marks"] = sorted(value.get(b"marks", b"").split())
        case b"list":
            value = client.lrange(key, 0, -1)
        case b"zset":
            value = {member: _rounded(score) for member, score in client.zrange(key, 0, -1, withscores=True)}
        case b"string":
            value = client.get(key)
    return value, _rounded(client.pexpiretime(key))


def _rounded(value):
    return "in a month" if isinstance(value, int | float) and abs(value - IN_A_MONTH) < MONTH_MS / 30 else value


def copied(source, target):
    return copy(open_store(source.url), open_store(target.url))


async def stock(store):
    """Writes the same to any store, through each of its interfaces."""
    marks = ["0123456789abcdef", "fedcba9876543210"]
    for table_id in "open", "chatty", "plain":
        await committed(store, change(table_id, stamp=BYTES, state=table_id.encode() + BYTES))
    await committed(store, change("open", BYTES, stamp=b"2", due=7, lobby_add="pesten/0/open", bodies=[BYTES, b"two"]))
    stamp = BYTES
    for n in range(12):
        fields = {"stamp": b"%d" % n, "entry": BYTES * n or b"0", "idempotency_key": IdempotencyKey(b"%d" % n, BYTES)}
        stamp = (await committed(store, change("chatty", stamp, **fields))).stamp
    await store.rooms.write_chat("chatty", b"", b"said", BYTES, MentionChange(marks))
    await store.rooms.renew("chatty", {"ada": 9}, 1, b"origin")
    await store.outbox.add(*mail("gone", b"late", consumer="other", due=NEVER)[0])

    names = ["user:Ада", "open/user:a}:t:b", *["all/tables"] * MANY]
    await asyncio.gather(*(store.lists.add(name, f"table{n}", NEVER + n) for n, name in enumerate(names)))
    results = [ResultRow(f"table{n}", NEVER - n, BYTES + b"%d" % n) for n in range(MANY)]
    await store.players.commit(ProfileChange("user:Ада", b"", BYTES, 5, results))
    await store.players.commit(ProfileChange("guest:new", b"", b"blank", 6))
    await store.players.set_owner(BYTES + b"12", "user:Ада")
    for handle, rating in (BYTES + b"12", 100_000), (b"87654321", 0), (b"12345678", 0):
        await store.leaderboards.put("pesten", handle, rating)

    await store.moderation.commit(NEVER, RestrictionChange("ab", b"", BYTES, NEVER), AuditRow("01", "ab", BYTES))
    await store.moderation.commit(NEVER + 1, None, AuditRow("02", "", b"of nobody"))
    await store.moderation.commit(NEVER + 2, RestrictionChange("cd", b"", b"signed out", NEVER + 9), None)

    await store.values.reserve("secret", BYTES, None)
    await store.values.reserve("empty", b"", None)
    await store.values.reserve("request:1", BYTES, MONTH_MS)
    await store.values.add_counts({"rate:ada": 3}, MONTH_MS)
    for partition in range(store.heartbeats.partitions):
        for now in 10, 12, 100:
            await store.heartbeats.beat(partition, now, 5, 0, 10)
