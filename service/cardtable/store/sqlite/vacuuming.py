"""Clears the file of stale copies after an erasure.

`secure_delete` overwrites a row that is removed, but not the copy that SQLite left in a page's unused space when it
moved that row earlier. Only a VACUUM clears those.
"""

import asyncio
import logging
import time

from cardtable.store.sqlite.database import Database

LARGEST_FILE_BYTES = 64 * 2**20
"""Writes wait for a VACUUM, so that of a larger file is left to the operator."""
BYTES_PER_SECOND = 4 * 2**20
"""Any guest can ask for an erasure, so each VACUUM is followed by a rest that keeps them to this rate."""

log = logging.getLogger(__name__)


class Vacuuming:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._turn = asyncio.Lock()
        self._began = self._rest_until = float("-inf")

    async def run(self) -> None:
        """One VACUUM serves all who asked before it began."""
        asked = time.monotonic()
        async with self._turn:
            if self._began > asked:
                return
            [(size,)] = await self._database.select(
                "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            )
            if size > LARGEST_FILE_BYTES:
                log.warning("The SQLite file is too large to vacuum while serving. Run VACUUM to complete an erasure.")
                return
            await asyncio.sleep(max(self._rest_until - time.monotonic(), 0))
            began = time.monotonic()
            await self._database.vacuum()
            self._began, self._rest_until = began, time.monotonic() + size / BYTES_PER_SECOND
