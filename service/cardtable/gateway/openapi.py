"""The OpenAPI document, derived from the schemas and their comments."""

from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from cardtable.gateway import examples
from cardtable.gateway.failures import WORTH_RETRYING
from cardtable.gateway.routes import ROUTES, Route
from cardtable.gateway.schema import INTEGER_RANGES, is_map, is_well_known, map_value
from cardtable.v1.cards_pb2 import Card
from cardtable.v1.comments import comment
from cardtable.v1.service_pb2 import Error

Json = dict[str, Any]

_INTRODUCTION = """\
Tables for card games. Make a guest with `POST /v1/players`, and send its token as `Authorization: Bearer TOKEN`. \
Then make a table, and send back the `text` of one of the view's `legalMoves` until the game is over.

Replies print every field that has a default. Requests may also use snake_case, and enum values without their prefix \
in any letter case. `Accept-Language` (en, nl, ru) picks the language of errors. A backend sends its key as the \
token, and names the player that it acts for in `Cardtable-Player`."""
_NEED_NO_TOKEN = {"CreatePlayer", "ListGames", "GetGame"}
_NEED_A_BODY: dict[str, list[str]] = {
    "CreateTableRequest": ["game"],
    "FindTableRequest": ["game"],
    "SetTimerRequest": ["turnTimeout"],
    "MakeMoveRequest": [],
    "SendMessageRequest": [],
    "LinkGuestRequest": [],
}
"""With the fields that the body must have. An empty list is a choice of fields."""
_OPEN_TO_SPECTATORS = {"GetView", "WatchTable", "ListEvents", "ListTables", "GetLeaderboard"}
_TAGS = {"tickets": "players", "matches": "tables"}  # otherwise the first word of the path
_ERRORS = {
    400: ("BadRequest", "The input can't be read, or the move is against the rules."),
    401: ("Unauthenticated", "The token is missing, bad or expired."),
    403: ("Forbidden", "The caller is not seated, is not the host, or has the wrong invite code."),
    404: ("NotFound", "There is no such table or game."),
    409: ("Conflict", "The table has moved on, or is in no state for this."),
    413: ("TooLarge", "The body, or a value in it, is past its limit."),
    429: ("TooManyRequests", "Too fast, or too much is open. Wait for `Retry-After`."),
    503: ("Unavailable", "The outcome is unknown. Send the request again with the same `requestId`."),
}
_WELL_KNOWN: dict[str, Json] = {
    "Duration": {"type": "string", "pattern": r"^[0-9]+(\.[0-9]{1,9})?s$", "example": "1.5s"},
    "Timestamp": {"type": "string", "format": "date-time"},
    "Struct": {"type": "object", "additionalProperties": True},
    "Value": {"nullable": True},
}
_MAY_GROW = {"additionalProperties": True}  # it is OpenAPI's default, but generators assume the opposite
_CARD = {"description": "A `BuiltInCard`, or from 128 to 255 the number of a plug-in's own card, which GetGame names."}
"""It has no type, since Kotlin's and Swift's generators make an empty class of a choice between text and a number."""
_SCALARS: dict[int, Json] = {
    FieldDescriptor.TYPE_STRING: {"type": "string"},
    FieldDescriptor.TYPE_BOOL: {"type": "boolean"},
    FieldDescriptor.TYPE_DOUBLE: {"type": "number", "format": "double"},
} | {
    kind: {"type": "integer", "format": "int32" if span[0] else "int64", "minimum": span[0], "maximum": span[-1]}
    for kind, span in INTEGER_RANGES.items()
}


@cache
def document() -> Json:
    paths: dict[str, Json] = {}
    for route in ROUTES:
        paths.setdefault(route.path("{{{}}}"), {})[route.verb.lower()] = _operation(route)
    return {
        "openapi": "3.0.3",
        "info": {"title": "Cardtable", "version": version("cardtable"), "description": _INTRODUCTION},
        "servers": [{"url": ".", "description": "Where this document is, also under a path prefix."}],
        "tags": [{"name": tag} for tag in dict.fromkeys(map(_tag, ROUTES))],
        "paths": paths,
        "components": {
            "schemas": _schemas(),
            "responses": {name: _error_reply(status, text) for status, (name, text) in _ERRORS.items()},
            "securitySchemes": {
                "token": {"type": "http", "scheme": "bearer", "description": "A guest's token, a JWT or a backend key."}
            },
        },
    }


def _operation(route: Route) -> Json:
    description = comment(route.method.full_name)
    operation = {
        "operationId": route.name[0].lower() + route.name[1:],
        "tags": [_tag(route)],
        "summary": description.split(". ")[0].rstrip("."),
        "description": description,
        "security": _security(route),
        "parameters": _parameters(route),
        "responses": {"200": _reply(route)}
        | {str(status): {"$ref": f"#/components/responses/{name}"} for status, (name, _) in _ERRORS.items()},
    }
    if route.has_body and route.elsewhere:
        body = {"schema": _ref(route.method.input_type)} | _example(examples.REQUESTS.get(route.name))
        is_needed = route.method.input_type.name in _NEED_A_BODY
        operation["requestBody"] = {"required": is_needed, "content": {"application/json": body}}
    return operation


def _tag(route: Route) -> str:
    word = route.template.split("/")[2]
    return _TAGS.get(word, word)


def _security(route: Route) -> list[Json]:
    if route.name in _NEED_NO_TOKEN:
        return []
    return [{"token": []}, {}] if route.name in _OPEN_TO_SPECTATORS else [{"token": []}]


