"""A watcher hears of every version once and in order, whatever becomes of the wake-ups."""

import asyncio
import weakref
from contextlib import closing

import pytest

from cardtable.live.player_stream import PlayerStream
from cardtable.live.table_stream import TableStream
from cardtable.store import StoreUnavailable
from cardtable.tables.milestones import Stage
from cardtable.texts import Refusal
from tests.live.watching import passing
from tests.support.in_process import ADA, BACKEND, BOB, Backup, Held, move, pesten
from tests.support.peers import until


async def watch(node, table_id, after=None, stamp=""):
    stream = TableStream(node.subscriptions, table_id, lambda: None)
    await stream.open(node.repository, after, stamp)
    return stream


async def news(stream):
    await until(lambda: stream.has_news)
    update = stream.take()
    return "reset" if update.reset else [entry.move.text for entry in update.entries]


async def test_a_wake_up_brings_another_nodes_move(nodes):
    here, there = await nodes.start(), await nodes.start()
    stream = await watch(here, table_id := await pesten(there))
    await move(there, table_id, ADA, "play 5H")
    assert await news(stream) == ["play 5H"]


async def test_the_sweep_brings_the_moves_whose_wake_ups_were_lost(nodes):
    here, there = await nodes.start(deaf=True), await nodes.start()
    stream = await watch(here, table_id := await pesten(there))
    await move(there, table_id, ADA, "play 5H")
    await move(there, table_id, BOB, "play 6H")
    assert not stream.has_news
    await here.subscriptions.sweep()
    assert await news(stream) == ["play 5H", "play 6H"]


async def test_a_move_just_after_a_watchers_first_read_is_not_missed(nodes):
    here, there = await nodes.start(), await nodes.start()
    table_id = await pesten(there)
    first_read = Held(here.store.tables, "load", "after")
    opening = asyncio.create_task(watch(here, table_id, after=1))
    await first_read.reached()
    await move(there, table_id, ADA, "play 5H")
    first_read.release()
    assert await news(await opening) == ["play 5H"]


async def test_a_local_move_that_overtakes_a_read_keeps_its_place_in_the_order(nodes):
    here, there = await nodes.start(), await nodes.start()
    stream = await watch(here, table_id := await pesten(there))
    read = Held(here.store.tables, "load", "after")
    await move(there, table_id, ADA, "play 5H")
    await read.reached()
    await move(here, table_id, BOB, "play 6H")
    read.release()
    heard = await news(stream)
    while len(heard) < 2:
        heard += await news(stream)
    assert heard == ["play 5H", "play 6H"]


async def test_a_move_whose_reply_was_lost_reaches_the_watchers_of_its_own_node(nodes):
    node = await nodes.start(deaf=True)
    stream = await watch(node, table_id := await pesten(node))
    Held(node.store.tables, "commit", "after").fail(StoreUnavailable("reset"))
    await move(node, table_id, ADA, "play 5H")
    assert await news(stream) == ["play 5H"]


async def test_a_read_that_an_outage_stopped_is_made_again(nodes, clock):
    here, there = await nodes.start(), await nodes.start()
    stream = await watch(here, table_id := await pesten(there))
    Held(here.store.tables, "load").fail(StoreUnavailable("down"))
    await move(there, table_id, ADA, "play 5H")
    await until(lambda: clock.waits)
    assert not stream.has_news
    clock.advance(clock.waits[0])
    assert await news(stream) == ["play 5H"]


async def test_a_rollback_resets_those_who_saw_the_lost_version(nodes, scratch_redis):
    here, there = await nodes.start(), await nodes.start()
    table_id = await pesten(here)
    before_the_move = Backup(scratch_redis)
    lost = (await move(here, table_id, ADA, "play 5H")).table
    stream = await watch(here, table_id)
    before_the_move.restore()
    await move(there, table_id, ADA, "play 9H")
    assert await news(stream) == "reset"
    assert await news(await watch(there, table_id, lost.version, lost.stamp.hex())) == "reset"


async def test_a_watcher_is_told_when_the_table_is_removed_and_leaves_nothing_behind(nodes, scratch_redis):
    here, there = await nodes.start(), await nodes.start()
    with closing(await watch(here, table_id := await pesten(there))) as stream:
        await there.repository.delete(await there.repository.read(table_id))
        with pytest.raises(Refusal, match="no such table"):
            await news(stream)
    await passing(5, here.clock, here)
    client = scratch_redis.client()
    await until(lambda: not client.pubsub_channels(f"*{table_id}*") + client.pubsub_shardchannels(f"*{table_id}*"))


async def test_watching_a_table_that_is_named_like_a_player_does_not_deafen_that_player(nodes):
    here, there = await nodes.start(), await nodes.start()
    notices = PlayerStream(here.subscriptions, here.store.lists, here.tasks, here.clock, "backend", lambda: None)
    await notices.open()
    with pytest.raises(Refusal):
        await watch(here, "backend", after=0)
    await pesten(there, BACKEND)
    await until(lambda: notices.has_news)  # the clock stands still, so only a wake-up can bring it
    assert [stage for stage, _ in notices.take()] == [Stage.STARTED]


async def test_a_closed_stream_lets_go_of_its_owner(nodes):
    node, owner = await nodes.start(), asyncio.Event()
    stream, left = TableStream(node.subscriptions, await pesten(node), owner.set), weakref.ref(owner)
    await stream.open(node.repository, None, "")
    del owner
    assert left()
    stream.close()
    assert not left()
