"""What every store does, on SQLite, one Redis, Sentinel (with the replica wait) and Cluster."""

import asyncio
from functools import partial
from time import time_ns

import pytest

from cardtable.store import (
    IdempotencyKey,
    Loaded,
    MentionChange,
    OutboxMessage,
    Packing,
    StoredRoom,
    StoreUnavailable,
    Topic,
)
from cardtable.store.interfaces import LEASES_KEPT_MS
from tests.store.helpers import (
    NEVER,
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
)


@pytest.fixture(params=["sqlite", "server", "group", "cluster"])
def another(request, connect, tmp_path):
    """Opens one more node's view of the same empty store."""
    if request.param == "sqlite":
        return partial(connect, f"sqlite:///{tmp_path}/tables.db")
    if request.param == "server":
        return partial(connect, request.getfixturevalue("server").url)
    redis = request.getfixturevalue(f"shared_{request.param}")
    for server in [redis.primary] if request.param == "group" else redis.servers:
        server.client().flushall()
    return partial(connect, redis.url)


@pytest.fixture
async def store(another):
    return await another()


async def test_a_commit_is_loaded_byte_for_byte_on_another_node(store, another):
    first = await committed(store, change("стол:{1} *", state=bytes(range(256)) * 1000, entry=b"\0"))
    assert await (await another()).tables.load(first.table_id, log_after=0) == Loaded(
        first.stamp, first.state, [b"\0"], None
    )


async def test_a_missing_table_is_nothing(store):
    assert await store.tables.load("missing", idempotency_key=b"r", log_after=0) is None
    assert await store.tables.log("missing", 0, 10) == []
    assert not await store.tables.commit(change("missing", b"stamp"))
    assert not await store.tables.delete("missing", b"stamp")


@pytest.mark.parametrize("expected", [b"", b"stale"])
async def test_a_commit_with_the_wrong_stamp_changes_nothing(store, expected):
    first = await new_table(store, lobby_add="a")
    extras = {"due": 1, "idempotency_key": REQUEST, "lobby_add": "b", "lobby_remove": "a", "bodies": [b"message"]}
    assert not await store.tables.commit(change(first.table_id, expected, state=b"new", **extras))
    assert await store.tables.load(first.table_id, idempotency_key=REQUEST.key, log_after=0) == (
        first.stamp,
        b"state",
        [b"entry"],
        None,
    )
    assert await store.lobby.page("", "", 10) == ["a"]
    assert await store.due.claim(10, 20, 10) == await store.outbox.claim("mail", 10, 20, 10) == []


async def test_of_twenty_racing_commits_one_wins(store, another):
    nodes, first = [store, await another()], await new_table(store)
    rivals = [after(first, entry=b"%d" % n) for n in range(20)]
    won = await asyncio.gather(*(nodes[n % 2].tables.commit(rival) for n, rival in enumerate(rivals)))
    assert won.count(True) == 1
    assert await store.tables.log(first.table_id, 1, 100) == [rivals[won.index(True)].entry]


async def test_an_idempotency_key_bars_its_request_for_good_at_that_table_only(store):
    latest = await committed(store, after(await new_table(store, idempotency_key=REQUEST)))
    assert not await store.tables.commit(after(latest, idempotency_key=IdempotencyKey(REQUEST.key, b"else")))
    assert (await store.tables.load(latest.table_id, idempotency_key=REQUEST.key)).fingerprint == REQUEST.fingerprint
    assert (await store.tables.load(latest.table_id, idempotency_key=b"stamp")).fingerprint is None
    assert await store.tables.commit(change(new_id(), idempotency_key=REQUEST))


async def test_the_log_is_read_from_a_version(store):
    latest = await new_table(store, entry=b"1")
    for entry in (b"2", b"3", b"4"):
        latest = await committed(store, after(latest, entry=entry))
    pages = {(0, 2): [b"1", b"2"], (2, 9): [b"3", b"4"], (4, 9): [], (9, 9): [], (0, 0): [], (-1, 1): [b"1"]}
    assert {page: await store.tables.log(latest.table_id, *page) for page in pages} == pages
    tails = {None: [], 3: [b"4"], 4: [], -1: [b"1", b"2", b"3", b"4"]}
    assert {start: (await store.tables.load(latest.table_id, log_after=start)).entries for start in tails} == tails


async def test_stamps_come_in_the_order_asked(store):
    tables = await asyncio.gather(*(new_table(store) for _ in range(100)))
    assert await store.tables.stamps(["missing", *(t.table_id for t in tables)]) == [b"", *(t.stamp for t in tables)]
    assert await store.tables.stamps([]) == []


