"""A table's past costs what it returns, and is whole or refused."""

from functools import partial

import pytest

from cardtable.engine import Knowledge
from cardtable.engine.recall import MOVES_RECALLED, Memory
from cardtable.games.registry import all_games
from cardtable.identity.caller import ANYONE, Caller
from cardtable.live.table_stream import TableStream
from cardtable.store.redis.keys import partition_of
from cardtable.tables import commands, history
from cardtable.tables.draft import Draft
from cardtable.tables.log import CHECKPOINT_EVERY
from cardtable.tables.reasons import HISTORY_LOST
from cardtable.tables.repository import idempotency_key
from cardtable.tables.table import Update
from cardtable.texts import Refusal
from cardtable.texts.reasons import TOO_LARGE, UNAVAILABLE
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.views_pb2 import View
from tests.support.costs import handlers, play_on, replies_of, seated
from tests.support.in_process import ADA, Backup
from tests.support.peers import until
from tests.tables.test_scheduler import claim_after

LOSSES = {
    "all": lambda redis, key: redis.delete(key),
    "the start": lambda redis, key: redis.ltrim(key, 3, -1),
    "the end": lambda redis, key: redis.ltrim(key, 0, 2),
    "one entry": lambda redis, key: redis.lrem(key, 1, redis.lindex(key, 4)),
}


async def change(node, table, command):
    return (await node.repository.change(table.setup.id, command, idempotency_key(ADA.player_id))).table


def seen(node, table):
    view = View.FromString(node.views.view(Update(table), Caller(ADA.player_id, backend=True)))
    view.ClearField("prompt")
    return view


async def assert_replays(node, views):
    table = await node.repository.read(views[0].table_id)
    for view in views:
        then = await history.version_at(node.repository, table, view.version)
        assert seen(node, then.table) == view


@pytest.fixture
def many_checkpoints(monkeypatch):
    for module in "draft", "history":
        monkeypatch.setattr(f"cardtable.tables.{module}.CHECKPOINT_EVERY", 3)


@pytest.mark.parametrize("rules", all_games(), ids=lambda rules: rules.id)
async def test_a_version_from_a_checkpoint_looks_as_it_did(nodes, rules, many_checkpoints):
    node = await nodes.start()
    table = await seated(node, rules.default_seats(), game=rules.id)
    views = [seen(node, table)]
    while table.version < 20 and not table.finished:
        table = await play_on(node, table, table.version + 1)
        views.append(seen(node, table))
    await assert_replays(await nodes.start(), views)


@pytest.mark.parametrize("game", ["manillen", "pesten", "slabberjan"])
async def test_a_bot_recalls_from_the_log_what_its_seat_saw_since_the_last_shuffle(nodes, game, many_checkpoints):
    node, memory, longest = await nodes.start(), Memory(), 0
    table = await seated(node, game=game)
    memory.note(Knowledge.of(table.game, 1), ())
    while table.version < MOVES_RECALLED + 5 and not table.finished:
        table = await play_on(node, table, table.version + 1)
        (entry,) = await node.repository.log(table, table.version - 1, table.version)
        memory.note(knowledge := Knowledge.of(table.game, 1), entry.events)
        if table.version % 4 == 0:
            past = await history.recall(node.repository, table, 1)
            assert past == memory.leading_to(knowledge)
            longest = max(longest, len(past))
    assert 2 < longest <= MOVES_RECALLED


async def test_a_strong_bot_searches_with_the_past(nodes, clock, monkeypatch):
    async def search(process, knowledge, moves, rng, deadline, past):
        pasts[knowledge.seat] = [each.text for each in past]
        return moves[0]

    monkeypatch.setattr("cardtable.bots.process.SearchProcess.search", search)
    monkeypatch.setattr("cardtable.bots.pool.SEARCH_DEADLINE", 60)
    monkeypatch.setattr("cardtable.bots.pool.ANSWER_DEADLINE", 60)
    monkeypatch.setattr("cardtable.bots.pool.THINKING_SECONDS", 60)
    node, pasts = await nodes.start(), {}
    plan = [{"player_id": "ada"}, {"bot_level": "BOT_LEVEL_STRONG"}, {"player_id": "other-2"}]
    request = pb.CreateTableRequest(game="chinees-poepen", seat_plan=plan, bot_delay={})
    table = (await node.seating.create(ADA, request)).table
    await change(node, table, partial(Draft.play, seat=0, move="bid 1"))
    await claim_after(5, node, clock)
    await until(lambda: 1 in pasts)
    assert pasts[1] == ["bid 1"]


@pytest.mark.parametrize("moves_first", [0, 1, 2])
async def test_a_checkpoint_keeps_the_seats_the_forfeits_the_end_and_the_rematch(nodes, many_checkpoints, moves_first):
    node, other = await nodes.start(), Caller("user:other-1")
    table = await play_on(node, await seated(node), 1 + moves_first)
    views = []
    for command in (
        partial(commands.join, other, pb.JoinTableRequest()),
        partial(commands.leave, other, pb.LeaveTableRequest()),
        partial(Draft.forfeit, seats=[2]),
        partial(commands.join, other, pb.JoinTableRequest()),
        partial(commands.end, ADA),
        partial(commands.link_rematch, "next"),
        lambda draft: setattr(draft, "forced", True),
    ):
        views.append(seen(node, await change(node, table, command)))
    await assert_replays(node, views)


