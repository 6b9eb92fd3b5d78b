"""The gateway in front of real service nodes."""

import re
import signal

import pytest

from cardtable.client.compact import Expander
from cardtable.gateway.openapi import document
from tests.gateway.schemas import check
from tests.support.nodes import BACKEND_KEY, Node
from tests.support.redis import wait_until
from tests.support.rest import Player, at, required
from tests.support.sockets import JSON, PROTO, PlayClient


def table_for_two(url):
    ada, bob = Player(url), Player(url, "Bob")
    return ada, bob, bob.join(ada.create(seats=2, practice={"seed": "gateway"}))


def next_move(players, table):
    mover = players[players[0].view(table)["waitingFor"][0]]
    return mover.move(table, required(mover.view(table))[0])


def test_real_replies_fit_the_openapi_document(node):
    ada = Player(node.url)
    games = ada.ok("GET", "/v1/games")
    check("ListGamesResponse", games)
    for game in games["games"]:
        check("View", ada.create(game["id"], bots=game["defaultSeats"] - 1, botDelay="60s"))
    view = ada.play_out(ada.create(seats=2, bots=1, practice={"hands": ["4H 9H", "3S 6D 9D"], "stock": "5H"}))
    check("View", view)
    check("Record", ada.ok("GET", at(view, "record")))
    check("ListEventsResponse", ada.ok("GET", at(view, "events")))
    check("ListTablesResponse", ada.ok("GET", "/v1/tables", mine=True))
    check("ErrorReply", ada.send("GET", "/v1/tables/nowhere").json())


def test_the_services_refusals_arrive_with_their_status_and_language(node):
    ada, _, table = table_for_two(node.url)
    assert ada.refused("POST", "/v1/players", {"displayName": "a" * 1000}) == (413, "TOO_LARGE")
    for path in ("/v1/games/nowhere", "/v1/tables/nowhere", "/v1/tables/nowhere/updates"):
        error = ada.send("GET", path, headers={"Accept-Language": "ru"}).json()["error"]
        assert error["code"] == 404 and re.search("[а-я]", error["message"])
    for part in ("", "updates", "events"):
        assert Player(node.url, token="a" * 8192).refused("GET", at(table, part))[0] == 401


def test_a_ticket_opens_a_players_streams(node):
    ada, _, table = table_for_two(node.url)
    ticket, browser = ada.ok("POST", "/v1/tickets")["ticket"], Player(node.url, token="")
    with browser.stream(at(table, "updates"), ticket=ticket) as views:
        assert next(views)["seat"] == 0
    with browser.stream("/v1/players/me/updates", ticket=ticket) as notices:
        assert next(notices)["kind"] == "NOTICE_KIND_HEARTBEAT"


def test_a_stream_resumes_from_its_last_event_id(node):
    *players, table = table_for_two(node.url)
    versions = [next_move(players, table)["version"] for _ in range(2)]
    with players[0].stream(at(table, "updates"), {"Last-Event-ID": f"{table['version']}-{table['stamp']}"}) as views:
        view = next(views)
    assert not view["reset"] and sorted({event["version"] for event in view["events"]}) == versions


def test_a_stream_misses_nothing_when_one_service_node_drains_and_then_another_is_killed(tmp_path, shared_redis):
    first, second = (Node(tmp_path, tier="service", store=shared_redis.url) for _ in range(2))
    with first, second:
        second.freeze()  # so that the watch begins on the first
        with Node(tmp_path, "--service", first.target, "--service", second.target, tier="gateway") as gateway:
            anyone = Player(gateway.url, token="")
            wait_until(lambda: anyone.send("GET", "/readyz").is_success, "the first node")
            *players, table = table_for_two(gateway.url)
            with players[0].stream(at(table, "updates")) as views:
                assert next(views)["version"] == table["version"]
                for revive, doomed, how in (
                    (second.thaw, first, signal.SIGTERM),
                    (first.start, second, signal.SIGKILL),
                ):
                    revive()
                    wait_until(
                        lambda: "cardtable_gateway_service_nodes 2" in anyone.send("GET", "/metrics").text, "both"
                    )
                    doomed.stop(how)
                    version, view = next_move(players, table)["version"], next(views)
                    assert {event["version"] for event in view["events"]} == {version} and not view["reset"]


