"""Writes a copy to an empty Redis. Until it is whole, a key in every partition keeps nodes and other copies away."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from itertools import chain
from typing import assert_never

from cardtable.store import items
from cardtable.store.copying import Filling
from cardtable.store.interfaces import OutboxMessage, Period, StoreUnavailable
from cardtable.store.items import Item, WholeTable
from cardtable.store.players import Place
from cardtable.store.redis.bulk import bulk_links
from cardtable.store.redis.client import Client, Mode
from cardtable.store.redis.keys import ALL_KEYS, ALL_PARTITIONS, Partition, member_of, partition_of
from cardtable.store.redis.moderation import HOME, places_of_records
from cardtable.store.redis.players import score_of
from cardtable.store.redis.scripts import Command

_Call = tuple[Partition, Command]


async def refuse_partial_copy(client: Client) -> None:
    if any(await client.call_each(Mode.READ, [(p, ("EXISTS", p.copying)) for p in client.reachable()])):
        raise StoreUnavailable(
            "This Redis holds a copy that is under way or was cut short. If it was cut short, delete its keys, "
            "which start with ct:, and copy again."
        )


@asynccontextmanager
async def fill(client: Client) -> AsyncIterator[Filling]:
    async with bulk_links(client) as bulk:

        async def write(items: Sequence[Item]) -> None:
            await bulk.call_each(chain.from_iterable(_calls(client, item) for item in items))

        if await anext(bulk.keys(ALL_KEYS), None) or not await bulk.call(HOME, "SET", HOME.copying, 1, "NX"):
            raise StoreUnavailable(
                "The Redis to copy to has Cardtable's keys, and a copy overwrites nothing. Use an empty one."
            )
        await bulk.call_each((p, ("SET", p.copying, 1)) for p in ALL_PARTITIONS)
        yield write
        await bulk.check_unmoved()
        # The first round waits until the replicas have all the rest, so that a failure here still leaves the keys.
        await client.call_each(Mode.DURABLE, [(p, ("SET", p.copying, 1)) for p in ALL_PARTITIONS])
        await client.call_each(Mode.DURABLE, [(p, ("DEL", p.copying)) for p in ALL_PARTITIONS])


def _calls(client: Client, item: Item) -> Iterator[_Call]:
    match item:
        case WholeTable():
            p = partition_of(item.table_id)
            yield from ((p, command) for command in _table(p, item))
        case items.LobbyEntry(entry):
            yield (p := partition_of(entry.rpartition("/")[2])), ("ZADD", p.lobby, 0, entry)
        case items.Message(consumer, table_id, body, due):
            member = member_of(OutboxMessage(consumer, table_id, body))
            yield (p := partition_of(table_id)), ("ZADD", p.outbox + consumer, due, member)
        case items.ListEntry(name, table_id, time):
            yield (p := partition_of(name)), ("ZADD", p.list + name, time, table_id)
        case items.WholePlayer(player_id, due, profile, results):
            p = partition_of(player_id)
            yield p, ("HSET", p.profiles, player_id, profile)
            yield p, ("ZADD", p.profiles_due, due, player_id)
            yield p, ("UNLINK", p.results + player_id, p.result_times + player_id)
            if results:
                yield p, ("HSET", p.results + player_id, *(x for row in results for x in (row.table_id, row.body)))
                yield p, ("ZADD", p.result_times + player_id, *(x for row in results for x in (row.time, row.table_id)))
        case items.Handle(handle, player_id):
            yield (p := partition_of(handle.hex())), ("HSET", p.handles, handle, player_id)
        case items.Ranking(game, handle, rating):
            yield (p := partition_of(game)), ("ZADD", p.leaderboard + game, score_of(Place(rating, handle)), handle)
        case items.Restriction(position, subject, kept_until, record):
            for p in places_of_records(client):
                records, order, ends, _, _ = p.moderation
                yield p, ("HSET", records, subject, record)
                yield p, ("ZADD", order, position, subject)
                yield p, ("ZADD", ends, kept_until, subject)
        case items.AuditEntry(position, key, subject, body):
            *_, rows, index = HOME.moderation
            yield HOME, ("HSET", rows, key, body)
            for prefix in filter(None, ("*", subject)):
                yield HOME, ("ZADD", index, 0, f"{prefix}/{position:016}/{key}/{subject}")
        case items.LastPosition(position):
            yield from (
                (p, ("HSET", p.moderation[0], "position", f"{position:016}")) for p in places_of_records(client)
            )
        case items.Value(name, value, expires):
            p = partition_of(name)
            if expires is None:
                yield p, ("SET", p.value + name, value)
            else:
                yield p, ("HSET", p.expiring_values, name, value)
                yield p, ("ZADD", p.expiries, expires, name)
        case items.Count(name, total, expires):
            yield (p := partition_of(name)), ("SET", p.counter + name, total, "PXAT", expires)
        case Period(start, end):
            yield from ((p, ("ZADD", p.uptime, end, start)) for p in (ALL_PARTITIONS if client.sharded else [HOME]))
        case _:
            assert_never(item)


def _table(partition: Partition, table: WholeTable) -> Iterator[Command]:
    table_id = table.table_id
    fields: list[tuple[str | bytes, str | bytes]] = [("stamp", table.stamp), ("state", table.state)]
    fields += table.room.items()
    fields += ((b"r" + key, fingerprint) for key, fingerprint in table.idempotency_keys)
    if table.marks:
        fields.append(("marks", "".join(f"{mark} " for mark in table.marks)))
        yield "ZADD", partition.mentions, *(x for mark in table.marks for x in ("0", f"{mark} {table_id}"))
    yield "UNLINK", partition.table + table_id, partition.log + table_id
    yield "HSET", partition.table + table_id, *chain.from_iterable(fields)
    if table.log:
        yield "RPUSH", partition.log + table_id, *table.log
    yield "ZADD", partition.due, table.due, table_id
