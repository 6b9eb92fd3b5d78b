"""Lets pages from other origins call the API. Credentials travel in a header, so cookies are never allowed."""

import re
from collections.abc import Iterable

from flask import Flask, Response, request

_ALLOWED_HEADERS = (
    "Authorization, Content-Type, Accept-Language, Cache-Control, Cardtable-Player, Last-Event-ID, X-Request-Id"
)
_PREFLIGHT_SECONDS = 7200
_ORIGIN = re.compile(r"([a-z][a-z0-9+.-]*)://(?:[a-z0-9_.-]+|\[[0-9a-f:]+\])(?::([1-9][0-9]{0,4}))?")
IMPLIED_PORTS = {"http": "80", "https": "443"}
_LAST_PORT = 65535


def _read_origin(given: str) -> str:
    """As a browser sends it. What no browser would send could never match, and is refused."""
    origin = given.strip().rstrip("/").lower()
    if origin in ("*", "null"):
        return origin
    if not (found := _ORIGIN.fullmatch(origin)) or int(found[2] or 0) > _LAST_PORT:
        raise ValueError(
            f"--cors-origin {given!r} can never match. Give *, or one origin such as https://app.example:8443: "
            "a scheme and an ASCII host, with no path and no wildcard."
        )
    if found[2] and found[2] == IMPLIED_PORTS.get(found[1]):
        raise ValueError(f"--cors-origin {given!r} can never match, since browsers leave out :{found[2]}. Do so too.")
    return origin


class Cors:
    def __init__(self, origins: Iterable[str]) -> None:
        self._allowed = set(map(_read_origin, origins))

    def headers(self, origin: str) -> dict[str, str]:
        """For any reply to a page from this origin."""
        origin = "*" if "*" in self._allowed else origin
        if not origin or origin.lower() not in self._allowed:
            return {}
        return {"Access-Control-Allow-Origin": origin, "Access-Control-Expose-Headers": "Retry-After, X-Request-Id"}

    def add_to(self, app: Flask) -> None:
        if self._allowed:
            app.after_request(self._add_headers)

    def _add_headers(self, response: Response) -> Response:
        if "*" not in self._allowed:
            response.vary.add("Origin")
        response.headers.update(granted := self.headers(request.environ.get("HTTP_ORIGIN", "")))
        if granted and request.method == "OPTIONS":
            response.headers["Access-Control-Allow-Methods"] = "GET, POST, DELETE"
            response.headers["Access-Control-Allow-Headers"] = f"{_ALLOWED_HEADERS}, *"  # and whatever a tracer adds
            response.headers["Access-Control-Max-Age"] = _PREFLIGHT_SECONDS
        return response
