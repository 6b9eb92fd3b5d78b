"""The route that opens a WebSocket: who may, and in which subprotocol."""

from flask import Blueprint, Response, request

from cardtable.gateway import connection, reasons
from cardtable.gateway.asgi import HOST, SocketResponse
from cardtable.gateway.cors import IMPLIED_PORTS, Cors
from cardtable.gateway.headers import call_headers
from cardtable.gateway.json_in import NOTHING, read_query
from cardtable.gateway.play import PlaySocket, Shared
from cardtable.gateway.screen import PLAY_PATH
from cardtable.gateway.subprotocols import JSON, SUBPROTOCOLS
from cardtable.gateway.websocket import WebSocket
from cardtable.texts.reasons import UNAVAILABLE


def handshake(shared: Shared, cors: Cors) -> Blueprint:
    blueprint = Blueprint("play", __name__)

    @blueprint.get(PLAY_PATH, endpoint="Play")
    def accept() -> Response:
        socket = request.environ[connection.KEY]
        offered = [name.strip() for name in request.headers.get("Sec-WebSocket-Protocol", "").split(",") if name]
        chosen = next((name for name in offered if name in SUBPROTOCOLS), None)
        if not isinstance(socket, WebSocket) or (offered and not chosen):
            raise reasons.NOT_A_WEBSOCKET(path=PLAY_PATH, allowed=list(SUBPROTOCOLS))
        _check_origin(cors)
        for name in read_query(request.query_string):  # a token in a URL would end up in logs
            raise reasons.UNKNOWN_PARAMETER(field=name, allowed=NOTHING)
        if shared.drain.begun:
            raise UNAVAILABLE()
        headers = call_headers(request.environ, ticket=None)
        return SocketResponse(chosen, PlaySocket(shared, socket, SUBPROTOCOLS.get(chosen or "", JSON), headers).serve)

    return blueprint


def _check_origin(cors: Cors) -> None:
    """Browsers let any page open a WebSocket to anywhere, so the server must do what CORS does for other requests."""
    if not (origin := request.headers.get("Origin")) or cors.headers(origin):
        return
    hosts = [request.environ.get(HOST, ""), *request.headers.get("X-Forwarded-Host", "").split(",")]
    scheme, _, place = origin.lower().partition("://")
    implied_port = f":{IMPLIED_PORTS.get(scheme)}"  # a browser leaves it out, and a proxy may not
    if place not in {host.strip().lower().removesuffix(implied_port) for host in hosts if host}:
        raise reasons.ORIGIN_NOT_ALLOWED(origin=origin[:200])
