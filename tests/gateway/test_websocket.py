"""Play over a WebSocket, against nodes that do as the test tells them."""

import asyncio
import json
import socket

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus
from websockets.frames import Frame, Opcode

from cardtable.gateway import connection, play, watching, websocket
from cardtable.runtime import waste
from cardtable.runtime.load import CallQueue, Overloaded
from cardtable.v1.service_pb2 import NOTICE_KIND_HEARTBEAT, Error, Notice, Reply
from cardtable.v1.views_pb2 import View
from tests.gateway.rig import reason
from tests.support.peers import until
from tests.support.sockets import JSON, PROTO

WATCH = {"id": 1, "watch_table": {"table_id": "t"}}
MOVE = {"id": 2, "make_move": {"table_id": "t", "text": "draw", "request_id": "r"}}


def view(version, **fields):
    return View(table_id="t", version=version, stamp=f"a{version}", **fields)


async def watcher(rig, *args, watch=WATCH, **options):
    """A socket whose watch has had version 1."""
    client = await rig.play(*args, **options)
    await client.send(watch)
    home, command = await rig.command()
    home.reply(command, view=view(1))
    assert await client.reply() == Reply(id=1, view=view(1))
    return client, home, command


async def refusal(opening):
    with pytest.raises(InvalidStatus) as caught:
        await opening
    return caught.value.response.status_code, json.loads(caught.value.response.body)["error"]["reason"]


@pytest.mark.parametrize("subprotocol", [JSON, PROTO, None])
async def test_each_kind_of_command_gets_its_replies(rig, subprotocol):
    client = await (await rig.start()).play(subprotocol)
    assert not (await client.response()).replies
    answers = [
        (MOVE, {"view": view(2)}),
        (MOVE | {"brief": True}, {"accepted": 3}),
        (MOVE, {"error": Error(code=409, status="ABORTED", reason="STALE_VERSION")}),
        ({"id": 2, "get_view": {"table_id": "t"}}, {"view": view(3)}),
        ({"id": 2, "watch_player": {}}, {"notice": Notice(kind=NOTICE_KIND_HEARTBEAT, cursor="c")}),
    ]
    for sent, answer in answers:
        await client.send(sent)
        home, command = await rig.command()
        assert command.WhichOneof("kind") in sent
        assert command.brief == ("brief" in sent)
        home.reply(command, **answer)
        assert await client.reply() == Reply(id=2, **answer)


async def test_a_command_falls_back_on_the_handshake_and_cannot_claim_an_address(rig):
    await rig.start(trusted_proxies=("127.0.0.1",))
    headers = {"Authorization": "Bearer own", "Cardtable-Player": "p", "Accept-Language": "nl"}
    client = await rig.play(additional_headers=headers | {"X-Forwarded-For": "192.0.2.7"})
    await client.send(MOVE, MOVE | {"token": "other", "language": "ru-RU", "address": "192.0.2.99"})
    got = [(await rig.command())[1] for _ in range(2)]
    assert [(each.token, each.player, each.language, each.address) for each in got] == [
        ("own", "p", "nl", "192.0.2.7"),
        ("other", "", "ru", "192.0.2.7"),
    ]


async def test_moves_keep_their_order(rig):
    client = await (await rig.start(nodes=2)).play()
    texts = [str(number) for number in range(150)]
    await client.send(*({"make_move": {"table_id": "t", "text": text}} for text in texts))
    got = [await rig.command() for _ in texts]
    assert [command.make_move.text for _, command in got] == texts
    assert len({home for home, _ in got}) == 1


async def test_a_cancel_and_a_lost_socket_end_the_watch_at_the_service(rig):
    await rig.start()
    client, _, command = await watcher(rig)
    await client.send({"cancel": 1}, WATCH)
    cancel, again = [(await rig.command())[1] for _ in range(2)]
    assert cancel.cancel == command.id
    client.hang_up()
    assert (await rig.command())[1].cancel == again.id
    await until(lambda: not rig.gateway._connections)


async def test_a_watch_and_a_move_outlive_their_node(rig):
    client, home, _ = await watcher(await rig.start(nodes=2))
    await client.send(MOVE)
    await rig.command()
    await home.stop()
    again = {command.WhichOneof("kind"): (node, command) for node, command in [await rig.command() for _ in range(2)]}
    node, watch = again["watch_table"]
    assert (watch.watch_table.after, watch.watch_table.stamp) == (1, "a1")
    node.reply(watch, view=view(1))
    node.reply(watch, view=view(2))
    assert await client.reply() == Reply(id=1, view=view(2))
    node.reply(again["make_move"][1], view=view(2))
    assert await client.reply() == Reply(id=2, view=view(2))


