"""Profiles, results and leaderboards, as SQL."""

from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from cardtable.store.players import Leaderboards, Place, Players, ProfileChange, ResultRow
from cardtable.store.sqlite.database import Database
from cardtable.store.sqlite.indexes import AFTER_ALL_TIMES
from cardtable.store.sqlite.queues import lease

_PROFILE = "SELECT profile FROM profiles WHERE player_id = ?"
_OF_PLAYER = "FROM results WHERE player_id = ?"
_PLACES = "SELECT rating, handle FROM leaderboards WHERE game = ?"
_ABOVE_ALL = Place(2**63 - 1, b"")


@dataclass
class SqlitePlayers(Players):
    _database: Database

    async def commit(self, change: ProfileChange) -> bool:
        player_id, expected, profile, due, add, remove = change

        def work(db: Connection) -> bool:
            if (_one(db, _PROFILE, player_id) or b"") != expected:
                return False
            if not profile:
                db.execute("DELETE FROM profiles WHERE player_id = ?", (player_id,))
                db.execute(f"DELETE {_OF_PLAYER}", (player_id,))
                return True
            db.execute("REPLACE INTO profiles VALUES (?, ?, ?)", (player_id, due, profile))
            db.executemany("REPLACE INTO results VALUES (?, ?, ?, ?)", [(player_id, *row) for row in add])
            db.executemany(f"DELETE {_OF_PLAYER} AND table_id = ?", [(player_id, table_id) for table_id in remove])
            return True

        return await self._database.write(work)

    async def load(self, player_id: str, table_id: str) -> tuple[bytes, bytes]:
        result = f"SELECT body {_OF_PLAYER} AND table_id = ?"
        return await self._database.read(
            lambda db: (_one(db, _PROFILE, player_id) or b"", _one(db, result, player_id, table_id) or b"")
        )

    async def profiles(self, player_ids: Sequence[str]) -> list[bytes]:
        return await self._database.read(lambda db: [_one(db, _PROFILE, each) or b"" for each in player_ids])

    async def newest(self, player_id: str, limit: int, before: tuple[str, int] | None = None) -> list[ResultRow]:
        table_id, time = before or ("", AFTER_ALL_TIMES)
        query = f"SELECT table_id, time, body {_OF_PLAYER} AND (time, table_id) < (?, ?) ORDER BY 2 DESC, 1 DESC"
        return list(
            map(ResultRow._make, await self._database.select(f"{query} LIMIT ?", player_id, time, table_id, limit))
        )

    async def oldest(self, player_id: str, limit: int) -> list[tuple[str, int]]:
        return await self._database.select(
            f"SELECT table_id, time {_OF_PLAYER} ORDER BY 2, 1 LIMIT ?", player_id, limit
        )

    async def set_owner(self, handle: bytes, player_id: str) -> None:
        if player_id:
            await self._database.change("REPLACE INTO handles VALUES (?, ?)", handle, player_id)
        else:
            await self._database.change("DELETE FROM handles WHERE handle = ?", handle)

    async def owners(self, handles: Sequence[bytes]) -> list[str]:
        query = "SELECT player_id FROM handles WHERE handle = ?"
        return await self._database.read(lambda db: [_one(db, query, handle) or "" for handle in handles])

    async def claim(self, now: int, lease_until: int, limit: int) -> list[str]:
        query = "SELECT rowid, player_id FROM profiles WHERE due <= ? ORDER BY due LIMIT ?"
        rows = await self._database.write(lambda db: lease(db, "profiles", lease_until, query, now, limit))
        return [player_id for _, player_id in rows]


@dataclass
class SqliteLeaderboards(Leaderboards):
    """How many players have each rating is kept in a table of its own, since SQLite counts rows one by one."""

    _database: Database

    async def put(self, game: str, handle: bytes, rating: int | None) -> None:
        def work(db: Connection) -> None:
            old = _one(db, "SELECT rating FROM leaderboards WHERE game = ? AND handle = ?", game, handle)
            if old is not None:
                db.execute("DELETE FROM leaderboards WHERE game = ? AND handle = ?", (game, handle))
                db.execute("UPDATE rating_counts SET size = size - 1 WHERE game = ? AND rating = ?", (game, old))
                db.execute("DELETE FROM rating_counts WHERE game = ? AND rating = ? AND size = 0", (game, old))
            if rating is not None:
                db.execute("INSERT INTO leaderboards VALUES (?, ?, ?)", (game, handle, rating))
                or_add = "ON CONFLICT (game, rating) DO UPDATE SET size = size + 1"
                db.execute(f"INSERT INTO rating_counts VALUES (?, ?, 1) {or_add}", (game, rating))

        await self._database.write(work)

    async def below(self, game: str, place: Place | None, limit: int) -> list[Place]:
        query = f"{_PLACES} AND (rating, handle) < (?, ?) ORDER BY rating DESC, handle DESC LIMIT ?"
        return list(map(Place._make, await self._database.select(query, game, *(place or _ABOVE_ALL), limit)))

    async def above(self, game: str, place: Place, limit: int) -> list[Place]:
        query = f"{_PLACES} AND (rating, handle) > (?, ?) ORDER BY rating, handle LIMIT ?"
        return list(map(Place._make, await self._database.select(query, game, *place, limit)))

    async def count(self, game: str, rating: int) -> tuple[int, int]:
        query = "SELECT coalesce(sum(size), 0) FROM rating_counts WHERE game = ? AND rating"
        return await self._database.read(
            lambda db: (_one(db, f"{query} > ?", game, rating), _one(db, f"{query} = ?", game, rating))
        )


def _one(db: Connection, query: str, *values: object) -> Any:
    row = db.execute(query, values).fetchone()
    return row[0] if row else None
