"""Who may make which call: every RPC, by every kind of caller, over gRPC, a Play stream and REST.

Each call is about a private table, or about the guest who hosts it and is on turn there: its `owner`. The `ticket` is
the owner's too. The `guest` and the `user` are strangers to both, and so is the user for whom a backend is `acting`.
"""

import json
from typing import NamedTuple

import httpx
import pytest
from google.protobuf.json_format import ParseDict
from google.protobuf.message_factory import GetMessageClass

from cardtable.gateway.routes import ROUTES
from cardtable.identity import IdentitySettings
from cardtable.rpc.servicer import SERVICE
from cardtable.v1 import service_pb2 as pb
from tests.support.credentials import APP, JWT_SECRET, signed
from tests.support.grpc_calls import headers, outcome
from tests.support.in_process import DEAL
from tests.support.nodes import BACKEND_KEY

OK = "OK"
EVERYWHERE = {
    "nobody": "TOKEN_MISSING",
    "ticket": "TICKET_ONLY_FOR_STREAMS",
    "banned": "PLAYER_BANNED",
    "acting_for_banned": "PLAYER_BANNED",
    "signed_out": "SIGNED_OUT",
}
"""What these callers get unless a row says otherwise."""


def only(*admitted, others=None, **exceptions):
    usual = dict.fromkeys(("guest", "user", "acting", "owner", "backend"), others)
    return EVERYWHERE | usual | dict.fromkeys(admitted, OK) | exceptions


SIGNED_IN = only(others=OK)
ANYONE = only("nobody", others=OK)
OPERATOR = only("backend", others="OPERATORS_ONLY")
HOST = only("owner", others="NOT_HOST")
SEATED = only("owner", others="NOT_SEATED")
SEATED_OR_KEY = only("owner", "backend", "acting", others="NOT_SEATED")
OWN_DATA = only("owner", "backend", others="NOT_YOUR_DATA")

TABLE, PLAYER, GAME = {"tableId": "$table"}, {"playerId": "$owner"}, {"game": "pesten"}


class Row(NamedTuple):
    request: dict
    verdicts: dict
    table: str = "playing"


ROWS = {
    "CreatePlayer": Row({}, ANYONE),
    "RenewToken": Row({}, only("guest", "owner", others="NOT_A_GUEST")),
    "CreateTicket": Row({}, SIGNED_IN),
    "ListGames": Row({}, ANYONE),
    "GetGame": Row(GAME, ANYONE),
    "CreateTable": Row(GAME, SIGNED_IN),
    "ListTables": Row({}, ANYONE),
    "ListTables mine": Row({"mine": True}, SIGNED_IN),
    "FindTable": Row(GAME, SIGNED_IN),
    "JoinTable": Row(TABLE, only("owner", "backend", "acting", others="WRONG_INVITE_CODE"), "waiting"),
    "LeaveTable": Row(TABLE | {"seat": 0}, only("owner", "backend", others="NOT_YOUR_SEAT")),
    "Substitute": Row(TABLE | {"seat": 0, "playerId": "reserve"}, OPERATOR),
    "StartTable": Row(TABLE, HOST, "waiting"),
    "EndTable": Row(TABLE, HOST | {"backend": OK}),
    "PauseTable": Row(TABLE, HOST),
    "ResumeTable": Row(TABLE, HOST),
    "SetTimer": Row(TABLE | {"turnTimeout": "600s"}, HOST),
    "Resign": Row(TABLE, SEATED),
    "Rematch": Row(TABLE, SEATED_OR_KEY, "finished"),
    "GetView": Row(TABLE, ANYONE),
    "MakeMove": Row(TABLE | {"text": "play 5H"}, SEATED),
    "SendMessage": Row(TABLE | {"emote": "EMOTE_HELLO"}, SIGNED_IN),
    "WatchTable": Row(TABLE, ANYONE | {"ticket": OK}),
    "WatchPlayer": Row({}, SIGNED_IN | {"ticket": OK}),
    "ListEvents": Row(TABLE, ANYONE),
    "GetRecord": Row(TABLE, SEATED_OR_KEY, "finished"),
    "GetHint": Row(TABLE, SEATED),
    "GetPlayer": Row({"playerId": "me"}, SIGNED_IN),
    "LinkGuest": Row({"guestToken": "$token"}, only("user", "acting", others="NOT_A_USER")),
    "LinkGuest by id": Row({"guestId": "$owner"}, only("acting", others="NOT_A_USER", user="NOT_A_BACKEND")),
    "ListResults": Row(PLAYER, only("owner", "backend", "acting", others="RESULTS_ARE_PRIVATE")),
    "GetLeaderboard": Row(GAME, ANYONE),
    "SearchTables": Row(PLAYER, OPERATOR),
    "BanPlayer": Row(PLAYER, OPERATOR),
    "UnbanPlayer": Row(PLAYER, OPERATOR),
    "SignOutPlayer": Row(PLAYER, OPERATOR),
    "GetAccess": Row(PLAYER, OPERATOR),
    "ListAuditEntries": Row({}, OPERATOR),
    "ExportPlayer": Row(PLAYER, OWN_DATA),
    "ErasePlayer": Row(PLAYER, OWN_DATA),
}
"""By the RPC's name, and a remark if it has several rows."""

