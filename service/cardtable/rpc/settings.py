"""What an operator can set about a service node."""

from dataclasses import dataclass, field
from pathlib import Path

from cardtable.identity import IdentitySettings
from cardtable.tables.settings import TableSettings


@dataclass(frozen=True)
class ServiceSettings:
    store: str = field(repr=False)
    host: str = "127.0.0.1"
    grpc_port: int = 50051
    """0 takes a free one."""
    share_port: bool = False
    """Other workers listen on the same port."""
    local_port: bool = False
    """Also listen on a free loopback port without TLS, for a gateway in the same process."""
    grpc_keep_alive: float = 60
    """Seconds between pings on a quiet connection."""
    tls_cert: Path | None = None
    tls_key: Path | None = None
    trusted_proxies: tuple[str, ...] = ()
    """Gateways and balancers that are believed about a caller's address; "*" is any peer."""
    wait_replicas: int | None = None
    """None follows the replicas that Redis has."""
    throwaway_store: bool = False
    rate_limit: float = 5000
    """Calls and moves a second, for each player, or without a token for each address. 0 is no limit."""
    hint_rate_limit: float = 5
    max_streams: int = 2000
    """Open watches and long polls on one process, for each player. The limits on an address follow from it."""
    guests_per_hour: int = 10_000
    tables_per_hour: int = 10_000
    """For each address, over all nodes. 0 is no limit."""
    webhook_url: str = field(default="", repr=False)
    webhook_secret: str = field(default="", repr=False)
    identity: IdentitySettings = field(default_factory=IdentitySettings)
    tables: TableSettings = field(default_factory=TableSettings)
