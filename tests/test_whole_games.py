"""Whole games over real sockets, by players who know no rules."""

import json
import random
import subprocess
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from cardtable.games.registry import all_games
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.events_pb2 import STATUS_FINISHED
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.support.games import SHORT
from tests.support.nodes import COMMAND
from tests.support.rest import Player, at


@pytest.mark.sampled(2)
@pytest.mark.parametrize("seats", [2, 4, 8])
def test_people_play_pesten_to_the_end_over_rest(any_node, seats):
    players = [Player(any_node.url, f"P{number}") for number in range(seats)]
    table = players[0].create(seats=seats, options={"pesten": {"handSize": 3}})
    views = [table, *(player.join(table) for player in players[1:])]
    with ThreadPoolExecutor(seats) as pool:
        ends = list(pool.map(Player.play_out, players, views))
    assert [end["seat"] for end in ends] == list(range(seats))
    assert all(end["result"] == ends[0]["result"] for end in ends)
    assert ends[0]["seats"][ends[0]["result"]["winners"][0]]["score"] == 0


@pytest.mark.sampled(2)
@pytest.mark.parametrize("seats", [2, 4, 8])
def test_a_person_plays_pesten_against_bots_over_grpc(any_node, seats):
    with grpc.insecure_channel(any_node.target) as channel:
        stub, rng = TableServiceStub(channel), random.Random(seats)
        auth = [("authorization", f"Bearer {stub.CreatePlayer(pb.CreatePlayerRequest()).token}")]
        table = stub.CreateTable(
            pb.CreateTableRequest(game="pesten", seats=seats, bots=seats - 1, bot_delay={}), metadata=auth
        )
        versions = set()
        for view in stub.WatchTable(pb.WatchTableRequest(table_id=table.table_id, after=0), metadata=auth, timeout=120):
            versions |= {event.version for event in view.events}
            if view.status == STATUS_FINISHED:
                break
            if moves := [move.action for move in view.legal_moves if not move.optional]:
                try:
                    request = pb.MakeMoveRequest(
                        table_id=view.table_id, action=rng.choice(moves), expected_version=view.version
                    )
                    stub.MakeMove(request, metadata=auth)
                except grpc.RpcError as error:
                    assert error.code() == grpc.StatusCode.ABORTED
        assert len(view.result.ranking) == seats
        assert versions == set(range(1, view.version + 1))


@pytest.mark.sampled(2)
@pytest.mark.parametrize("rules", all_games(), ids=lambda rules: rules.id)
def test_every_game_is_played_to_its_end_and_its_record_verifies(two_nodes, rules):
    ada, seats = Player(two_nodes[0].url), rules.default_seats()
    end = ada.play_out(ada.create(rules.id, seats=seats, bots=seats - 1, options={rules.id: SHORT.get(rules.id, {})}))
    assert end["result"]["reason"] != "END_REASON_RULES_FAILED"
    ada.url = two_nodes[1].url
    record = json.dumps(ada.ok("GET", at(end, "record")))
    kept = ["--commitment", end["commitment"], "--digest", end["digest"]]
    checked = subprocess.run([*COMMAND, "verify", "-", *kept], input=record, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr
