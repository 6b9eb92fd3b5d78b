"""Presence, chat and a player's cursor, through real servers."""

import httpx

from tests.support.in_process import DEAL
from tests.support.nodes import Node
from tests.support.rest import Player, at

OWN = "/v1/players/me/updates"


def first(views, condition):
    return next(filter(condition, views))


def connected(view):
    return [seat["connected"] for seat in view["seats"]]


def test_presence_and_chat_outlive_a_node_that_is_killed(two_nodes, tmp_path):
    here, there = two_nodes
    with Node(tmp_path, store=here.store) as doomed:
        ada, bob = Player(here.url), Player(doomed.url, "Bob")
        table = bob.join(ada.create(seats=2, practice=DEAL, chat="text"))
        updates, hello = at(table, "updates"), {"text": "hoi", "requestId": "1"}
        with ada.stream(updates, cursor="none") as curious, ada.stream(updates) as released:
            assert connected(next(curious)) == connected(next(released)) == [True, False]
            with bob.stream(OWN):
                assert connected(next(curious)) == [True, True]
                bob.ok("POST", at(table, "messages"), hello)
                doomed.kill()
            bob.url = there.url
            with bob.stream(updates) as again:
                assert [each["text"] for each in next(again)["messages"]] == ["hoi"]
                bob.ok("POST", at(table, "messages"), hello)
                bob.ok("POST", at(table, "messages"), {"emote": "good-luck"})
                view = first(curious, lambda view: len(view["messages"]) == 2)
                said = [(each["displayName"], each.get("text") or each["emote"]) for each in view["messages"]]
                assert said == [("Bob", "hoi"), ("Bob", "EMOTE_GOOD_LUCK")]
                assert (view["version"], connected(view)) == (table["version"], [True, True])
                assert ada.move(table, "play 5H")["messages"] == view["messages"]
                assert next(released)["version"] == next(curious)["version"] == table["version"] + 1
    assert Player(here.url, token="").refused("POST", at(table, "messages"), {"emote": "hello"})[0] == 401


def test_last_event_id_resumes_a_players_stream_with_the_end_that_it_missed(node):
    ada = Player(node.url)
    table = ada.create(seats=2)
    with httpx.stream("GET", node.url + OWN, headers=ada.headers, trust_env=False) as reply:
        last_id = first(reply.iter_lines(), lambda line: line.startswith("id: ")).removeprefix("id: ")
    ada.ok("POST", at(table, "end"))
    with ada.stream(OWN, {"Last-Event-ID": last_id}) as notices:
        notice = first(notices, lambda notice: notice["tableId"])
    assert (notice["kind"], notice["tableId"]) == ("NOTICE_KIND_FINISHED", table["tableId"])
