"""The player's event stream as a long poll, for clients that get a body only when it is complete."""

import asyncio
import json
import re
from collections.abc import AsyncGenerator, Collection
from contextlib import aclosing, suppress

from cardtable.client.long_polls import LONGEST_WAIT

_DATA = re.compile(rb"^data: (.*)$", re.MULTILINE)


async def until_news(chunks: AsyncGenerator[bytes, None], wait: float, seen: Collection[str]) -> bytes:
    """Each stream tells again of the tables that wait for the player, so what the client has `seen` is no news."""
    async with aclosing(chunks):
        taken = [await anext(chunks)]
        with suppress(TimeoutError, StopAsyncIteration):
            async with asyncio.timeout(min(wait, LONGEST_WAIT)):
                while not _has_news(taken[-1], seen):
                    taken.append(await anext(chunks))
    return b"".join(taken)


def _has_news(chunk: bytes, seen: Collection[str]) -> bool:
    notices = map(json.loads, _DATA.findall(chunk))
    return any(each["tableId"] and f"{each['tableId']}-{each['version']}" not in seen for each in notices)
