"""Spreading calls over nodes, and what happens when nodes go."""

import asyncio
import socket

import grpc
import pytest

from cardtable.client import link
from cardtable.gateway import Gateway, GatewaySettings, admission, node, pool
from cardtable.runtime import load
from cardtable.runtime.load import CallQueue
from cardtable.texts.reasons import OVERLOADED, UNAVAILABLE
from cardtable.v1.views_pb2 import View
from tests.gateway.rig import reason
from tests.support.peers import until
from tests.support.tls import self_signed


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(node, "CHECK_EVERY", 0.05)


@pytest.fixture
def dead_address():
    with socket.socket() as bound_but_deaf:
        bound_but_deaf.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{bound_but_deaf.getsockname()[1]}"


async def test_calls_spread_over_live_nodes_and_skip_a_dead_one(rig, dead_address):
    first, second = await rig.node(), await rig.node()
    await rig.start(0, services=(first.address, dead_address, f"dns:///{second.address}"))
    await rig.until_usable(2)
    for _ in range(6):
        await rig.http.get("/v1/games")
    assert (len(first.calls), len(second.calls)) == (3, 3)


async def test_tables_spread_over_the_nodes_and_each_keeps_to_one(rig):
    await rig.start(2)
    homes = set()
    for table in [*range(12), *range(12)]:
        sent = rig.send("GET", f"/v1/tables/t{table}")
        home, command = await rig.command()
        home.reply(command, view=View())
        homes.add((table, home))
        await sent
    assert len(homes) == 12 and {home for _, home in homes} == set(rig.nodes)


async def test_a_name_is_looked_up_again_and_every_address_is_used(rig, monkeypatch):
    first, second = await rig.node(), await rig.node()
    addresses = {first.address}

    async def resolve(host, port):
        return set(addresses)

    monkeypatch.setattr(pool, "resolve", resolve)
    monkeypatch.setattr(pool, "RESOLVE_EVERY", 0.02)
    monkeypatch.setattr(pool, "_RESOLVE_AGAIN", 0.02)
    await rig.start(0, services=("service.invalid:1",))
    await rig.until_usable(1)
    addresses.add(second.address)
    await rig.until_usable(2)
    addresses.remove(first.address)
    await rig.until_usable(1)
    await rig.http.get("/v1/games")
    assert (len(first.calls), len(second.calls)) == (0, 1)


async def test_a_long_poll_moves_on_from_a_node_that_is_no_longer_listed(rig, monkeypatch):
    first, second = await rig.node(), await rig.node()
    listed = [first]

    async def resolve(host, port):
        return {listed[0].address}

    monkeypatch.setattr(pool, "resolve", resolve)
    monkeypatch.setattr(pool, "RESOLVE_EVERY", 0.02)
    monkeypatch.setattr(pool, "_RESOLVE_AGAIN", 0.02)
    await rig.start(0, services=("service.invalid:1",))
    await rig.until_usable(1)
    sent = rig.send("GET", "/v1/tables/t?after=4")
    assert (await rig.command())[0] is first
    listed[0] = second
    other, again = await rig.command()
    other.reply(again, view=View(version=5))
    assert other is second and (await sent).json()["version"] == 5


@pytest.mark.parametrize("target", ["localhost", "localhost:http", ":50051", "a..b:1", ""])
def test_an_unreadable_service_address_is_refused_at_once(target):
    with pytest.raises(ValueError, match="HOST:PORT"):
        Gateway(GatewaySettings((target,)))


@pytest.mark.parametrize(("certified", "status"), [("localhost", 200), ("other.invalid", 503)])
async def test_tls_checks_the_services_name_and_not_its_address(rig, tmp_path, certified, status):
    cert, key = self_signed(tmp_path, f"DNS:{certified}")
    secured = await rig.node(None, grpc.ssl_server_credentials([(key.read_bytes(), cert.read_bytes())]))
    await rig.start(0, services=(f"localhost:{secured.port}",), service_ca=cert)
    await rig.until_usable(int(status == 200))
    assert (await rig.http.get("/v1/games")).status_code == status


