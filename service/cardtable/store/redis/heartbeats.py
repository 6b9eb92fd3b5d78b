"""The periods in which nodes served, as a sorted set: each member is a period's start, and its score is the end."""

from cardtable.store.interfaces import Heartbeats, Period
from cardtable.store.redis import scripts
from cardtable.store.redis.client import Client, Mode
from cardtable.store.redis.keys import ALL_PARTITIONS, PARTITIONS, partition_of
from cardtable.store.redis.scripts import run

PROBE_TTL_MS = 10_000


class RedisHeartbeats(Heartbeats):
    """One server fails as a whole, so there the first partition stands for all."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._failed: set[int] = set()

    @property
    def partitions(self) -> int:
        return PARTITIONS if self._client.sharded else 1

    def partition_of(self, table_id: str) -> int:
        return partition_of(table_id).number if self._client.sharded else 0

    async def beat(self, partition: int, now: int, gap_ms: int, since: int, kept: int) -> list[Period]:
        place = ALL_PARTITIONS[partition]
        # A primary whose replicas don't confirm would still record each beat, although it acknowledges no move.
        if partition in self._failed:
            await self._client.call(Mode.DURABLE, place, ("SET", place.probe, 1, "PX", PROBE_TTL_MS))
        self._failed.add(partition)
        command = run(scripts.BEAT, [place.uptime], now, gap_ms, since, kept, place.channel + "table:probe")
        flat = await self._client.call(Mode.DURABLE, place, command)
        self._failed.discard(partition)
        return [Period(int(start), int(float(end))) for start, end in zip(flat[::2], flat[1::2], strict=True)]
