"""The lobby and the lists of tables, as SQL."""

from dataclasses import dataclass
from sqlite3 import Connection

from cardtable.store.interfaces import Lists, Lobby, Topic
from cardtable.store.sqlite.database import Database
from cardtable.store.sqlite.pubsub import SqlitePubSub

AFTER_ASCII = "\x80"
AFTER_ALL_TIMES = 2**63 - 1
ON_LIST = "FROM player_tables WHERE player_id = ?"


@dataclass
class SqliteLobby(Lobby):
    _database: Database

    async def page(self, prefix: str, after: str, limit: int) -> list[str]:
        query = "SELECT entry FROM lobby WHERE entry >= ? AND entry != ? AND entry < ? ORDER BY entry LIMIT ?"
        rows = await self._database.select(query, max(prefix, after), after, prefix + AFTER_ASCII, max(limit, 0))
        return [entry for (entry,) in rows]


@dataclass
class SqliteLists(Lists):
    _database: Database
    _pubsub: SqlitePubSub

    async def add(self, name: str, table_id: str, at: int) -> None:
        def work(db: Connection) -> None:
            raise_time = "UPDATE player_tables SET time = max(time, ?) WHERE player_id = ? AND table_id = ?"
            if not db.execute(raise_time, (at, name, table_id)).rowcount:
                db.execute("INSERT INTO player_tables VALUES (?, ?, ?)", (name, table_id, at))
                db.execute(
                    "INSERT INTO list_sizes VALUES (?, 1) ON CONFLICT (name) DO UPDATE SET size = size + 1", (name,)
                )
            self._pubsub.publish(db, Topic("list", name))

        await self._database.write(work)

    async def remove(self, name: str, table_id: str) -> None:
        def work(db: Connection) -> None:
            if db.execute(f"DELETE {ON_LIST} AND table_id = ?", (name, table_id)).rowcount:
                db.execute("UPDATE list_sizes SET size = size - 1 WHERE name = ?", (name,))
                db.execute("DELETE FROM list_sizes WHERE name = ? AND size = 0", (name,))

        await self._database.write(work)

    async def newest(self, name: str, limit: int, before: tuple[str, int] | None = None) -> list[tuple[str, int]]:
        table_id, time = before or ("", AFTER_ALL_TIMES)
        query = f"SELECT table_id, time {ON_LIST} AND (time, table_id) < (?, ?) ORDER BY 2 DESC, 1 DESC LIMIT ?"
        return await self._database.select(query, name, time, table_id, max(limit, 0))

    async def oldest(self, name: str, limit: int) -> list[tuple[str, int]]:
        query = f"SELECT table_id, time {ON_LIST} ORDER BY time, table_id LIMIT ?"
        return await self._database.select(query, name, max(limit, 0))

    async def count(self, name: str) -> int:
        """Sizes are kept in a table of their own, since SQLite counts rows one by one."""
        rows = await self._database.select("SELECT size FROM list_sizes WHERE name = ?", name)
        return int(rows[0][0]) if rows else 0

    async def has(self, name: str, table_id: str) -> bool:
        return bool(await self._database.select(f"SELECT 1 {ON_LIST} AND table_id = ?", name, table_id))