def test_the_games_are_compressed_and_can_be_kept_whichever_server_gave_them(node, tmp_path):
    ada = Player(node.url)
    games = ada.send("GET", "/v1/games", texts=True)
    assert (games.headers["content-encoding"], games.headers["cache-control"]) == ("gzip", "public, max-age=60")
    assert {"Accept-Encoding", "Accept-Language"} <= set(games.headers["vary"].split(", "))
    kept = {"If-None-Match": games.headers["etag"]}
    with Node(tmp_path) as other:
        assert Player(other.url).send("GET", "/v1/games", headers=kept, texts=True).status_code == 304
    assert ada.send("GET", "/v1/games", headers=kept | {"Accept-Language": "nl"}, texts=True).status_code == 200
    assert "content-encoding" not in ada.send("GET", "/v1/games", headers={"Accept-Encoding": "identity"}).headers
    assert ada.send("GET", "/v1/games/nowhere").headers["cache-control"] == "no-store"


def test_a_record_is_compressed_and_nothing_that_shows_a_hand_in_play(node):
    ada = Player(node.url)
    table = ada.create("patience")
    for _ in range(30):
        ada.move(table, "draw")
    for reply in (ada.send("GET", at(table, part)) for part in ("", "events")):
        assert len(reply.content) > 1400 and "content-encoding" not in reply.headers
    ada.ok("POST", at(table, "end"))
    record = ada.send("GET", at(table, "record"))
    assert (record.headers["content-encoding"], record.headers["cache-control"]) == ("gzip", "no-store")


def test_the_openapi_document_requires_the_bodies_and_fields_that_the_service_does(node):
    ada = Player(node.url)
    for path, operations in document()["paths"].items():
        if body := operations.get("post", {}).get("requestBody"):
            table = ada.create(seats=2, bots=1, botDelay="60s")
            reply = ada.send("POST", path.format(tableId=table["tableId"], playerId="me", seat=1), {})
            error = reply.json().get("error", {})
            name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
            assert body["required"] == (reply.status_code == 400) or reply.status_code == 403, (path, error)
            for field in document()["components"]["schemas"][name].get("required", ()):
                assert error["metadata"]["field"] == field


@pytest.mark.parametrize("subprotocol", [JSON, PROTO])
async def test_over_a_websocket_a_repeated_move_applies_once_and_a_ban_ends_the_watch(node, subprotocol):
    ada, bob = Player(node.url), Player(node.url, "Bob")
    table = bob.join(ada.create(seats=2, practice={"hands": ["4H 9S 6C", "3H 6D 9D"], "stock": "5H"}))
    player, spectator = [await PlayClient.open(node.url, subprotocol) for _ in range(2)]
    watch = {"id": 1, "watch_table": {"table_id": table["tableId"], "compact": True}}
    await spectator.send(watch)
    await player.send(watch | {"token": ada.token})
    expand = Expander().expand
    assert not expand((await spectator.reply()).view).HasField("seat")
    assert (await player.reply()).view.legal_moves

    move = {"id": 2, "token": ada.token, "brief": True}
    move["make_move"] = {"table_id": table["tableId"], "text": "play 4H", "request_id": "once"}
    await player.send(move, move)
    replies = [await player.reply() for _ in range(3)]
    assert [reply.accepted or reply.view.version for reply in replies] == [table["version"] + 1] * 3
    assert expand((await spectator.reply()).view).waiting_for == [1]

    Player(node.url, token=BACKEND_KEY).ok("POST", f"/v1/players/{ada.id}/ban", {})
    assert ((ended := await player.reply()).id, ended.error.reason) == (1, "PLAYER_BANNED")
    await player.send(move)
    assert (await player.reply()).error.reason == "PLAYER_BANNED"
    player.hang_up(), spectator.hang_up()
