"""Real nodes: how soon a ban closes streams elsewhere, and `cardtable admin`."""

import asyncio
import json
import time

import grpc
import httpx
import pytest
from click.testing import CliRunner

from cardtable.cli import main
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.support.grpc_calls import headers, outcome
from tests.support.nodes import BACKEND_KEY
from tests.support.rest import Player, at


@pytest.mark.parametrize(("act", "status", "reason"), [("ban", 403, "PLAYER_BANNED"), ("sign-out", 401, "SIGNED_OUT")])
async def test_streams_and_long_polls_on_another_node_close_within_five_seconds(two_nodes, act, status, reason):
    first, second = two_nodes
    ada, bob = Player(second.url), Player(second.url)
    view = bob.create(seats=2)  # Ada only watches, so nothing changes here
    ticket = ada.ok("POST", "/v1/tickets")["ticket"]
    async with grpc.aio.insecure_channel(second.target) as channel, httpx.AsyncClient(base_url=second.url) as http:
        stub, watch = TableServiceStub(channel), pb.WatchTableRequest(table_id=view["tableId"])
        poll = asyncio.create_task(http.get(at(view), params={"after": 1}, headers=ada.headers, timeout=30))
        events = await http.send(http.build_request("GET", at(view, "updates"), params={"ticket": ticket}), stream=True)
        notices = stub.WatchPlayer(pb.WatchPlayerRequest(), metadata=headers(ticket))
        own, others = (stub.WatchTable(watch, metadata=headers(player.token)) for player in (ada, bob))
        for stream in notices, own, others:
            await stream.read()

        Player(first.url, token=BACKEND_KEY).ok("POST", f"/v1/players/{ada.id}/{act}", {})
        async with asyncio.timeout(5):
            assert [await outcome(stream.read()) for stream in (notices, own)] == [reason] * 2
            assert (await events.aread()).count(b"data:") == 1
            assert ((await poll).status_code, (await poll).json()["error"]["reason"]) == (status, reason)
        assert ada.refused("GET", at(view)) == (status, reason)
        bob.ok("POST", at(view, "start"), {})
        assert (await others.read()).version == 2


@pytest.fixture
def admin(node):
    def run(*arguments, key=BACKEND_KEY, fails=False, **more):
        settings = {"CARDTABLE_SERVER": node.target, "CARDTABLE_BACKEND_KEY": key}
        result = CliRunner().invoke(main, ["admin", *map(str, arguments)], env=settings, catch_exceptions=False, **more)
        assert bool(result.exit_code) == fails, result.output
        return result.output

    return run


def test_an_operator_finds_a_table_looks_at_it_clears_a_seat_and_ends_it(node, admin):
    ada = Player(node.url, '[bold]"Ada"')
    label = f"{time.time()}\x1b[2J\n\x9b\u202e"
    views = [ada.create(seats=2, labels={"note": label}) for _ in range(3)]
    table = views[0]["tableId"]
    Player(node.url, "Bob").join(views[0])

    listed = admin("tables", "--player", ada.id, "--status", "Playing")
    assert [line.split()[:3] for line in listed.splitlines()] == [
        ["TABLE", "GAME", "STATUS"],
        [table, "pesten", "playing"],
    ]
    page = json.loads(raw := admin("--json", "--server", node.url, "tables", "--label", f"note={label}", "--limit", 2))
    assert (len(page["tables"]), page["tables"][0]["labels"], bool(page["nextPageToken"])) == (2, {"note": label}, True)
    assert admin("tables", "--player", ada.id, "--waited", "1h") == "No tables.\n"
    shown = admin("show", table)
    assert r'"[bold]\"Ada\""' in shown and "to move" in shown
    assert all(line.isprintable() for line in (listed + raw + shown).split("\n"))

    assert f"0     {ada.id}  left" in admin("clear", table, 0)
    assert "finished, ended by host" in admin("end", table)
    assert f"{table} seat 0" in admin("audit", "--player", ada.id)
    assert json.loads(admin("audit", "--limit", 1, "--json"))["entries"][0]["action"] == "AUDIT_ACTION_END_TABLE"


def test_an_operator_bans_unbans_and_signs_out(node, admin):
    ada = Player(node.url)
    assert 'until 2099-01-31T17:00:00Z: "Spam"' in admin(
        "ban", ada.id, "--until", "2099-01-31 18:00+01", "--reason", "Spam"
    )
    assert ada.refused("GET", "/v1/players/me") == (403, "PLAYER_BANNED")
    assert admin("ban", f" {ada.id}\r\n", "--for", "7d") == admin("player", ada.id)
    assert "Not banned" in admin("unban", ada.id)
    ada.ok("GET", "/v1/players/me")
    assert "Signed out at" in admin("sign-out", ada.id)
    assert ada.refused("GET", "/v1/players/me") == (401, "SIGNED_OUT")
    acts = [line.split("  ")[1] for line in admin("audit", "--player", ada.id).splitlines()[1:]]
    assert acts == ["sign out", "unban", "ban", "ban"]


def test_an_operator_exports_and_erases(node, admin):
    ada = Player(node.url)
    table = ada.create(seats=2)["tableId"]
    assert [each["tableId"] for each in json.loads(admin("export", ada.id))["tables"]] == [table]
    assert admin("erase", ada.id, "--yes").startswith(("Erased.", "The erasure has begun"))
    assert ada.refused("GET", "/v1/players/me") == (401, "SIGNED_OUT")
    assert [line.split()[1] for line in admin("audit", "--player", ada.id).splitlines()[1:]] == ["erase", "export"]


def test_the_key_comes_from_the_environment_or_a_file(admin, tmp_path):
    (file := tmp_path / "key").write_bytes(f"\ufeff{BACKEND_KEY}\r\n".encode())
    assert "Not banned" in admin("--backend-key-file", file, "player", "nobody", key="another")
    assert "Not banned" in admin("player", "nobody", key=f"{BACKEND_KEY}, an-older-one")
    assert "Set CARDTABLE_BACKEND_KEY" in admin("player", "nobody", key=None, fails=True)
    assert "does not accept this backend key" in admin("player", "nobody", key="another", fails=True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tables", "--player", ""], "It is empty"),
        (["ban", "x", "--until", "2099-01-31"], "not a time with its zone"),
        (["ban", "x", "--until", "2099-01-31T00:00Z", "--for", "1d"], "not both"),
        (["show", "nosuchtable"], "no such table"),
        (["erase", "x"], "Aborted"),
    ],
)
def test_a_command_that_makes_no_sense_says_why(admin, arguments, message):
    assert message in admin(*arguments, fails=True, input="n\n")
