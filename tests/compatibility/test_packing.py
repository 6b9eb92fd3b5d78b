"""Tables that release 0.1 stored can be packed, and tables that an earlier version packed can be read."""

import pytest

from cardtable.identity.caller import Caller
from tests.compatibility.stored import FIXTURES, filled
from tests.support.in_process import BACKEND, nodes_on
from tests.support.node_calls import NodeCalls
from tests.support.packing import all_seen, an_hour_later

HOST = Caller("user:person-0", backend=True)


@pytest.mark.parametrize(
    ("store", "folder"), [("sqlite", "."), ("sqlite", "rulings"), ("sqlite", "stories"), ("redis", "stories")]
)
async def test_a_released_table_reads_the_same_after_packing(store, folder, tmp_path, scratch_redis, clock):
    scratch_redis.client().flushall()
    async with nodes_on(filled(store, FIXTURES / "format-1" / folder, tmp_path, scratch_redis), clock) as nodes:
        api, before = NodeCalls(await nodes.start()), {}
        for table_id in {table_id async for table_id in api.node.store.mentions.all_tables()}:
            if not (await api.node.repository.read(table_id)).finished:
                await api.EndTable(BACKEND, table_id=table_id)
            before[table_id] = await all_seen(api, table_id, [HOST], every=16)
        await an_hour_later(api)
        assert before
        for table_id, seen in before.items():
            assert (await api.node.repository.read(table_id)).packed
            assert await all_seen(api, table_id, [HOST], every=16) == seen
