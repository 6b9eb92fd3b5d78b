"""The store's safe defaults, as `cardtable serve` has them with no flag."""

import subprocess

import pytest

from tests.support.nodes import COMMAND, Node
from tests.support.redis import RedisServer
from tests.support.rest import Player, at
from tests.support.tables import two_people


def test_a_move_that_the_replica_lacks_is_not_acknowledged(tmp_path, shared_group):
    with Node(tmp_path, store=shared_group.url) as node:
        ada, _, view = two_people(node)
        shared_group.servers[1].freeze()
        assert ada.refused("POST", at(view, "moves"), {"text": "play 5H"}) == (503, "UNAVAILABLE")


def test_a_stock_redis_serves_only_as_a_throwaway(tmp_path):
    with RedisServer(tmp_path, "--appendonly", "no") as redis:
        with pytest.raises(RuntimeError, match=r'"appendonly yes".*--throwaway-store'):
            Node(tmp_path, store=redis.url).start()
        with Node(tmp_path, "--throwaway-store", store=redis.url) as node:
            assert Player(node.url).create()["tableId"]


@pytest.mark.sampled(1)
@pytest.mark.parametrize(("flags", "variables"), [(["--store", ""], {}), ([], {"CARDTABLE_STORE": ""})])
def test_an_empty_store_is_refused_and_makes_no_file(tmp_path, flags, variables):
    command = [*COMMAND, "service", "--grpc-port", "0", *flags]
    done = subprocess.run(command, env={"HOME": tmp_path} | variables, capture_output=True, text=True, timeout=90)
    assert done.returncode != 0
    assert "--store or CARDTABLE_STORE is empty" in done.stderr
    assert not list(tmp_path.rglob("*.db"))
