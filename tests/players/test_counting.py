"""Each table is counted once for each player, whatever fails, and what is kept stays within its bounds."""

import asyncio

import pytest
from msgspec.structs import replace

from cardtable.players import retention
from cardtable.players.model import DAY_MS
from cardtable.store import StoreUnavailable
from tests.players.helpers import (
    counted,
    latest,
    leaderboard,
    outcome,
    play_until,
    results,
    stored_players,
    table_for,
    totals,
)
from tests.support.in_process import Held

DAY = DAY_MS / 1000


async def test_repeats_and_rivals_on_two_nodes_count_each_table_once(every_store):
    first, second = await every_store.start(), await every_store.start()
    outcomes = [outcome(first, "ada", f"rival{n % 2}") for n in range(6)]
    await asyncio.gather(*(node.results.handle(each) for each in outcomes for node in (first, second)))
    await first.results.handle(replace(outcomes[0], time=outcomes[0].time + 99))  # it ended again after a failover
    ada = await totals(first, "ada")
    assert (ada.played, ada.won, ada.rating.games) == (6, 6, 6)
    assert [each.table_id for each in (await results(first, "ada")).results] == [o.table_id for o in outcomes[::-1]]
    [top, *others] = (await leaderboard(first)).entries
    assert (top.player_id, top.rating, len(others)) == ("user:ada", ada.rating, 2)
    assert await stored_players(every_store.url) == ["user:ada", "user:rival0", "user:rival1"]


@pytest.mark.parametrize("when", ["before", "after"])
async def test_a_crash_at_any_write_is_mended_by_the_retry(any_nodes, when):
    node = await any_nodes.start()
    await node.results.handle(outcome(node, "ada", "bob"))
    expected = [(await totals(node, name)).rating for name in ("ada", "bob")]
    writes, fail_at = 0, 0

    def failing(real):
        async def write(*arguments):
            nonlocal writes
            writes += 1
            fails = writes == fail_at
            reply = None if fails and when == "before" else await real(*arguments)
            if fails:
                raise StoreUnavailable("lost")
            return reply

        return write

    store = node.store
    for part, method in ((store.players, "commit"), (store.players, "set_owner"), (store.leaderboards, "put")):
        setattr(part, method, failing(getattr(part, method)))
    for fail_at in range(1, 9):  # two players, each with a new profile, a handle, a result and a place
        writes, names = 0, (f"winner{fail_at}", f"loser{fail_at}")
        message = outcome(node, *names)
        with pytest.raises(StoreUnavailable):
            await node.results.handle(message)
        await node.results.handle(message)
        board = {entry.display_name.lower(): entry.rating for entry in (await leaderboard(node)).entries}
        assert [board[name] for name in names] == [(await totals(node, name)).rating for name in names] == expected
        assert [seat.display_name.lower() for seat in (await latest(node, names[1])).seats] == list(names)


async def test_another_node_counts_a_table_whose_node_died_even_if_the_table_is_gone(any_nodes, clock):
    dying, other = await any_nodes.start(), await any_nodes.start()
    held = Held(dying.store.players, "load")
    table = await play_until(dying, await table_for(dying, "ada", "bob"), lambda table: table.finished)
    await held.reached()
    await dying.tasks.stop()
    assert await other.repository.delete(table)
    clock.advance(other.results.lease_ms / 1000)
    await other.results.claim()
    await counted(other)
    assert [(await latest(other, name)).table_id for name in ("ada", "bob")] == [table.setup.id] * 2


async def test_a_slow_write_to_the_leaderboard_does_not_undo_a_later_one(nodes):
    slow, quick = await nodes.start(), await nodes.start()
    held = Held(slow.store.leaderboards, "put")
    first = asyncio.create_task(slow.results.handle(outcome(slow, "ada", "bob")))
    await held.reached()
    await quick.results.handle(outcome(quick, "ada", "bob"))
    held.release()
    await first
    ratings = [(await totals(quick, name)).rating for name in ("ada", "bob")]
    assert [entry.rating for entry in (await leaderboard(quick)).entries] == ratings


async def test_results_page_among_equal_times(every_store):
    node = await every_store.start()
    first = outcome(node, "ada", luck=None)
    outcomes = [replace(first, table_id=f"t{n}", time=first.time + n // 3) for n in range(7)]
    for each in outcomes:
        await node.results.handle(each)
    pages = [await results(node, "ada", page_size=2)]
    while pages[-1].next_page_token:
        pages.append(await results(node, "ada", page_size=2, page_token=pages[-1].next_page_token))
    assert [each.table_id for page in pages for each in page.results] == [f"t{n}" for n in reversed(range(7))]


async def test_old_results_make_way_after_a_day_and_are_not_counted_again(every_store, clock, monkeypatch):
    monkeypatch.setattr(retention, "RESULTS_KEPT", 3)
    node = await every_store.start()
    outcomes = [outcome(node, "ada", luck=None) for _ in range(5)]
    for each in outcomes:
        await node.results.handle(each)
    await node.retention.sweep()
    assert len((await results(node, "ada")).results) == 5
    clock.advance(DAY)
    await node.retention.sweep()
    await node.results.handle(outcomes[1])
    assert [each.table_id for each in (await results(node, "ada")).results] == [o.table_id for o in outcomes[:1:-1]]
    assert (await totals(node, "ada")).played == 5


async def test_results_expire_and_a_profile_goes_with_its_last(every_store, clock):
    node = await every_store.start(result_ttl=30 * DAY)
    await node.results.handle(old := outcome(node, "ada", "bob"))
    clock.advance(20 * DAY)
    await node.results.handle(new := outcome(node, "ada", "cat"))
    clock.advance(10 * DAY)
    await node.retention.sweep()
    await node.results.handle(old)
    assert [each.table_id for each in (await results(node, "ada")).results] == [new.table_id]
    assert (await totals(node, "ada")).played == 2
    assert [entry.display_name for entry in (await leaderboard(node)).entries] == ["Ada", "Cat"]
    clock.advance(20 * DAY)
    await node.retention.sweep()
    assert await stored_players(every_store.url) == []
    assert await node.store.leaderboards.count("pesten", 0) == (0, 0)


async def test_removing_a_player_leaves_no_trace_and_others_keep_their_results(nodes, scratch_redis):
    node = await nodes.start()
    await node.results.handle(outcome(node, "wilhelmina", "bob"))
    assert await node.profiles.remove(await node.profiles.load("user:wilhelmina"))
    client = scratch_redis.client()
    client.config_set("rdbcompression", "no")
    dump = b"".join(key + client.dump(key) for key in client.scan_iter()).lower()
    assert (b"bob" in dump, b"wilhelmina" in dump) == (True, False)
    await node.results.handle(outcome(node, "wilhelmina", "cat"))  # coming back does not bring the past back
    assert [(seat.display_name, seat.rank) for seat in (await latest(node, "bob")).seats] == [("", 1), ("Bob", 2)]


async def test_a_removal_that_loses_to_a_new_result_changes_nothing(nodes):
    node = await nodes.start()
    await node.results.handle(outcome(node, "ada", "bob"))
    stale = await node.profiles.load("user:ada")
    await node.results.handle(outcome(node, "ada", "bob"))
    assert not await node.profiles.remove(stale)
    assert [entry.display_name for entry in (await leaderboard(node)).entries] == ["Ada", "Bob"]
