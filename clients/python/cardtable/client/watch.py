"""A table's watch, which a task of its own keeps reading while the player thinks."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing, suppress
from copy import copy
from typing import Self

from cardtable.client.backlog import Backlog
from cardtable.client.compact import Expander, WrongBase
from cardtable.client.errors import CardtableError
from cardtable.client.identity import Identity
from cardtable.client.session import backoff
from cardtable.v1.service_pb2 import WatchTableRequest
from cardtable.v1.views_pb2 import View


class BackgroundWatch:
    def __init__(self, identity: Identity, start: View, cursor: str) -> None:
        """With a `cursor`, a change of presence or messages brings a view too."""
        self.newest = start
        self._me = identity
        request = WatchTableRequest(table_id=start.table_id, after=start.version, stamp=start.stamp, cursor=cursor)
        request.compact = True
        self._backlog = Backlog(request)
        self._changed = asyncio.Event()
        self._failure: CardtableError | None = None

    async def __aenter__(self) -> Self:
        self._reader = asyncio.create_task(self._read())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._reader.cancel()

    def take(self, wanted: Callable[[View], bool]) -> View | None:
        """The newest view, if it is unread and wanted, with all events since the last one taken."""
        self._changed.clear()
        if self._backlog.unread and wanted(self._backlog.unread):
            return self._backlog.take()
        if self._failure:
            raise self._failure
        return None

    def offer_as_reset(self) -> None:
        """Offer the newest view again, as a reset: what the reader knew beyond it has been rolled back."""
        if not self._backlog.unread:
            self.newest = self._backlog.unread = copy(self.newest)
            self.newest.ClearField("events")  # the reader has had them
        self._backlog.unread.reset = True

    async def changed(self) -> None:
        await self._changed.wait()

    async def _read(self) -> None:
        try:
            for pause in backoff():
                with suppress(WrongBase):
                    await self._follow()
                await asyncio.sleep(pause)
        except CardtableError as error:
            self._failure = error
            self._changed.set()

    async def _follow(self) -> None:
        expander = Expander()
        async with aclosing(self._me.watch("WatchTable", self._backlog.request)) as messages:
            async for message in messages:
                self._backlog.add(expander.expand(message))
                self.newest = self._backlog.unread or self.newest
                self._changed.set()
