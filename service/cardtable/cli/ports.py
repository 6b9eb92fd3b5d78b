"""Taking ports, with one clear line when that fails."""

import errno
import socket
from collections.abc import Mapping
from contextlib import ExitStack

import click


def widened(host: str) -> str:
    """gRPC takes either wildcard for every address of both families, so the other ports do too."""
    if host not in ("0.0.0.0", "::"):
        return host
    return "::" if socket.has_dualstack_ipv6() else "0.0.0.0"


def bind(host: str, port: int, flag: str, *, shared: bool = False) -> socket.socket:
    """A bound socket. A `shared` port can be bound again by other workers."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(widened(host), port, type=socket.SOCK_STREAM)[0]
        sock = socket.socket(family, kind, protocol)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if family == socket.AF_INET6:
            sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        if shared:
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        sock.bind(address)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise click.ClickException(
                f"Port {port} on {host} is already in use. Choose another with {flag}."
            ) from None
        raise click.ClickException(
            f"Can't listen on {host}, port {port}: {getattr(error, 'strerror', error)}."
        ) from None
    return sock


def check_free(host: str, wanted: Mapping[str, int]) -> dict[str, int]:
    """Each flag's port, or a free one for 0. Workers bind shared ports, which succeeds even if a server is there."""
    named = [port for port in wanted.values() if port]
    if len(set(named)) < len(named):
        raise click.ClickException(f"{' and '.join(wanted)} must differ.")
    with ExitStack() as held:  # all at once, or the system may pick one port twice
        return {flag: held.enter_context(bind(host, port, flag)).getsockname()[1] for flag, port in wanted.items()}