async def test_delete_takes_all_of_a_table_but_its_messages(store):
    table = await new_table(store, due=1, idempotency_key=REQUEST, lobby_add="a", bodies=[b"message"])
    assert not await store.tables.delete(table.table_id, b"stale", "a")
    assert await store.lobby.page("", "", 10) == ["a"]
    assert await store.tables.delete(table.table_id, table.stamp, "a")
    assert await store.lobby.page("", "", 10) == await store.due.claim(10, 20, 10) == []
    assert len(await store.outbox.claim("mail", 10, 20, 10)) == 1
    await committed(store, change(table.table_id, entry=b"anew", idempotency_key=REQUEST))
    assert await store.tables.log(table.table_id, 0, 10) == [b"anew"]


@pytest.mark.parametrize("writer_listens", [False, True])
async def test_a_commit_and_a_delete_wake_another_node(store, another, writer_listens):
    listener, table = await another(), change("a:b")
    for node in [listener] + [store] * writer_listens:
        await node.pubsub.subscribe(Topic("table", table.table_id))
    await store.tables.commit(table)
    await hears(listener, table.table_id, table.stamp)
    await store.tables.delete(table.table_id, table.stamp)
    await hears(listener, table.table_id, b"")


async def test_a_node_hears_only_its_present_topics(store, another):
    listener = await another()
    for topic in ("left", "back", "back"):
        await listener.pubsub.subscribe(Topic("table", topic))
    for topic in ("left", "back", "never"):
        listener.pubsub.unsubscribe(Topic("table", topic))
    await listener.pubsub.subscribe(Topic("table", "back"))
    *_, last = [await committed(store, change(topic)) for topic in ("left", "never", "back")]
    await hears(listener, "back", last.stamp)
    assert listener.heard == [(("table", "back"), last.stamp)]


async def test_a_claim_hides_a_due_table_until_its_lease_ends(store):
    table = await new_table(store, due=NEVER - 100)
    assert await store.due.claim(NEVER - 101, NEVER, 10) == []
    assert await store.due.claim(NEVER - 100, NEVER, 10) == [table.table_id]
    assert await store.due.claim(NEVER - 1, NEVER, 10) == []
    assert await store.due.claim(NEVER, NEVER + 1, 10) == [table.table_id]


async def test_a_commit_with_no_due_time_keeps_the_old_one(store):
    table = await committed(store, after(await new_table(store, due=100), due=None))
    await committed(store, after(table, due=None, lobby_add="a", bodies=[b"message"]))
    assert await store.due.claim(99, 900, 10) == []
    assert await store.due.claim(100, 900, 10) == [table.table_id]
    assert await store.lobby.page("", "", 10) == ["a"]
    assert [message.body for message in await store.outbox.claim("mail", 1, 2, 10)] == [b"message"]


async def test_a_commit_replaces_a_lease(store):
    table = await new_table(store, due=100)
    await store.due.claim(100, 900, 10)
    await committed(store, after(table, due=200))
    assert await store.due.claim(200, 900, 10) == [table.table_id]


async def test_nodes_share_a_backlog_and_none_takes_far_more_than_it_asked(store, another):
    tables = await asyncio.gather(*(new_table(store, due=1) for _ in range(300)))
    claims = await asyncio.gather(store.due.claim(5, 9, 70), (await another()).due.claim(5, 9, 70))
    assert all(70 <= len(claim) < 140 for claim in claims)
    rest = await store.due.claim(5, 9, 1000)
    assert sorted(claims[0] + claims[1] + rest) == sorted(table.table_id for table in tables)


async def test_a_message_comes_back_until_it_is_settled(store):
    await new_table(store, bodies=[b"a", b"b", b"c"], lobby_add="entry")
    a, b, c = sorted(await store.outbox.claim("mail", 10, 100, 3), key=lambda message: message.body)
    assert [a.body, b.body, c.body] == [b"a", b"b", b"c"]
    await store.outbox.settle(a, None)
    await store.outbox.settle(a, 20)  # A slower node's word does not bring it back.
    await store.outbox.settle(b, 50)
    assert (await store.outbox.count("mail"), await store.outbox.count("other")) == (2, 0)
    assert await store.outbox.claim("mail", 49, 1000, 10) == []
    assert await store.outbox.claim("mail", 50, 1000, 10) == [b]
    assert await store.outbox.claim("mail", 100, 1000, 10) == [c]