async def test_a_compact_watch_resumes_from_its_last_update_and_cursor(rig):
    watch = {"id": 1, "watch_table": {"table_id": "t", "compact": True, "cursor": "none"}}
    client, home, command = await watcher(await rig.start(nodes=2), watch=watch)
    for update in (View(version=1, stamp="a1", sequence=2, cursor="c2"), View(version=2, stamp="a2", sequence=3)):
        home.reply(command, view=update)
        assert (await client.reply()).view == update
    await home.stop()
    resumed = (await rig.command())[1].watch_table
    assert (resumed.after, resumed.stamp, resumed.cursor) == (2, "a2", "c2")


async def test_a_drain_answers_the_move_under_way_and_then_asks_to_reconnect(rig):
    client, home, _ = await watcher(await rig.start())
    await client.send(MOVE)
    _, move = await rig.command()
    stopping = asyncio.create_task(rig.gateway.stop())
    await until(lambda: not rig.gateway._server.servers[0].is_serving())
    home.reply(move, view=view(2))
    assert await client.reply() == Reply(id=2, view=view(2))
    assert await client.closed() == 1012
    await stopping


@pytest.mark.parametrize(
    ("origins", "headers", "admitted"),
    [
        ((), {"Origin": "http://{host}"}, True),
        ((), {"Origin": "https://cards.example", "X-Forwarded-Host": "cards.example"}, True),
        ((), {"Origin": "https://cards.example", "X-Forwarded-Host": "cards.example:443"}, True),
        ((), {"Origin": "http://cards.example", "X-Forwarded-Host": "cards.example:443"}, False),
        ((), {"Origin": "https://app.example"}, False),
        ((), {"Origin": "http://127.0.0.1:1"}, False),
        ((), {"Origin": "null"}, False),
        (("https://app.example",), {"Origin": "https://app.example"}, True),
        (("https://app.example",), {"Origin": "https://app.example.org"}, False),
        (("*",), {"Origin": "https://app.example"}, True),
    ],
)
async def test_only_the_gateways_own_pages_and_the_named_origins_may_connect(rig, origins, headers, admitted):
    await rig.start(cors_origins=origins)
    opening = rig.play(additional_headers={k: v.format(host=f"127.0.0.1:{rig.port}") for k, v in headers.items()})
    if admitted:
        assert not (await (await opening).response()).replies
    else:
        assert await refusal(opening) == (403, "ORIGIN_NOT_ALLOWED")


async def test_a_wrong_handshake_gets_the_usual_error(rig):
    await rig.start()
    assert reason(await rig.http.get("/v1/play")) == (400, "NOT_A_WEBSOCKET")
    assert await refusal(rig.play("chat")) == (400, "NOT_A_WEBSOCKET")
    assert await refusal(rig.play(additional_headers={"Authorization": "x"})) == (401, "MALFORMED_AUTHORIZATION")
    url = f"ws://127.0.0.1:{rig.port}"
    assert await refusal(connect(f"{url}/v1/play?token=secret", proxy=None)) == (400, "UNKNOWN_PARAMETER")
    assert await refusal(connect(f"{url}/nowhere", proxy=None)) == (404, "NO_SUCH_ROUTE")


async def test_a_busy_gateway_refuses_commands_and_handshakes(rig, monkeypatch):
    async def no_turn(*_, **__):
        raise Overloaded

    client = await (await rig.start()).play()
    monkeypatch.setattr(CallQueue, "turn", no_turn)
    await client.send(MOVE)
    assert (await client.reply()).error.reason == "OVERLOADED"
    assert await refusal(rig.play()) == (503, "OVERLOADED")


