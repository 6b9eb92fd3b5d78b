"""During an upgrade a node meets tables that it can't open. It says so, and leaves them to a node that can."""

import pytest

from cardtable.store.redis.keys import partition_of
from cardtable.tables.table import TABLE_FORMAT
from cardtable.v1.storage_pb2 import StoredSetup, StoredTable
from tests.support.redis import wait_until
from tests.support.rest import at
from tests.support.tables import two_people


def with_setup(**fields):
    def change(stored):
        setup = StoredSetup.FromString(stored.setup)
        setup.MergeFrom(StoredSetup(**fields))
        stored.setup = setup.SerializeToString()

    return change


CHANGES = {
    "a later format": lambda stored: setattr(stored, "format", TABLE_FORMAT + 1),
    "an unknown game": with_setup(game="klaverjassen"),
    "later rules": with_setup(rules_version=1000),
    "a state that this release can't read": lambda stored: setattr(stored, "game", stored.game[:-5]),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_table_that_a_node_cannot_open_gets_503_and_is_left_alone(two_nodes, shared_redis, change):
    ada, _, table = two_people(*two_nodes)
    redis, table_id = shared_redis.client(), table["tableId"]
    partition = partition_of(table_id)
    key, log = partition.table + table_id, partition.log + table_id
    original = redis.hgetall(key)
    stored = StoredTable.FromString(original[b"state"])
    change(stored)
    redis.hset(key, mapping={"stamp": b"later!", "state": stored.SerializeToString()})
    before = redis.hgetall(key), redis.lrange(log, 0, -1)

    redis.zadd(partition.due, {table_id: 1})
    wait_until(lambda: redis.zscore(partition.due, table_id) != 1, "a node to claim the table")
    calls = [("GET", at(table)), ("POST", at(table, "moves"), {"text": "play 5H"}), ("POST", at(table, "end"))]
    assert {ada.refused(*call) for call in calls} == {(503, "GAME_UNAVAILABLE")}
    assert ada.ok("GET", "/v1/tables", mine=True)["tables"] == []
    assert (redis.hgetall(key), redis.lrange(log, 0, -1)) == before
    assert redis.zscore(partition.due, table_id)

    redis.hset(key, mapping=original)
    assert ada.move(table, "play 5H")["version"] == table["version"] + 1
    assert [each["tableId"] for each in ada.ok("GET", "/v1/tables", mine=True)["tables"]] == [table_id]