async def test_a_log_without_checkpoints_is_replayed_from_the_deal(nodes, monkeypatch):
    table = await play_on(node := await nodes.start(), await seated(node), 8)
    view = seen(node, table)
    await play_on(node, table, 9)
    monkeypatch.setattr(history, "CHECKPOINT_EVERY", 3)
    await assert_replays(node, [view])


async def test_pages_of_events_end_by_size_and_miss_nothing(nodes, monkeypatch):
    table = await play_on(node := await nodes.start(), await seated(node), 40)
    ask = partial(pb.ListEventsRequest, table_id=table.setup.id)
    whole = await handlers(node).ListEvents(ADA, ask())
    monkeypatch.setattr("cardtable.rpc.handlers.PAGE_BYTES", whole.ByteSize() // 4)
    pages = [await handlers(node).ListEvents(ADA, ask())]
    while token := pages[-1].next_page_token:
        pages.append(await handlers(node).ListEvents(ADA, ask(page_token=token)))
    assert len(pages) == 4 and [event for page in pages for event in page.events] == list(whole.events)


async def test_a_view_whose_missed_events_are_too_large_says_reset(nodes, monkeypatch):
    table = await play_on(node := await nodes.start(), await seated(node), 40)
    poll = partial(handlers(node).GetView, ADA, pb.GetViewRequest(table_id=table.setup.id, after=1))
    whole = await poll()
    assert {event.version for event in View.FromString(whole).events} == set(range(2, 41))
    monkeypatch.setattr("cardtable.views.builder.LARGEST_VIEW", len(whole) - 1)
    view = View.FromString(await poll())
    assert (view.version, view.reset, list(view.events)) == (40, True, [])


async def test_any_version_or_page_of_a_long_table_takes_few_entries_on_a_cold_node(nodes):
    table = await play_on(node := await nodes.start(), await seated(node), 6 * CHECKPOINT_EVERY + 10)
    cold, table_id = await nodes.start(), table.setup.id
    calls, read = handlers(cold), replies_of(cold.store.tables, "log")
    for at in 1, CHECKPOINT_EVERY - 1, CHECKPOINT_EVERY, 6 * CHECKPOINT_EVERY - 1, table.version - 1:
        assert View.FromString(await calls.GetView(ANYONE, pb.GetViewRequest(table_id=table_id, at=at))).version == at
        assert sum(map(len, read)) <= CHECKPOINT_EVERY + 1
        read.clear()
    await calls.ListEvents(ANYONE, pb.ListEventsRequest(table_id=table_id, after=200, page_size=2))
    await calls.GetView(ANYONE, pb.GetViewRequest(table_id=table_id, after=table.version - 2))
    assert sum(map(len, read)) < 10


@pytest.mark.parametrize("loss", LOSSES)
async def test_a_log_with_a_gap_gives_a_clear_error_and_play_goes_on(nodes, scratch_redis, loss, caplog):
    table = await play_on(node := await nodes.start(), await seated(node), 12)
    calls, table_id = handlers(node), table.setup.id
    LOSSES[loss](scratch_redis.client(), partition_of(table_id).log + table_id)
    table = await change(node, await play_on(node, table, 24), partial(commands.end, ADA))
    assert table.version == 25
    for call, request in (
        (calls.GetRecord, pb.GetRecordRequest(table_id=table_id)),
        (calls.ListEvents, pb.ListEventsRequest(table_id=table_id, page_size=2)),
        (calls.GetView, pb.GetViewRequest(table_id=table_id, at=2)),
        (calls.GetView, pb.GetViewRequest(table_id=table_id, at=25)),
    ):
        with pytest.raises(Refusal) as refused:
            await call(ADA, request)
        assert refused.value.reason is HISTORY_LOST
    assert "lost entries" in caplog.text
    resumed = View.FromString(await calls.GetView(ADA, pb.GetViewRequest(table_id=table_id, after=1)))
    assert (resumed.version, resumed.reset, list(resumed.events)) == (25, True, [])


async def test_a_watcher_of_a_table_without_a_log_is_reset_by_a_move_and_not_by_another_watcher(nodes, scratch_redis):
    here, there = await nodes.start(), await nodes.start()
    table = await play_on(there, await seated(there), 5)
    scratch_redis.client().delete(partition_of(table.setup.id).log + table.setup.id)
    first, second = (TableStream(here.subscriptions, table.setup.id, lambda: None) for _ in range(2))
    for stream in first, second:
        await stream.open(here.repository, None, "")
    assert not first.has_news
    await play_on(there, table, 6)
    await until(lambda: first.has_news)
    assert first.take().reset


async def test_a_version_that_a_failover_undid_is_to_be_asked_for_again(nodes, scratch_redis):
    table = await play_on(node := await nodes.start(), await seated(node), 3)
    backup = Backup(scratch_redis)
    undone = await play_on(node, table, 6)
    backup.restore()
    with pytest.raises(Refusal) as refused:
        await history.record(node.repository, undone)
    assert refused.value.reason is UNAVAILABLE


async def test_a_record_is_refused_just_when_it_passes_its_limit(nodes, monkeypatch):
    table = await play_on(node := await nodes.start(), await seated(node), 30)
    monkeypatch.setattr(history, "_PAGE", 7)
    record = await history.record(node.repository, table)
    assert len(record.moves) == 29
    monkeypatch.setattr(history, "MAX_RECORD_BYTES", record.ByteSize())
    assert await history.record(node.repository, table) == record
    monkeypatch.setattr(history, "MAX_RECORD_BYTES", record.ByteSize() - 1)
    with pytest.raises(Refusal) as refused:
        await history.record(node.repository, table)
    assert refused.value.reason is TOO_LARGE
