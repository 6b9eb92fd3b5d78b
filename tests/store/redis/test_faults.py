"""One Redis, and what can go wrong with it or on the way to it."""

import asyncio
import time

import pytest

from cardtable.store import StoreUnavailable, Topic
from cardtable.store.redis.link import REPLY_SECONDS
from tests.store.helpers import (
    PROMPTLY,
    REQUEST,
    after,
    beat,
    change,
    committed,
    eventually,
    hears,
    mail,
    new_id,
    new_table,
    recovered,
)
from tests.support.ports import free_port
from tests.support.proxy import Proxy
from tests.support.redis import RedisServer


@pytest.fixture
def proxy(server):
    with Proxy(server.port) as proxy:
        yield proxy


@pytest.fixture
async def store(connect, proxy):
    return await connect(f"redis://127.0.0.1:{proxy.port}")


@pytest.mark.parametrize("query", ["", "?retry_on_timeout=true&retry_on_error=ConnectionError"])
async def test_a_commit_whose_reply_is_lost_is_unknown_and_is_not_sent_again(connect, proxy, query):
    store = await connect(f"redis://127.0.0.1:{proxy.port}{query}")
    move = after(await new_table(store), idempotency_key=REQUEST)
    proxy.recording = True
    proxy.lose_next_reply(move.stamp)
    with pytest.raises(StoreUnavailable):
        await store.tables.commit(move)
    loaded = await store.tables.load(move.table_id, idempotency_key=REQUEST.key, log_after=0)
    assert (loaded.stamp, len(loaded.entries), loaded.fingerprint) == (move.stamp, 2, REQUEST.fingerprint)
    assert b"".join(proxy.requests).count(move.stamp) == 1


async def test_a_read_whose_reply_is_lost_is_asked_again(store, proxy):
    table = await new_table(store)
    proxy.lose_next_reply(table.table_id.encode())
    assert await store.tables.stamps([table.table_id]) == [table.stamp]
    assert proxy.cuts == 1


async def test_fifty_commits_at_once_are_one_write_with_one_command_each(store, proxy):
    await new_table(store)
    proxy.recording = True
    await asyncio.gather(*(new_table(store, idempotency_key=REQUEST, lobby_add="a", bodies=[b"b"]) for _ in range(50)))
    (request,) = [request for request in proxy.requests if b":t:" in request]  # The others name no table.
    assert request.count(b"EVALSHA") == 50


async def test_a_flushed_script_cache_goes_unnoticed(store, server):
    tables = await asyncio.gather(*(new_table(store) for _ in range(10)))
    server.client().script_flush()
    assert all(await asyncio.gather(*(store.tables.commit(after(table)) for table in tables)))
    assert len(await store.tables.log(tables[0].table_id, 0, 10)) == 2


async def test_a_commit_waits_for_a_redis_that_is_loading(store, proxy):
    table = await new_table(store)
    proxy.rewrite = (b":0\r\n", b"-LOADING Redis is loading the dataset in memory\r\n")
    refused = asyncio.create_task(store.tables.commit(change(table.table_id, b"stale")))
    proxy.recording = True
    await eventually(lambda: b"".join(proxy.requests).count(b"stale") > 1)
    proxy.rewrite = (b"", b"")
    assert await refused is False


async def test_an_idle_connection_that_was_closed_costs_no_error(connect, server):
    store = await connect(server.url)
    table = await new_table(store)
    server.client().client_kill_filter(_type="normal", skipme=True)
    assert await store.tables.commit(after(table))


async def test_connections_that_fall_silent_are_replaced_unasked(store, proxy, server):
    table = await new_table(store)
    await store.pubsub.subscribe(Topic("table", table.table_id))
    proxy.silence_all()
    await hears(store, table.table_id, b"")
    assert await store.tables.commit(after(table))


async def test_a_connection_may_take_longer_to_open_than_a_call_waits(store, proxy, server):
    table = await new_table(store)
    await store.pubsub.subscribe(Topic("table", table.table_id))
    proxy.opening_seconds = REPLY_SECONDS + 0.5
    server.client().client_kill_filter(user="default", skipme=True)
    await hears(store, table.table_id, b"")
    await recovered(store)
    assert await store.tables.commit(after(table))


async def test_a_dropped_subscription_comes_back_and_says_look_again(store, server, connect):
    await store.pubsub.subscribe(Topic("table", "table"))
    server.client().client_kill_filter(_type="pubsub")
    await hears(store, "table", b"")
    table = await committed(await connect(server.url), change("table"))
    await hears(store, "table", table.stamp)


async def test_a_subscription_that_was_given_up_leaves_nothing_in_redis(store, server):
    await store.pubsub.subscribe(Topic("table", "kept"))
    abandoned = asyncio.create_task(store.pubsub.subscribe(Topic("table", "abandoned")))
    await asyncio.sleep(0)
    abandoned.cancel()
    await asyncio.wait([abandoned])
    await store.pubsub.subscribe(Topic("table", "also"))
    assert sorted(channel[-4:] for channel in server.client().pubsub_shardchannels()) == [b"also", b"kept"]


