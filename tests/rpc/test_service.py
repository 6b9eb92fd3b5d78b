"""The service as a gRPC client meets it."""

import json

import grpc
import pytest
from google.rpc import error_details_pb2, status_pb2
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest, ServerReflectionResponse

from cardtable.client import Client
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.support.nodes import Node
from tests.support.redis import RedisServer, wait_until
from tests.support.rest import Player, at
from tests.support.tables import two_people
from tests.support.tls import self_signed


@pytest.fixture
def channel(node):
    with grpc.insecure_channel(node.target) as opened:
        yield opened


def refusal(call, *arguments, **more):
    with pytest.raises(grpc.RpcError) as caught:
        call(*arguments, **more)
    info = error_details_pb2.ErrorInfo()
    status_pb2.Status.FromString(dict(caught.value.trailing_metadata())["grpc-status-details-bin"]).details[0].Unpack(
        info
    )
    return caught.value.code().name, info.reason


def test_it_describes_itself_by_reflection(channel):
    reflected = ProtoReflectionDescriptorDatabase(channel)
    assert {"cardtable.v1.TableService", "grpc.health.v1.Health"} <= set(reflected.get_services())
    assert reflected.FindFileContainingSymbol("cardtable.v1.View").name == "cardtable/v1/views.proto"


def test_reflection_v1_answers_and_describes_itself(channel):
    service = "grpc.reflection.v1.ServerReflection"
    ask = channel.stream_stream(
        f"/{service}/ServerReflectionInfo",
        ServerReflectionRequest.SerializeToString,
        ServerReflectionResponse.FromString,
    )
    questions = ServerReflectionRequest(list_services=""), ServerReflectionRequest(file_containing_symbol=service)
    listed, described = ask(iter(questions))
    assert {service, "cardtable.v1.TableService"} <= {each.name for each in listed.list_services_response.service}
    assert b".grpc.reflection.v1.ServerReflectionRequest" in described.file_descriptor_response.file_descriptor_proto[0]


def test_errors_carry_their_reason(channel, node):
    stub, auth = TableServiceStub(channel), [("authorization", f"Bearer {Player(node.url).token}")]
    assert refusal(stub.GetGame, pb.GetGameRequest(game="x")) == ("NOT_FOUND", "UNKNOWN_GAME")
    assert refusal(stub.ListGames, pb.ListGamesRequest(), metadata=[("authorization", "junk")])[0] == "UNAUTHENTICATED"
    assert refusal(channel.unary_unary("/cardtable.v1.TableService/GetView"), b"\xff") == (
        "INVALID_ARGUMENT",
        "UNREADABLE_MESSAGE",
    )
    for odd in ({"bot_level": 9}, {"options": {"pesten": {"king": 9}}}, {"options": {"custom": {"x": float("nan")}}}):
        assert (
            refusal(stub.CreateTable, pb.CreateTableRequest(game="pesten", **odd), metadata=auth)[0]
            == "INVALID_ARGUMENT"
        )


def test_a_bad_command_fails_alone_and_moves_keep_their_order(channel, node):
    ada, bob, view = two_people(node)
    moves = [(ada, "play 5H"), (ada, "play 9H"), (bob, "play 6H")]
    commands = [
        {"id": n, "token": player.token, "brief": True, "make_move": {"table_id": view["tableId"], "text": text}}
        for n, (player, text) in enumerate(moves)
    ]
    commands += [{"id": 3}, {"id": 4, "watch_table": {"table_id": "gone"}}, {"id": 5, "watch_player": {}}]
    responses = TableServiceStub(channel).Play(iter([pb.PlayRequest(commands=commands)]), timeout=60)
    answers = {reply.id: reply.accepted or reply.error.reason for response in responses for reply in response.replies}
    assert answers == {0: 3, 1: "NOT_YOUR_TURN", 2: 4, 3: "INVALID_FIELD", 4: "TABLE_NOT_FOUND", 5: "TOKEN_MISSING"}


