"""Who was erased lately, under a keyed hash. A node that is still counting one of their tables goes by this."""

import asyncio
from collections.abc import Sequence

from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.players.model import DAY_MS
from cardtable.store import Values


class Tombstones:
    def __init__(self, values: Values, ids: OpaqueIds) -> None:
        self._values = values
        self._ids = ids

    async def place(self, player_id: str, time: int) -> None:
        standing = None
        while standing is None or int(standing) < time:
            standing = await self._values.reserve(self._name(player_id), b"%d" % time, DAY_MS, replacing=standing)

    async def among(self, player_ids: Sequence[str], time: int) -> set[str]:
        """Those who have been erased since this time. A user who has come back before it begins anew."""
        found = await asyncio.gather(*(self._values.read(self._name(each)) for each in player_ids))
        return {player_id for player_id, at in zip(player_ids, found, strict=True) if at and int(at) >= time}

    def _name(self, player_id: str) -> str:
        return f"erased/{self._ids.hash_of(player_id)}"
