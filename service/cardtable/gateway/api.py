"""The views of the API: one for calls and one for streams, bound to each route of the schemas."""

from functools import partial

from flask import Blueprint, Response, request

from cardtable.gateway import connection
from cardtable.gateway.asgi import StreamResponse
from cardtable.gateway.caching import cacheable, compressed
from cardtable.gateway.calls import call
from cardtable.gateway.drain import Drain
from cardtable.gateway.event_source import EVENT_STREAM
from cardtable.gateway.headers import call_headers, read_event_id
from cardtable.gateway.json_in import read_query, read_request
from cardtable.gateway.json_out import to_json
from cardtable.gateway.notice_poll import until_news
from cardtable.gateway.pool import Pool
from cardtable.gateway.routes import ROUTES, Route
from cardtable.gateway.scalars import read_duration
from cardtable.gateway.streams import EventStream
from cardtable.runtime.fanout import Fanout
from cardtable.v1.service_pb2 import WatchTableRequest

_UNBUFFERED = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}  # or proxies hold events back
_SAME_FOR_ALL = {"ListGames", "GetGame"}
_HOLD_NO_SECRET = {"GetRecord", "GetLeaderboard", "ListResults"}  # no hand in play, invite code or token


def api(pool: Pool, drain: Drain, spectators: Fanout) -> Blueprint:
    blueprint = Blueprint("api", __name__)
    stream = partial(_stream, spectators)
    for route in ROUTES:
        view = partial(stream if route.streams else _call, pool, drain, route)
        blueprint.add_url_rule(route.path("<{}>"), route.name, view, methods=[route.verb])
    return blueprint


async def _call(pool: Pool, drain: Drain, route: Route, /, **path: str) -> Response:
    headers = call_headers(request.environ, ticket=None)
    message = read_request(route, path, read_query(request.query_string), request.get_data())
    body = to_json(await call(pool, drain, route, message, headers)) + b"\n"
    response = Response(body, content_type="application/json")
    if route.name in _SAME_FOR_ALL:
        response.vary.add("Accept-Language")
        return cacheable(response, "public, max-age=60")
    return compressed(response) if route.name in _HOLD_NO_SECRET else response


async def _stream(spectators: Fanout, pool: Pool, drain: Drain, route: Route, /, **path: str) -> Response:
    query = read_query(request.query_string)
    headers = call_headers(request.environ, ticket=(query.pop("ticket") or "") if "ticket" in query else None)
    polyfills_id = query.pop("lastEventId", None)
    wait, seen = (None, None) if route.in_path else (query.pop("wait", None), query.pop("seen", None))
    seconds = None if wait is None else read_duration(wait, "wait").ToNanoseconds() / 1e9
    message = read_request(route, path, query, request.get_data())
    if last_event_id := request.headers.get("Last-Event-ID") or polyfills_id:
        if isinstance(message, WatchTableRequest):
            message.after, message.stamp = read_event_id(last_event_id)
        else:
            message.cursor = last_event_id
    hang_up = request.environ[connection.KEY].hang_up
    chunks = EventStream(route.name, message, headers, hang_up, spectators).chunks(pool, drain)
    if seconds is not None:
        return Response(await until_news(chunks, seconds, set((seen or "").split(","))), mimetype=EVENT_STREAM)
    return StreamResponse(await anext(chunks), chunks, mimetype=EVENT_STREAM, headers=_UNBUFFERED)
