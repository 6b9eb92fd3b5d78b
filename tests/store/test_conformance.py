"""What every store does, on SQLite, one Redis, Sentinel (with the replica wait) and Cluster."""

import asyncio
from functools import partial

import pytest

from cardtable.store import Loaded, Receipt, StoreUnavailable
from tests.store.helpers import NEVER, RECEIPT, after, change, committed, eventually, hears, new_id, new_table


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
    return partial(connect, redis.url, wait_replicas=int(request.param == "group"))


@pytest.fixture
async def store(another):
    return await another()


async def test_a_commit_is_loaded_byte_for_byte_on_another_node(store, another):
    first = await committed(store, change("стол:{1} *", state=bytes(range(256)) * 1000, entry=b""))
    assert await (await another()).load(first.table_id, log_after=0) == Loaded(first.stamp, first.state, [b""], None)


async def test_a_missing_table_is_nothing(store):
    assert await store.load("missing", receipt=b"r", log_after=0) is None
    assert await store.log("missing", 0, 10) == []
    assert not await store.commit(change("missing", b"stamp"))
    assert not await store.delete("missing", b"stamp")


@pytest.mark.parametrize("expected", [b"", b"stale"])
async def test_a_commit_with_the_wrong_stamp_changes_nothing(store, expected):
    first = await new_table(store, lobby_add="a")
    extras = {"due": 1, "receipt": RECEIPT, "lobby_add": "b", "lobby_remove": "a", "outbox": [b"letter"]}
    assert not await store.commit(change(first.table_id, expected, state=b"new", **extras))
    assert await store.load(first.table_id, receipt=RECEIPT.key, log_after=0) == (
        first.stamp,
        b"state",
        [b"entry"],
        None,
    )
    assert await store.lobby("", "", 10) == ["a"]
    assert await store.claim_due(10, 20, 10) == await store.claim_letters(10, 20, 10) == []


async def test_of_twenty_racing_commits_one_wins(store, another):
    nodes, first = [store, await another()], await new_table(store)
    rivals = [after(first, entry=b"%d" % n) for n in range(20)]
    won = await asyncio.gather(*(nodes[n % 2].commit(rival) for n, rival in enumerate(rivals)))
    assert won.count(True) == 1
    assert await store.log(first.table_id, 1, 100) == [rivals[won.index(True)].entry]


async def test_a_receipt_bars_its_request_for_good_at_that_table_only(store):
    latest = await committed(store, after(await new_table(store, receipt=RECEIPT)))
    assert not await store.commit(after(latest, receipt=Receipt(RECEIPT.key, b"else")))
    assert (await store.load(latest.table_id, receipt=RECEIPT.key)).fingerprint == RECEIPT.fingerprint
    assert (await store.load(latest.table_id, receipt=b"stamp")).fingerprint is None
    assert await store.commit(change(new_id(), receipt=RECEIPT))


async def test_the_log_is_read_from_a_version(store):
    latest = await new_table(store, entry=b"1")
    for entry in (b"2", b"3", b"4"):
        latest = await committed(store, after(latest, entry=entry))
    pages = {(0, 2): [b"1", b"2"], (2, 9): [b"3", b"4"], (4, 9): [], (9, 9): [], (0, 0): [], (-1, 1): [b"1"]}
    assert {page: await store.log(latest.table_id, *page) for page in pages} == pages
    tails = {None: [], 3: [b"4"], 4: [], -1: [b"1", b"2", b"3", b"4"]}
    assert {start: (await store.load(latest.table_id, log_after=start)).entries for start in tails} == tails


async def test_stamps_come_in_the_order_asked(store):
    tables = await asyncio.gather(*(new_table(store) for _ in range(100)))
    assert await store.stamps(["missing", *(t.table_id for t in tables)]) == [b"", *(t.stamp for t in tables)]
    assert await store.stamps([]) == []


async def test_delete_takes_all_of_a_table_but_its_letters(store):
    table = await new_table(store, due=1, receipt=RECEIPT, lobby_add="a", outbox=[b"letter"])
    assert not await store.delete(table.table_id, b"stale", "a")
    assert await store.lobby("", "", 10) == ["a"]
    assert await store.delete(table.table_id, table.stamp, "a")
    assert await store.lobby("", "", 10) == await store.claim_due(10, 20, 10) == []
    assert len(await store.claim_letters(10, 20, 10)) == 1
    await committed(store, change(table.table_id, entry=b"anew", receipt=RECEIPT))
    assert await store.log(table.table_id, 0, 10) == [b"anew"]


@pytest.mark.parametrize("writer_listens", [False, True])
async def test_a_commit_and_a_delete_wake_another_node(store, another, writer_listens):
    listener, table = await another(), change("a:b")
    for node in [listener] + [store] * writer_listens:
        await node.subscribe(table.table_id)
    await store.commit(table)
    await hears(listener, table.table_id, table.stamp)
    await store.delete(table.table_id, table.stamp)
    await hears(listener, table.table_id, b"")


async def test_a_node_hears_only_its_present_topics(store, another):
    listener = await another()
    for topic in ("left", "back", "back"):
        await listener.subscribe(topic)
    for topic in ("left", "back", "never"):
        listener.unsubscribe(topic)
    await listener.subscribe("back")
    *_, last = [await committed(store, change(topic)) for topic in ("left", "never", "back")]
    await hears(listener, "back", last.stamp)
    assert listener.heard == [("back", last.stamp)]


