"""The gateway's own metrics. They join the service's in the default registry when both run in one process."""

from collections.abc import Iterable
from functools import cache

from prometheus_client import Counter, Gauge, Histogram

from cardtable.texts.refusal import ABOUT_PLAY, Kind

REQUESTS = Counter("cardtable_gateway_requests", "HTTP requests answered.", ["route", "status"])
LATENCY = Histogram(
    "cardtable_gateway_request_seconds",
    "Time until a reply begins. GetView includes long polls.",
    ["route"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5, 30),
)
REFUSED = Counter("cardtable_gateway_overloaded", "HTTP requests that the gateway itself was too busy for.")
STREAMS = Gauge("cardtable_gateway_streams", "Open event streams.")
SOCKETS = Gauge("cardtable_gateway_websockets", "Open WebSockets.")
DROPPED = Counter("cardtable_gateway_dropped_streams", "Event streams and WebSockets cut for not being read.")
NODES = Gauge("cardtable_gateway_service_nodes", "Service nodes with an open Play stream.")
_UNCOUNTED_FOR_MOVES = {kind.http for kind in ABOUT_PLAY}


def start_counting(routes: Iterable[str]) -> None:
    """So that an alert sees the first failure as an increase."""
    LATENCY.labels("MakeMove")
    for route in routes:
        for kind in Kind.INTERNAL, Kind.UNAVAILABLE:
            REQUESTS.labels(route, kind.http)


def route_of(endpoint: str | None) -> str:
    return (endpoint or "unknown").rpartition(".")[2]


def count_request(endpoint: str | None, status: int, seconds: float) -> None:
    if endpoint == "api.MakeMove" and status in _UNCOUNTED_FOR_MOVES:
        return
    count, latency = _of_requests(endpoint, status)
    count.inc()
    latency.observe(seconds)


@cache
def _of_requests(endpoint: str | None, status: int) -> tuple[Counter, Histogram]:
    route = route_of(endpoint)
    return REQUESTS.labels(route, status), LATENCY.labels(route)
