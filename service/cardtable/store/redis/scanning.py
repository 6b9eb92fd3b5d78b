"""Goes through a sorted set of every partition, a step at a time, so that Redis serves others in between."""

import re
from collections.abc import AsyncIterator, Callable

from cardtable.store.redis.client import Client, Mode
from cardtable.store.redis.keys import ALL_PARTITIONS, Partition

_STEP = 500


async def scan(client: Client, key: Callable[[Partition], str], containing: bytes = b"") -> AsyncIterator[bytes]:
    """The members, each at least once. Raises if a shard is down."""
    pattern = b"*" + re.sub(rb"[][*?\\]", rb"\\\g<0>", containing) + b"*"
    cursors = dict.fromkeys(ALL_PARTITIONS, b"0")
    while cursors:
        calls = [(p, ("ZSCAN", key(p), cursor, "MATCH", pattern, "COUNT", _STEP)) for p, cursor in cursors.items()]
        replies = await client.call_each(Mode.READ, calls)
        cursors = {p: cursor for p, (cursor, _) in zip(cursors, replies, strict=True) if cursor != b"0"}
        for _, found in replies:
            for member in found[::2]:
                yield member