async def test_commands_share_one_stream_and_get_their_own_replies(rig):
    await rig.start()
    sent = [rig.send("GET", f"/v1/tables/t{number}") for number in range(30)]
    commands = [await rig.command() for _ in sent]
    for home, command in reversed(commands):
        home.reply(command, view=View(table_id=command.get_view.table_id))
    assert [(await reply).json()["tableId"] for reply in sent] == [f"t{number}" for number in range(30)]
    assert rig.nodes[0].streams == 1 and len(rig.nodes[0].batches) < len(sent)


async def test_without_a_service_the_gateway_is_alive_but_not_ready_and_says_503(rig, dead_address):
    await rig.start(0, services=(dead_address,))
    paths = ("/readyz", "/v1/games", "/v1/tables/t?after=1", "/v1/tables/t/updates")
    for response in await asyncio.gather(*map(rig.http.get, paths)):
        assert (reason(response), response.headers["retry-after"]) == ((503, "UNAVAILABLE"), "1")
    assert (await rig.http.get("/healthz")).status_code == 200


async def test_a_service_that_comes_back_is_found_again(rig):
    await rig.start()
    await rig.nodes[0].stop()
    await rig.until_usable(0)
    await rig.node(rig.nodes[0].address)
    await rig.until_usable(1)
    assert (await rig.http.get("/v1/games")).status_code == 200


async def test_readiness_follows_the_services_health(rig):
    await rig.start()
    assert (await rig.http.get("/readyz")).status_code == 200
    await rig.nodes[0].set_serving(False)
    await rig.until_usable(0)
    assert (await rig.http.get("/readyz")).status_code == 503


async def test_an_unhealthy_node_is_passed_over(rig):
    await rig.start(2)
    await rig.nodes[0].set_serving(False)
    await rig.until_usable(1)
    for _ in range(4):
        await rig.http.get("/v1/games")
    assert [len(each.calls) for each in rig.nodes] == [0, 4]


async def test_a_move_in_flight_is_not_sent_twice_without_a_request_id(rig):
    await rig.start(2)
    sent = rig.send("POST", "/v1/tables/t/moves", json={"text": "draw"})
    home, _ = await rig.command()
    await home.stop()
    assert reason(await sent) == (503, "UNAVAILABLE")
    assert rig.commands.empty()


@pytest.mark.parametrize("fault", ["dies", "drains", "freezes"])
async def test_a_move_with_a_request_id_goes_on_to_another_node(rig, monkeypatch, fault):
    await rig.start(2)
    sent = rig.send("POST", "/v1/tables/t/moves", json={"text": "draw", "requestId": "r"})
    home, command = await rig.command()
    if fault == "dies":
        await home.stop()
    elif fault == "drains":
        monkeypatch.setattr(pool, "_AT_ONCE", 30)
        home.reply(command, error=UNAVAILABLE().to_error())
    else:
        monkeypatch.setattr(link, "HEALTH_TIMEOUT", 0.3)
        home.frozen = True
    other, again = await rig.command()
    other.reply(again, view=View(version=5))
    assert other is not home and again.make_move == command.make_move
    assert (await sent).json()["version"] == 5


@pytest.mark.parametrize("path", ["/v1/tables/t?after=1", "/v1/tables/t/updates"])
async def test_a_slow_503_ends_a_long_poll_or_the_opening_of_a_stream(rig, monkeypatch, path):
    monkeypatch.setattr(pool, "_AT_ONCE", 0)
    await rig.start(2)
    sent = rig.send("GET", path)
    home, command = await rig.command()
    home.reply(command, error=UNAVAILABLE().to_error())
    assert reason(await sent) == (503, "UNAVAILABLE")
    assert rig.commands.empty()


async def test_a_slow_503_is_passed_on_and_not_made_slower_by_asking_another_node(rig, monkeypatch):
    monkeypatch.setattr(pool, "_AT_ONCE", 0)
    await rig.start(2)
    for each in rig.nodes:
        each.refusal = UNAVAILABLE().to_error()
    assert reason(await rig.http.get("/v1/games")) == (503, "UNAVAILABLE")
    assert sum(len(each.calls) for each in rig.nodes) == 1


async def test_a_unary_read_leaves_a_node_that_froze(rig, monkeypatch):
    await rig.start(2)
    for each in rig.nodes:
        each.stalls = True
    sent = rig.send("GET", "/v1/games")
    await until(lambda: any(each.calls for each in rig.nodes))
    monkeypatch.setattr(link, "HEALTH_TIMEOUT", 0.3)
    for each in rig.nodes:
        each.frozen = each.stalls = bool(each.calls)
    assert (await sent).status_code == 200