def _parameters(route: Route) -> list[Json]:
    places = [(field, "path") for field in route.in_path]
    places += [] if route.has_body else [(field, "query") for field in route.elsewhere]
    found = [_parameter(f.json_name, place, comment(f.full_name), _type(f)) for f, place in places]
    if route.streams:
        found.append(_parameter("ticket", "query", "From `POST /v1/tickets`, where no header can be sent."))
        found.append(_parameter("Last-Event-ID", "header", "The id of the last event seen. Beats the query."))
        found.append(_parameter("lastEventId", "query", "The same, where no header can be sent."))
    if route.streams and not route.in_path:
        found.append(_parameter("wait", "query", "Makes it a long poll, which ends at news or after so many seconds."))
        found.append(_parameter("seen", "query", "`TABLE_ID-VERSION,…` of the last poll's notices, which are no news."))
    return found


def _parameter(name: str, place: str, description: str, schema: Json | None = None) -> Json:
    parameter = {"name": name, "in": place, "required": place == "path", "schema": schema or {"type": "string"}}
    return _described(parameter, description) | _example(examples.PARAMETERS.get(name) if place == "path" else None)


def _reply(route: Route) -> Json:
    reply = route.method.output_type
    if route.streams:
        description = f"Server-sent events. The `data` of each is a `{reply.name}`."
        return {"description": description, "content": {"text/event-stream": {"schema": {"type": "string"}}}}
    return {"description": comment(reply.full_name), "content": {"application/json": {"schema": _ref(reply)}}}


def _error_reply(status: int, description: str) -> Json:
    body = {"schema": {"$ref": "#/components/schemas/ErrorReply"}} | _example(examples.ERRORS.get(status))
    reply = {"description": description, "content": {"application/json": body}}
    if status in WORTH_RETRYING:
        return reply | {"headers": {"Retry-After": {"description": "In seconds.", "schema": {"type": "integer"}}}}
    return reply


def _schemas() -> Json:
    bodies = {route.method.input_type: route.elsewhere for route in ROUTES if route.has_body and route.elsewhere}
    sent = _reachable(bodies)
    received = _reachable([*(route.method.output_type for route in ROUTES), Error.DESCRIPTOR])
    error = {"type": "object", "required": ["error"], "properties": {"error": _ref(Error.DESCRIPTOR)}}
    schemas: Json = {"ErrorReply": error | _MAY_GROW}
    for kind in sent | received:
        if hasattr(kind, "values"):
            schemas[_name(kind)] = _enum(kind)
        else:
            schema = _object(kind, bodies.get(kind, kind.fields), kind in sent)
            schemas[_name(kind)] = schema | _MAY_GROW if kind in received else schema
    schemas["BuiltInCard"], schemas["Card"] = _enum(Card.DESCRIPTOR), _CARD
    return dict(sorted(schemas.items()))


def _reachable(roots: Iterable[Any]) -> set[Any]:
    """The messages and enums that need a schema of their own."""
    found, waiting = set(), list(roots)
    while waiting:
        kind = waiting.pop()
        if kind and kind not in found and not is_well_known(kind):
            found.add(kind)
            values = (map_value(field) if is_map(field) else field for field in getattr(kind, "fields", ()))
            waiting += (field.message_type or field.enum_type for field in values)
    return found


def _object(message: Any, fields: Iterable[Any], is_sent: bool) -> Json:
    """Only a message that clients never send can require the fields that the server always prints."""
    choices = [oneof for oneof in message.oneofs if len(oneof.fields) > 1]
    notes = [f"At most one of {', '.join(f'`{field.json_name}`' for field in oneof.fields)}." for oneof in choices]
    schema = {"type": "object", "properties": {field.json_name: _property(field) for field in fields}}
    printed = [field.json_name for field in fields if not field.has_presence]
    required = _NEED_A_BODY.get(message.name) if is_sent else printed
    description = " ".join([comment(message.full_name), *notes]).strip()
    example = _example(examples.REPLIES.get(message.name))
    return _described(schema, description) | ({"required": required} if required else {}) | example


def _enum(enum: Any) -> Json:
    meanings = [f"`{v.name}`: {text}" for v in enum.values if (text := comment(f"{enum.full_name}.{v.name}"))]
    description = "\n\n".join([comment(enum.full_name), *meanings]).strip()
    return _described({"type": "string", "enum": [value.name for value in enum.values]}, description)


def _property(field: Any) -> Json:
    schema: Json
    if is_map(field):
        schema = {"type": "object", "additionalProperties": _type(map_value(field))}
    else:
        schema = {"type": "array", "items": _type(field)} if field.is_repeated else _type(field)
    description = comment(field.full_name)
    if description and "$ref" in schema:
        schema = {"allOf": [schema]}  # OpenAPI 3.0 ignores whatever stands beside a reference
    return _described(schema, description)


def _type(field: Any) -> Json:
    if kind := field.message_type or field.enum_type:
        return _WELL_KNOWN[kind.name] if is_well_known(kind) else _ref(kind)
    return _SCALARS[field.type]


def _name(kind: Any) -> str:
    return str(kind.full_name.removeprefix(kind.file.package).replace(".", ""))


def _ref(kind: Any) -> Json:
    return {"$ref": f"#/components/schemas/{_name(kind)}"}


def _described(thing: Json, description: str) -> Json:
    return thing | {"description": description} if description else thing


def _example(example: object) -> Json:
    return {} if example is None else {"example": example}
