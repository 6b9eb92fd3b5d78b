"""Real nodes with a wrong clock, a full store, or a shard that is down."""

import resource
import sys
import time
from datetime import datetime
from pathlib import Path

import httpx
import pytest

from cardtable.store.redis.keys import ALL_PARTITIONS, partition_of
from tests.support.nodes import BACKEND_KEY, Node
from tests.support.ports import HOST, free_port
from tests.support.redis import RedisCluster, RedisServer, wait_until
from tests.support.rest import FINISHED, Player, at
from tests.support.tables import HANDS, finished, two_people

DAY = 24 * 3600


def seconds(text):
    return datetime.fromisoformat(text).timestamp()


def health(node):
    """What /readyz and the metric say."""
    metrics = httpx.get(f"http://{HOST}:{node.flags[-1]}/metrics", trust_env=False, verify=False).text
    return Player(node.url, token="").send("GET", "/readyz").status_code, "\ncardtable_store_up 1" in metrics


def watched(folder, *flags, **options):
    return Node(folder, *flags, "--metrics-port", free_port(), **options)


@pytest.mark.sampled(1)
@pytest.mark.parametrize(("ahead", "logged"), [(40 * DAY, "s ahead of the store's"), (-90, "s behind the store's")])
def test_a_node_with_a_wrong_clock_goes_by_the_stores(tmp_path, two_nodes, shared_redis, ahead, logged):
    ada, _, playing = two_people(two_nodes[0], turnTimeout="80s", onTimeout="forfeit")
    cas, _, over = finished(two_nodes[0])
    command = [sys.executable, str(Path(__file__).with_name("wrong_clock.py")), str(ahead)]
    with Node(tmp_path, "--backend-key", BACKEND_KEY, store=shared_redis.url, command=command) as wrong:
        assert logged in wrong.log
        ada.url = wrong.url
        before = time.time() - 1
        view, ticket = ada.move(playing, "play 5H"), ada.ok("POST", "/v1/tickets")
        assert before <= seconds(view["serverTime"]) <= time.time() + 1
        assert before + 80 <= seconds(view["deadline"]) <= time.time() + 85
        with Player(two_nodes[0].url, token=ticket["ticket"]).stream(at(playing, "updates")) as updates:
            assert next(iter(updates))["seat"] == 0
        _, _, timed = two_people(wrong, turnTimeout="0.1s", onTimeout="forfeit")
        ada.until(timed, lambda view: view["status"] == FINISHED)
    ada.url = two_nodes[0].url
    assert (ada.view(playing)["version"], cas.view(over)["status"]) == (view["version"], FINISHED)


def test_on_a_full_disk_a_node_logs_the_cause_and_is_not_ready_until_there_is_room(tmp_path):
    with watched(tmp_path) as node:
        ada, _, table = two_people(node)
        room = resource.prlimit(node.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(node.pid, resource.RLIMIT_FSIZE, ((tmp_path / "cardtable.db-wal").stat().st_size, room[1]))
        assert ada.refused("POST", at(table, "moves"), {"text": "play 5H"}) == (503, "UNAVAILABLE")
        wait_until(lambda: health(node) == (503, False), "the node to be unready")
        assert "cardtable.db can't be used: disk I/O error" in node.log
        assert ada.view(table)["version"] == table["version"]
        resource.prlimit(node.pid, resource.RLIMIT_FSIZE, room)
        wait_until(lambda: health(node) == (200, True), "the node to be ready")
        ada.move(table, "play 5H")


def test_on_a_full_redis_a_node_starts_and_serves_reads(tmp_path):
    with RedisServer(tmp_path / "redis") as redis, watched(tmp_path, store=redis.url) as node:
        ada, _, table = two_people(node)
        redis.client().config_set("maxmemory", 1)
        node.restart()
        assert (ada.view(table)["seat"], len(ada.ok("GET", "/v1/tables", mine=True)["tables"])) == (0, 1)
        with ada.stream(at(table, "updates")) as updates:
            assert next(iter(updates))["version"] == table["version"]
        assert ada.refused("POST", at(table, "moves"), {"text": "play 5H"}) == (503, "UNAVAILABLE")
        assert health(node) == (503, False) and "OOM" in node.log
        redis.client().config_set("maxmemory", 0)
        ada.move(table, "play 5H")


@pytest.mark.sampled("kill-start")
@pytest.mark.parametrize(("fail", "mend"), [("kill", "start"), ("freeze", "thaw")])
def test_with_one_shard_down_only_its_tables_fail_and_only_their_clocks_stop(tmp_path, fail, mend):
    with (
        RedisCluster(tmp_path / "redis", "--appendfsync", "always") as cluster,
        watched(tmp_path, "--backend-key", BACKEND_KEY, store=cluster.url) as node,
    ):
        shard = cluster.servers[0]
        lost = {partition for partition in ALL_PARTITIONS if cluster.owner(partition.slot) is shard}

        def tables(player, **fields):
            """One on the shard and one elsewhere."""
            made = {}
            while len(made) < 2:
                view = player.create(**fields)
                made[partition_of(view["tableId"]) in lost] = view
            return made[True], made[False]

        def listed(player, **query):
            return {row["tableId"] for row in player.ok("GET", "/v1/tables", pageSize=200, **query)["tables"]}

        name = next(name for name in map(str, range(1000)) if partition_of(f"user:{name}") not in lost)
        ada = Player(node.url, token=BACKEND_KEY, acting_for=name)
        deal = {"seats": 2, "bots": 1, "practice": {"hands": HANDS, "stock": "3H QC QD"}}
        (stopped, going), public = tables(ada, turnTimeout="600s", **deal), tables(ada, public=True)
        getattr(shard, fail)()
        wait_until(lambda: "shard at" in node.log, "the node to give up on the shard")
        assert health(node) == (200, False)
        assert ada.refused("GET", at(stopped)) == (503, "UNAVAILABLE")
        assert [view["tableId"] in listed(ada) for view in public] == [False, True]
        assert [view["tableId"] in listed(ada, mine=True, game="pesten") for view in public] == [False, True]
        for guest in (Player(node.url) for _ in range(12)):  # some have their own lists on that shard
            guest.create(**deal)
            guest.ok("POST", "/v1/matches", {"game": "toepen"})
        timed = ada.create(turnTimeout="0.2s", onTimeout="forfeit", **deal)
        ada.until(timed, lambda view: view["status"] == FINISHED)
        with Node(tmp_path, "--backend-key", BACKEND_KEY, store=cluster.url) as late:
            assert f":{shard.port} " in late.log
            Player(late.url, token=guest.token).create(**deal)

        getattr(shard, mend)()
        wait_until(lambda: health(node) == (200, True), "the shard to be back")
        extra = [seconds(ada.view(view)["deadline"]) - seconds(view["deadline"]) for view in (stopped, going)]
        assert extra[0] > extra[1] + 1
        ada.move(stopped, "play 5H")