async def test_a_claim_hides_a_due_table_until_its_lease_ends(store):
    table = await new_table(store, due=NEVER - 100)
    assert await store.claim_due(NEVER - 101, NEVER, 10) == []
    assert await store.claim_due(NEVER - 100, NEVER, 10) == [table.table_id]
    assert await store.claim_due(NEVER - 1, NEVER, 10) == []
    assert await store.claim_due(NEVER, NEVER + 1, 10) == [table.table_id]


async def test_a_commit_with_no_due_time_keeps_the_old_one(store):
    table = await committed(store, after(await new_table(store, due=100), due=None))
    await committed(store, after(table, due=None, lobby_add="a", outbox=[b"letter"]))
    assert await store.claim_due(99, 900, 10) == []
    assert await store.claim_due(100, 900, 10) == [table.table_id]
    assert await store.lobby("", "", 10) == ["a"]
    assert [letter.message for letter in await store.claim_letters(1, 2, 10)] == [b"letter"]


async def test_a_commit_replaces_a_lease(store):
    table = await new_table(store, due=100)
    await store.claim_due(100, 900, 10)
    await committed(store, after(table, due=200))
    assert await store.claim_due(200, 900, 10) == [table.table_id]


async def test_nodes_share_a_backlog_and_none_takes_far_more_than_it_asked(store, another):
    tables = await asyncio.gather(*(new_table(store, due=1) for _ in range(300)))
    claims = await asyncio.gather(store.claim_due(5, 9, 70), (await another()).claim_due(5, 9, 70))
    assert all(70 <= len(claim) < 140 for claim in claims)
    rest = await store.claim_due(5, 9, 1000)
    assert sorted(claims[0] + claims[1] + rest) == sorted(table.table_id for table in tables)


async def test_a_letter_comes_back_until_it_is_settled(store):
    await new_table(store, outbox=[b"a", b"b", b"c"], lobby_add="entry")
    a, b, c = sorted(await store.claim_letters(10, 100, 3), key=lambda letter: letter.message)
    assert [a.message, b.message, c.message] == [b"a", b"b", b"c"]
    await store.settle_letter(a, None)
    await store.settle_letter(a, 20)  # A slower node's word does not bring it back.
    await store.settle_letter(b, 50)
    assert await store.claim_letters(49, 1000, 10) == []
    assert await store.claim_letters(50, 1000, 10) == [b]
    assert await store.claim_letters(100, 1000, 10) == [c]


async def test_the_lobby_pages_in_text_order_within_a_prefix(store):
    pesten = [f"pesten/{n:02}" for n in range(30)]
    await asyncio.gather(*(new_table(store, lobby_add=entry) for entry in ["penyok/1", *pesten, "pesten0", "toepen/1"]))
    assert await store.lobby("pesten/", "", 20) == await store.lobby("pesten/", "a", 20) == pesten[:20]
    assert await store.lobby("pesten/", pesten[19], 20) == pesten[20:]
    assert await store.lobby("pesten/", "q", 20) == await store.lobby("", "", 0) == []
    assert await store.lobby("", "pesten0", 20) == await store.lobby("toepen/1", "", 20) == ["toepen/1"]


@pytest.mark.parametrize(("add", "left"), [("b", ["b"]), ("a", ["a"]), ("", [])])
async def test_a_commit_removes_a_lobby_entry_before_it_adds_one(store, add, left):
    await committed(store, after(await new_table(store, lobby_add="a"), lobby_remove="a", lobby_add=add))
    assert await store.lobby("", "", 10) == left


async def test_a_players_tables_come_newest_first_and_wake_the_player(store):
    await store.subscribe("ada")
    for time, table_id in enumerate("abca", NEVER):
        await store.add_player_table("ada", table_id, time)
    await store.remove_player_table("ada", "b")
    assert await store.player_tables("ada") == [("a", NEVER + 3), ("c", NEVER + 2)]
    assert await store.player_tables("bob") == []
    await hears(store, "ada", b"")


async def test_the_first_to_reserve_a_name_keeps_it_until_it_is_replaced(store):
    (standing,) = set(await asyncio.gather(*(store.reserve("name", b"%d" % n, None) for n in range(10))))
    assert await store.reserve("name", b"new", None, replacing=b"other") == standing
    assert await store.reserve("name", b"", None, replacing=standing) == b""
    assert await store.reserve("name", b"late", None) == b""


async def test_asking_again_does_not_keep_a_reservation_alive(store):
    async def replaced():
        return await store.reserve("name", b"second", 60_000) == b"second"

    assert await store.reserve("name", b"first", 100) == b"first"
    await eventually(replaced)


async def test_counters_add_up_and_vanish_however_often_they_are_used(store):
    async def restarted():
        return await store.add_counts({"brief": 0}, 60_000) == {"brief": 0}

    await store.reserve("a", b"no counter", None)
    assert await store.add_counts({"a": 2, "b": 1}, 60_000) == {"a": 2, "b": 1}
    assert await store.add_counts({"a": 3}, 60_000) == {"a": 5}
    assert await store.add_counts({}, 60_000) == {}
    await store.add_counts({"brief": 7}, 100)
    await eventually(restarted)


async def test_a_cancelled_call_does_not_give_its_reply_to_the_next(store):
    first, second = await new_table(store), await new_table(store)
    calls = [asyncio.create_task(store.load(table.table_id)) for table in (first, second)]
    await asyncio.sleep(0)
    calls[0].cancel()
    assert (await calls[1]).stamp == second.stamp


async def test_a_closed_store_is_unavailable_and_leaves_no_task(another):
    before = asyncio.all_tasks()
    store = await another()
    await store.ping()
    await store.subscribe("topic")
    await store.close()
    assert asyncio.all_tasks() == before
    with pytest.raises(StoreUnavailable, match="not open"):
        await store.ping()
