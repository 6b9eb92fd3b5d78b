"""Headers, errors and odd HTTP."""

import asyncio
import re
import urllib.error
import urllib.request
from contextlib import suppress

import pytest

from cardtable.gateway import connection, pages
from cardtable.gateway.cors import Cors
from cardtable.gateway.screen import MOST_PIPELINED, Screen
from cardtable.texts.reasons import TOO_LARGE
from cardtable.v1.service_pb2 import Error
from cardtable.v1.views_pb2 import View
from tests.gateway.rig import reason
from tests.support.peers import until

TEN_MEGABYTES = b" " * 10_000_000
CHUNKED = b"POST /v1/players HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n"
HEADERS = {"Authorization": "bearer abc", "Accept-Language": "nl-BE", "Cardtable-Player": "ada", "X-Request-Id": "r-1"}


async def test_a_unary_call_carries_the_callers_headers_and_address(rig):
    await rig.start()
    response = await rig.http.get("/v1/games", headers=HEADERS | {"X-Forwarded-For": "192.0.2.1"})
    assert (response.json(), response.headers["x-request-id"]) == ({"games": []}, "r-1")
    assert rig.nodes[0].calls[0].items() >= {
        ("authorization", "Bearer abc"),
        ("accept-language", "nl"),
        ("cardtable-player", "ada"),
        ("x-request-id", "r-1"),
        ("x-forwarded-for", "127.0.0.1"),
    }


async def test_a_command_carries_the_callers_headers(rig):
    await rig.start()
    sent = rig.send("POST", "/v1/tables/t/moves", content='{"text": "pass"}', headers=HEADERS)
    node, command = await rig.command()
    node.reply(command, view=View(version=2))
    assert (command.token, command.language, command.player, command.trace_id) == ("abc", "nl", "ada", "r-1")
    assert command.address == "127.0.0.1"
    assert (await sent).json()["version"] == 2
    assert (await sent).headers["cache-control"] == "no-store"


@pytest.mark.parametrize("proxy", ["127.0.0.0/8", "*"])
async def test_a_trusted_proxy_names_the_client_but_the_client_cannot(rig, proxy):
    await rig.start(trusted_proxies=(proxy,))
    await rig.http.get("/v1/games", headers={"X-Forwarded-For": "198.51.100.9, 192.0.2.1"})
    assert rig.nodes[0].calls[0]["x-forwarded-for"] == "192.0.2.1"


async def test_odd_header_bytes_do_no_harm(rig):
    await rig.start(trusted_proxies=("*",))
    odd = dict.fromkeys(["Accept-Language", "X-Request-Id", "X-Forwarded-For", "Host", "Origin"], b"\xff\xfe q=;,[")
    response = await rig.http.get("/v1/games", headers=odd)
    assert response.status_code == 200
    assert response.headers["x-request-id"] == rig.nodes[0].calls[0]["x-request-id"]
    assert response.headers["x-request-id"].isalnum()
    assert reason(await rig.http.get("/v1/games", headers={"Cardtable-Player": b"\xff"})) == (400, "INVALID_FIELD")


async def test_a_malformed_authorization_is_never_a_silent_spectator(rig):
    await rig.start()
    for header in (b"", b"Bearer", b"abc", b"Basic abc", b"Bearer a b", b"Bearer \xff", b"Bearer " + b"a" * 9000):
        response = await rig.http.get("/v1/tables/t", headers={"Authorization": header})
        assert reason(response) == (401, "MALFORMED_AUTHORIZATION")
        assert response.headers["www-authenticate"] == "Bearer"


async def test_unknown_routes_and_methods_get_the_json_error_in_the_callers_language(rig):
    await rig.start()
    for path in ("/v2/games", "/v1/tables//moves", "/%ff%00", "/assets/%00", "/assets/..%2fpages.py"):
        assert reason(await rig.http.get(path)) == (404, "NO_SUCH_ROUTE")
    response = await rig.http.put("/v1/tables", headers={"Accept-Language": "ru"})
    assert reason(response) == (405, "WRONG_METHOD")
    assert response.json()["error"]["message"] == "/v1/tables не принимает PUT. Допустимо: GET, POST."
    assert "POST" in response.headers["allow"]


async def test_a_trailing_slash_does_not_matter(rig):
    await rig.start()
    assert (await rig.http.get("/v1/games/")).status_code == 200


@pytest.mark.parametrize(
    ("error", "retry_after"),
    [
        (Error(code=400, status="FAILED_PRECONDITION", reason="NO", message="Нет.", metadata={"a": "b"}), None),
        (Error(code=409, status="ABORTED", reason="TOO_LATE"), None),
        (TOO_LARGE(field="labels", limit=32).to_error(), None),
        (Error(code=429, status="RESOURCE_EXHAUSTED", reason="TOO_FAST", metadata={"retry_after": "2.5"}), "3"),
        (Error(code=503, status="UNAVAILABLE", reason="UNAVAILABLE"), "1"),
    ],
)
async def test_the_services_refusal_keeps_its_meaning(rig, error, retry_after):
    await rig.start()
    rig.nodes[0].refusal = error
    response = await rig.http.post("/v1/players")
    assert Error(**response.json()["error"]) == error
    assert (response.status_code, response.headers.get("retry-after")) == (error.code, retry_after)


