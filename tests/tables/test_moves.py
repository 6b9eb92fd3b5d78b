"""Making moves: once, in order, and only where allowed."""

import random
from collections import Counter

import pytest

from tests.support.nodes import Node
from tests.support.proxy import Proxy
from tests.support.redis import RedisServer
from tests.support.rest import FINISHED, Player, at, required, zone
from tests.support.tables import at_once, finished, moves_in, two_people


def test_a_view_shows_my_hand_and_only_the_size_of_yours(node):
    _, bob, view = two_people(node)
    assert zone(view, "hand-0")["cards"] == ["CARD_4C", "CARD_5H", "CARD_9H"]
    assert (zone(view, "hand-1")["count"], zone(view, "hand-1")["cards"]) == (3, [])
    assert required(view) == ["play 5H", "play 9H"]
    watcher = Player(node.url, token="").view(view, after=0)
    assert (watcher["role"], watcher["inviteCode"], watcher["legalMoves"]) == ("ROLE_SPECTATOR", "", [])
    assert not any(card in str(watcher) for card in ("CARD_5H", "CARD_6H", "CARD_QC"))
    assert "CARD_5H" not in str(bob.ok("GET", at(view, "events")))


def test_a_move_answers_with_the_next_version_and_its_events(any_node):
    ada, _, before = two_people(any_node)
    after = ada.move(before, "  PLAY 9♥ ")
    assert (after["version"], after["waitingFor"]) == (before["version"] + 1, [1])
    assert moves_in(after["events"]) == [(0, "play 9H")]


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({"text": "play 4C"}, (400, "CARD_DOES_NOT_FIT")),
        ({"text": "play KH"}, (400, "NOT_IN_YOUR_HAND")),
        ({"text": "play 1X"}, (400, "UNKNOWN_CARD")),
        ({"text": "dance"}, (400, "UNREADABLE_MOVE")),
        ({"text": ""}, (400, "UNREADABLE_MOVE")),
        ({"text": "x" * 5000}, (413, "TOO_LARGE")),
        ({}, (400, "MISSING_FIELD")),
        ({"action": {}}, (400, "UNREADABLE_MOVE")),
        ({"action": {"play": {"cards": [250]}}}, (400, "UNKNOWN_CARD")),
        ({"text": "play 5H", "expectedVersion": 0}, (409, "STALE_VERSION")),
        ({"text": "play 5H", "prompt": 99}, (409, "STALE_PROMPT")),
        ({"text": "play 5H", "requestId": "x" * 129}, (413, "TOO_LARGE")),
    ],
)
def test_a_refused_move_names_its_cause_and_changes_nothing(node, body, refusal):
    ada, _, view = two_people(node)
    assert ada.refused("POST", at(view, "moves"), body) == refusal
    assert ada.view(view)["stamp"] == view["stamp"]


def test_only_the_seat_on_turn_may_move(node):
    ada, bob, view = two_people(node)
    move = ("POST", at(view, "moves"), {"text": "play 6H"})
    assert bob.refused(*move) == (400, "NOT_YOUR_TURN")
    assert Player(node.url).refused(*move) == (403, "NOT_SEATED")
    assert Player(node.url, token="").refused(*move) == (401, "TOKEN_MISSING")
    assert Player(node.url, token=ada.token[:-3] + "abc").refused("GET", at(view))[0] == 401
    assert ada.refused("POST", "/v1/tables/nothing/moves", {"text": "draw"}) == (404, "TABLE_NOT_FOUND")


def test_nobody_moves_before_the_start_or_after_the_end(node):
    ada, _, over = finished(node)
    assert ada.refused("POST", at(over, "moves"), {"text": "draw"}) == (409, "ALREADY_FINISHED")
    assert ada.refused("POST", at(ada.create(seats=2), "moves"), {"text": "draw"}) == (409, "NOT_STARTED")


@pytest.mark.parametrize(("language", "words"), [("nl-BE", "past niet"), ("de, ru;q=0.5", "нельзя"), ("fr", "not fit")])
def test_a_refusal_speaks_the_callers_language(node, language, words):
    ada, _, view = two_people(node)
    error = ada.send("POST", at(view, "moves"), {"text": "play 4C"}, headers={"Accept-Language": language}).json()[
        "error"
    ]
    assert words in error["message"]
    assert error["metadata"]["card"] == "4C"


def test_twenty_copies_of_a_move_change_the_table_once(two_nodes):
    ada, _, view = two_people(two_nodes[0], options={"pesten": {"drawAtWill": True}})
    copies = [Player(two_nodes[number % 2].url, token=ada.token) for number in range(20)]
    replies = at_once(lambda copy: copy.move(view, "draw", requestId="one"), copies)
    assert {reply["version"] for reply in replies} == {view["version"] + 1}
    assert zone(ada.view(view), "hand-0")["count"] == 4


