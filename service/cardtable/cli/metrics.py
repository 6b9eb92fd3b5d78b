"""The metrics of the tiers that a process runs. The code of both is loaded, and an idle tier's zeros would mislead."""

import socket
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from prometheus_client import REGISTRY, CollectorRegistry, Metric, disable_created_metrics, start_http_server
from prometheus_client.registry import Collector

MOST_CONNECTIONS = 8


def registry_of(*, service: bool, gateway: bool) -> CollectorRegistry:
    def belongs(name: str) -> bool:
        if name.startswith("cardtable_gateway_"):
            return gateway
        return service or name.startswith("cardtable_process_") or not name.startswith("cardtable_")

    class OwnMetrics(Collector):
        def collect(self) -> Iterator[Metric]:
            return (metric for metric in REGISTRY.collect() if belongs(metric.name))

    disable_created_metrics()  # type: ignore[no-untyped-call]  # they would double the series of each counter
    registry = CollectorRegistry(auto_describe=True)
    registry.register(OwnMetrics())
    return registry


def serve_metrics(host: str, port: int, registry: CollectorRegistry) -> None:
    """A new connection ends the oldest, so idle ones neither use up descriptors and threads nor shut out a scrape."""
    newest: deque[socket.socket] = deque()

    def make_room(request: socket.socket, client_address: object) -> bool:
        newest.append(request)
        if len(newest) > MOST_CONNECTIONS:
            with suppress(OSError):  # it has usually been closed
                newest.popleft().shutdown(socket.SHUT_RDWR)
        return True

    server, _ = start_http_server(port, host, registry)
    server.verify_request = make_room  # type: ignore[method-assign, assignment]