async def test_a_long_poll_resumes_elsewhere_for_the_time_that_is_left(rig):
    await rig.start(2)
    sent = rig.send("GET", "/v1/tables/t?after=4&stamp=ab&wait=50")
    home, _ = await rig.command()
    await home.stop()
    other, again = await rig.command()
    other.reply(again, view=View(version=5))
    assert (again.get_view.after, again.get_view.stamp) == (4, "ab") and 0 < again.get_view.wait < 50
    assert (await sent).json()["version"] == 5


async def test_a_long_poll_whose_client_left_is_cancelled(rig):
    await rig.start()
    _, writer = await rig.connect()
    writer.write(b"GET /v1/tables/t?after=4 HTTP/1.1\r\nHost: x\r\n\r\n")
    _, poll = await rig.command()
    writer.close()
    assert (await rig.command())[1].cancel == poll.id


async def test_a_drain_answers_long_polls_and_finishes_moves(rig):
    await rig.start()
    polling = rig.send("GET", "/v1/tables/t?after=4")
    home, _ = await rig.command()
    moving = rig.send("POST", "/v1/tables/t/moves", json={"text": "draw"})
    _, move = await rig.command()
    stopping = asyncio.create_task(rig.gateway.stop())
    (_, cancel), (_, look) = await rig.command(), await rig.command()
    assert cancel.cancel and look.get_view.HasField("wait") and look.get_view.wait == 0
    home.reply(look, view=View(version=4))
    await until(lambda: not rig.gateway._server.servers[0].is_serving())
    home.reply(move, view=View(version=5))
    assert [(await reply).json()["version"] for reply in (polling, moving)] == [4, 5]
    await stopping


async def test_a_gateway_that_loses_its_last_node_looks_for_others_at_once(rig, monkeypatch):
    first, second = await rig.node(), await rig.node()
    listed = [first]

    async def resolve(host, port):
        return {listed[0].address}

    monkeypatch.setattr(pool, "resolve", resolve)
    monkeypatch.setattr(pool, "RESOLVE_EVERY", 3600)
    await rig.start(0, services=("service.invalid:1",))
    await rig.until_usable(1)
    listed[0] = second
    await first.stop()
    await until(lambda: second.streams)


async def test_an_overloaded_nodes_refusal_is_not_taken_to_another_node(rig, monkeypatch):
    monkeypatch.setattr(pool, "_AT_ONCE", 30)
    await rig.start(2)
    for each in rig.nodes:
        each.refusal = OVERLOADED(retry_after=1).to_error()
    assert reason(await rig.http.get("/v1/games")) == (503, "OVERLOADED")
    assert sum(len(each.calls) for each in rig.nodes) == 1


async def test_an_overloaded_gateway_refuses_reads_before_moves_and_answers_its_probes(rig, monkeypatch, clock):
    idle, queue = asyncio.Event(), CallQueue(moves_per_round=1)
    monkeypatch.setattr(admission, "CallQueue", lambda size: queue)
    monkeypatch.setattr(load.CallQueue, "_catch_up", lambda queue: idle.wait())
    monkeypatch.setattr(load, "monotonic", clock.elapsed)
    await rig.start(cors_origins=("https://app.example",))
    await rig.http.get("/v1/games")
    reading = rig.send("GET", "/v1/games")
    await until(lambda: queue.busy)
    clock.advance(load.BACKLOG_SECONDS + 0.1)
    moving = rig.send("POST", "/v1/tables/t/moves", json={"text": "draw"})
    for path in "/v1/games", "/v1/tables/t/updates":
        refused = await rig.http.get(path, headers={"Origin": "https://app.example", "Accept-Language": "nl"})
        assert refused.headers["access-control-allow-origin"] == "https://app.example" and "druk" in refused.text
        assert (reason(refused), refused.headers["retry-after"]) == ((503, "OVERLOADED"), "1")
    assert [(await rig.http.get(path)).status_code for path in ("/healthz", "/readyz", "/metrics")] == [200] * 3
    idle.set()
    home, command = await rig.command()
    home.reply(command, view=View())
    assert [(await reply).status_code for reply in (moving, reading)] == [200, 200]
