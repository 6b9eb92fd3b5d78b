"""Three users do their whole job, across two nodes."""

import asyncio
import json
import random
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from standardwebhooks import Webhook

from cardtable.v1 import service_pb2 as pb
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.support.credentials import APP_FLAGS, JWT_SECRET, signed
from tests.support.nodes import BACKEND_KEY, Node
from tests.support.peers import MockServer, until
from tests.support.redis import RedisServer
from tests.support.rest import FINISHED, Player, at, zone

WEBHOOK_SECRET = "whsec_" + "YWJj" * 8


def user(node, name):
    return Player(node.url, token=signed(JWT_SECRET, "HS256", sub=name))


def together(players, table):
    with ThreadPoolExecutor(len(players)) as pool:
        return list(pool.map(lambda player: player.play_out(player.view(table)), players))


async def test_a_mobile_app_with_its_own_accounts(tmp_path):
    async with MockServer() as push:
        flags = ["--jwt-secret", JWT_SECRET, *APP_FLAGS]
        flags += ["--webhook-url", push.url, "--webhook-secret", WEBHOOK_SECRET]
        with (
            RedisServer(tmp_path) as redis,
            Node(tmp_path, *flags, store=redis.url) as a,
            Node(tmp_path, *flags, store=redis.url) as b,
        ):
            end, race = await asyncio.to_thread(friends_and_strangers, a, b)

            def told(table):
                calls = [Webhook(WEBHOOK_SECRET).verify(call.body, call.headers) for call in push.calls]
                return list(
                    {call["id"]: call for call in calls if call["data"]["tableId"] == table["tableId"]}.values()
                )

            await until(
                lambda: all({"table.started", "table.finished"} <= {c["type"] for c in told(t)} for t in (end, race))
            )
    turns = [call["data"] for call in told(end) if call["type"] == "table.waiting"]
    assert {turn["playerId"] for turn in turns} == {"user:ada", "user:bob", "user:cas", "user:dana"}
    assert all(turn["labels"] == {"group": "family"} for turn in turns)
    assert "CARD_" not in json.dumps(told(end))
    assert len(told(race)) <= 4 < race["version"] / 4


def friends_and_strangers(a, b):
    assert Player(a.url, token="").refused("POST", "/v1/players")[1] == "GUESTS_DISABLED"
    ada, bob, cas, dana = friends = [user(a, "ada"), user(b, "bob"), user(a, "cas"), user(b, "dana")]
    table = ada.create("manillen", startMode="host", labels={"group": "family"}, options={"manillen": {"target": 1}})
    assert bob.join(table, seat=2)["seats"][2]["team"] == table["seats"][0]["team"]
    cas.join(table), dana.join(table)
    ada.ok("POST", at(table, "start"), {"entropy": "a roll of the dice"})

    hand = zone(cas.view(table), "hand-1")
    phone = user(b, "cas")  # it lost its connection and all that it knew
    (mine,) = phone.ok("GET", "/v1/tables", mine=True)["tables"]
    ticket = phone.ok("POST", "/v1/tickets")["ticket"]
    with Player(b.url, token="").stream(at(mine, "updates"), ticket=ticket) as updates:
        assert zone(next(updates), "hand-1") == hand

    end = together(friends, table)[0]
    assert end["result"]["winners"] in ([0, 2], [1, 3])
    assert dana.ok("POST", at(end, "rematch"))["seat"] == 3
    matches = [
        player.ok("POST", "/v1/matches", {"game": "toepen", "seats": 2}) for player in (user(a, "x"), user(b, "y"))
    ]
    assert matches[0]["tableId"] == matches[1]["tableId"]
    return end, ada.play_out(ada.create("zenuwen", seats=2, bots=1, options={"zenuwen": {"maxRounds": 1}}))


def test_a_tournament_backend_seats_its_users_and_collects_the_results(two_nodes):
    organiser = [("authorization", f"Bearer {BACKEND_KEY}")]
    with grpc.insecure_channel(two_nodes[0].target) as one, grpc.insecure_channel(two_nodes[1].target) as other:
        stubs, rng = [TableServiceStub(one), TableServiceStub(other)], random.Random(1)

        def play(pair, stage):
            plan = [{"player_id": name, "display_name": name.title()} for name in pair]
            request = pb.CreateTableRequest(
                game="toepen", seat_plan=plan, labels={"stage": stage}, options={"toepen": {"max_points": 3}}
            )
            view = stubs[0].CreateTable(request, metadata=organiser)
            assert not view.HasField("seat") and not any(pile.cards for pile in view.zones)
            while view.waiting_for:
                acting, stub = [*organiser, ("cardtable-player", pair[view.waiting_for[0]])], rng.choice(stubs)
                view = stub.GetView(pb.GetViewRequest(table_id=view.table_id), metadata=acting)
                view = stub.MakeMove(
                    pb.MakeMoveRequest(table_id=view.table_id, text=view.legal_moves[0].text), metadata=acting
                )
            record = stubs[1].GetRecord(pb.GetRecordRequest(table_id=view.table_id), metadata=organiser)
            assert record.labels == {"stage": stage}
            return record.result.ranking[0].player_id

        finalists = [play(pair, "semi-final") for pair in (["ann", "ben"], ["cor", "dirk"])]
        champion = play(finalists, "final")
        listed = stubs[1].ListTables(pb.ListTablesRequest(mine=True, game="toepen"), metadata=organiser).tables
        assert [table.result.ranking[0].player_id for table in listed if table.labels["stage"] == "final"] == [champion]


@pytest.mark.sampled(1)
@pytest.mark.parametrize("brief", [True, False])
async def test_a_script_plays_many_tables_on_one_stream(two_nodes, brief):
    script = Player(two_nodes[0].url)
    tables = [script.create(seats=2, bots=1, options={"pesten": {"handSize": 2}})["tableId"] for _ in range(12)]
    async with grpc.aio.insecure_channel(two_nodes[1].target) as channel:
        stream = TableServiceStub(channel).Play(metadata=[("authorization", f"Bearer {script.token}")], timeout=200)
        await stream.write(
            pb.PlayRequest(commands=[{"id": n, "watch_table": {"table_id": t}} for n, t in enumerate(tables)])
        )
        playing, answers = set(tables), set()
        while playing:
            moves = []
            for reply in (await stream.read()).replies:
                view = reply.view
                if reply.id == 99:
                    answers.add(reply.error.reason or reply.WhichOneof("kind"))
                elif view.HasField("result"):
                    playing.discard(view.table_id)
                elif view.seat in view.waiting_for:
                    move = {
                        "table_id": view.table_id,
                        "text": view.legal_moves[0].text,
                        "expected_version": view.version,
                    }
                    moves.append({"id": 99, "brief": brief, "make_move": move})
            if moves:
                await stream.write(pb.PlayRequest(commands=moves))
        stream.cancel()
    assert answers - {"STALE_VERSION", "ALREADY_FINISHED"} == {"accepted" if brief else "view"}
    assert {table["status"] for table in script.ok("GET", "/v1/tables", mine=True)["tables"]} == {FINISHED}
