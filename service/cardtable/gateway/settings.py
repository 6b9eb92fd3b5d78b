"""What an operator can set."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class GatewaySettings:
    services: tuple[str, ...]
    """gRPC targets, as `host:port` or `unix:PATH`. Every address of a name is a node."""
    cors_origins: tuple[str, ...] = ()
    """Origins whose pages may call the API; "*" is any."""
    service_ca: Path | None = None
    """A PEM file that vouches for the service's certificate, and so turns TLS on."""
    max_body: int = 65536
    """The largest request body, in bytes."""
    http_keep_alive: float = 75
    """Seconds for which an idle connection stays open."""
    trusted_proxies: tuple[str, ...] = ()
    """Addresses or networks whose X-Forwarded-For is believed; "*" is any."""
