"""Tables' rooms, as fields of each table's hash."""

from collections.abc import Mapping
from dataclasses import dataclass

import msgspec

from cardtable.store.interfaces import LEASES_KEPT_MS, MentionChange, RoomStore, StoredRoom, Topic
from cardtable.store.redis import scripts
from cardtable.store.redis.client import Client, Mode
from cardtable.store.redis.keys import channel_of, partition_of
from cardtable.store.redis.scripts import run


@dataclass
class RedisRooms(RoomStore):
    _client: Client

    async def read(self, table_id: str, known_stamp: bytes = b"") -> StoredRoom:
        return await self._room(Mode.READ, table_id, known_stamp)

    async def renew(
        self, table_id: str, leases: Mapping[str, int], now: int, origin: bytes, known_stamp: bytes = b""
    ) -> StoredRoom:
        # No replica wait: a lease that a failover loses is written again within seconds.
        renewal = msgspec.json.encode(leases), now, now - LEASES_KEPT_MS, channel_of(Topic("room", table_id)), origin
        return await self._room(Mode.WRITE, table_id, known_stamp, *renewal)

    async def write_chat(
        self, table_id: str, expected: bytes, stamp: bytes, chat: bytes, mentions: MentionChange | None = None
    ) -> bool:
        partition, channel = partition_of(table_id), channel_of(Topic("room", table_id))
        keys = [partition.table + table_id, *[partition.mentions] * bool(mentions)]
        change = (table_id, msgspec.json.encode(mentions)) if mentions else ()
        command = run(scripts.WRITE_CHAT, keys, expected, stamp, chat, channel, *change)
        return bool(await self._client.call(Mode.DURABLE, partition, command))

    async def _room(self, mode: Mode, table_id: str, *arguments: str | bytes | int) -> StoredRoom:
        partition = partition_of(table_id)
        command = run(scripts.ROOM, [partition.table + table_id], *arguments)
        leases, stamp, chat = await self._client.call(mode, partition, command)
        return StoredRoom(msgspec.json.decode(leases), stamp, chat)
