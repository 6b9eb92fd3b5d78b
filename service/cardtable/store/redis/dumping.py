"""Reads a whole Redis, a step at a time, while nodes go on writing.

Causes are read before their effects: tables, then the outbox, then players and lists. So whatever follows from a copied
table is in the copy, either done or as a message that will do it.
"""

import re
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import suppress
from functools import reduce

import msgspec

from cardtable.store import items
from cardtable.store.interfaces import Period
from cardtable.store.items import ROOM_PARTS, Item, WholePlayer, WholeTable, unknown_data
from cardtable.store.players import ResultRow
from cardtable.store.redis.bulk import STEP, Bulk, in_pairs
from cardtable.store.redis.keys import ALL_KEYS, ALL_PARTITIONS, Partition, message_of, split_key
from cardtable.store.redis.moderation import HOME
from cardtable.store.redis.players import rating_of

AT_ONCE = 16
"""The tables or players that one script reads. Redis serves nobody else meanwhile."""

_COPIED = {"t:", "l:", "due", "lobby", "mentions", "o:", "outbox", "p:", "uptime", "v:", "c:", "expiring", "expiries"}
_COPIED |= {"profiles", "profiles-due", "r:", "rt:", "handles", "lb:"}
_COPIED |= {"bans", "bans-order", "bans-ends", "audit", "audit-order"}
_NOT_COPIED = {"k:", "probe"}  # Nodes write these again by themselves.

_READ = "#!lua flags=no-writes\nlocal call, found = redis.call, {}"  # A full Redis runs it too.

# The keys are the due queue, the lobby, and each table's hash and log.
_TABLES = f"""{_READ}
local entries = {{}}
for _, entry in ipairs(call('ZRANGE', KEYS[2], 0, -1)) do entries[entry:match('[^/]*$')] = entry end
for n, id in ipairs(ARGV) do
  local fields, log = call('HGETALL', KEYS[1 + 2 * n]), call('LRANGE', KEYS[2 + 2 * n], 0, -1)
  found[n] = {{fields, log, call('ZSCORE', KEYS[1], id), entries[id] or false}}
end
return found"""

# The keys are the profiles, their due queue, and each player's results and their times.
_PLAYERS = f"""{_READ}
for n, id in ipairs(ARGV) do
  local results, times = call('HGETALL', KEYS[1 + 2 * n]), call('ZRANGE', KEYS[2 + 2 * n], 0, -1, 'WITHSCORES')
  found[n] = {{call('HGET', KEYS[1], id), call('ZSCORE', KEYS[2], id), results, times}}
end
return found"""

# The keys are a hash, and sorted sets that have its fields as members.
_SCORED = f"""{_READ}
for n, field in ipairs(ARGV) do
  found[n] = {{call('HGET', KEYS[1], field)}}
  for i = 2, #KEYS do found[n][i] = call('ZSCORE', KEYS[i], field) end
end
return found"""

_STRING = f"{_READ} return {{call('GET', KEYS[1]), call('PEXPIRETIME', KEYS[1])}}"


async def dump(bulk: Bulk) -> AsyncIterator[Item]:
    steps = (
        _uptime(bulk),  # First, so that no clock runs on between the copy of its table and the restore.
        _strings(bulk, "v:"),
        _lists(bulk),  # Twice, since a table may leave a list after it was read. Readers pass over surplus entries.
        _tables(bulk),
        _outboxes(bulk),
        _lists(bulk),
        _players(bulk),
        _leaderboards(bulk),
        _expiring_values(bulk),
        _strings(bulk, "c:"),
        _moderation(bulk),
    )
    async for key in bulk.keys(ALL_KEYS):
        if (kind := split_key(key)[1]) not in _COPIED | _NOT_COPIED:
            raise unknown_data(f"keys of the kind {kind}")
    for step in steps:
        async for item in step:
            yield item
    await bulk.check_unmoved()


