"""Compact updates from a real server, without an SDK."""

import json
import subprocess

import grpc
import pytest

from cardtable.client.compact import Expander, is_update
from cardtable.v1.service_pb2 import WatchTableRequest
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.support.in_process import DEAL
from tests.support.manual import fenced
from tests.support.programs import ROOT
from tests.support.rest import Player, at, required


def without_defaults(value):
    if isinstance(value, dict):
        return {name: without_defaults(part) for name, part in value.items() if part}
    return list(map(without_defaults, value)) if isinstance(value, list) else value


def test_a_grpc_stream_gives_the_views_that_a_plain_one_does(any_node):
    ada, bob = Player(any_node.url), Player(any_node.url, "Bob")
    table = bob.join(ada.create(seats=2, practice=DEAL))
    with grpc.insecure_channel(any_node.target) as channel:

        def watch(compact):
            request = WatchTableRequest(table_id=table["tableId"], compact=compact, texts=True)
            return TableServiceStub(channel).WatchTable(request, metadata=[("authorization", f"Bearer {ada.token}")])

        compact, plain, expander = watch(True), watch(False), Expander()
        expander.expand(next(compact))
        next(plain)
        for player, text in (ada, "play 5H"), (bob, "play 6H"):
            player.move(table, text)
            update, whole = next(compact), next(plain)
            rebuilt = expander.expand(update)
            rebuilt.server_time.CopyFrom(whole.server_time)
            assert is_update(update)
            assert rebuilt == whole


@pytest.mark.node
def test_the_manuals_rule_follows_a_game_over_server_sent_events(node):
    ada, bob = Player(node.url), Player(node.url, "Bob")
    view = bob.join(ada.create(seats=2, practice={"seed": "by hand"}, options={"pesten": {"maxMoves": 40}}))
    with ada.stream(at(view, "updates"), compact="true") as compact, ada.stream(at(view, "updates")) as plain:
        heard = [(next(compact), next(plain))]
        while waiting := heard[-1][1]["waitingFor"]:
            player = (ada, bob)[waiting[0]]
            player.move(view, required(player.view(view))[0])
            heard.append((next(compact), next(plain)))
    messages, views = zip(*heard, strict=True)
    rule = fenced(ROOT / "docs/streams.md", "js", "function apply")
    program = f"{rule}\nfor (const each of {json.dumps(messages)}) console.log(JSON.stringify(apply(each)));"
    printed = subprocess.run(["node"], input=program, capture_output=True, text=True, check=True).stdout
    assert ["tableId" in message for message in messages] == [True] + [False] * (len(messages) - 1)
    for rebuilt, whole in zip(map(json.loads, printed.splitlines()), views, strict=True):
        for event in (event for event in rebuilt["events"] if "version" not in event):
            event["version"] = rebuilt["version"]
            if event.keys() & {"moveMade", "tableChanged"}:
                event["time"] = rebuilt["serverTime"].partition(".")[0] + "Z"
        unlike = {"sequence": None, "serverTime": None}
        assert without_defaults(rebuilt | unlike) == without_defaults(whole | unlike)
