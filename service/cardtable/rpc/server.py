"""A service node's life: open the store, serve, follow the store's health, and drain."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from prometheus_client import Gauge

from cardtable.games.registry import all_games, load_failures
from cardtable.identity import Identity
from cardtable.rpc import outcomes
from cardtable.rpc.admission import Admission
from cardtable.rpc.handlers import Handlers
from cardtable.rpc.node import ServiceNode
from cardtable.rpc.reflection import enable_reflection
from cardtable.rpc.servicer import SERVICE, Servicer
from cardtable.rpc.settings import ServiceSettings
from cardtable.runtime import descriptors
from cardtable.runtime.addresses import Proxies
from cardtable.runtime.clock import Clock
from cardtable.runtime.load import LONGEST_WAIT
from cardtable.runtime.periodic import Periodic
from cardtable.runtime.tasks import Tasks
from cardtable.runtime.tls import read_key_pair
from cardtable.store import StoreUnavailable, open_store
from cardtable.tables.failures import RULE_FAILURES
from cardtable.tables.uptime import BEAT_SECONDS
from cardtable.webhooks.delivery import Webhooks

MAX_MESSAGE_BYTES = 1024 * 1024
DRAIN_SECONDS = 3
LIVENESS = "liveness"
"""The health service's name for "the process answers". The names "" and TableService's follow the store."""
_SERVING, _NOT_SERVING = health_pb2.HealthCheckResponse.SERVING, health_pb2.HealthCheckResponse.NOT_SERVING
GRPC_OPTIONS = {
    "grpc.max_receive_message_length": MAX_MESSAGE_BYTES,
    "grpc.max_metadata_size": 16384,
    "grpc.enable_channelz": 0,
    "grpc.http2.bdp_probe": 0,  # its pings cost CPU on every stream, and requests are small
    "grpc.http2.lookahead_bytes": 8192,  # what a stream may send ahead is a backlog that the node can't see
    "grpc.keepalive_permit_without_calls": 1,
    "grpc.http2.min_ping_interval_without_data_ms": 1000,
    "grpc.server_max_unrequested_time_in_server": int(LONGEST_WAIT),  # for calls that come too fast even to refuse
    "grpc.server.max_pending_requests": 20_000,
    "grpc.server.max_pending_requests_hard_limit": 40_000,
}

log = logging.getLogger(__name__)
STORE_UP = Gauge("cardtable_store_up", "Whether the store, with all its shards, takes writes")


class StartError(Exception):
    """A node can't start. The text is one clear line."""


@dataclass(frozen=True)
class Service:
    port: int
    local_port: int | None


@asynccontextmanager
async def running(settings: ServiceSettings) -> AsyncIterator[Service]:
    async with AsyncExitStack() as stack:
        try:
            proxies, credentials = Proxies(settings.trusted_proxies), _credentials(settings)
            node, admission = await _open(settings, stack)
        except (ValueError, StoreUnavailable) as error:
            raise StartError(str(error)) from None
        handlers, readiness = Handlers(node, admission), _Readiness(node)
        listeners = [public := _Listener(Servicer(handlers, admission, proxies), readiness, settings)]
        port, local_port = public.listen(settings.host, settings.grpc_port, credentials), None
        if settings.local_port:  # a server of its own, since a call does not tell at which port it came in
            alone = replace(settings, share_port=False)
            listeners.append(local := _Listener(Servicer(handlers, admission, Proxies(["*"])), readiness, alone))
            local_port = local.listen("127.0.0.1", 0)
        await readiness.start()
        for listener in listeners:
            await listener.server.start()
        node.start()
        try:
            yield Service(port, local_port)
        finally:
            await readiness.stop()
            await asyncio.gather(*(listener.drain() for listener in listeners))