async def _named(bulk: Bulk, kind: str) -> AsyncIterator[tuple[Partition, list[str]]]:
    """The names of the keys of one kind, in groups that share a partition."""
    groups = defaultdict(list)
    async for key in bulk.keys(f"{ALL_KEYS}{kind}*"):
        partition, its_kind, name = split_key(key)
        if partition and its_kind == kind:
            groups[partition].append(name)
            if len(groups[partition]) == AT_ONCE:
                yield partition, groups.pop(partition)
    for group in groups.items():
        yield group


async def _sets(bulk: Bulk, kind: str) -> AsyncIterator[tuple[str, bytes, int]]:
    """(name, member, score) from the sorted sets of one kind. Most are small, so several are asked for at once."""
    async for partition, names in _named(bulk, kind):
        cursors = dict.fromkeys(names, b"0")
        while cursors:
            asked = (("ZSCAN", partition.prefix + kind + name, at, "COUNT", STEP) for name, at in cursors.items())
            pages = dict(zip(cursors, await bulk.call_each((partition, each) for each in asked), strict=True))
            cursors = {name: at for name, (at, _) in pages.items() if at != b"0"}
            for name, (_, found) in pages.items():
                for member, score in in_pairs(found):
                    yield name, member, _whole(score)


async def _scored(bulk: Bulk, partition: Partition, *keys: str) -> AsyncIterator[tuple[str, bytes, list[int]]]:
    """(field, value, scores) from a hash and the sorted sets that go with it."""
    async for page in bulk.pairs(partition, "ZSCAN", keys[1]):
        fields = [field for field, _ in page]
        found = await bulk.call(partition, "EVAL", _SCORED, len(keys), *keys, *fields) if fields else ()
        for field, (value, *scores) in zip(fields, found, strict=True):
            if value is not None and None not in scores:
                yield field.decode(), value, list(map(_whole, scores))


async def _uptime(bulk: Bulk) -> AsyncIterator[Item]:
    """The periods in which all partitions were up, since the target may be cut up in another way."""
    found = await bulk.call_each((p, ("ZRANGE", p.uptime, 0, -1, "WITHSCORES")) for p in ALL_PARTITIONS)
    each = [[Period(int(start), _whole(end)) for start, end in in_pairs(flat)] for flat in found if flat]
    for period in reduce(_overlaps, each) if each else ():
        yield period


def _overlaps(ours: list[Period], theirs: list[Period]) -> list[Period]:
    shared, ours, theirs = [], ours[::-1], theirs[::-1]
    while ours and theirs:
        start, end = max(ours[-1].start, theirs[-1].start), min(ours[-1].end, theirs[-1].end)
        if start <= end:
            shared.append(Period(start, end))
        (ours if ours[-1].end == end else theirs).pop()
    return shared


async def _strings(bulk: Bulk, kind: str) -> AsyncIterator[Item]:
    async for partition, names in _named(bulk, kind):
        found = await bulk.call_each((partition, ("EVAL", _STRING, 1, partition.prefix + kind + n)) for n in names)
        for name, (value, expires) in zip(names, found, strict=True):
            if value is not None and kind == "c:":
                yield items.Count(name, int(value), expires)
            elif value is not None:
                yield items.Value(name, value, expires if expires >= 0 else None)


async def _expiring_values(bulk: Bulk) -> AsyncIterator[Item]:
    for partition in ALL_PARTITIONS:
        async for name, value, (expires,) in _scored(bulk, partition, partition.expiring_values, partition.expiries):
            yield items.Value(name, value, expires)


async def _lists(bulk: Bulk) -> AsyncIterator[Item]:
    async for name, table_id, time in _sets(bulk, "p:"):
        yield items.ListEntry(name, table_id.decode(), time)


