"""Takes each command to its partition's primary, and sends it again only when that is safe.

redis-py's own clients can't do this job. They repeat a write whose reply was lost, which would make a move twice, and
the Cluster client takes no script in a pipeline and sends WAIT to any node.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import IntEnum, auto
from functools import partial
from time import monotonic
from typing import Any

from redis.asyncio import ConnectionPool
from redis.exceptions import AskError, MovedError, NoScriptError

from cardtable.runtime.periodic import Periodic
from cardtable.store.interfaces import TIMEOUT_SECONDS, ShardDown, StoreUnavailable
from cardtable.store.redis import scripts
from cardtable.store.redis.connections import explain, pool_for, with_greeting
from cardtable.store.redis.keys import ALL_PARTITIONS, Partition
from cardtable.store.redis.link import Broken, Link, NotSent
from cardtable.store.redis.scripts import Command
from cardtable.store.redis.settings import Address, Settings
from cardtable.store.redis.topology import topology_for

HEARTBEAT_SECONDS = 1.0
FIRST_PAUSE_SECONDS = 0.01
LONGEST_PAUSE_SECONDS = 0.2
NOT_NOW = frozenset({"TRYAGAIN", "CLUSTERDOWN", "LOADING", "MASTERDOWN", "READONLY", "BUSY"})
"""Errors of a command that did nothing, and may soon succeed."""

LinkType = Callable[[Address, ConnectionPool], Link]


class Mode(IntEnum):
    """Each has its own link to each primary, so that reads go on while replicas lag."""

    READ = auto()
    """May be sent again when its reply is lost."""
    WRITE = auto()
    DURABLE = auto()
    """A write that is answered only when the replicas have it."""
    LISTEN = auto()
    """A subscription, which may be sent again too."""
    PROBE = auto()
    """Finds out whether a shard is down, and is the only link to one that is."""


class Client:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.topology = topology_for(settings)
        self.links: dict[tuple[Mode, Address], Link] = {}
        self._options = with_greeting(settings.options, settings.mode.replace("sentinel", "standalone"), primary=True)
        self._link_types: dict[Mode, LinkType] = {}
        """Empty while the client is not open."""
        self.sharded = False
        """Whether a script must keep to one slot."""
        self._answered_at: dict[Address, float] = {}
        self._down: set[Address] = set()
        """A circuit breaker: calls to these shards fail at once."""
        self._suspect: Address | None = None
        self._heartbeat = Periodic("redis heartbeat", self._beat, every=HEARTBEAT_SECONDS, rest=0.05)

    async def open(self, durable: LinkType, listener: LinkType) -> list[str]:
        """Returns a warning for each shard that is down."""
        await self.topology.refresh(None)
        self._link_types = dict.fromkeys(Mode, Link) | {Mode.DURABLE: durable, Mode.LISTEN: listener}
        warnings = await self._leave_out_dead_shards()
        primary = self.topology.primaries[self.reachable()[0].number]
        # Besides a Cluster, some hosted services that look like one server keep a script to one slot.
        probe = ("EVAL", "return 0", 2, ALL_PARTITIONS[0].probe, ALL_PARTITIONS[-1].probe)
        reply = await self.link(Mode.READ, primary).send(probe)
        if isinstance(reply, StoreUnavailable):
            raise reply
        if getattr(reply, "status_code", None) in NOT_NOW:
            raise StoreUnavailable(f"Redis at {primary} {explain(reply)}.")
        self.sharded = isinstance(reply, Exception)
        self._heartbeat.start()
        return warnings

    async def _leave_out_dead_shards(self) -> list[str]:
        """If none answers, none is left out, and the first command gives the cause."""
        shards = set(self.topology.primaries)
        pings = {address: self.link(Mode.PROBE, address).send(("PING",)) for address in shards if len(shards) > 1}
        dead = {address: reply for address, ping in pings.items() if isinstance(reply := await ping, StoreUnavailable)}
        self._down = set(dead) if len(dead) < len(shards) else set()
        return [f"{why} Its tables fail until it is back, and its settings are not checked." for why in dead.values()]

    async def close(self) -> None:
        self._link_types = {}
        await self._heartbeat.stop()
        links, self.links = self.links.values(), {}
        for link in links:
            link.close()
        await asyncio.gather(*(link.task for link in links), self.topology.close(), return_exceptions=True)

    def reaches(self, partition: Partition) -> bool:
        return self.topology.primaries[partition.number] not in self._down

    def reachable(self, first: int = 0) -> list[Partition]:
        """The partitions whose shard is not down, from the one with this number."""
        return list(filter(self.reaches, ALL_PARTITIONS[first:] + ALL_PARTITIONS[:first]))

    def groups(self, first: int = 0) -> list[list[Partition]]:
        """The reachable partitions, in groups that one script may touch."""
        partitions = self.reachable(first)
        return [[partition] for partition in partitions] if self.sharded else [partitions]

    def one_per_primary(self) -> dict[Address, Partition]:
        """A partition of each shard that is not down."""
        return {self.topology.primaries[partition.number]: partition for partition in self.reachable()}

    def link(self, mode: Mode, address: Address) -> Link:
        link = self.links.get((mode, address))
        if link is None or link.closed:
            if not self._link_types:
                raise StoreUnavailable("The store is not open.")
            if address in self._down and mode is not Mode.PROBE:
                raise ShardDown(f"The Redis shard at {address} does not answer.")
            link = self.links[mode, address] = self._link_types[mode](address, self.pool(address))
        return link

    def pool(self, address: Address) -> ConnectionPool:
        return pool_for(address, self._options)

    async def call(self, mode: Mode, partition: Partition, command: Command) -> Any:
        """The reply. When all goes well this costs no task and no timer."""
        deadline, link = new_deadline(), self.link(mode, self.topology.primaries[partition.number])
        reply = await link.send(command)
        if isinstance(reply, Exception):
            reply, _ = await self.persist(mode, partition, command, deadline, (reply, link))
        return reply

    async def try_each(self, mode: Mode, calls: Sequence[tuple[Partition, Command]], deadline: float) -> list[Any]:
        """Each call's reply, or its `StoreUnavailable`."""
        if not calls:
            return []
        links = [self.link(mode, self.topology.primaries[partition.number]) for partition, _ in calls]
        futures = [link.send(command) for link, (_, command) in zip(links, calls, strict=True)]
        last_of_each_link = dict(zip(links, futures, strict=True)).values()
        await asyncio.wait(last_of_each_link, timeout=deadline - monotonic())
        replies = [f.result() if f.done() else _late(link.address) for f, link in zip(futures, links, strict=True)]
        failed = [n for n, reply in enumerate(replies) if isinstance(reply, Exception)]
        retries = (self.persist(mode, *calls[n], deadline, (replies[n], links[n])) for n in failed)
        for n, outcome in zip(failed, await asyncio.gather(*retries, return_exceptions=True), strict=True):
            replies[n] = outcome if isinstance(outcome, BaseException) else outcome[0]
        return replies

    async def call_each(self, mode: Mode, calls: Sequence[tuple[Partition, Command]]) -> list[Any]:
        replies = await self.try_each(mode, calls, new_deadline())
        for reply in replies:
            if isinstance(reply, Exception):
                raise reply
        return replies

    async def persist(
        self, mode: Mode, partition: Partition, command: Command, deadline: float, tried: tuple[Any, Link] | None = None
    ) -> tuple[Any, Link]:
        """Try until the deadline. Returns the reply and the link that gave it."""
        failure = _late(self.topology.primaries[partition.number])
        pause = 0.0
        with suppress(TimeoutError):
            async with asyncio.timeout(deadline - monotonic()):
                reply, link = tried or await self._send(mode, partition, command)
                while isinstance(reply, Exception):
                    visit = None
                    if isinstance(reply, NoScriptError):
                        command = ("EVAL", scripts.SOURCES[str(command[1])], *command[2:])
                    elif isinstance(reply, MovedError):
                        self.topology.primaries[partition.number] = _redirection(reply, link)
                        self._doubt(link)
                    elif isinstance(reply, AskError):
                        visit = _redirection(reply, link)
                    else:
                        failure = self._weigh(reply, mode, link)
                    await asyncio.sleep(0 if visit else pause)
                    pause = min(LONGEST_PAUSE_SECONDS, 2 * pause or FIRST_PAUSE_SECONDS)
                    reply, link = await self._send(mode, partition, command, visit)
                return reply, link
        raise failure

    async def _send(
        self, mode: Mode, partition: Partition, command: Command, visit: Address | None = None
    ) -> tuple[Any, Link]:
        """`visit` is the node that a slot is moving to, which serves only those who say that they were sent there."""
        link = self.link(mode, visit or self.topology.primaries[partition.number])
        if visit:
            link.send(("ASKING",))
        return await link.send(command), link

    def _weigh(self, error: Exception, mode: Mode, link: Link) -> StoreUnavailable:
        """Returns the failure if the command may be sent again, and raises it otherwise."""
        code = getattr(error, "status_code", None)
        failure = StoreUnavailable(f"Redis at {link.address} {explain(error)}.")
        if isinstance(error, StoreUnavailable):
            failure = error
        if code == "READONLY":
            self.leave(link.address)  # Its host name may by now lead to the new primary.
        if error is failure or code in NOT_NOW - {"TRYAGAIN"}:
            self._doubt(link)
        if code in NOT_NOW or isinstance(error, Broken if mode in (Mode.READ, Mode.LISTEN) else NotSent):
            return failure
        raise failure

    def _doubt(self, link: Link) -> None:
        self._suspect = link.address
        self._heartbeat.hurry()

    def leave(self, address: Address) -> None:
        for link in self.links.values():
            if link.address == address:
                link.close("may no longer be the primary")

    async def _beat(self) -> None:
        """Find a silently dead connection, or a new primary, before a caller has to."""
        for key, link in list(self.links.items()):
            if link.closed:
                del self.links[key]
            else:
                link.send(("PING",))
        self._probe_shards()
        before, suspect, self._suspect = set(self.topology.primaries), self._suspect, None
        await self.topology.refresh(suspect)
        for address in before - set(self.topology.primaries):  # Until it hears of its demotion, it takes writes.
            self.leave(address)

    def _probe_shards(self) -> None:
        shards = set(self.topology.primaries)
        self._down &= shards
        for address in shards if len(shards) > 1 else ():
            self._answered_at.setdefault(address, monotonic())
            self.link(Mode.PROBE, address).send(("PING",)).add_done_callback(partial(self._probed, address))

    def _probed(self, address: Address, answer: asyncio.Future[Any]) -> None:
        """A shard is down when another has answered well after it last did. So one is always left to wait for."""
        if not isinstance(answer.result(), Exception):
            self._answered_at[address] = monotonic()
            self._down.discard(address)
            return
        self._suspect = address
        others = (self._answered_at.get(other, 0) for other in self.topology.primaries if other not in self._down)
        if address not in self._down and max(others, default=0) - self._answered_at[address] > TIMEOUT_SECONDS:
            self._down.add(address)
            self.leave(address)


def new_deadline() -> float:
    return monotonic() + TIMEOUT_SECONDS


def _late(address: Address) -> StoreUnavailable:
    return StoreUnavailable(f"Redis at {address} did not answer in time.")


def _redirection(error: AskError, link: Link) -> Address:
    """A node that does not know its own host name means the one that it was reached by."""
    return Address(error.host or link.address.host, error.port)
