"""Follows the tables that this node has watchers for. Wake-ups are hints; the log is the truth."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Protocol

from cardtable.live.rooms import Rooms
from cardtable.runtime.clock import Clock
from cardtable.runtime.fanout import Fanout
from cardtable.runtime.periodic import Periodic
from cardtable.runtime.tasks import Tasks
from cardtable.store import PubSub, StoreUnavailable, TableStore, Topic
from cardtable.tables.log import Entry
from cardtable.tables.repository import Repository
from cardtable.tables.table import Table
from cardtable.texts import Refusal

SWEEP_SECONDS = 3
"""How often watched tables' stamps are checked, in case a wake-up was lost."""
_SWEEP_BATCH = 500
_RETRY_SECONDS = 0.3


class Subscriber(Protocol):
    def advance(self, table: Table, entries: Sequence[Entry] | None) -> None:
        """The table has changed through these entries, or with None in a way that does not follow from before."""

    def lose(self, why: Refusal) -> None:
        """The table is gone."""


class Subscription:
    """One table on this node: the newest version known, and who wants to hear of the next."""

    __slots__ = ("joining", "reading", "stale", "subscribed", "subscribers", "table", "table_id", "waiters")

    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self.table: Table | None = None
        self.subscribers: set[Subscriber] = set()
        self.joining = 0
        """Callers that are waiting for a fresh read before they become subscribers."""
        self.waiters: list[asyncio.Future[None]] = []
        self.subscribed = self.reading = self.stale = False


