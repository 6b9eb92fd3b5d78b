"""Past its capacity a node refuses, and it never carries out what its caller has given up on."""

import asyncio
import time
from contextlib import suppress

import grpc
import httpx
import pytest

from cardtable.client import AsyncClient, NotFound, session
from cardtable.identity.caller import Caller
from cardtable.rpc import play as play_module
from cardtable.rpc import servicer
from cardtable.rpc.abandon import abandon
from cardtable.runtime import load
from cardtable.runtime.load import BACKLOG_SECONDS, LONGEST_WAIT, Overloaded
from cardtable.store import StoreUnavailable
from cardtable.texts import Refusal
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.support.grpc_calls import AS_ADA, error_info, headers, outcome
from tests.support.in_process import ADA, BOB, Held, move, moves_made, pesten
from tests.support.nodes import BACKEND_KEY
from tests.support.peers import until


class Saturated:
    """Once a queue's round is full, no next one begins until `relieve`. Its time is the test's."""

    def __init__(self, monkeypatch, clock):
        self.waiting, self._idle, join = 0, asyncio.Event(), load.Waiters.join

        def counted(callers, caller):
            self.waiting += 1
            return join(callers, caller)

        monkeypatch.setattr(load.Waiters, "join", counted)
        monkeypatch.setattr(load.CallQueue, "_catch_up", lambda queue: self._idle.wait())
        monkeypatch.setattr(load, "monotonic", clock.elapsed)
        self.relieve = self._idle.set

    async def fill(self, queue):
        while queue._room > 0:
            await queue.turn("others", is_move=True)


@pytest.fixture
def saturated(monkeypatch, clock):
    saturated = Saturated(monkeypatch, clock)
    yield saturated
    saturated.relieve()


def ada_plays(table_id, command_id=1, text="play 5H"):
    return {"id": command_id, "token": BACKEND_KEY, "player": "ada", "make_move": {"table_id": table_id, "text": text}}


async def test_behind_a_backlog_every_kind_of_call_is_refused_with_a_time_to_retry(serve, saturated, clock):
    served = await serve()
    table_id, play = await pesten(served.node), served.play()
    await saturated.fill(served.node.calls)
    await play.send(ada_plays(table_id), {"id": 2, "get_view": {"table_id": table_id}})
    await until(lambda: saturated.waiting == 2)
    clock.advance(BACKLOG_SECONDS + 0.1)

    await play.send(ada_plays(table_id, 3), {"id": 4, "watch_table": {"table_id": table_id}})
    assert await play.answers(2) == {3: "OVERLOADED", 4: "OVERLOADED"}
    with pytest.raises(grpc.aio.AioRpcError) as refused:
        await served.stub.MakeMove(pb.MakeMoveRequest(table_id=table_id, text="play 9H"), metadata=AS_ADA)
    assert (refused.value.code().name, dict(error_info(refused.value).metadata)) == (
        "UNAVAILABLE",
        {"retry_after": "1"},
    )
    assert await outcome(served.stub.WatchTable(pb.WatchTableRequest(table_id=table_id)).read()) == "OVERLOADED"
    async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{await served.gateway()}", verify=False) as http:
        for path in "/v1/games", f"/v1/tables/{table_id}", f"/v1/tables/{table_id}/updates":
            reply = await http.get(path)
            assert (reply.status_code, reply.headers["retry-after"]) == (503, "1")
            assert reply.json()["error"]["reason"] == "OVERLOADED"

    saturated.relieve()
    assert await play.answers(2) == {1: "view", 2: "view"}
    assert await moves_made(served.node, table_id) == ["play 5H"]


async def test_a_backlog_of_reads_and_new_tables_refuses_no_move(serve, saturated, clock):
    served = await serve()
    table_id = await pesten(served.node)
    await saturated.fill(served.node.calls)
    waiting = served.stub.ListTables(pb.ListTablesRequest())
    await until(lambda: saturated.waiting)
    clock.advance(BACKLOG_SECONDS + 0.1)
    assert await outcome(served.stub.CreateTable(pb.CreateTableRequest(game="pesten"), metadata=AS_ADA)) == "OVERLOADED"
    moving = served.stub.MakeMove(pb.MakeMoveRequest(table_id=table_id, text="play 5H"), metadata=AS_ADA)
    await until(lambda: saturated.waiting == 3)
    saturated.relieve()
    assert [await outcome(moving), await outcome(waiting)] == ["OK", "OK"]


async def test_moves_of_several_players_on_one_stream_keep_their_order_in_the_queue(serve, saturated):
    served = await serve()
    table_id, play = await pesten(served.node), served.play()
    await saturated.fill(served.node.calls)
    bob_plays = ada_plays(table_id, 3, "play 6H") | {"player": "bob"}
    await play.send(ada_plays(table_id, 1, "play 4C"), ada_plays(table_id, 2), bob_plays)
    await until(lambda: saturated.waiting == 3)
    saturated.relieve()
    assert await play.answers(3) == {1: "CARD_DOES_NOT_FIT", 2: "view", 3: "view"}


async def test_the_python_client_waits_as_long_as_it_is_told(serve, saturated, clock, monkeypatch):
    served, pauses = await serve(), []
    await saturated.fill(served.node.calls)
    waiting = served.stub.ListGames(pb.ListGamesRequest())
    await until(lambda: saturated.waiting)
    clock.advance(BACKLOG_SECONDS + 0.1)

    class Time:
        @staticmethod
        async def sleep(seconds):
            pauses.append(seconds)
            saturated.relieve()
            await waiting

    monkeypatch.setattr(session, "asyncio", Time)
    async with AsyncClient(served.target) as client:
        with pytest.raises(NotFound) as refused:
            await client.with_token(BACKEND_KEY).table("absent")
    assert len(pauses) == 1 and pauses[0] > 1
    assert not refused.value.after_lost_reply


