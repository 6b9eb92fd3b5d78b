"""Starts and stops the gateway: uvicorn on the caller's loop and socket, with a drain at the end."""

import asyncio
import math
import socket
from contextlib import nullcontext
from functools import partial
from typing import Any

import uvicorn
from prometheus_client import REGISTRY, CollectorRegistry

from cardtable.gateway import connection, websocket
from cardtable.gateway.app import create_app
from cardtable.gateway.drain import Drain
from cardtable.gateway.pool import Pool
from cardtable.gateway.settings import GatewaySettings

_DRAIN_SECONDS = 3.0
_BACKLOG = 4096
_ACCEPTS_PER_TURN = 16
"""uvloop accepts one connection per listening descriptor in a turn. With one, a probe waits long behind a flood."""


class Gateway:
    """Raises ValueError for a setting that it can't use, and OSError for a missing `service_ca`."""

    def __init__(self, settings: GatewaySettings, metrics: CollectorRegistry = REGISTRY) -> None:
        self._pool = Pool(settings)
        self._drain = Drain()
        self._connections: set[connection.Client] = set()
        config = uvicorn.Config(
            create_app(settings, self._pool, self._drain, metrics).asgi,
            interface="asgi3",
            http=partial(connection.Connection, self._connections, settings.http_keep_alive),  # type: ignore[arg-type]
            timeout_keep_alive=math.ceil(settings.http_keep_alive),
            ws=partial(websocket.WebSocket, self._connections),  # type: ignore[arg-type]
            ws_max_size=settings.max_body,
            ws_ping_interval=websocket.PING_SECONDS,
            ws_ping_timeout=websocket.PING_SECONDS,
            ws_per_message_deflate=False,  # it costs 50 KiB a socket, and a hand's compressed length tells of its cards
            lifespan="off",
            log_config=None,
            log_level="error",  # its warnings are about bad requests, with which anyone could fill the log
            access_log=False,
            server_header=False,
            proxy_headers=False,  # with "*" it takes the first address in X-Forwarded-For, which a client can make up
            backlog=_BACKLOG,
        )
        self._server = _Server(config)

    async def start(self, sock: socket.socket) -> None:
        """Serves on a bound TCP socket, which `stop` closes. The service need not be up yet."""
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        sock.listen(_BACKLOG)  # clients can connect from here on, though the server's task has yet to run
        copies = [sock.dup() for _ in range(_ACCEPTS_PER_TURN - 1)]
        self._serving = asyncio.create_task(self._server.serve([sock, *copies]))
        self._pool.start()

    async def stop(self) -> None:
        """Ends streams, sockets and long polls, whose clients resume elsewhere, and lets other requests finish."""
        self._drain.begin()
        self._server.should_exit = True
        await asyncio.wait([self._serving], timeout=_DRAIN_SECONDS)
        await self._pool.close()  # whatever still waits for the service now gets its 503
        await asyncio.wait([self._serving], timeout=_DRAIN_SECONDS / 2)
        for straggler in list(self._connections):
            straggler.hang_up()
        self._server.force_exit = True
        await self._serving


class _Server(uvicorn.Server):
    def capture_signals(self) -> Any:
        """Leaves signals to whoever runs the loop."""
        return nullcontext()