def test_many_open_streams_do_not_starve_a_move(channel, node):
    ada, _, view = two_people(node)
    streams = [TableServiceStub(channel).WatchTable(pb.WatchTableRequest(table_id=view["tableId"])) for _ in range(200)]
    assert {next(stream).version for stream in streams} == {view["version"]}
    ada.move(view, "play 5H")
    assert {next(stream).version for stream in streams} == {view["version"] + 1}


def test_readiness_follows_the_store_and_a_drain_ends_streams(tmp_path):
    with (
        RedisServer(tmp_path, "--appendonly", "yes", "--appendfsync", "always") as redis,
        Node(tmp_path, store=redis.url) as lone,
        grpc.insecure_channel(lone.target) as opened,
    ):
        ada, _, view = two_people(lone)

        def serving(name=""):
            return health_pb2_grpc.HealthStub(opened).Check(health_pb2.HealthCheckRequest(service=name)).status == 1

        stream = TableServiceStub(opened).WatchTable(pb.WatchTableRequest(table_id=view["tableId"]), timeout=120)
        next(stream)
        redis.kill()
        wait_until(lambda: not serving(), "the node to be unready")
        assert serving("liveness")
        assert ada.refused("POST", at(view, "moves"), {"text": "play 5H"}) == (503, "UNAVAILABLE")
        redis.start()
        wait_until(serving, "the node to be ready")
        ada.move(view, "play 5H")
        assert next(update for update in stream if not update.heartbeat).version == view["version"] + 1
        assert lone.stop() == 0
        assert refusal(list, stream) == ("UNAVAILABLE", "UNAVAILABLE")


def test_logs_and_metrics_tell_of_calls_but_hold_no_token_or_card(tmp_path):
    with Node(tmp_path, "--log-level", "debug") as lone:
        ada, _, view = two_people(lone)
        ada.send("POST", at(view, "moves"), {"text": "play 4C"}, headers={"X-Request-Id": "trace-1"})
        ada.move(view, "play 5H")
        metrics = ada.send("GET", "/metrics").text
    lines = [json.loads(line) for line in lone.log.splitlines()]
    assert [line["reason"] for line in lines if line.get("request_id") == "trace-1" and "reason" in line] == [
        "CARD_DOES_NOT_FIT"
    ]
    assert not any(secret in lone.log for secret in (ada.token, view["tableId"], view["inviteCode"], "4C", "9H"))
    assert "cardtable_commits_total 3.0" in metrics


def test_no_metric_tells_that_the_rules_refused_a_move(tmp_path):
    def counts():
        lines = ada.send("GET", "/metrics").text.splitlines()
        return [line for line in lines if line.startswith("cardtable_") and 'route="metrics"' not in line]

    with Node(tmp_path) as lone:
        ada, bob, view = two_people(lone)
        before = counts()
        tries = (ada, "play 4C"), (ada, "draw"), (ada, "play AS"), (ada, "nonsense"), (bob, "play 6H")
        assert {player.refused("POST", at(view, "moves"), {"text": text})[0] for player, text in tries} == {400}
        assert counts() == before
        assert Player(lone.url, token="wrong").refused("POST", at(view, "moves"), {"text": "draw"})[0] == 401
        assert any("TOKEN_INVALID" in line for line in counts())


def test_grpc_is_served_over_tls_to_clients_and_gateways(tmp_path):
    cert, key = self_signed(tmp_path)
    for path in cert, key:  # as an editor on Windows saves them
        path.write_text(path.read_text(), encoding="utf-8-sig", newline="\r\n")
    with Node(tmp_path, "--tls-cert", cert, "--tls-key", key, tier="service") as service:
        with Node(tmp_path, "--service", service.target, "--service-ca", cert, tier="gateway") as gateway:
            assert Player(gateway.url).create()["version"] == 1
        with Client(f"grpcs://{service.target}", tls=cert) as client:
            assert client.games()
        with grpc.insecure_channel(service.target) as plain, pytest.raises(grpc.RpcError):
            TableServiceStub(plain).ListGames(pb.ListGamesRequest(), timeout=20)
