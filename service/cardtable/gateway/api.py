"""The views of the API: one for calls and one for streams, bound to each route of the schemas."""

from functools import partial

from flask import Blueprint, Response, request

from cardtable.gateway.asgi import StreamResponse
from cardtable.gateway.caller import Caller
from cardtable.gateway.calls import Calls
from cardtable.gateway.connection import SCOPE_KEY
from cardtable.gateway.feeds import Feed, NoticeFeed, ViewFeed
from cardtable.gateway.json_in import read_query, read_request
from cardtable.gateway.json_out import to_json
from cardtable.gateway.routes import ROUTES, Route
from cardtable.gateway.streams import EventStream, Streams
from cardtable.v1.service_pb2 import WatchTableRequest


def api(calls: Calls, streams: Streams) -> Blueprint:
    blueprint = Blueprint("api", __name__)
    for route in ROUTES:
        view = partial(_stream, streams, route) if route.streams else partial(_call, calls, route)
        blueprint.add_url_rule(route.path("<{}>"), route.name, view, methods=[route.verb])
    return blueprint


async def _call(calls: Calls, route: Route, /, **path: str) -> Response:
    caller = Caller.of(request.environ, ticket=None)
    message = read_request(route, path, read_query(request.query_string), request.get_data())
    return Response(to_json(await calls.call(route, message, caller)) + b"\n", content_type="application/json")


async def _stream(streams: Streams, route: Route, /, **path: str) -> Response:
    query = read_query(request.query_string)
    caller = Caller.of(request.environ, ticket=(query.pop("ticket") or "") if "ticket" in query else None)
    message = read_request(route, path, query, request.get_data())
    feed: Feed = NoticeFeed()
    if isinstance(message, WatchTableRequest):
        feed = ViewFeed(message, request.headers.get("Last-Event-ID", ""))
    chunks = EventStream(streams, feed, caller, request.environ[SCOPE_KEY].hang_up).chunks()
    response = StreamResponse(await anext(chunks), chunks, "text/event-stream; charset=utf-8")
    response.headers["Cache-Control"] = "no-store, no-transform"
    response.headers["X-Accel-Buffering"] = "no"  # or nginx holds events back
    return response