async def test_a_body_may_reach_the_limit_but_not_pass_it(rig):
    await rig.start(max_body=100)
    assert (await rig.http.post("/v1/players", content=b"{}".ljust(100))).status_code == 200
    assert reason(await rig.http.post("/v1/players", content=b"{}".ljust(101))) == (413, "TOO_LARGE")


async def test_a_huge_body_is_refused_before_it_is_sent(rig):
    await rig.start()
    status, body = await rig.raw(b"POST /v1/players HTTP/1.1\r\nHost: x\r\nContent-Length: 10000000\r\n\r\n")
    assert (status, body["error"]["reason"]) == (413, "TOO_LARGE")


async def test_a_huge_chunked_body_is_refused(rig):
    async def chunks():
        yield TEN_MEGABYTES

    await rig.start()
    assert reason(await rig.http.post("/v1/players", content=chunks())) == (413, "TOO_LARGE")


async def test_a_client_that_sends_a_huge_body_before_it_reads_still_gets_the_refusal(rig):
    await rig.start()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError) as caught:
        await asyncio.to_thread(opener.open, f"{rig.url}/v1/players", TEN_MEGABYTES)
    assert caught.value.code == 413 and b"TOO_LARGE" in caught.value.read()


@pytest.mark.parametrize("start", [b"GET /v1/games HTTP/1.1\r\n", CHUNKED + b"\r\n2\r\n{}\r\n0\r\n"])
async def test_endless_headers_or_trailers_are_refused(rig, start):
    await rig.start()
    reader, writer = await rig.connect()
    writer.write(start + b"X-Long: ")
    reply = asyncio.create_task(reader.readline())
    for _ in range(100):
        writer.write(b"a" * 10_000)
        if (await asyncio.wait([reply], timeout=0.02))[0]:
            break
    assert b" 413 " in await asyncio.wait_for(reply, 30)


@pytest.mark.parametrize("half", [b"GET /v1/ga", b"POST /v1/players HTTP/1.1\r\nHost: x\r\ncontent-length: 9\r\n\r\n{"])
async def test_half_a_request_does_not_hold_a_connection_for_ever(rig, monkeypatch, caplog, half):
    monkeypatch.setattr(connection, "CLIENT_SECONDS", 0.1)
    reader, writer = await (await rig.start()).connect()
    writer.write(half)
    with suppress(ConnectionResetError):
        assert await asyncio.wait_for(reader.read(), 30) == b""
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


async def test_pipelined_requests_are_answered_in_order(rig):
    reader, writer = await (await rig.start()).connect()
    writer.write(b"GET /v1/games HTTP/1.1\r\n\r\nHEAD /healthz HTTP/1.1\r\n\r\nGET /nowhere HTTP/1.0\r\n\r\n")
    assert re.findall(rb"HTTP/1.1 (\d+)", await asyncio.wait_for(reader.read(), 30)) == [b"200", b"200", b"404"]


async def test_requests_that_wait_for_their_replies_are_no_flood(rig):
    reader, writer = await (await rig.start()).connect()
    for _ in range(2 * MOST_PIPELINED):
        writer.write(b"GET /healthz HTTP/1.1\r\n\r\n")
        assert b" 200 " in await reader.readuntil(b"}\n")


async def test_a_flood_of_pipelined_requests_loses_its_connection(rig):
    reader, writer = await (await rig.start()).connect()
    writer.write(b"GET /v1/tables/t?after=1 HTTP/1.1\r\n\r\n" * (MOST_PIPELINED + 1))
    with suppress(ConnectionResetError):
        assert await asyncio.wait_for(reader.read(), 30) == b""


async def test_a_client_that_takes_no_reply_loses_its_connection(rig, monkeypatch, tmp_path):
    monkeypatch.setattr(connection, "CLIENT_SECONDS", 0.5)
    monkeypatch.setattr(pages, "WEB", tmp_path)
    (tmp_path / "index.html").write_bytes(TEN_MEGABYTES)
    reader, writer = await (await rig.start()).connect()
    writer.write(b"GET / HTTP/1.1\r\n\r\n" * 3)
    await reader.readline()
    await until(lambda: not rig.gateway._connections)