async def test_a_bad_command_fails_alone(rig, monkeypatch):
    monkeypatch.setattr(play, "MOST_OPEN", 2)
    client, _, _ = await watcher(await rig.start())
    watch = {"watchTable": {"tableId": "t"}}
    commands = [{"id": 3, "makeMove": {"txet": "draw"}}, {"id": 4}, *({"id": each} | watch for each in (1, 5, 6))]
    await client.socket.send(json.dumps({"commands": commands}))
    replies = [await client.reply() for _ in range(4)]
    assert [(reply.id, reply.error.reason, reply.error.metadata.get("field")) for reply in replies] == [
        (3, "UNKNOWN_FIELD", "commands[0].makeMove.txet"),
        (4, "INVALID_FIELD", "kind"),
        (1, "INVALID_FIELD", "id"),
        (6, "TOO_MANY_COMMANDS", None),
    ]
    assert (await rig.command())[1].HasField("watch_table")


@pytest.mark.parametrize(
    ("subprotocol", "message", "cause"),
    [
        (JSON, b"{", "INVALID_JSON"),
        (JSON, b'{"commands": "\xff"}', "INVALID_ENCODING"),
        (JSON, b'{"id": 1, "watchTable": {}}', "UNKNOWN_FIELD"),
        (JSON, b'{"commands": {}}', "INVALID_FIELD"),
        (JSON, b'{"commands": [{"id": -1}]}', "INVALID_FIELD"),
        pytest.param(JSON, b"[" * 60000, "NESTED_TOO_DEEPLY", id="deep"),
        (PROTO, b'{"commands": []}', "UNREADABLE_MESSAGE"),
    ],
    ids=lambda value: value[:24],
)
async def test_an_unreadable_message_ends_the_socket_with_its_cause(rig, caplog, subprotocol, message, cause):
    client = await (await rig.start()).play(subprotocol)
    await client.socket.send(message, text=True)
    assert (await client.reply()).error.reason == cause
    assert await client.closed() == 1007
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


async def test_a_message_past_the_limit_ends_only_its_socket(rig):
    other, home, command = await watcher(await rig.start(max_body=500))
    client = await rig.play()
    await client.socket.send(" " * 501)
    assert await client.closed() == 1009
    home.reply(command, view=view(2))
    assert (await other.reply()).view.version == 2


@pytest.mark.parametrize("opcode", [Opcode.CONT, Opcode.TEXT])
async def test_endless_empty_fragments_or_messages_end_the_socket(rig, opcode):
    client = await (await rig.start()).play()
    first, rest = (Frame(each, b"", fin=opcode is Opcode.TEXT).serialize(mask=True) for each in (Opcode.TEXT, opcode))
    client.socket.transport.write(first + rest * 5 * websocket.MOST_WAITING)
    assert await client.closed() == 1006


async def test_a_socket_that_wastes_commands_is_read_more_slowly(rig, monkeypatch):
    monkeypatch.setattr(waste, "WASTED_PER_SECOND", 0.001)
    await rig.start()
    wasteful, other = await rig.play(), await rig.play()
    await wasteful.send({"id": 9})
    await wasteful.reply()
    await wasteful.send(WATCH)
    await other.send(MOVE)
    assert (await rig.command())[1].HasField("make_move")
    assert rig.commands.empty()


async def test_a_client_that_does_not_read_is_disconnected(rig):
    await rig.start()
    sock = socket.socket()
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    sock.connect(("127.0.0.1", rig.port))
    client, home, command = await watcher(rig, PROTO, sock=sock)
    client.socket.transport.pause_reading()
    for version in range(2, 60):
        home.reply(command, view=view(version, game="x" * 200_000))
    assert (await rig.command())[1].cancel == command.id


async def test_a_peer_that_answers_no_ping_loses_its_watch(rig):
    client, _, command = await watcher(await rig.start())
    [served] = rig.gateway._connections
    assert served.ping_interval == served.ping_timeout == websocket.PING_SECONDS
    client.socket.transport.pause_reading()
    served.ping_timeout = 0.01
    served.send_keepalive_ping()
    assert (await rig.command())[1].cancel == command.id


async def test_heartbeats_come_and_only_a_socket_without_commands_is_closed_as_idle(rig, monkeypatch):
    monkeypatch.setattr(watching, "HEARTBEAT_EVERY", 0.01)
    client, home, command = await watcher(await rig.start(), max_queue=None)
    idle = await rig.play(max_queue=None)
    monkeypatch.setattr(connection, "CLIENT_SECONDS", 0.05)
    assert (await idle.closed(), idle.socket.close_reason) == (1000, "IDLE")
    for _ in range(20):
        assert not (await client.response()).replies
    home.reply(command, view=view(2))
    assert (await client.reply()).view.version == 2
