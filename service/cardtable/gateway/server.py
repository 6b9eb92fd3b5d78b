"""The gateway's life: uvicorn on the caller's loop and socket, and a drain at the end."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from cardtable.gateway.app import create_app
from cardtable.gateway.calls import Calls
from cardtable.gateway.connection import Connection
from cardtable.gateway.pool import Pool
from cardtable.gateway.settings import GatewaySettings
from cardtable.gateway.streams import Streams

_KEEP_ALIVE = 75  # seconds; longer than a balancer's, so that it is never the gateway that closes under a request
_DRAIN = 3.0
_BACKLOG = 4096


class Gateway:
    """Raises ValueError for a service address that it can't read, and OSError for a missing `service_ca`."""

    def __init__(self, settings: GatewaySettings) -> None:
        self._pool = Pool(settings)
        self._calls = Calls(self._pool)
        self._streams = Streams(self._pool)
        config = uvicorn.Config(
            create_app(settings, self._calls, self._streams).asgi,
            interface="asgi3",
            http=Connection,
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="warning",
            access_log=False,
            server_header=False,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips="*" if "*" in settings.trusted_proxies else list(settings.trusted_proxies),
            timeout_keep_alive=_KEEP_ALIVE,
            backlog=_BACKLOG,
        )
        self._server = _Server(config)
        self._serving: asyncio.Task[None] | None = None

    async def start(self, sock: socket.socket) -> None:
        """Serves on a bound socket, which `stop` closes. The service need not be up yet."""
        if sock.family in (socket.AF_INET, socket.AF_INET6):
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        serving = asyncio.create_task(self._server.serve([sock]))
        listening = asyncio.create_task(self._server.listening.wait())
        await asyncio.wait([serving, listening], return_when=asyncio.FIRST_COMPLETED)
        if serving.done():
            listening.cancel()
            serving.result()
        self._serving = serving
        self._pool.start()

    async def stop(self) -> None:
        """Ends streams and long polls, so that their clients resume elsewhere, and lets other requests finish."""
        serving, self._serving = self._serving, None
        if serving is None:
            return
        self._streams.drain()
        self._calls.drain()
        self._server.should_exit = True
        await asyncio.wait([serving], timeout=_DRAIN)
        await self._pool.close()  # whatever still waits for the service now gets its 503
        await asyncio.wait([serving], timeout=_DRAIN / 2)
        for connection in list(self._server.server_state.connections):
            connection.transport.abort()
        self._server.force_exit = True
        await serving


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.listening = asyncio.Event()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals are the business of whoever runs the loop."""
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.listening.set()
