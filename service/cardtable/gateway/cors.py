"""Lets pages from other origins call the API. Credentials travel in a header, so cookies are never allowed."""

from collections.abc import Iterable

from flask import Flask, Response, request

_ALLOWED_HEADERS = (
    "Authorization, Content-Type, Accept-Language, Cache-Control, Cardtable-Player, Last-Event-ID, X-Request-Id"
)
_PREFLIGHT_SECONDS = 7200


def allow_origins(app: Flask, origins: Iterable[str]) -> None:
    allowed = {origin.strip().rstrip("/").lower() for origin in origins}
    if not allowed:
        return

    @app.after_request
    def add_headers(response: Response) -> Response:
        headers = response.headers
        origin = "*"
        if origin not in allowed:
            response.vary.add("Origin")
            origin = request.environ.get("HTTP_ORIGIN", "")
        if origin and origin.lower() in allowed:
            headers["Access-Control-Allow-Origin"] = origin
            headers["Access-Control-Expose-Headers"] = "Retry-After, X-Request-Id"
            if request.method == "OPTIONS":
                headers["Access-Control-Allow-Methods"] = "GET, POST, DELETE"
                headers["Access-Control-Allow-Headers"] = f"{_ALLOWED_HEADERS}, *"  # and whatever a tracer adds
                headers["Access-Control-Max-Age"] = _PREFLIGHT_SECONDS
        return response