async def test_calls_that_a_node_does_not_even_take_in_are_dropped(serve):
    served = await serve()
    with grpc.insecure_channel(served.target) as channel:
        list_games = TableServiceStub(channel).ListGames
        await asyncio.to_thread(list_games, pb.ListGamesRequest())
        calls = [list_games.future(pb.ListGamesRequest()) for _ in range(5)]
        time.sleep(LONGEST_WAIT + 1)  # the node's event loop stands still
        await until(lambda: all(call.done() for call in calls))
    assert [call.code().name for call in calls].count("CANCELLED") >= 4


async def test_one_tables_backlog_is_refused_too(nodes, clock, monkeypatch):
    monkeypatch.setattr(load, "monotonic", clock.elapsed)
    node = await nodes.start()
    table_id, commit = await pesten(node), Held(node.store.tables, "commit")
    first = asyncio.ensure_future(move(node, table_id, ADA, "play 5H"))
    second = asyncio.ensure_future(move(node, table_id, BOB, "play 6H"))
    await commit.reached()
    clock.advance(BACKLOG_SECONDS + 0.1)
    with pytest.raises(Overloaded):
        await move(node, table_id, BOB, "play KH")
    clock.advance(LONGEST_WAIT)
    commit.release()
    await first
    with pytest.raises(Overloaded):
        await second
    assert await moves_made(node, table_id) == ["play 5H"]


async def test_a_strangers_flood_at_a_table_neither_holds_up_nor_shuts_out_its_players(nodes, clock, monkeypatch):
    monkeypatch.setattr(load, "monotonic", clock.elapsed)
    node = await nodes.start()
    table_id, reading, ended = await pesten(node), Held(node.store.tables, "load"), []

    async def call(caller):
        await node.calls.turn(caller.player_id, is_move=True)
        with suppress(Refusal):
            await move(node, table_id, caller, "play 5H")
        ended.append(caller)

    flood = [asyncio.create_task(call(Caller("user:eve"))) for _ in range(20)]
    await reading.reached()
    reading.release()
    await asyncio.gather(call(ADA), *flood)
    assert ended.index(ADA) <= 3
    assert await moves_made(node, table_id) == ["play 5H"]


async def cancelled_call(served, table_id):
    call = served.stub.MakeMove(pb.MakeMoveRequest(table_id=table_id, text="play 5H"), metadata=AS_ADA)
    return call.cancel


async def passed_deadline(served, table_id):
    call = served.stub.MakeMove(pb.MakeMoveRequest(table_id=table_id, text="play 5H"), metadata=AS_ADA, timeout=2)
    return lambda: call


async def cancelled_command(served, table_id):
    await (play := served.play()).send(ada_plays(table_id))
    return lambda: asyncio.ensure_future(play.send({"id": 2, "cancel": 1}))


async def cancelled_stream(served, table_id):
    await (play := served.play()).send(ada_plays(table_id))
    return play.stream.cancel


async def closed_connection(served, table_id):
    _, writer = await asyncio.open_connection("127.0.0.1", await served.gateway())
    head = "".join(f"{name}: {value}\r\n" for name, value in headers(BACKEND_KEY, player="ada"))
    body = '{"text": "play 5H"}'
    writer.write(
        f"POST /v1/tables/{table_id}/moves HTTP/1.1\r\n{head}Content-Length: {len(body)}\r\n\r\n{body}".encode()
    )
    return writer.close


WAYS_TO_GIVE_UP = [cancelled_call, cancelled_command, cancelled_stream, closed_connection]


@pytest.mark.parametrize("send", [*WAYS_TO_GIVE_UP, passed_deadline])
async def test_a_move_that_is_given_up_before_its_commit_is_not_made(serve, nodes, send):
    served = await serve()
    table_id, reading = await pesten(await nodes.start()), Held(served.node.store.tables, "load")
    give_up = await send(served, table_id)
    await reading.reached()
    given_up = give_up()  # noqa: F841  # a call that is collected is cancelled
    await until(reading._verdict.cancelled)
    assert await moves_made(served.node, table_id) == []


@pytest.mark.parametrize("send", WAYS_TO_GIVE_UP)
async def test_a_move_that_is_given_up_during_its_commit_is_followed_up(serve, monkeypatch, send):
    served, told, asked = await serve(), [], []
    table_id, commit = await pesten(served.node), Held(served.node.store.tables, "commit", "after")
    served.node.repository.on_commit.append(lambda before, table, entry: told.append(entry.move.text))
    for module in play_module, servicer:
        monkeypatch.setattr(module, "abandon", lambda task: asked.append(task) or abandon(task))
    give_up = await send(served, table_id)
    await commit.reached()
    give_up()
    await until(lambda: asked)
    commit.release()
    await until(lambda: told == ["play 5H"])


async def test_a_call_that_fails_in_its_commit_after_its_caller_has_left_is_logged_as_any_failure(
    serve, monkeypatch, caplog
):
    served, asked = await serve(), []
    commit = Held(served.node.store.tables, "commit")
    monkeypatch.setattr(servicer, "abandon", lambda task: asked.append(task) or abandon(task))
    call = served.stub.CreateTable(pb.CreateTableRequest(game="pesten"), metadata=AS_ADA)
    await commit.reached()
    call.cancel()
    await until(lambda: asked)
    commit.fail(StoreUnavailable("The store is gone."))
    await until(lambda: "The store failed a call: The store is gone." in caplog.messages)
