"""A finished table is packed after an hour, and reads as it did."""

from random import Random

import pytest
from prometheus_client import REGISTRY

from cardtable.games.manillen import Manillen
from cardtable.games.pesten import Pesten
from cardtable.games.registry import all_games
from cardtable.identity.caller import Caller
from cardtable.records.replay import BadRecord
from cardtable.records.verification import Kept, verify
from cardtable.store.redis.keys import partition_of
from cardtable.tables import packing
from cardtable.tables.packed import read_past
from cardtable.tables.settings import DAY, PACKED_AFTER_MS
from cardtable.tables.thinning import LONGEST_REPLAY
from cardtable.testing.suite import random_move
from cardtable.v1.admin_pb2 import SearchTablesRequest
from cardtable.v1.players_pb2 import LinkGuestRequest
from tests.live.watching import settled, watchers_on
from tests.players.privacy import GUEST, NAME, SUBJECT, ZEB, erase, export, start
from tests.support.clock import START_MS
from tests.support.dumps import found
from tests.support.in_process import ADA, BACKEND, BOB, Held, move, pesten
from tests.support.node_calls import NodeCalls, refusal
from tests.support.packing import (
    all_seen,
    an_hour_later,
    forget_replays,
    guests,
    of_150_moves,
    played,
    with_large_indexes,
)

LAST_CARD = {"hands": ["5H", "6H KH"], "stock": "3H QC QD"}


async def won_by_ada(api, **fields):
    table_id = await pesten(api.node, practice=LAST_CARD, **fields)
    await move(api.node, table_id, ADA, "play 5H", "winning")
    return table_id


def packed_so_far():
    return REGISTRY.get_sample_value("cardtable_packed_tables_total")


async def is_packed(api, table_id):
    return bool((await api.node.repository.read(table_id)).packed)


@pytest.fixture
def change_pesten(monkeypatch):
    """Gives Pesten other rules, as another release might have, until `monkeypatch.undo`."""

    def change(name, value):
        monkeypatch.setattr(Pesten, name, value)
        forget_replays()

    yield change
    forget_replays()


def _tells_more(self, seat, move, apply=Pesten.apply):
    apply(self, seat, move)
    self.events.append(self.events[-1])


OTHER_RULES = {"no such version": ("playable_versions", classmethod(lambda _: (99,))), "a slip": ("apply", _tells_more)}


@pytest.mark.sampled(4)
@pytest.mark.parametrize("rules", all_games(), ids=lambda rules: rules.id)
async def test_views_events_and_record_are_the_same_after_packing(api, nodes, rules):
    people = guests(rules.default_seats(), Random(1))
    table_id = await played(api, people, 70, host=people[0], game=rules.id, labels={"club": "north"})
    viewers = people[-1], Caller("user:stranger", language="nl")
    before, counted = await all_seen(api, table_id, viewers), packed_so_far()
    await an_hour_later(api)
    assert packed_so_far() == counted + 1
    past = read_past((await api.node.repository.read(table_id)).packed)
    assert len(past.thinned) == len(past.entries) and not past.has_cards
    assert await all_seen(api, table_id, viewers) == before
    assert await api.node.store.tables.log(table_id, 0, 1) == []


async def test_a_long_game_with_bots_a_pause_and_a_resignation_reads_the_same(api, clock):
    plan = [{"player_id": "ada"}, {"player_id": "bob"}, {}, {}]
    options = {"manillen": {"target": 1000}}
    view = await api.CreateTable(ADA, game="manillen", seat_plan=plan, options=options, turn_timeout={"seconds": 5})
    table_id = view.table_id
    for call in api.StartTable, api.PauseTable, api.ResumeTable:
        await call(ADA, table_id=table_id)
    rng = Random(1)
    while (table := await api.node.repository.read(table_id)).version < LONGEST_REPLAY + 9:
        assert not table.finished
        seat, choice = random_move(table.game, rng)
        if seat in table.setup.bots or not table.version % 50:  # a person then runs out of time
            clock.advance((table.due.at - clock.now_ms()) / 1000)
            await settled(api.node)
        else:
            await move(api.node, table_id, (ADA, BOB)[seat], str(choice))
    await api.Resign(BOB, table_id=table_id)
    before = await all_seen(api, table_id, [ADA], every=128)
    await an_hour_later(api)
    assert list(read_past((await api.node.repository.read(table_id)).packed).checksums) == [0, LONGEST_REPLAY]
    assert await all_seen(api, table_id, [ADA], every=128) == before


async def test_three_peoples_game_of_150_moves_takes_at_most_2_kb_of_redis_with_its_indexes(api, scratch_redis, clock):
    client, rng, games = scratch_redis.client(), Random(1), 8

    def used():
        return sum(client.memory_usage(key, samples=0) for key in client.scan_iter(count=1000))

    with_large_indexes(client, "toepen")
    people = guests(3, rng)
    for _ in range(games):
        await of_150_moves(api, people, rng, "toepen", people[0])
    await an_hour_later(api)
    packed = used()
    clock.advance(60 * DAY)
    await api.attend()
    assert not client.keys("*:t:*")
    assert 1000 < (packed - used()) / games <= 2048


