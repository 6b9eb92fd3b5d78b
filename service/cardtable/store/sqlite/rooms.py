"""Tables' rooms, as rows of shared values under each table's id. The leases are one JSON object."""

from collections.abc import Mapping
from dataclasses import dataclass
from sqlite3 import Connection

import msgspec

from cardtable.store.interfaces import LEASES_KEPT_MS, MentionChange, RoomStore, StoredRoom, Topic
from cardtable.store.sqlite.database import Database
from cardtable.store.sqlite.mentions import write_mentions
from cardtable.store.sqlite.pubsub import SqlitePubSub
from cardtable.store.sqlite.values import shared_value


@dataclass
class SqliteRooms(RoomStore):
    _database: Database
    _pubsub: SqlitePubSub

    async def read(self, table_id: str, known_stamp: bytes = b"") -> StoredRoom:
        return await self._database.read(lambda db: _room(db, table_id, known_stamp))

    async def renew(
        self, table_id: str, leases: Mapping[str, int], now: int, origin: bytes, known_stamp: bytes = b""
    ) -> StoredRoom:
        def work(db: Connection) -> StoredRoom:
            room = _room(db, table_id, known_stamp)
            if not _exists(db, table_id):
                return room
            kept = {holder: end for holder, end in room.leases.items() if end >= now - LEASES_KEPT_MS}
            if any((kept.get(holder, 0) > now) != (end > now) for holder, end in leases.items()):
                self._pubsub.publish(db, Topic("room", table_id), origin)
            kept.update(leases)
            _put(db, "leases", table_id, msgspec.json.encode(kept))
            return room._replace(leases=kept)

        return await self._database.write(work)

    async def write_chat(
        self, table_id: str, expected: bytes, stamp: bytes, chat: bytes, mentions: MentionChange | None = None
    ) -> bool:
        def work(db: Connection) -> bool:
            if not _exists(db, table_id) or (shared_value(db, "chat_stamp", table_id) or b"") != expected:
                return False
            _put(db, "chat_stamp", table_id, stamp)
            _put(db, "chat", table_id, chat)
            if mentions:
                write_mentions(db, table_id, mentions)
            self._pubsub.publish(db, Topic("room", table_id))
            return True

        return await self._database.write(work)


def delete_room(db: Connection, table_id: str) -> None:
    db.execute("DELETE FROM shared WHERE kind IN ('leases', 'chat_stamp', 'chat') AND name = ?", (table_id,))


def drop_old_leases(db: Connection, table_id: str, now: int) -> None:
    if all(end < now - LEASES_KEPT_MS for end in _room(db, table_id, b"").leases.values()):
        db.execute("DELETE FROM shared WHERE kind = 'leases' AND name = ?", (table_id,))


def _room(db: Connection, table_id: str, known_stamp: bytes) -> StoredRoom:
    leases = msgspec.json.decode(shared_value(db, "leases", table_id) or b"{}")
    stamp = shared_value(db, "chat_stamp", table_id) or b""
    return StoredRoom(leases, stamp, b"" if stamp in (b"", known_stamp) else shared_value(db, "chat", table_id))


def _exists(db: Connection, table_id: str) -> bool:
    return db.execute("SELECT 1 FROM tables WHERE id = ?", (table_id,)).fetchone() is not None


def _put(db: Connection, kind: str, table_id: str, value: bytes) -> None:
    db.execute("REPLACE INTO shared VALUES (?, ?, ?, NULL)", (kind, table_id, value))