async def test_an_idle_connection_is_kept_for_as_long_as_set_but_half_a_request_is_not(rig, monkeypatch):
    monkeypatch.setattr(connection, "CLIENT_SECONDS", 0.5)
    monkeypatch.setattr(connection, "_CHECK_EVERY", 0.1)
    reader, writer = await (await rig.start(http_keep_alive=620)).connect()
    for pause in 1, 0:
        writer.write(b"GET /healthz HTTP/1.1\r\n\r\n")
        assert b" 200 " in await reader.readuntil(b"}\n")
        await asyncio.sleep(pause)
    writer.write(b"GET /hea")
    with suppress(ConnectionResetError):
        assert await asyncio.wait_for(reader.read(), 30) == b""


async def test_a_short_keep_alive_closes_an_idle_connection(rig):
    reader, writer = await (await rig.start(http_keep_alive=1)).connect()
    writer.write(b"GET /healthz HTTP/1.1\r\n\r\n")
    assert b" 200 " in await asyncio.wait_for(reader.read(), 30)


async def test_a_stream_outlasts_the_deadline_for_a_request(rig, monkeypatch):
    monkeypatch.setattr(connection, "CLIENT_SECONDS", 0.5)
    opening = (await rig.start()).listen("/v1/tables/t/updates")
    node, command = await rig.command()
    idle, _ = await rig.connect()
    assert await asyncio.wait_for(idle.read(), 30) == b""
    node.reply(command, view=View(version=1))
    assert (await (await opening).next())[1]["version"] == 1


async def test_head_gets_the_headers_alone(rig):
    response = await (await rig.start()).http.head("/docs")
    assert (response.status_code, response.content, len(response.headers.get_list("date"))) == (200, b"", 1)


@pytest.mark.parametrize(
    "data",
    [
        b"hello\r\n\r\n",
        b"CONNECT example.invalid:1 HTTP/1.1\r\n\r\n",
        b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
        b"GET /\xff HTTP/1.1\r\n\r\n",
        b"GET http://example.invalid HTTP/1.1\r\n\r\n",
        CHUNKED + b"Content-Length: 5\r\n\r\n0\r\n\r\n",
        CHUNKED + b"\r\nno size\r\n",
        CHUNKED + b"\r\n0\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n",
    ],
)
async def test_what_is_not_http_gets_the_json_error(rig, data):
    status, body = await (await rig.start()).raw(data)
    assert (status, body["error"]["reason"]) == (400, "INVALID_HTTP")


def test_an_offer_to_upgrade_is_taken_out_however_the_request_is_split():
    offer = b"Upgrade: h2c\r\n"
    request = b"POST / HTTP/1.1\r\nConnection: upgrade\r\n%bContent-Length: 11\r\n\r\n\nupgrade:a\n" % offer
    for split in range(1, len(request)):
        screen = Screen()
        assert screen.feed(request[:split]) + screen.feed(request[split:]) == request.replace(offer, b"")
        assert screen.unanswered == 1


async def test_an_offer_to_upgrade_does_not_lose_the_body(rig):
    await rig.start()
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABk"}
    for name in ("Ada", "Bob"):
        response = await rig.http.post("/v1/players", json={"displayName": name}, headers=offer)
        assert response.json()["displayName"] == name


@pytest.mark.parametrize(
    ("origins", "granted"),
    [((), None), (("https://other.example",), None), (("https://App.example/",), "https://app.example"), (("*",), "*")],
)
async def test_cors_admits_only_the_origins_that_are_named(rig, origins, granted):
    await rig.start(cors_origins=origins)
    origin = {"Origin": "https://app.example"}
    preflight = await rig.http.options("/v1/tables/t/moves", headers=origin)
    refusal = await rig.http.get("/nowhere", headers=origin)
    assert preflight.status_code == 200
    assert [reply.headers.get("access-control-allow-origin") for reply in (preflight, refusal)] == [granted, granted]
    assert ("Authorization" in preflight.headers.get("access-control-allow-headers", "")) == bool(granted)


async def test_metrics_count_requests_by_route_and_not_by_path(rig):
    await rig.start()
    await rig.http.get("/v1/tables/a-secret-id?x=1")
    text = (await rig.http.get("/metrics")).text
    assert 'cardtable_gateway_requests_total{route="GetView",status="400"}' in text
    assert "a-secret-id" not in text


@pytest.mark.parametrize(
    "origin",
    [
        *("", "app.example", "localhost:3000", "https://", "https://*.example", "https://app.example/play"),
        *("https://app.example:443", "http://app.example:80", "http://a:0", "http://a:080", "http://a:70000"),
        *("https://ada@app.example", "https://a.example,https://b.example", "https://карты.example", "https://a?b"),
    ],
)
def test_an_origin_that_no_browser_sends_is_refused(origin):
    with pytest.raises(ValueError, match=r"--cors-origin .* can never match"):
        Cors([origin])


@pytest.mark.parametrize("origin", ["http://[::1]:3000", "capacitor://localhost", "http://app.example:443", "null"])
def test_an_unusual_origin_is_admitted(origin):
    assert Cors([origin]).headers(origin)
