"""Profiles, results and leaderboards, as Redis commands. A player's profile and results lie in one partition."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardtable.store.players import Leaderboards, Place, Players, ProfileChange, ResultRow
from cardtable.store.redis import scripts
from cardtable.store.redis.client import Client, Mode
from cardtable.store.redis.keys import Partition, partition_of
from cardtable.store.redis.queues import claim_due
from cardtable.store.redis.scripts import Command, run

_TIE_BITS = 36
"""A score is the rating and then this much of the handle, so that a page can begin among many equal ratings."""


@dataclass
class RedisPlayers(Players):
    _client: Client

    async def commit(self, change: ProfileChange) -> bool:
        player_id, expected, profile, due, add, remove = change
        partition = partition_of(player_id)
        keys = [partition.profiles, partition.profiles_due, *_result_keys(partition, player_id)]
        command = run(scripts.COMMIT_PROFILE, keys, player_id, expected, profile, due, len(add))
        for row in add:
            command += row
        command += tuple(remove)
        return bool(await self._client.call(Mode.DURABLE, partition, command))

    async def load(self, player_id: str, table_id: str) -> tuple[bytes, bytes]:
        partition = partition_of(player_id)
        command = run(scripts.LOAD_PROFILE, [partition.profiles, partition.results + player_id], player_id, table_id)
        profile, result = await self._client.call(Mode.READ, partition, command)
        return profile, result

    async def profiles(self, player_ids: Sequence[str]) -> list[bytes]:
        calls = [(p := partition_of(player_id), ("HGET", p.profiles, player_id)) for player_id in player_ids]
        return [profile or b"" for profile in await self._client.call_each(Mode.READ, calls)]

    async def newest(self, player_id: str, limit: int, before: tuple[str, int] | None = None) -> list[ResultRow]:
        partition = partition_of(player_id)
        last_id, last_time = before or ("", "+inf")
        command = run(scripts.RESULTS_FROM, _result_keys(partition, player_id), last_time, limit)
        found = await self._client.call(Mode.READ, partition, command)
        rows = (ResultRow(table_id.decode(), int(float(time)), body) for table_id, time, body in found)
        return [row for row in rows if row.time != last_time or row.table_id < last_id][:limit]

    async def oldest(self, player_id: str, limit: int) -> list[tuple[str, int]]:
        partition = partition_of(player_id)
        command = ("ZRANGE", partition.result_times + player_id, 0, limit - 1, "WITHSCORES")
        found = _with_scores(await self._client.call(Mode.READ, partition, command))
        return [(table_id.decode(), time) for table_id, time in found]

    async def set_owner(self, handle: bytes, player_id: str) -> None:
        partition = partition_of(handle.hex())
        command = ("HSET", partition.handles, handle, player_id) if player_id else ("HDEL", partition.handles, handle)
        await self._client.call(Mode.DURABLE, partition, command)

    async def owners(self, handles: Sequence[bytes]) -> list[str]:
        calls = [(p := partition_of(handle.hex()), ("HGET", p.handles, handle)) for handle in handles]
        return [(player_id or b"").decode() for player_id in await self._client.call_each(Mode.READ, calls)]

    async def claim(self, now: int, lease_until: int, limit: int) -> list[str]:
        members = await claim_due(self._client, lambda partition: partition.profiles_due, now, lease_until, limit)
        return [member.decode() for member in members]


@dataclass
class RedisLeaderboards(Leaderboards):
    _client: Client

    async def put(self, game: str, handle: bytes, rating: int | None) -> None:
        partition = partition_of(game)
        key = partition.leaderboard + game
        command = ("ZREM", key, handle) if rating is None else ("ZADD", key, score_of(Place(rating, handle)), handle)
        await self._client.call(Mode.DURABLE, partition, command)

    async def below(self, game: str, place: Place | None, limit: int) -> list[Place]:
        return await self._range(game, limit, f"({score_of(place)}" if place else "+inf", "-inf", "BYSCORE", "REV")

    async def above(self, game: str, place: Place, limit: int) -> list[Place]:
        return await self._range(game, limit, f"({score_of(place)}", "+inf", "BYSCORE")

    async def count(self, game: str, rating: int) -> tuple[int, int]:
        partition, first, last = partition_of(game), rating << _TIE_BITS, ((rating + 1) << _TIE_BITS) - 1
        spans = ((last + 1, "+inf"), (first, last))
        calls = [(partition, ("ZCOUNT", partition.leaderboard + game, *span)) for span in spans]
        higher, equal = await self._client.call_each(Mode.READ, calls)
        return higher, equal

    async def _range(self, game: str, limit: int, *span: str) -> list[Place]:
        partition = partition_of(game)
        command: Command = ("ZRANGE", partition.leaderboard + game, *span, "LIMIT", 0, limit, "WITHSCORES")
        found = _with_scores(await self._client.call(Mode.READ, partition, command))
        return [Place(rating_of(score), handle) for handle, score in found]


def _result_keys(partition: Partition, player_id: str) -> list[str]:
    return [partition.results + player_id, partition.result_times + player_id]


def score_of(place: Place) -> int:
    return place.rating << _TIE_BITS | int.from_bytes(place.handle) >> (8 * len(place.handle) - _TIE_BITS)


def rating_of(score: int) -> int:
    return score >> _TIE_BITS


def _with_scores(flat: list[bytes]) -> list[tuple[bytes, int]]:
    return [(member, int(float(score))) for member, score in zip(flat[::2], flat[1::2], strict=True)]