async def test_moves_the_start_and_the_end_are_dated_and_the_digest_covers_that(api, clock):
    clock.advance(0.4)
    table_id = await pesten(api.node, practice={"hands": ["5H 9H", "6H KH 2C"], "stock": "3H QC QD"})
    for caller, text in (ADA, "play 5H last"), (BOB, "play 6H"), (ADA, "play 9H"):
        clock.advance(7)
        view = await api.MakeMove(caller, table_id=table_id, text=text)
    record, events = await api.GetRecord(ADA, table_id=table_id), (await api.ListEvents(BOB, table_id=table_id)).events

    def seconds(times):
        return [(time.ToMilliseconds() - START_MS) / 1000 for time in times]

    assert seconds([record.start_time, *(each.time for each in record.moves), record.end_time]) == [0, 7, 14, 21, 21]
    assert seconds(each.time for each in events if each.HasField("time")) == [0, 7, 14, 21, 21]
    assert seconds([view.events[0].time]) == [21]
    for time in record.start_time, record.moves[1].time, record.end_time:
        verify(Pesten, record, Kept(digest=view.digest))
        time.seconds += 1
        with pytest.raises(BadRecord, match="digest"):
            verify(Pesten, record)
        time.seconds -= 1


async def test_request_ids_last_an_hour_and_the_table_sixty_days(every_store, clock):
    api = NodeCalls(await every_store.start())
    table_id = await won_by_ada(api)
    clock.advance(PACKED_AFTER_MS / 1000 - 20)
    await api.attend()
    assert (await move(api.node, table_id, ADA, "play 5H", "winning")).table.finished
    clock.advance(21)
    await api.attend()
    assert await refusal(move(api.node, table_id, ADA, "play 5H", "winning")) == (409, "ALREADY_FINISHED")
    clock.advance(60 * DAY - 3700)
    await api.attend()
    assert await is_packed(api, table_id)
    clock.advance(100)
    await api.attend()
    assert await refusal(api.GetView(ADA, table_id=table_id)) == (404, "TABLE_NOT_FOUND")
    assert await api.node.store.lists.count(ADA.player_id) == 0


async def test_a_node_with_the_table_cached_makes_a_rematch_after_another_packed_it(any_nodes):
    api, other = NodeCalls(await start(any_nodes, deaf=True)), NodeCalls(await start(any_nodes))
    table_id = await won_by_ada(api)
    stale, (_, events, _) = await api.node.repository.read(table_id), (await all_seen(api, table_id, [BOB]))[:3]
    await an_hour_later(other)
    assert len(list(await api.node.repository.log(stale, 0, 2))) == 2
    api.node.repository._remember(stale)
    rematch = await api.Rematch(ADA, table_id=table_id)
    assert (await other.Rematch(ADA, table_id=table_id)).table_id == rematch.table_id
    *earlier, last = (await other.ListEvents(BOB, table_id=table_id)).events
    assert (earlier, last.table_changed.next_table_id) == (list(events.events), rematch.table_id)
    assert await is_packed(other, table_id)


async def test_a_change_during_packing_wins_and_the_table_is_packed_later(api):
    table_id = await won_by_ada(api)
    held = Held(api.node.store.tables, "pack")
    api.node.clock.advance(PACKED_AFTER_MS / 1000 + 1)
    await api.node.scheduler.claim()
    api.node.clock.advance(0)
    await held.reached()
    rematch = await api.Rematch(ADA, table_id=table_id)
    held.release()
    await settled(api.node)
    assert not await is_packed(api, table_id)
    await an_hour_later(api)
    assert await is_packed(api, table_id)
    assert (await api.GetView(ADA, table_id=table_id)).next_table_id == rematch.table_id


async def test_a_watcher_notices_nothing_and_then_hears_of_a_rematch(api, nodes):
    table_id, there = await won_by_ada(api), await nodes.start()
    async with watchers_on() as watch:
        watcher = await watch(there, BOB, table_id)
        await an_hour_later(api)
        await there.subscriptions.sweep()
        await settled(there)
        assert not watcher.notified.is_set()
        assert not (await watch(there, BOB, table_id, after=2, stamp=watcher.first.stamp)).first.reset
        assert (await watch(there, BOB, table_id, after=1)).first.events[0].move_made.text == "play 5H"
        await api.Rematch(ADA, table_id=table_id)
        news = await watcher.next()
        assert (news.version, news.reset, len(news.events)) == (3, False, 1)


async def test_lists_and_an_operators_search_show_the_same_rows_without_a_replay(api, nodes, monkeypatch):
    await played(api, [ADA, BOB, GUEST, ZEB], 40, game="manillen", labels={"club": "north"})

    async def rows():
        calls = NodeCalls(await nodes.start())
        search = await calls._handlers.SearchTables(BACKEND, SearchTablesRequest(label="club=north"))
        return [*search.tables, *(await calls.ListTables(BACKEND, mine=True)).tables]

    before = await rows()
    await an_hour_later(api)
    forget_replays()
    monkeypatch.setattr(Manillen, "apply", lambda *_: pytest.fail("It was replayed"))
    assert len(before) == 2 and await rows() == before