COMMANDS = {
    field.message_type.name.removesuffix("Request"): field.name
    for field in pb.Command.DESCRIPTOR.oneofs_by_name["kind"].fields
    if field.message_type
}
"""Play has no verdicts of its own: each of its commands is held to the row of the RPC that it stands for."""
ROUTE_OF = {route.name: route for route in ROUTES}


def rpc_of(row_name):
    return row_name.split()[0]


def test_every_rpc_and_every_command_of_play_has_a_row():
    assert set(map(rpc_of, ROWS)) == {*SERVICE.methods_by_name, *COMMANDS} - {"Play"} == set(ROUTE_OF)


def message(rpc, fields):
    return ParseDict(fields, GetMessageClass(SERVICE.methods_by_name[rpc].input_type)())


class Calls:
    """Each way to call gives the reason of a refusal, or else OK."""

    def __init__(self, served, http):
        self.served, self.http = served, http

    async def done(self, rpc, fields, token=BACKEND_KEY):
        return await getattr(self.served.stub, rpc)(message(rpc, fields), metadata=headers(token))

    async def grpc(self, rpc, fields, metadata):
        call = getattr(self.served.stub, rpc)(message(rpc, fields), metadata=metadata)
        try:
            return await outcome(call.read() if ROUTE_OF[rpc].streams else call)
        finally:
            call.cancel()

    async def play(self, rpc, fields, metadata):
        play = self.served.play(metadata)
        await play.send(pb.Command(id=1, **{COMMANDS[rpc]: message(rpc, fields)}))
        answer = (await play.answers(1))[1]
        play.stream.cancel()
        return OK if answer in ("view", "notice") else answer

    async def rest(self, rpc, fields, metadata):
        route, in_path = ROUTE_OF[rpc], {field.json_name for field in ROUTE_OF[rpc].in_path}
        rest = {"json" if route.has_body else "params": {k: v for k, v in fields.items() if k not in in_path}}
        async with self.http.stream(
            route.verb, route.path("{{{}}}").format(**fields), headers=metadata, **rest
        ) as reply:
            return OK if reply.is_success else json.loads(await reply.aread())["error"]["reason"]


class Scene:
    """A new owner at a new table."""

    async def set_up(self, calls, status):
        self.calls, owner = calls, await calls.done("CreatePlayer", {})
        other = {} if status == "waiting" else {"botLevel": "BOT_LEVEL_EASY"}
        fields = GAME | {"seatPlan": [{"playerId": owner.player_id}, other], "practice": DEAL, "hints": True}
        table = (await calls.done("CreateTable", fields, owner.token)).table_id
        if status == "finished":
            await calls.done("EndTable", {"tableId": table}, owner.token)
        ticket = (await calls.done("CreateTicket", {}, owner.token)).ticket
        self.callers = {"owner": headers(owner.token), "ticket": headers(ticket)}
        self.values = {"$table": table, "$owner": owner.player_id, "$token": owner.token}
        self.before = await self.state()
        return self

    async def state(self):
        node = self.calls.served.node
        table = await node.repository.read(self.values["$table"])
        return table.version, await node.identity.restrictions.access(self.values["$owner"])


@pytest.fixture
async def calls(serve):
    identity = IdentitySettings(guests=True, jwt_secret=JWT_SECRET, backend_keys=(BACKEND_KEY,), **APP)
    served = await serve(identity=identity, rate_limit=10_000)
    async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{await served.gateway()}", trust_env=False) as http:
        yield Calls(served, http)


@pytest.fixture
async def strangers(calls, clock):
    guest, banned, signed_out = [await calls.done("CreatePlayer", {}) for _ in range(3)]
    await calls.done("BanPlayer", {"playerId": banned.player_id})
    await calls.done("SignOutPlayer", {"playerId": signed_out.player_id})
    return {
        "nobody": headers(),
        "guest": headers(guest.token),
        "user": headers(signed(JWT_SECRET, "HS256", exp=clock.now_ms() // 1000 + 10**9)),
        "banned": headers(banned.token),
        "signed_out": headers(signed_out.token),
        "backend": headers(BACKEND_KEY),
        "acting": headers(BACKEND_KEY, player="bob"),
        "acting_for_banned": headers(BACKEND_KEY, player=banned.player_id),
    }


@pytest.mark.parametrize("way", ["grpc", "play", "rest"])
async def test_each_caller_gets_the_verdict_of_the_row_and_a_refusal_changes_nothing(calls, strangers, way):
    wrong, scenes = [], {}
    for name, row in ROWS.items():
        if way == "play" and rpc_of(name) not in COMMANDS:
            continue
        for kind, expected in row.verdicts.items():
            scene = scenes.pop(row.table, None) or await Scene().set_up(calls, row.table)
            fields = {field: scene.values.get(value, value) for field, value in row.request.items()}
            verdict = await getattr(calls, way)(rpc_of(name), fields, (strangers | scene.callers)[kind])
            if await scene.state() == scene.before:
                scenes[row.table] = scene
            elif verdict != OK:
                verdict += ", and a change"
            if verdict != expected:
                wrong.append(f"{name} by {kind}: {verdict}, not {expected}")
    assert not wrong, "\n".join(wrong)