async def test_the_lobby_pages_in_text_order_within_a_prefix(store):
    pesten = [f"pesten/{n:02}" for n in range(30)]
    await asyncio.gather(*(new_table(store, lobby_add=entry) for entry in ["penyok/1", *pesten, "pesten0", "toepen/1"]))
    assert await store.lobby.page("pesten/", "", 20) == await store.lobby.page("pesten/", "a", 20) == pesten[:20]
    assert await store.lobby.page("pesten/", pesten[19], 20) == pesten[20:]
    assert await store.lobby.page("pesten/", "q", 20) == await store.lobby.page("", "", 0) == []
    assert await store.lobby.page("", "pesten0", 20) == await store.lobby.page("toepen/1", "", 20) == ["toepen/1"]


@pytest.mark.parametrize(("add", "left"), [("b", ["b"]), ("a", ["a"]), ("", [])])
async def test_a_commit_removes_a_lobby_entry_before_it_adds_one(store, add, left):
    await committed(store, after(await new_table(store, lobby_add="a"), lobby_remove="a", lobby_add=add))
    assert await store.lobby.page("", "", 10) == left


async def test_a_list_is_read_from_either_end_and_a_time_only_rises(store):
    for table_id, time in [("a", 0), ("b", 1), ("c", 2), ("a", 3), ("c", 1), ("d", 4)]:
        await store.lists.add("ada", table_id, NEVER + time)
    await store.lists.remove("ada", "b")
    oldest_first = [("c", NEVER + 2), ("a", NEVER + 3), ("d", NEVER + 4)]
    for limit in (0, 2, 9):
        assert await store.lists.oldest("ada", limit) == oldest_first[:limit]
        assert await store.lists.newest("ada", limit) == oldest_first[::-1][:limit]
    assert [await store.lists.count(name) for name in ("ada", "bob")] == [3, 0]
    assert await store.lists.newest("bob", 9) == await store.lists.oldest("bob", 9) == []


async def test_a_list_pages_through_equal_times_even_from_a_table_that_has_left_it(store):
    rows = [(table_id, time) for time, ids in [(3, "x"), (2, "cba_B-"), (1, "zy")] for table_id in ids]
    await asyncio.gather(*(store.lists.add("ada", *row) for row in rows))
    for place, row in enumerate(rows, 1):
        assert await store.lists.newest("ada", 3, before=row) == rows[place : place + 3]
    await store.lists.remove("ada", "b")
    await store.lists.add("ada", "a", 9)
    assert await store.lists.newest("ada", 1, before=("b", 2)) == [("_", 2)]


async def test_a_table_and_a_list_of_one_name_are_two_topics(store, another):
    of_table, of_list = await another(), await another()
    await of_table.pubsub.subscribe(Topic("table", "ada"))
    for kind in ("table", "list"):
        await of_list.pubsub.subscribe(Topic(kind, "ada"))
    of_list.pubsub.unsubscribe(Topic("table", "ada"))
    first = await committed(store, change("ada"))
    await store.lists.add("ada", "table", 1)
    second = await committed(store, after(first))
    await hears(of_table, "ada", second.stamp)
    await hears(of_list, "ada", b"", kind="list")
    assert of_table.heard == [(("table", "ada"), commit.stamp) for commit in (first, second)]
    assert of_list.heard == [(("list", "ada"), b"")]


async def test_each_consumer_has_its_own_queue_and_each_message_its_own_time(store):
    outbox = mail("t", b"a", due=5) + mail("t", b"a", consumer="other", due=7) + mail("t", b"\x00\xff", due=9)
    await committed(store, change("t", outbox=outbox))
    first, other, last = (message for message, _ in outbox)
    assert await store.outbox.claim("other", 6, 100, 10) == []
    assert await store.outbox.claim("mail", 8, 100, 10) == [first]
    await store.outbox.settle(first)
    assert await store.outbox.claim("other", 7, 100, 10) == [other]
    assert await store.outbox.claim("mail", 100, 200, 10) == [last]


async def test_a_message_written_twice_is_one_and_can_be_settled_unclaimed(store):
    await committed(store, after(await committed(store, change("t", bodies=[b"a", b"b"])), bodies=[b"a", b"b", b"a"]))
    await committed(store, change("u", bodies=[b"b"]))
    await store.outbox.settle(OutboxMessage("mail", "t", b"b"))
    assert sorted(await store.outbox.claim("mail", 1, 2, 10)) == [("mail", "t", b"a"), ("mail", "u", b"b")]


