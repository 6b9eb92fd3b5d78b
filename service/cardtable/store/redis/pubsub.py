"""Wake-ups over sharded pub/sub, so that a node hears only of the topics that it asked for."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import Any

from redis import ResponseError
from redis.asyncio import ConnectionPool, client
from redis.exceptions import AskError, MovedError

from cardtable.runtime.periodic import Periodic
from cardtable.store.interfaces import PubSub, StoreUnavailable, Topic, Waker
from cardtable.store.redis.client import Client, Mode, new_deadline
from cardtable.store.redis.connections import explain
from cardtable.store.redis.keys import channel_of, partition_of, topic_of
from cardtable.store.redis.link import Link
from cardtable.store.redis.scripts import Command
from cardtable.store.redis.settings import Address

REPAIRS_AT_ONCE = 500


class RedisPubSub(PubSub):
    """Mends lost subscriptions itself, since redis-py does so in silence, and watchers must be told to look again."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._topics: dict[Topic, Link | None] = {}
        """The wanted topics, each with the link on which Redis last confirmed it."""
        self._joining: Counter[Topic] = Counter()
        self._repairs = Periodic("redis subscriptions", self._repair, every=1, rest=0.05)

    def open(self, waker: Waker) -> None:
        self._waker = waker
        self._repairs.start()

    async def check(self) -> None:
        """Raises unless every primary lets this user publish and subscribe. A commit passes over such a refusal."""
        for address, partition in self._client.one_per_primary().items():
            channel = partition.channel + "table:probe"
            for mode, command in (
                (Mode.LISTEN, ("SSUBSCRIBE", channel)),
                (Mode.LISTEN, ("SUNSUBSCRIBE", channel)),
                (Mode.WRITE, ("SPUBLISH", channel, "")),
            ):
                reply = await self._client.link(mode, address).send(command)
                if isinstance(reply, ResponseError) and not isinstance(reply, AskError):
                    raise StoreUnavailable(
                        f"Redis at {address} {explain(reply)}. Streams need {command[0]}: "
                        'add "&ct:* +@pubsub" to its user\'s ACL.'
                    )

    async def close(self) -> None:
        self._topics.clear()
        await self._repairs.stop()

    def new_listener(self, address: Address, pool: ConnectionPool) -> Link:
        listener = _Listener(address, pool, self._hear)
        listener.task.add_done_callback(lambda _: self._repairs.hurry())
        return listener

    def holds(self, topic: Topic) -> bool:
        listener = self._topics.get(topic)
        return listener is not None and not listener.closed

    async def subscribe(self, topic: Topic) -> None:
        """A subscription that fails leaves nothing behind."""
        if self.holds(topic):
            return
        self._topics.setdefault(topic)
        self._joining[topic] += 1
        try:
            await self._join(topic)
        finally:
            self._joining[topic] -= 1
            if not self._joining[topic]:
                del self._joining[topic]
                if not self._topics.get(topic):  # Redis may still carry out a subscription whose caller gave up.
                    primary = self._client.topology.primaries[partition_of(topic.name).number]
                    self._topics[topic] = self._client.links.get((Mode.LISTEN, primary))
                    self.unsubscribe(topic)

    def unsubscribe(self, topic: Topic) -> None:
        if listener := self._topics.pop(topic, None):
            listener.send(("SUNSUBSCRIBE", channel_of(topic)))

    async def _join(self, topic: Topic) -> None:
        command = ("SSUBSCRIBE", channel_of(topic))
        _, listener = await self._client.persist(Mode.LISTEN, partition_of(topic.name), command, new_deadline())
        wanted, before = topic in self._topics, self._topics.get(topic)
        self._topics[topic] = listener
        if not wanted:
            self.unsubscribe(topic)
        elif before not in (None, listener):
            self._hear(topic, b"")

    def _hear(self, topic: Topic, stamp: bytes) -> None:
        if topic in self._topics:
            asyncio.get_running_loop().call_soon(self._waker, topic, stamp)  # Its faults must not break the link.

    async def _repair(self) -> None:
        broken = [topic for topic, listener in self._topics.items() if listener and listener.closed]
        for start in range(0, len(broken), REPAIRS_AT_ONCE):
            await asyncio.gather(*map(self._join, broken[start : start + REPAIRS_AT_ONCE]), return_exceptions=True)


class _Listener(Link):
    """A link that also gets messages. When Redis ends a subscription, because its slot moved, the whole link closes."""

    def __init__(self, address: Address, pool: ConnectionPool, hear: Callable[[Topic, bytes], None]) -> None:
        super().__init__(address, pool)
        self._pubsub = client.PubSub(pool)
        self._pubsub.connection = self._connection  # So that the link opens and closes it.
        self._hear = hear
        self._replies: asyncio.Queue[Any] = asyncio.Queue()
        self._leaving = 0
        """Unsubscriptions that were sent and are not yet confirmed."""

    async def _serve(self) -> None:
        async with asyncio.TaskGroup() as self._tasks:
            await super()._serve()

    async def _open(self) -> None:
        await super()._open()
        self._tasks.create_task(self._listen())

    async def _check(self) -> None:
        """`_listen` is always reading, and so hears at once when Redis hangs up."""

    async def _exchange(self, commands: list[Command]) -> list[Any]:
        for command in commands:
            self._leaving += command[0] == "SUNSUBSCRIBE"
            await self._pubsub.execute_command(*command)
        return [await self._replies.get() for _ in commands]

    async def _listen(self) -> None:
        while not self.closed:
            try:
                message = await self._pubsub.get_message(timeout=None)
            except Exception as error:
                if isinstance(error, ResponseError) and not isinstance(error, MovedError):
                    self._replies.put_nowait(error)
                else:
                    self.close(explain(error))
                continue
            self._leaving -= message["type"] == "sunsubscribe"
            if self._leaving < 0:
                self.close("gave up a slot")
            elif message["type"] == "smessage":
                self._hear(topic_of(message["channel"]), message["data"])
            else:
                self._replies.put_nowait(message)