async def test_a_node_that_alone_listens_gets_no_echo(store, server):
    await store.pubsub.subscribe(Topic("table", "table"))
    server.client().config_resetstat()
    await committed(store, change("table"))
    assert "cmdstat_spublish" not in server.client().info("commandstats")


async def test_a_restart_after_a_kill_loses_nothing_with_appendfsync_always(connect, tmp_path):
    with RedisServer(tmp_path, "--appendonly", "yes", "--appendfsync", "always") as server:
        store = await connect(server.url)
        table = await new_table(store)
        await store.pubsub.subscribe(Topic("table", table.table_id))
        server.kill()
        server.start()
        assert await store.tables.commit(after(table))
        await hears(store, table.table_id, b"")


@pytest.mark.parametrize("fault", [RedisServer.kill, RedisServer.freeze])
async def test_every_call_fails_promptly_while_redis_is_away(connect, server, fault):
    store = await connect(server.url)
    fault(server)
    calls = [
        store.tables.commit(change("t")),
        store.tables.load("t"),
        beat(store),
        store.pubsub.subscribe(Topic("table", "t")),
        store.due.claim(1, 2, 3),
    ]
    outcomes = await asyncio.wait_for(asyncio.gather(*calls, return_exceptions=True), PROMPTLY)
    assert all(isinstance(outcome, StoreUnavailable) for outcome in outcomes)


async def test_a_pause_of_this_process_is_not_blamed_on_redis(store):
    move = asyncio.create_task(store.tables.commit(after(await new_table(store))))
    await asyncio.sleep(0)
    time.sleep(1.35)
    assert await move


async def test_a_demoted_primary_answers_no_load(store, server):
    table = await new_table(store)
    server.client().replicaof("127.0.0.1", free_port())
    with pytest.raises(StoreUnavailable, match="replica"):
        await store.tables.load(table.table_id)
    server.client().replicaof("NO", "ONE")
    await eventually(lambda: store.tables.load(table.table_id))


async def test_a_full_redis_refuses_commits_whole_and_can_still_be_emptied(store, server):
    table = await new_table(store, due=1)
    server.client().config_set("maxmemory", 1)
    for call in (store.tables.commit(after(table)), beat(store)):
        with pytest.raises(StoreUnavailable, match="OOM"):
            await call
    assert await store.tables.load(table.table_id, log_after=0) == (table.stamp, b"state", [b"entry"], None)
    assert await store.due.claim(1, 2, 10) == [table.table_id]
    assert await store.tables.rewrite(table.table_id, table.stamp, b"new", {1: b"new"})
    assert await store.tables.delete(table.table_id, table.stamp, outbox=mail(table.table_id, b"gone"))


@pytest.mark.parametrize("spoiled", ["*:l:*", "*:due", "*:lobby", "*:o:mail"])
async def test_a_key_of_the_wrong_type_stops_a_commit_before_it_writes(store, server, spoiled):
    client, table = server.client(), await new_table(store, lobby_add="a", bodies=[b"a"])
    client.set(*client.keys(spoiled), "junk")
    before = {key: client.dump(key) for key in client.scan_iter()}
    with pytest.raises(StoreUnavailable, match="WRONGTYPE"):
        await store.tables.commit(after(table, due=1, lobby_add="b", bodies=[b"b"]))
    assert {key: client.dump(key) for key in client.scan_iter()} == before


@pytest.mark.parametrize(("lack", "needed"), [("resetchannels", "SSUBSCRIBE"), ("-spublish", "SPUBLISH")])
async def test_a_user_without_channels_is_refused_at_the_start_with_the_cause(connect, server, lack, needed):
    server.client().execute_command(f"ACL SETUSER ada on >secret ~ct:* &ct:* +@all -@dangerous +info {lack}")
    with pytest.raises(StoreUnavailable, match=f"NOPERM.*{needed}.*ACL"):
        await connect(f"redis://ada:secret@127.0.0.1:{server.port}")


async def test_heartbeats_fail_with_the_cause_while_the_user_lacks_a_right_that_streams_need(connect, server):
    rules = "ACL SETUSER ada on >secret ~ct:* &ct:* +@all -@dangerous +info"
    server.client().execute_command(rules)
    store = await connect(f"redis://ada:secret@127.0.0.1:{server.port}")
    for lack in "resetchannels", "-spublish", "-ssubscribe":
        server.client().execute_command(f"{rules} {lack}")
        with pytest.raises(StoreUnavailable, match=r"NOPERM.*\+@pubsub.*user's ACL"):
            await beat(store)
        server.client().execute_command(rules)
        await beat(store)


async def test_a_user_who_may_no_longer_publish_still_commits_whole(connect, server):
    server.client().execute_command("ACL SETUSER ada on >secret ~ct:* &ct:* +@all -@dangerous +info")
    store = await connect(f"redis://ada:secret@127.0.0.1:{server.port}")
    server.client().execute_command("ACL SETUSER ada resetchannels")
    assert await store.tables.commit(change(new_id()))
    with pytest.raises(StoreUnavailable, match="NOPERM"):
        await store.pubsub.subscribe(Topic("table", "topic"))