@pytest.mark.parametrize("lobby", ["", "a"])
async def test_a_delete_writes_its_messages_only_if_it_happens(store, lobby):
    table = await committed(store, change("t", lobby_add=lobby))
    assert not await store.tables.delete("t", b"stale", lobby, mail("t", b"refused"))
    assert await store.tables.delete("t", table.stamp, lobby, mail("t", b"a") + mail("t", b"b", consumer="other"))
    assert await store.outbox.claim("mail", 1, 2, 10) == [("mail", "t", b"a")]
    assert await store.outbox.claim("other", 1, 2, 10) == [("other", "t", b"b")]


async def test_a_rewrite_changes_only_the_state_and_the_entries_named(store, another):
    table = await new_table(store, entry=b"1", idempotency_key=REQUEST)
    for entry in (b"2", b"3"):
        table = await committed(store, after(table, entry=entry))
    listener = await another()
    await listener.pubsub.subscribe(Topic("table", table.table_id))
    assert await store.tables.rewrite(table.table_id, table.stamp, b"new", {1: b"one", 3: b"three"})
    loaded = await store.tables.load(table.table_id, idempotency_key=REQUEST.key, log_after=0)
    assert loaded == (table.stamp, b"new", [b"one", b"2", b"three"], REQUEST.fingerprint)
    move = await committed(store, after(table))
    await hears(listener, table.table_id, move.stamp)
    assert len(listener.heard) == 1


async def test_a_rewrite_can_make_a_table_due(store):
    table = await new_table(store)
    assert await store.tables.rewrite(table.table_id, table.stamp, b"new", {}, due=5)
    assert (await store.due.claim(4, 9, 10), await store.due.claim(5, 9, 10)) == ([], [table.table_id])


@pytest.mark.parametrize("lease_is_recent", [False, True])
async def test_packing_drops_the_log_and_keys_and_keeps_the_chat(store, lease_is_recent):
    kept, dropped, now = "a" * 16, "b" * 16, 10 * LEASES_KEPT_MS
    table = await committed(store, change("t", idempotency_key=REQUEST, mentions=MentionChange([kept, dropped])))
    leases = {"ada": now - LEASES_KEPT_MS - 1 + lease_is_recent}
    await store.rooms.renew("t", leases, 0, b"")
    await store.rooms.write_chat("t", b"", b"said", b"hello")
    packing = Packing("t", table.stamp, b"packed", b"small", 5, MentionChange(remove=[dropped]), now)
    assert not await store.tables.pack(packing._replace(expected=b"stale"))
    assert not await store.tables.pack(packing._replace(table_id="u", expected=b""))
    assert await store.tables.pack(packing)
    assert await store.tables.load("t", idempotency_key=REQUEST.key, log_after=0) == (b"packed", b"small", [], None)
    assert await store.rooms.read("t") == (leases if lease_is_recent else {}, b"said", b"hello")
    assert [await store.mentions.tables(mark, "", 9) for mark in (kept, dropped)] == [["t"], []]
    assert await store.due.claim(5, 9, 10) == ["t"]

    later = await committed(store, change("t", b"packed", entry=b""))
    assert await store.tables.log("t", 0, 9) == []
    assert await store.tables.delete("t", later.stamp)
    assert await store.mentions.tables(kept, "", 9) == []


async def test_a_list_knows_whether_it_has_a_table(store):
    await store.lists.add("ada", "t", 0)
    assert [await store.lists.has(*each) for each in [("ada", "t"), ("ada", "u"), ("bob", "t")]] == [True, False, False]


async def test_a_rewrite_of_another_stamp_or_a_missing_version_changes_nothing(store):
    table = await committed(store, change("t"))
    for table_id, stamp, version in [("t", b"stale", 1), ("t", table.stamp, 2), ("t", table.stamp, 0), ("u", b"", 1)]:
        assert not await store.tables.rewrite(table_id, stamp, b"new", {1: b"new", version: b"new"})
    assert await store.tables.load("t", log_after=0) == (table.stamp, b"state", [b"entry"], None)
    assert await store.tables.load("u") is None


async def test_the_first_to_reserve_a_name_keeps_it_until_it_is_replaced(store):
    (standing,) = set(await asyncio.gather(*(store.values.reserve("name", b"%d" % n, None) for n in range(10))))
    assert await store.values.reserve("name", b"new", None, replacing=b"other") == standing
    assert await store.values.reserve("name", b"", None, replacing=standing) == b""
    assert await store.values.reserve("name", b"late", None) == b""


async def test_reading_a_value_reserves_nothing_and_gives_none_once_it_has_expired(store):
    async def expired():
        return await store.values.read("brief") is None

    for name, ttl_ms in ("lasting", None), ("long", 60_000):
        assert await store.values.read(name) is None
        assert await store.values.reserve(name, b"value", ttl_ms) == await store.values.read(name) == b"value"
    await store.values.reserve("brief", b"value", 20)
    await eventually(expired)