async def _open(settings: ServiceSettings, stack: AsyncExitStack) -> tuple[ServiceNode, Admission]:
    clock = Clock()
    store = open_store(
        settings.store, wait_replicas=settings.wait_replicas, throwaway=settings.throwaway_store, clock=clock
    )
    url, secret = settings.webhook_url, settings.webhook_secret
    webhooks = [Webhooks(store.outbox, store.tables, store.rooms, clock, url, secret)] if url or secret else []
    identity = Identity(settings.identity, store.values, store.moderation, clock)
    admission = Admission(settings, identity, store.values, clock)
    node = ServiceNode(store, settings.tables, clock, identity, webhooks)
    stack.push_async_callback(store.close)
    for warning in await store.open(node.subscriptions.wake):
        log.warning("%s", warning)
    await clock.follow(store.time)
    for failure in load_failures():
        log.error("%s", failure)
    outcomes.start_counting(method.name for method in SERVICE.methods)
    for game in all_games():
        RULE_FAILURES.labels(game.id)
    stack.push_async_callback(admission.stop)
    await admission.start()
    stack.push_async_callback(node.stop)
    return node, admission


def _credentials(settings: ServiceSettings) -> grpc.ServerCredentials | None:
    if bool(settings.tls_cert) != bool(settings.tls_key):
        raise StartError("--tls-cert and --tls-key go together.")
    if settings.tls_cert and settings.tls_key:
        return grpc.ssl_server_credentials([read_key_pair(settings.tls_key, settings.tls_cert)])
    return None


class _Listener:
    """One gRPC server, on one port."""

    def __init__(self, servicer: Servicer, readiness: "_Readiness", settings: ServiceSettings) -> None:
        self._servicer = servicer
        own = {
            "grpc.so_reuseport": int(settings.share_port),
            "grpc.max_allowed_incoming_connections": descriptors.for_clients(),
            "grpc.keepalive_time_ms": int(settings.grpc_keep_alive * 1000),
        }
        self.server = server = grpc.aio.server(options=list((GRPC_OPTIONS | own).items()))
        methods = servicer.methods()
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(SERVICE.full_name, methods)])
        # A registered method has a queue of its own inside gRPC, so moves don't wait there behind other calls.
        server.add_registered_method_handlers(SERVICE.full_name, {"MakeMove": methods["MakeMove"]})
        health_pb2_grpc.add_HealthServicer_to_server(readiness.servicer, server)
        enable_reflection(server)

    def listen(self, host: str, port: int, credentials: grpc.ServerCredentials | None = None) -> int:
        address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        try:
            if credentials:
                return self.server.add_secure_port(address, credentials)
            return self.server.add_insecure_port(address)
        except RuntimeError:
            cause = "the port is in use" + (", or gRPC can't use this kind of TLS key" if credentials else "")
            raise StartError(f"Can't serve gRPC on {address}: {cause}.") from None

    async def drain(self) -> None:
        self._servicer.drain()
        await self.server.stop(DRAIN_SECONDS)


class _Readiness:
    """The standard health service, following the heartbeats. A node is ready while any shard takes its writes."""

    def __init__(self, node: ServiceNode) -> None:
        self.servicer = health.aio.HealthServicer()
        self._node = node
        self._ready: bool | None = None
        self._rounds = Tasks()
        self._checking = Periodic("readiness", self._begin_round, every=BEAT_SECONDS)

    async def start(self) -> None:
        await self.servicer.set(LIVENESS, _SERVING)
        await self._beat()
        self._checking.start()

    async def stop(self) -> None:
        await self._checking.stop()
        await self._rounds.stop()
        await self.servicer.enter_graceful_shutdown()

    async def _begin_round(self) -> None:
        """Waits for no answer, since a shard that hangs must not leave a gap in the others' heartbeats."""
        self._rounds.spawn(self._beat())
        self._rounds.spawn(self._node.clock.follow(self._node.store.time))

    async def _beat(self) -> None:
        if not descriptors.have_run_out():  # a node that turns players away must not claim that they could move
            await self._node.uptime.beat()
        share = self._node.uptime.share_up
        STORE_UP.set(share == 1)
        if self._ready != (ready := share > 0 and not descriptors.have_run_out()):
            self._ready = ready
            for name in ("", SERVICE.full_name):
                await self.servicer.set(name, _SERVING if ready else _NOT_SERVING)