async def test_export_linking_and_erasure_reach_a_packed_table(every_store):
    api = NodeCalls(node := await start(every_store))
    own, as_guest = await played(api, [ZEB, ADA], 70, game="toepen"), await played(api, [GUEST, ADA], 5, game="toepen")
    left = await api.CreateTable(ADA, game="toepen", seats=3)
    await api.JoinTable(ZEB, table_id=left.table_id, invite_code=left.invite_code)
    await api.LeaveTable(ZEB, table_id=left.table_id)
    await api.EndTable(ADA, table_id=left.table_id)
    digests = [(await api.GetView(ADA, table_id=each)).digest for each in (own, as_guest)]
    before = [table for page in await export(node) for table in page.tables]
    await an_hour_later(api)
    assert all([await is_packed(api, each) for each in (own, as_guest, left.table_id)])
    assert len(before) == 2 and [table for page in await export(node) for table in page.tables] == before

    await node.linking.link(ZEB._replace(backend=True), LinkGuestRequest(guest_id=GUEST.player_id))
    assert (await api.GetView(ZEB, table_id=as_guest, at=3)).HasField("seat")
    assert found(every_store.url, GUEST.display_name) == {GUEST.display_name}

    assert await erase(node)
    assert not found(every_store.url, SUBJECT, NAME, GUEST.display_name, GUEST.player_id)
    for table_id, digest in zip((own, as_guest), digests, strict=True):
        record = await api.GetRecord(ADA, table_id=table_id)
        verify((await node.repository.read(table_id)).setup.rules, record, Kept(digest=digest))
        assert "erased:" in str(await all_seen(api, table_id, [ADA]))


async def test_a_dump_finds_a_name_that_only_a_packed_table_has(api, nodes, scratch_redis):
    table_id = await won_by_ada(api, labels={"note": NAME})
    await an_hour_later(api)
    assert NAME.encode() not in (await api.node.store.tables.load(table_id)).state
    assert found(nodes.url, NAME) == {NAME}


@pytest.mark.parametrize("other", OTHER_RULES.values(), ids=OTHER_RULES)
async def test_other_rules_give_the_result_and_record_and_leave_the_past_for_the_right_ones(
    nodes, change_pesten, monkeypatch, other
):
    api = NodeCalls(await start(nodes))
    table_id = await played(api, [ADA, ZEB], 9, game="pesten")
    view, events, record = (await all_seen(api, table_id, [ADA]))[:3]
    await an_hour_later(api)
    change_pesten(*other)
    api = NodeCalls(await start(nodes))
    bare = await api.GetView(ADA, table_id=table_id)
    assert (bare.rules_changed, list(bare.zones), bare.result, bare.seats) == (True, [], view.result, view.seats)
    assert await api.GetRecord(ADA, table_id=table_id) == record
    assert await refusal(api.ListEvents(ADA, table_id=table_id)) == (409, "RULES_CHANGED")
    assert await erase(api.node) and not found(nodes.url, SUBJECT, NAME)

    monkeypatch.undo()
    forget_replays()
    again, later_events = (await all_seen(NodeCalls(await start(nodes)), table_id, [ADA]))[:2]
    assert (again.rules_changed, again.zones) == (False, view.zones)
    assert later_events.events[2:] == events.events[2:]


@pytest.mark.parametrize("other", OTHER_RULES.values(), ids=OTHER_RULES)
async def test_a_node_with_other_rules_packs_whole_what_it_cannot_replay(nodes, change_pesten, monkeypatch, other):
    api = NodeCalls(await start(nodes))
    table_id = await played(api, [ADA, BOB], 9, game="pesten")
    before = await all_seen(api, table_id, [ADA])
    api.node.repository._cache.clear()
    change_pesten(*other)
    await an_hour_later(api)
    assert await is_packed(api, table_id)
    assert await api.ListEvents(ADA, table_id=table_id) is not None
    monkeypatch.undo()
    forget_replays()
    assert await all_seen(NodeCalls(await start(nodes)), table_id, [ADA]) == before


@pytest.mark.parametrize("why", ["too long", "its log is lost"])
async def test_a_table_that_cannot_be_packed_stays_until_it_expires(api, scratch_redis, monkeypatch, why):
    table_id, client = await won_by_ada(api), scratch_redis.client()
    if why == "too long":
        monkeypatch.setattr(packing, "MOST_VERSIONS_PACKED", 1)
    else:
        client.delete(partition_of(table_id).log + table_id)
    await an_hour_later(api)
    table = await api.node.repository.read(table_id)
    assert not table.packed and client.zscore(partition_of(table_id).due, table_id) == table.expires_at
    api.node.clock.advance(60 * DAY)
    await api.attend()
    assert await api.node.repository.find(table_id) is None
