"""`texts=true`, through a real server."""

import pytest

from cardtable.v1 import service_pb2
from tests.support.nodes import BACKEND_KEY, Node
from tests.support.rest import Player, at

DUTCH, RUSSIAN = {"Accept-Language": "nl"}, {"Accept-Language": "ru"}
THREE_CARDS = {"hands": ["2H 3H 4H", "2S 3S 4S", "2C 3C 4C", "KD QD JD"]}


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    with Node(tmp_path_factory.mktemp("texts"), "--backend-key", BACKEND_KEY) as node:
        yield node


def seated(node, game, names, **fields):
    players = [Player(node.url, name) for name in names]
    plan = [{"playerId": player.id, "displayName": name} for player, name in zip(players, names, strict=True)]
    return Player(node.url, token=BACKEND_KEY).create(game, seatPlan=plan, **fields), players


def sentences(view):
    return [event["sentence"] for event in view["events"] if "sentence" in event]


def test_every_call_that_gives_a_view_events_or_a_game_takes_texts():
    worded = {"View", "Game", "ListGamesResponse", "ListEventsResponse", "Hint"}
    methods = [
        m for m in service_pb2.DESCRIPTOR.services_by_name["TableService"].methods if m.output_type.name in worded
    ]
    assert {"MakeMove", "WatchTable", "GetGame"} <= {method.name for method in methods}
    assert [method.name for method in methods if "texts" not in method.input_type.fields_by_name] == []


def test_without_texts_a_view_has_no_words(node):
    view = Player(node.url).create("chinees-poepen", seats=3, bots=2)
    assert "headline" not in view and not view["badges"]
    assert not any("label" in each for each in (*view["zones"], *view["legalMoves"])) and not sentences(view)


def test_the_dealer_is_told_why_a_bid_is_missing(node):
    table, (ada, bob, cor, dan) = seated(node, "chinees-poepen", ["Ada", "Bob", "Cor", "Dan"], practice=THREE_CARDS)
    for player, bid in (ada, 1), (bob, 0), (cor, 0):
        player.move(table, f"bid {bid}")
    view = dan.view(table, texts="true", headers=DUTCH)
    assert [move["label"] for move in view["legalMoves"]] == ["Bied 0", "Bied 1", "Bied 3"]
    assert view["headline"].startswith("Hoeveel slagen ga je halen? Je biedt als laatste en mag geen 2 bieden")
    assert {"text": "Slagen: 0 van 1", "seat": 0, "urgent": False} in view["badges"]
    assert ada.view(table, texts="true", headers=RUSSIAN)["headline"] == "Ждём: Dan."


def test_moves_streams_polls_and_history_tell_the_same_story(node):
    table, (ada, bob, *_) = seated(node, "chinees-poepen", ["{Ada}", "Bob", "Cor", "Dan"], practice=THREE_CARDS)
    with bob.stream(at(table, "updates"), DUTCH, texts="true") as updates:
        next(updates)
        moved = ada.ok("POST", at(table, "moves"), {"text": "bid 2"}, texts="true", headers=DUTCH)
        views = [moved, next(updates)]
    views += [bob.view(table, texts="true", headers=DUTCH, **when) for when in ({"after": 1}, {"at": 2})]
    views.append(bob.ok("GET", at(table, "events"), after=1, texts="true", headers=DUTCH))
    assert [sentences(view) for view in views] == [["{Ada} biedt 2."]] * 5


def test_a_retry_is_the_same_request_with_or_without_texts(node):
    ada, fields = Player(node.url), {"seats": 3, "requestId": "once"}
    first, again = ada.create("chinees-poepen", **fields), ada.create("chinees-poepen", **fields, texts=True)
    assert (again["tableId"], again["headline"]) == (first["tableId"], "Waiting for 2 more players.")


def test_a_move_made_on_time_running_out_says_so(node):
    table, (ada, *_) = seated(node, "chinees-poepen", ["Ada", "Bob", "Cor"], turnTimeout="1s")
    ada.until(table, lambda view: view["version"] > 1)
    view = ada.view(table, at=2, texts="true")
    assert view["events"][0]["moveMade"]["timedOut"]
    assert sentences(view)[0].startswith("Ada is out of time, so a bot makes the move. Ada bids ")


def test_seats_with_no_name_are_named_in_the_readers_language(node):
    ada = Player(node.url)
    table = ada.create("chinees-poepen", seats=3, bots=2, botDelay="60s")
    ada.move(table, "bid 0")
    view = ada.view(table, texts="true", headers=RUSSIAN)
    assert ([seat["displayName"] for seat in view["seats"]], view["headline"]) == (
        ["Ada", "Бот 1", "Бот 2"],
        "Ждём: Бот 1.",
    )
    error = ada.send("POST", at(table, "moves"), {"text": "bid 0"}, headers=RUSSIAN).json()["error"]
    assert (error["message"], error["metadata"]) == ("Сейчас не ваш ход. Ждём: Бот 1.", {"waiting_for": "1"})


def test_a_refused_option_is_named_as_the_form_names_it(node):
    body = {"game": "chinees-poepen", "options": {"chinees-poepen": {"maxCards": 40}}}
    error = Player(node.url).send("POST", "/v1/tables", body, headers=DUTCH).json()["error"]
    assert error["message"] == "“grootste hand” kan niet 40 zijn. Kies 1–17."
    assert error["metadata"] == {"option": "maxCards", "value": "40", "expected": "1–17"}


def test_a_game_is_described_in_the_readers_language(node):
    game = Player(node.url).ok("GET", "/v1/games/chinees-poepen", texts="true", headers=DUTCH)
    assert game["howToPlay"].startswith("Elke ronde bied je") and game["presets"][0]["label"] == "Vlaams"
    assert {"card": "CARD_KD", "label": "H♦", "name": "ruiten heer"} in game["cards"]
    assert (game["ranks"], game["look"]["unseenZones"]) == ("23456789TJQKA", ["stock", "taken"])


def test_an_ended_table_says_how(node):
    ada = Player(node.url)
    table = ada.create("chinees-poepen", seats=3)
    assert ada.ok("POST", at(table, "end"), {"texts": True})["headline"] == "The host has ended the game. Nobody wins."


def test_a_bad_token_tells_a_player_what_to_do(node):
    error = Player(node.url, token="nonsense").send("POST", "/v1/tables", {"game": "pesten"}, headers=DUTCH).json()
    assert (
        error["error"]["message"] == "Deze server herkent je niet. Meld je opnieuw aan, of ga verder als nieuwe gast."
    )