async def test_asking_again_does_not_keep_a_reservation_alive(store):
    async def replaced():
        return await store.values.reserve("name", b"second", 60_000) == b"second"

    assert await store.values.reserve("name", b"first", 100) == b"first"
    await eventually(replaced)


async def test_counters_add_up_and_vanish_however_often_they_are_used(store):
    async def restarted():
        return await store.values.add_counts({"brief": 0}, 60_000) == {"brief": 0}

    await store.values.reserve("a", b"no counter", None)
    assert await store.values.add_counts({"a": 2, "b": 1}, 60_000) == {"a": 2, "b": 1}
    assert await store.values.add_counts({"a": 3}, 60_000) == {"a": 5}
    assert await store.values.add_counts({}, 60_000) == {}
    await store.values.add_counts({"brief": 7}, 100)
    await eventually(restarted)


async def test_a_lease_is_released_only_by_its_holder_and_only_while_no_commit_replaced_it(store):
    table = await new_table(store, due=1)
    assert await store.due.claim(1, 100, 9) == [table.table_id]
    await store.due.release(table.table_id, 99, 2)
    assert await store.due.claim(50, 200, 9) == []
    await store.due.release(table.table_id, 100, 2)
    assert await store.due.claim(50, 200, 9) == [table.table_id]
    await committed(store, after(table, due=300))
    await store.due.release(table.table_id, 200, 2)
    await store.due.release("missing", 200, 2)
    assert await store.due.claim(299, 400, 9) == []


async def test_heartbeats_of_all_nodes_join_into_periods_and_a_gap_begins_another(store, another):
    other, partition = await another(), store.heartbeats.partition_of("table")
    for node, now in (store, 100), (other, 110), (store, 105), (store, 121), (other, 131):
        periods = await node.heartbeats.beat(partition, now, 10, 0, 3)
    assert periods == [(100, 110), (121, 131)]
    assert await store.heartbeats.beat(partition, 200, 10, 121, 3) == [(121, 131), (200, 200)]
    assert await store.heartbeats.beat(partition, 300, 10, 0, 3) == [(121, 131), (200, 200), (300, 300)]


async def test_the_store_tells_the_time(store):
    before = time_ns() // 10**6
    assert before <= await store.time() <= time_ns() // 10**6


async def test_a_cancelled_call_does_not_give_its_reply_to_the_next(store):
    first, second = await new_table(store), await new_table(store)
    calls = [asyncio.create_task(store.tables.load(table.table_id)) for table in (first, second)]
    await asyncio.sleep(0)
    calls[0].cancel()
    assert (await calls[1]).stamp == second.stamp


async def test_a_closed_store_is_unavailable_and_leaves_no_task(another):
    before = asyncio.all_tasks()
    store = await another()
    await beat(store)
    await store.pubsub.subscribe(Topic("table", "topic"))
    await store.close()
    assert asyncio.all_tasks() == before
    with pytest.raises(StoreUnavailable, match="not open"):
        await beat(store)


async def test_a_room_keeps_leases_and_chat_apart_from_its_table_and_goes_with_it(another):
    store, other = await another(), await another()
    table, now = await new_table(store), 1_800_000_000_123
    table_id, rooms = table.table_id, store.rooms
    await other.pubsub.subscribe(Topic("room", table_id))
    await rooms.renew(table_id, {'a é/"': now + 1, "old": now}, now, b"begins")
    await rooms.renew(table_id, {'a é/"': now + 2}, now, b"renews")
    await rooms.renew(table_id, {'a é/"': now + 1}, now + 1, b"ends")
    assert await rooms.write_chat(table_id, b"", b"1", b"\xff\0")
    assert not await rooms.write_chat(table_id, b"", b"2", b"lost")
    await hears(other, table_id, b"", "room")
    assert [stamp for _, stamp in other.heard] == [b"begins", b"ends", b""]
    leases = {'a é/"': now + 1, "b": now}
    assert await rooms.renew(table_id, {"b": now}, now + LEASES_KEPT_MS + 1, b"x") == (leases, b"1", b"\xff\0")
    assert await other.rooms.read(table_id, b"1") == StoredRoom(leases, b"1", b"")
    assert await store.tables.delete(table_id, table.stamp)
    assert not await rooms.write_chat(table_id, b"", b"3", b"late")
    assert await rooms.renew(table_id, leases, now, b"x") == await rooms.read(table_id) == StoredRoom({}, b"", b"")
    assert await store.tables.load(table_id) is None
