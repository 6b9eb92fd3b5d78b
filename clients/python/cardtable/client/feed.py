"""A table's watch. Views that the reader has not taken yet fold into one, so a slow reader misses no event."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import Any, Self

from cardtable.client.errors import CardtableError
from cardtable.v1.events_pb2 import Event
from cardtable.v1.service_pb2 import WatchTableRequest
from cardtable.v1.views_pb2 import View

Watch = Callable[[Callable[[], WatchTableRequest]], AsyncGenerator[View, None]]


class Feed:
    def __init__(self, watch: Watch, start: View) -> None:
        self.newest = start
        self._watch = watch
        self._fresh = False
        self._opened = False
        self._events: list[Event] = []
        self._reset = False
        self._changed = asyncio.Event()
        self._failure: CardtableError | None = None

    async def __aenter__(self) -> Self:
        self._pump = asyncio.create_task(self._follow())
        return self

    async def __aexit__(self, *_: Any) -> None:
        self._pump.cancel()

    def take(self, wanted: Callable[[View], bool]) -> View | None:
        """The newest view, if it is new and wanted, with all events since the last one taken."""
        self._changed.clear()
        view = self.newest
        if self._fresh:
            view.reset = self._reset
        if not (self._fresh and wanted(view)):
            if self._failure:
                raise self._failure
            return None
        if len(self._events) != len(view.events):
            del view.events[:]
            view.events.extend(self._events)
        self._fresh, self._reset, self._events = False, False, []
        return view

    def start_anew(self) -> None:
        """Offer the newest view again: what the reader knew beyond it has been rolled back."""
        self._fresh = self._reset = True

    async def changed(self) -> None:
        await self._changed.wait()

    async def _follow(self) -> None:
        try:
            async with aclosing(self._watch(self._from_here)) as views:
                async for view in views:
                    self._add(view)
        except CardtableError as error:
            self._failure = error
            self._changed.set()

    def _from_here(self) -> WatchTableRequest:
        return WatchTableRequest(table_id=self.newest.table_id, after=self.newest.version, stamp=self.newest.stamp)

    def _add(self, view: View) -> None:
        if self._opened and view.stamp == self.newest.stamp:
            return  # a resumed stream opens with the present view
        if view.reset:
            self._reset, self._events = True, []
        self._events += view.events
        self.newest, self._fresh, self._opened = view, True, True
        self._changed.set()