def test_of_twenty_moves_for_one_version_one_is_accepted(two_nodes):
    ada, _, view = two_people(two_nodes[0])
    body = {"text": "call last-card", "expectedVersion": view["version"]}
    copies = [Player(two_nodes[number % 2].url, token=ada.token) for number in range(20)]
    codes = at_once(lambda copy: copy.send("POST", at(view, "moves"), body).status_code, copies)
    assert Counter(codes) == {200: 1, 409: 19}


def test_a_request_id_is_looked_up_first_and_belongs_to_one_player(any_node):
    ada, bob, view = two_people(any_node)
    assert ada.refused("POST", at(view, "moves"), {"text": "play 4C", "requestId": "r"})[0] == 400
    ada.move(view, "play 5H", requestId="r", expectedVersion=view["version"])
    latest = bob.move(view, "play 6H", requestId="r")
    again = ada.move(view, "play 5H", requestId="r", expectedVersion=view["version"])
    assert (again["version"], again["seat"]) == (latest["version"], 0)
    assert ada.refused("POST", at(view, "moves"), {"text": "play 9H", "requestId": "r"}) == (409, "REQUEST_ID_REUSED")


def test_a_node_never_refuses_from_a_stale_cache(two_nodes):
    ada, bob, view = two_people(*two_nodes)
    bob.view(view)
    ada.move(view, "play 5H")
    assert bob.move(view, "play 6H")["version"] == view["version"] + 2


def test_a_prompt_outlasts_another_seats_move(node):
    ada, bob, view = two_people(node)
    bob.move(view, "call last-card")
    assert ada.move(view, "play 5H", prompt=view["prompt"])["waitingFor"] == [1]


def test_a_late_stay_does_not_answer_a_later_toep(node):
    ada, bob = Player(node.url), Player(node.url)
    table = ada.create("toepen", seats=2)
    bob.join(table)
    ada.move(table, "toep")
    asked = bob.view(table)
    bob.move(table, "toep")
    ada.move(table, "toep")
    assert bob.refused("POST", at(table, "moves"), {"text": "stay", "prompt": asked["prompt"]}) == (409, "STALE_PROMPT")


def test_a_commit_whose_reply_was_lost_is_not_made_again(tmp_path, shared_redis):
    with Proxy(shared_redis.port) as proxy, Node(tmp_path, store=f"redis://127.0.0.1:{proxy.port}") as lone:
        ada, _, view = two_people(lone)
        for _ in range(3):
            proxy.lose_next_reply(view["tableId"].encode())
            reply = ada.send("POST", at(view, "moves"), {"text": "call last-card"})
            assert reply.status_code in (200, 503)
        assert moves_in(ada.view(view, after=0)["events"]) == [(0, "call last-card")] * 3


def test_a_move_that_the_store_refused_shows_nobody_its_card(tmp_path):
    with RedisServer(tmp_path) as redis, Node(tmp_path, store=redis.url) as lone:
        ada, bob, view = two_people(lone, hands=["4C 5C", "6H KH"])
        redis.client().config_set("maxmemory", 1)
        assert ada.refused("POST", at(view, "moves"), {"text": "draw"}) == (503, "UNAVAILABLE")
        assert [zone(player.view(view), "hand-0")["count"] for player in (ada, bob, Player(lone.url))] == [2, 2, 2]
        redis.client().config_set("maxmemory", 0)
        assert zone(ada.move(view, "draw"), "hand-0")["cards"] == ["CARD_4C", "CARD_5C", "CARD_QC"]


def test_zenuwen_is_a_fair_race_across_two_nodes(two_nodes):
    players = [Player(two_nodes[seat % 2].url) for seat in range(4)]
    table = players[0].create("zenuwen", seats=4, options={"zenuwen": {"maxRounds": 2}})
    for player in players[1:]:
        player.join(table)

    def race(player):
        rng, view, accepted, lost, overtaken = random.Random(player.id), player.view(table), 0, [], 0
        while view["status"] != FINISHED:
            assert sum(pile["count"] for pile in view["zones"]) == 104
            if not required(view):
                view = player.view(view, after=view["version"])
                continue
            text = rng.choice(required(view))
            reply = player.send("POST", at(view, "moves"), {"text": text})
            if reply.status_code == 200:
                accepted, overtaken = accepted + 1, overtaken + (reply.json()["version"] > view["version"] + 1)
                view = reply.json()
            else:
                lost.append((reply.status_code, reply.json()["error"]["reason"]))
                view = player.view(view)
        return accepted, overtaken, lost

    accepted, overtaken, lost = zip(*at_once(race, players), strict=True)
    assert len(players[0].ok("GET", at(table, "record"))["moves"]) == sum(accepted)
    assert sum(overtaken) > 0
    assert {refusal for refusals in lost for refusal in refusals} - {(409, "ALREADY_FINISHED")} == {(409, "TOO_LATE")}
