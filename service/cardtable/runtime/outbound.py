"""HTTP calls to addresses that the operator configured: a key set, a webhook receiver, or the terminal's server."""

import httpx
from socksio import SOCKSError

from cardtable.client.loopback import is_loopback

__all__ = ["CALL_FAILURES", "check_url", "new_client", "read_body"]

CALL_FAILURES = (httpx.HTTPError, SOCKSError, OSError, ValueError)
"""What a peer can cause; OSError includes TimeoutError. Log only the type: the text may hold the URL."""

_PORTS = range(1, 65536)


def check_url(url: str, flag: str) -> None:
    """Raise ValueError for a URL that can't be called. It may hold a password, so the error does not quote it."""
    try:
        parsed = httpx.URL(url)
        usable = parsed.scheme in ("http", "https") and parsed.host and (parsed.port is None or parsed.port in _PORTS)
    except (httpx.InvalidURL, ValueError):
        usable = False
    if not usable or any(letter.isspace() for letter in url):
        raise ValueError(f"{flag} must be an http:// or https:// URL with a host.")


def new_client(url: str, connections: int) -> httpx.AsyncClient:
    """A client for calls to `url`, through the environment's proxy unless that is this machine.

    Callers set one deadline for a whole call, since httpx's timeouts start again with each byte.
    """
    limits = httpx.Limits(max_connections=connections, max_keepalive_connections=connections)
    direct = httpx.AsyncHTTPTransport(limits=limits) if is_loopback(httpx.URL(url).host) else None
    try:
        return httpx.AsyncClient(timeout=None, limits=limits, transport=direct, headers={"user-agent": "cardtable"})
    except (ValueError, httpx.InvalidURL):  # its text may hold the proxy's password
        raise ValueError(
            "HTTP_PROXY, HTTPS_PROXY, ALL_PROXY or NO_PROXY can't be used. "
            "A proxy is an http://, https://, socks5:// or socks5h:// URL, and NO_PROXY a list of hosts."
        ) from None


async def read_body(response: httpx.Response, limit: int) -> bytes:
    """The body of a streamed response. Raises ValueError as soon as it passes the limit."""
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > limit:
            raise ValueError("The response is too large.")
    return bytes(body)