class Subscriptions:
    def __init__(
        self, repository: Repository, store: TableStore, pubsub: PubSub, rooms: Rooms, tasks: Tasks, clock: Clock
    ) -> None:
        self.rooms = rooms
        self._repository = repository
        self._store = store
        self._pubsub = pubsub
        self._clock = clock
        self._tasks = tasks
        self._subscriptions: dict[str, Subscription] = {}
        self._listeners: dict[str, set[Callable[[], None]]] = {}
        self.spectators = Fanout()
        self.sweeping = Periodic("sweep", self.sweep, every=SWEEP_SECONDS)
        repository.on_commit.append(self._committed)
        repository.on_reload.append(lambda table: self._check(table.setup.id, table.stamp))
        repository.uptime.on_outage.append(self._show_new_deadlines)

    async def subscribe(self, table_id: str, subscriber: Subscriber) -> Table:
        """The table as the store has it now. The subscriber hears of every later version, until `unsubscribe`."""
        subscription = self._subscriptions.setdefault(table_id, Subscription(table_id))
        subscription.joining += 1
        fresh = asyncio.get_running_loop().create_future()
        subscription.waiters.append(fresh)
        self._refresh(subscription)
        try:
            await fresh
            if subscription.table is None:
                return await self._repository.read(table_id)  # the table was removed just now, so this raises
            subscription.subscribers.add(subscriber)
            return subscription.table
        finally:
            subscription.joining -= 1
            self._release(subscription)

    def unsubscribe(self, table_id: str, subscriber: Subscriber) -> None:
        if subscription := self._subscriptions.get(table_id):
            subscription.subscribers.discard(subscriber)
            self._release(subscription)

    def count(self, table_id: str) -> int:
        subscription = self._subscriptions.get(table_id)
        return len(subscription.subscribers) if subscription else 0

    async def listen(self, list_name: str, listener: Callable[[], None]) -> None:
        """Hear when a table is put on a list."""
        self._listeners.setdefault(list_name, set()).add(listener)
        await self._pubsub.subscribe(Topic("list", list_name))

    def stop_listening(self, list_name: str, listener: Callable[[], None]) -> None:
        listeners = self._listeners.get(list_name, set())
        listeners.discard(listener)
        if not listeners and self._listeners.pop(list_name, None) is not None:
            self._pubsub.unsubscribe(Topic("list", list_name))

    def wake(self, topic: Topic, stamp: bytes) -> None:
        """The store calls this."""
        if topic.kind == "table":
            self._check(topic.name, stamp)
        elif topic.kind == "room":
            self.rooms.wake(topic.name, stamp)
        else:
            for listener in self._listeners.get(topic.name, ()):
                listener()

    def _check(self, table_id: str, stamp: bytes) -> None:
        subscription = self._subscriptions.get(table_id)
        if subscription and (subscription.table is None or subscription.table.stamp != stamp):
            self._refresh(subscription)

    def _committed(self, before: Table, table: Table, entry: Entry) -> None:
        if subscription := self._subscriptions.get(table.setup.id):
            if subscription.table is not None and subscription.table.stamp == before.stamp:
                self._advance(subscription, table, [entry])
            else:
                self._check(subscription.table_id, table.stamp)

    def _show_new_deadlines(self) -> None:
        for subscription in tuple(self._subscriptions.values()):
            if (old := subscription.table) and (table := self._repository.uptime.credit(old)) is not old:
                self._advance(subscription, table, [])

    def _advance(self, subscription: Subscription, table: Table, entries: Sequence[Entry] | None) -> None:
        subscription.table = table
        for subscriber in tuple(subscription.subscribers):
            subscriber.advance(table, entries)

    def _release(self, subscription: Subscription) -> None:
        if (
            not (subscription.subscribers or subscription.joining or subscription.reading)
            and self._subscriptions.get(subscription.table_id) is subscription
        ):
            del self._subscriptions[subscription.table_id]
            self._pubsub.unsubscribe(Topic("table", subscription.table_id))

    def _refresh(self, subscription: Subscription) -> None:
        subscription.stale = True
        if not subscription.reading:
            subscription.reading = True
            self._tasks.spawn(self._read_until_fresh(subscription))

    async def _read_until_fresh(self, subscription: Subscription) -> None:
        try:
            while subscription.stale and (subscription.subscribers or subscription.joining):
                subscription.stale, waiters, subscription.waiters = False, subscription.waiters, []
                try:
                    await self._read(subscription)
                    _answer(waiters, None)
                except StoreUnavailable as error:
                    waiters, subscription.waiters, subscription.stale = waiters + subscription.waiters, [], True
                    _answer(waiters, error)
                    await self._clock.sleep(_RETRY_SECONDS)
                except Exception as error:
                    _answer(waiters, error)
                    if not isinstance(error, Refusal):
                        raise
                    subscription.table = None
                    for subscriber in tuple(subscription.subscribers):
                        subscriber.lose(error)
        finally:
            subscription.reading = False
            self._release(subscription)

    async def _read(self, subscription: Subscription) -> None:
        if not subscription.subscribed:  # before reading, so that no change falls between the two
            await self._pubsub.subscribe(Topic("table", subscription.table_id))
            subscription.subscribed = True
        known = subscription.table
        if known is None:
            self._advance(subscription, await self._repository.read(subscription.table_id), None)
            return
        update = await self._repository.read_since(subscription.table_id, known.version - 1)
        table, entries = update.table, update.entries
        latest = subscription.table or known  # this node's own commits may have moved it on meanwhile
        if table.stamp == latest.stamp:
            return
        stamps = [entry.stamp for entry in entries]
        if latest.shown_stamp == table.shown_stamp:  # it was packed
            self._advance(subscription, table, [])
        elif latest.shown_stamp in stamps:
            self._advance(subscription, table, entries[stamps.index(latest.shown_stamp) + 1 :])
        elif latest is known:  # the log no longer has the known version: a failover undid it, or it was lost
            self._advance(subscription, table, None)
        else:
            subscription.stale = True

    async def sweep(self) -> None:
        """Compare each watched table's stamp with the store's."""
        watched = list(self._subscriptions)
        for start in range(0, len(watched), _SWEEP_BATCH):
            batch = watched[start : start + _SWEEP_BATCH]
            for table_id, stamp in zip(batch, await self._store.stamps(batch), strict=True):
                if stamp is not None:
                    self._check(table_id, stamp)


def _answer(waiters: list[asyncio.Future[None]], error: Exception | None) -> None:
    for waiter in waiters:
        if waiter.done():
            continue
        if error is None:
            waiter.set_result(None)
        else:
            waiter.set_exception(error)