async def _tables(bulk: Bulk) -> AsyncIterator[Item]:
    async for partition, ids in _named(bulk, "t:"):
        keys = [partition.due, partition.lobby, *_keys_of(ids, partition.table, partition.log)]
        found = await bulk.call(partition, "EVAL", _TABLES, len(keys), *keys, *ids)
        for table_id, (fields, log, due, lobby_entry) in zip(ids, found, strict=True):
            if fields:
                yield _table(table_id, dict(in_pairs(fields)), log, _whole(due or b"0"))
                if lobby_entry:
                    yield items.LobbyEntry(lobby_entry.decode())


def _table(table_id: str, fields: dict[bytes, bytes], log: list[bytes], due: int) -> WholeTable:
    stamp, state, marks = (fields.pop(name, b"") for name in (b"stamp", b"state", b"marks"))
    room = {part: fields.pop(part.encode()) for part in ROOM_PARTS if part.encode() in fields}
    for field in fields:
        if not field.startswith(b"r"):
            raise unknown_data(f"a table's field {field.decode(errors='replace')}")
    keys = [(field[1:], fingerprint) for field, fingerprint in fields.items()]
    return WholeTable(table_id, due, stamp, state, log, keys, marks.decode().split(), room)


async def _outboxes(bulk: Bulk) -> AsyncIterator[Item]:
    async for _, body, due in _sets(bulk, "outbox"):  # Format 1's, as `migrate_outbox` would move it.
        with suppress(msgspec.DecodeError, LookupError, TypeError):
            yield items.Message("webhooks", msgspec.json.decode(body)["data"]["tableId"], body, due)
    async for consumer, member, due in _sets(bulk, "o:"):
        yield items.Message(*message_of(consumer, member), due)


async def _players(bulk: Bulk) -> AsyncIterator[Item]:
    for partition in ALL_PARTITIONS:
        async for page in bulk.pairs(partition, "HSCAN", partition.profiles):
            for start in range(0, len(page), AT_ONCE):
                ids = [player_id.decode() for player_id, _ in page[start : start + AT_ONCE]]
                keys = [partition.profiles, partition.profiles_due]
                keys += _keys_of(ids, partition.results, partition.result_times)
                found = await bulk.call(partition, "EVAL", _PLAYERS, len(keys), *keys, *ids)
                for player_id, (profile, due, results, times) in zip(ids, found, strict=True):
                    if profile:
                        time_of = dict(in_pairs(times))
                        rows = [ResultRow(t.decode(), _whole(time_of.get(t, b"0")), r) for t, r in in_pairs(results)]
                        yield WholePlayer(player_id, _whole(due or b"0"), profile, rows)
    for partition in ALL_PARTITIONS:
        async for page in bulk.pairs(partition, "HSCAN", partition.handles):
            for handle, owner in page:
                yield items.Handle(handle, owner.decode())


async def _leaderboards(bulk: Bulk) -> AsyncIterator[Item]:
    async for game, handle, score in _sets(bulk, "lb:"):
        yield items.Ranking(game, handle, rating_of(score))


async def _moderation(bulk: Bulk) -> AsyncIterator[Item]:
    records, order, ends, rows, index = HOME.moderation
    async for subject, record, (position, kept_until) in _scored(bulk, HOME, records, order, ends):
        yield items.Restriction(position, subject, kept_until, record)
    async for page in bulk.pairs(HOME, "ZSCAN", index):
        places = [
            found.groups() for member, _ in page if (found := re.fullmatch(r"\*/(.+)/(.+)/(.*)", member.decode()))
        ]
        bodies = await bulk.call_each((HOME, ("HGET", rows, key)) for _, key, _ in places)
        for (place, key, subject), body in zip(places, bodies, strict=True):
            if body is not None:
                yield items.AuditEntry(int(place), key, subject, body)
    if last := await bulk.call(HOME, "HGET", records, "position"):
        yield items.LastPosition(int(last))


def _keys_of(names: Sequence[str], *prefixes: str) -> Iterator[str]:
    return (prefix + name for name in names for prefix in prefixes)


def _whole(score: bytes) -> int:
    return int(float(score))
