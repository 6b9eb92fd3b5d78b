"""What a Redis URL says. No error quotes the URL: a password typed in the wrong place would end up in a log."""

import re
import ssl
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote

SCHEMES = ("redis", "rediss", "redis+sentinel", "rediss+sentinel", "redis+cluster", "rediss+cluster")
REDIS_PORT = 6379
SENTINEL_PORT = 26379
HIGHEST_PORT = 65535
TLS_PARAMETERS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile", "ssl_check_hostname")
SENTINEL_PARAMETERS = ("sentinel_username", "sentinel_password")

_ADDRESS = re.compile(r"(?:\[(?P<ipv6>[0-9a-fA-F:.]+)\]|(?P<name>[\w.-]+))(?::(?P<port>[0-9]{1,5}))?")


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Access:
    """How to get into a server, and what kind of server it must be."""

    mode: str
    """As HELLO reports it: standalone, sentinel or cluster."""
    tls: ssl.SSLContext | None
    username: str
    password: str = field(repr=False)
    database: int = 0


@dataclass(frozen=True)
class Settings:
    seeds: list[Address]
    access: Access
    sentinel_access: Access | None = None
    primary_name: str = ""


def parse_url(scheme: str, rest: str) -> Settings:
    """Read what follows `scheme://`. The standard parsers take only one host."""
    transport, _, kind = scheme.partition("+")
    rest, _, query = rest.partition("?")
    credentials, _, rest = rest.rpartition("@")
    username, _, password = credentials.partition(":")
    hosts, _, path = rest.partition("/")
    seeds = [_address(host, SENTINEL_PORT if kind == "sentinel" else REDIS_PORT) for host in hosts.split(",")]
    if len(seeds) > 1 and not kind:
        raise ValueError(f"Several hosts need {transport}+sentinel:// or {transport}+cluster://.")

    secure = transport == "rediss"
    parameters = _parameters(query, scheme, TLS_PARAMETERS * secure + SENTINEL_PARAMETERS * (kind == "sentinel"))
    tls = _tls(parameters) if secure else None
    name, _, database = path.partition("/") if kind == "sentinel" else ("", "", path)
    mode = "cluster" if kind == "cluster" else "standalone"
    access = Access(mode, tls, unquote(username), unquote(password), _database(database, mode))
    if kind != "sentinel":
        return Settings(seeds, access)
    if not name:
        raise ValueError(f"A Sentinel URL names the primary: {scheme}://host:port,host:port/name.")
    sentinel = Access("sentinel", tls, parameters.get("sentinel_username", ""), parameters.get("sentinel_password", ""))
    return Settings(seeds, access, sentinel, unquote(name))


def _address(text: str, default_port: int) -> Address:
    match = _ADDRESS.fullmatch(text.strip())
    if not match or not 0 < (port := int(match["port"] or default_port)) <= HIGHEST_PORT:
        raise ValueError(
            "The store URL needs host or host:port, with a port up to 65535. Write ? in a password as %3F."
        )
    return Address(match["ipv6"] or match["name"], port)


def _database(text: str, mode: str) -> int:
    if not re.fullmatch(r"[0-9]{0,9}/?", text):
        raise ValueError("The database in a Redis URL is a number, as in redis://localhost:6379/0.")
    database = int(text.rstrip("/") or 0)
    if database and mode == "cluster":
        raise ValueError("A Redis Cluster has only database 0.")
    return database


def _parameters(query: str, scheme: str, known: tuple[str, ...]) -> dict[str, str]:
    pairs = (pair.partition("=") for pair in query.split("&") if pair)
    parameters = {name: unquote(value) for name, _, value in pairs}
    if not parameters.keys() <= set(known):
        raise ValueError(f"The store URL has an unknown parameter: {scheme}:// takes {', '.join(known) or 'none'}.")
    return parameters


def _tls(parameters: dict[str, str]) -> ssl.SSLContext:
    check_hostname = parameters.get("ssl_check_hostname", "true").lower()
    if check_hostname not in ("true", "false"):
        raise ValueError("ssl_check_hostname is true or false.")
    if "ssl_keyfile" in parameters and "ssl_certfile" not in parameters:
        raise ValueError("ssl_keyfile needs ssl_certfile.")
    reading = "ssl_ca_certs"
    try:
        context = ssl.create_default_context(cafile=parameters.get("ssl_ca_certs"))
        reading = "ssl_certfile or ssl_keyfile"
        if "ssl_certfile" in parameters:
            context.load_cert_chain(parameters["ssl_certfile"], parameters.get("ssl_keyfile"), password="")
    except OSError as error:
        raise ValueError(f"The store's {reading} can't be read: {error.strerror}.") from error
    context.check_hostname = check_hostname == "true"
    return context
