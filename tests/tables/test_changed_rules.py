"""New rules never rewrite an old game. Each test edits the tutorial's Thirty-one between two deployments."""

import sys
from types import ModuleType

import pytest
from click.testing import CliRunner
from google.protobuf.json_format import MessageToDict, MessageToJson, ParseDict

from cardtable.cli import verify as verify_command
from cardtable.games import registry
from cardtable.games.manillen import Manillen
from cardtable.games.pesten import Pesten
from cardtable.identity.caller import Caller
from cardtable.records.verification import Kept, verify
from cardtable.store.redis.keys import partition_of
from cardtable.tables import setup
from cardtable.tables.log import CHECKPOINT_EVERY
from cardtable.tables.repository import LEFT_TO_OTHERS_MS
from cardtable.tables.scheduler import OFFERED_MS
from cardtable.tables.settings import DAY
from cardtable.v1.events_pb2 import STATUS_FINISHED, STATUS_PLAYING
from cardtable.v1.storage_pb2 import StoredSetup, StoredTable
from cardtable.v1.views_pb2 import END_REASON_ABANDONED, END_REASON_ENDED_BY_HOST, View
from tests.compatibility.stored import FIXTURES, filled, read_json
from tests.live.watching import passing
from tests.support.in_process import nodes_on
from tests.support.node_calls import NodeCalls, refusal
from tests.support.plugins import EXAMPLE

ADA, BOB, HOST = (Caller(f"user:{name}", backend=True) for name in ("ada", "bob", "person-0"))
"""Through the backend, so that they see the same ids on every node."""
NAME, ACE = '    name = "Thirty-one"\n', "11 if c.rank is Rank.ACE"
FIRST = {}
LOW_ACES = {NAME: NAME + "    rules_version = 2\n", ACE: "1 if c.rank is Rank.ACE"}
BOTH_ACES = {
    NAME: NAME + "    rules_version, older_versions = 2, (1,)\n",
    ACE: "(11 if version == 1 else 1) if c.rank is Rank.ACE",
    "def worth(": "def worth(version, ",
    "worth(self.hands": "worth(self.began_under, self.hands",
    "worth(hand)": "worth(self.began_under, hand)",
}
RENAMED_OPTION = {"max_turns": "turn_limit"}
CHANGES = {
    "older rules": (FIRST, LOW_ACES),
    "newer rules": (BOTH_ACES, FIRST),
    "a renamed option": (FIRST, RENAMED_OPTION),
    "a renamed zone": (FIRST, {'zone("discard"': 'zone("pile"'}),
    "no such game": (FIRST, {'id = "thirty-one"': 'id = "blitz"'}),
}
every_change = pytest.mark.parametrize(("before", "after"), CHANGES.values(), ids=CHANGES)
TWO_PEOPLE = [{"player_id": "ada"}, {"player_id": "bob"}]
DEAL = {"hands": ["AH KH 2C", "7S 8S 9D"], "stock": "3C QH 4C 5C"}
"""Ada draws the queen of hearts, which makes 31 while an ace counts 11. Bob has 15."""


def forget_rules():
    setup.read_setup.cache_clear()
    setup._rules.cache_clear()


class Api(NodeCalls):
    async def table(self, *moves, **fields):
        """The id of a new table at which Ada has made these moves."""
        usual = {"game": "thirty-one", "seat_plan": TWO_PEOPLE, "practice": DEAL}
        table_id = (await self.CreateTable(ADA, **usual | fields)).table_id
        for text in moves:
            await self.MakeMove(ADA, table_id=table_id, text=text)
        return table_id


@pytest.fixture
def install(monkeypatch):
    """Makes Thirty-one, with these edits to its source, the only plug-in of this process."""
    built_in = registry._load()[0]

    def edited(edits):
        source = (EXAMPLE / "thirty_one.py").read_text()
        for old, new in edits.items():
            assert old in source
            source = source.replace(old, new)
        monkeypatch.setitem(sys.modules, "thirty_one", module := ModuleType("thirty_one"))
        exec(source, vars(module))
        monkeypatch.setattr(registry, "_load", lambda: (built_in | {module.ThirtyOne.id: module.ThirtyOne}, []))
        forget_rules()
        return module.ThirtyOne

    yield edited
    forget_rules()


@pytest.fixture
def deploy(install, nodes, clock):
    """Stops the node that runs, and a second later starts one with Thirty-one so edited."""
    running = []

    async def replace_node(edits):
        if running:
            await running.pop().stop()
        clock.advance(1)
        install(edits)
        running.append(await nodes.start())
        return Api(running[0])

    return replace_node


def scores(view):
    return [seat.score for seat in view.seats]


async def test_rules_that_list_an_older_version_play_and_replay_its_tables_as_they_began(deploy):
    api = await deploy(FIRST)
    won, live = await api.table("draw", "discard 2C"), await api.table("draw")
    api = await deploy(BOTH_ACES)
    await api.Rematch(ADA, table_id=won)  # so that the winning move is an earlier version, and is replayed
    assert scores(await api.GetView(ADA, table_id=won, at=3)) == [31, 15]
    view = await api.MakeMove(ADA, table_id=live, text="discard 2C")
    assert (scores(view), view.rules_version, view.rules_changed) == ([31, 15], 1, False)
    assert verify(registry.find_game("thirty-one"), await api.GetRecord(ADA, table_id=live)).game.scores == [31, 15]
    new = await api.GetView(ADA, table_id=await api.table("draw", "discard 2C"))
    assert (new.status, new.rules_version) == (STATUS_PLAYING, 2)


@every_change
async def test_a_finished_table_keeps_its_result_and_record_and_refuses_a_replay(deploy, before, after):
    api = await deploy(before)
    table_id = await api.table("knock")
    await api.MakeMove(BOB, table_id=table_id, text="draw")
    then = await api.MakeMove(BOB, table_id=table_id, text="discard QH")
    record = await api.GetRecord(ADA, table_id=table_id)
    api = await deploy(after)
    now = await api.GetView(BOB, table_id=table_id)
    for kept in "status", "result", "seats", "digest", "options", "last_round", "rules_version", "version":
        assert getattr(now, kept) == getattr(then, kept), kept
    assert (then.result.winners, now.rules_changed, now.zones) == ([0] if before is FIRST else [1], True, [])
    assert await api.GetRecord(ADA, table_id=table_id) == record
    assert await refusal(api.GetView(ADA, table_id=table_id, at=2)) == (409, "RULES_CHANGED")
    [row] = (await api.ListTables(ADA, mine=True)).tables
    assert (row.result, row.rules_changed) == (then.result, True)


@every_change
async def test_a_table_in_play_refuses_all_but_its_end_and_nobody_wins(deploy, before, after):
    api = await deploy(before)
    table_id = await api.table("draw", turn_timeout={"seconds": 60})
    api = await deploy(after)
    view = await api.GetView(ADA, table_id=table_id)
    assert (view.status, view.waiting_for, view.legal_moves, view.zones) == (STATUS_PLAYING, [], [], [])
    assert not view.HasField("deadline")
    for call, fields in ("MakeMove", {"text": "discard 2C"}), ("GetHint", {}), ("LeaveTable", {}):
        assert await refusal(getattr(api, call)(ADA, table_id=table_id, **fields)) == (409, "RULES_CHANGED")
    assert await refusal(api.EndTable(BOB, table_id=table_id)) == (403, "NOT_HOST")
    ended = await api.EndTable(ADA, table_id=table_id)
    assert (ended.result.reason, ended.result.winners, ended.version) == (END_REASON_ENDED_BY_HOST, [], 3)

    api = await deploy(before)
    view = await api.GetView(ADA, table_id=table_id)
    assert (view.result, view.rules_changed, view.zones[2].count) == (ended.result, False, 4)
    verify(registry.find_game("thirty-one"), await api.GetRecord(ADA, table_id=table_id), Kept(digest=ended.digest))


@every_change
async def test_nobody_is_timed_out_and_no_bot_moves_but_the_table_expires(deploy, clock, before, after):
    api = await deploy(before)
    timed = await api.table(turn_timeout={"seconds": 5}, on_timeout="ON_TIMEOUT_FORFEIT")
    with_a_bot = await api.table(seat_plan=[{"bot_level": "BOT_LEVEL_EASY"}, {"player_id": "ada"}])
    api = await deploy(after)

    async def seen_after(seconds):
        clock.advance(seconds)
        await api.attend()
        return [(view.version, view.result.reason) for view in [await api.GetView(ADA, table_id=each) for each in ids]]

    ids = timed, with_a_bot
    assert await seen_after(60) == [(1, 0)] * 2
    assert await seen_after(15 * DAY) == [(2, END_REASON_ABANDONED)] * 2
    assert await refusal(seen_after(100 * DAY)) == (404, "TABLE_NOT_FOUND")


async def test_no_replay_starts_from_a_checkpoint_either(deploy):
    api = await deploy(FIRST)
    table_id = await api.table(practice={"hands": ["2H 3S 4D", "2S 3D 4H"], "stock": "2C"})
    for player in [ADA, BOB] * (CHECKPOINT_EVERY // 4 + 1):
        for text in "take", "discard 2C":
            view = await api.MakeMove(player, table_id=table_id, text=text)
    assert view.version > CHECKPOINT_EVERY + 1
    api = await deploy(LOW_ACES)
    for version in CHECKPOINT_EVERY, CHECKPOINT_EVERY + 1:
        assert await refusal(api.GetView(ADA, table_id=table_id, at=version)) == (409, "RULES_CHANGED")


async def test_a_table_plays_on_when_its_rules_come_back(deploy):
    table_id = await (await deploy(FIRST)).table("draw")
    await refusal((await deploy(LOW_ACES)).MakeMove(ADA, table_id=table_id, text="discard 2C"))
    assert scores(await (await deploy(BOTH_ACES)).MakeMove(ADA, table_id=table_id, text="discard 2C")) == [31, 15]


async def test_a_waiting_public_table_takes_no_stranger_or_bot_and_its_host_may_end_it(deploy, clock):
    api = await deploy(FIRST)
    old = (await api.FindTable(ADA, game="thirty-one", fill_with_bots_after={"seconds": 5})).table_id
    api = await deploy(LOW_ACES)
    clock.advance(60)
    await api.attend()
    assert (await api.ListTables(BOB)).tables == []
    assert await refusal(api.JoinTable(BOB, table_id=old)) == (409, "RULES_CHANGED")
    assert await refusal(api.StartTable(ADA, table_id=old)) == (409, "RULES_CHANGED")
    found = await api.FindTable(BOB, game="thirty-one")
    assert (found.table_id != old, found.rules_version) == (True, 2)
    assert (await api.EndTable(ADA, table_id=old)).status == STATUS_FINISHED
    assert [entry.rpartition("/")[2] for entry in await api.node.store.lobby.page("", "", 9)] == [found.table_id]


@pytest.mark.parametrize(
    ("edits", "version", "options"),
    [(LOW_ACES, 2, {"maxTurns": 7}), (BOTH_ACES, 2, {"maxTurns": 7}), (RENAMED_OPTION, 1, {"turnLimit": 60})],
)
async def test_a_rematch_takes_the_present_rules_and_the_options_that_are_left(deploy, edits, version, options):
    old = await (await deploy(FIRST)).table("draw", "discard 2C", options={"custom": {"maxTurns": 7}})
    api = await deploy(edits)
    view = await api.Rematch(BOB, table_id=old)
    assert (view.rules_version, MessageToDict(view.options.custom), view.waiting_for) == (version, options, [1])
    assert (await api.GetView(ADA, table_id=old)).next_table_id == view.table_id


async def test_events_give_away_no_more_than_they_did(deploy):
    table_id = await (await deploy(FIRST)).table("draw", "discard KH")
    api = await deploy(LOW_ACES)
    events = (await api.ListEvents(BOB, table_id=table_id, after=1)).events
    assert [event.move_made.text for event in events if event.HasField("move_made")] == ["draw", "discard"]
    assert [len(event.cards_moved.cards) for event in events if event.HasField("cards_moved")] == [0, 1]


@pytest.mark.parametrize("newer", [BOTH_ACES, RENAMED_OPTION], ids=["a version", "an option"])
async def test_during_an_upgrade_a_node_leaves_a_newer_table_to_others_but_not_for_ever(install, nodes, clock, newer):
    old, new = Api(await nodes.start()), Api(await nodes.start())
    clock.advance(1)
    install(newer)
    table_id = await new.table(turn_timeout={"seconds": 900})
    for text in "draw", "discard KH":
        clock.advance(LEFT_TO_OTHERS_MS / 1000 - 1)
        install(FIRST)
        for call in old.GetView, old.EndTable:
            assert await refusal(call(ADA, table_id=table_id)) == (503, "GAME_UNAVAILABLE")
        install(newer)
        await new.MakeMove(ADA, table_id=table_id, text=text)
    await new.node.stop()
    install(FIRST)
    clock.advance(901)
    await old.attend()
    view = await old.GetView(ADA, table_id=table_id)
    assert (view.version, view.rules_changed) == (3, True)


@pytest.mark.parametrize("seconds_old", [0, 5], ids=["played since the node started", "played before"])
async def test_a_node_that_lacks_a_game_hands_its_deadline_straight_back(install, nodes, clock, seconds_old):
    able, lacking = Api(await nodes.start()), Api(await nodes.start())
    clock.advance(1)
    install(FIRST)
    table_id = await able.table(turn_timeout={"seconds": 60}, on_timeout="ON_TIMEOUT_FORFEIT")
    clock.advance(seconds_old)
    lacking = Api(await nodes.start()) if seconds_old else lacking
    clock.advance(60.5 - seconds_old)
    install(CHANGES["no such game"][1])
    for _ in range(3):
        await lacking.attend()
        clock.advance(0.001)
    install(FIRST)
    await able.attend()
    assert (await able.GetView(ADA, table_id=table_id)).result.winners == [1]


async def test_a_table_that_no_node_can_play_is_not_claimed_at_every_poll(deploy, clock, scratch_redis):
    table_id = await (await deploy(FIRST)).table(turn_timeout={"seconds": 60})
    api = await deploy(CHANGES["no such game"][1])
    for seconds in 60, OFFERED_MS / 1000:
        clock.advance(seconds)
        await api.attend()
    assert scratch_redis.client().zscore(partition_of(table_id).due, table_id) > clock.now_ms() + 5000


async def test_tables_of_a_game_that_no_node_has_leave_nothing_behind(deploy, clock, scratch_redis):
    api = await deploy(FIRST)
    await api.table(turn_timeout={"seconds": 60})
    await api.FindTable(Caller("user:cas"), game="thirty-one", fill_with_bots_after={"seconds": 5})
    api = await deploy(CHANGES["no such game"][1])
    redis = scratch_redis.client()
    assert redis.keys("*:lobby") and redis.keys("*:p:*")
    for seconds in 60, 3600, 15 * DAY, DAY, 60 * DAY:
        clock.advance(seconds)
        await api.attend()
        assert bool(redis.keys("*:lobby")) == (seconds == 60)
    await passing(0, clock, api.node)
    results = {b"r", b"rt", b"profiles", b"profiles-due", b"handles"}  # a player's results outlive the table
    assert {key.split(b":")[2] for key in redis.keys("*")} <= {b"uptime", b"expiring", b"expiries", *results}


@pytest.mark.parametrize(("edits", "cause"), [(LOW_ACES, "versions [2], not 1"), (RENAMED_OPTION, "maxTurns")])
async def test_verify_says_that_a_record_is_of_other_rules_and_not_that_it_is_false(deploy, edits, cause):
    api = await deploy(FIRST)
    record = await api.GetRecord(ADA, table_id=await api.table("draw", "discard 2C"))
    await deploy(edits)
    done = CliRunner().invoke(verify_command.command, ["-"], input=MessageToJson(record))
    assert done.exit_code == 1
    assert "is of other rules, so it can't be checked here" in done.output and cause in done.output


async def test_a_game_with_teams_keeps_them_and_its_records_verify_whoever_ended_it(deploy, monkeypatch):
    api = await deploy(FIRST)
    four = [{"player_id": name} for name in ("ada", "bob", "cas", "dirk")]
    ended, live = [await api.table(game="manillen", seat_plan=four, practice={}) for _ in range(2)]
    await api.EndTable(ADA, table_id=ended)
    with monkeypatch.context() as later:
        later.setattr(Manillen, "rules_version", 2)
        api = await deploy(FIRST)
        await api.EndTable(ADA, table_id=live)
        records = [await api.GetRecord(ADA, table_id=each) for each in (ended, live)]
    assert [seat.team for seat in records[0].seats] == [0, 1, 0, 1]
    api = await deploy(FIRST)
    for record in records:
        assert await api.GetRecord(ADA, table_id=record.table_id) == record
        verify(Manillen, record)


async def test_a_built_in_option_that_this_release_does_not_know_is_not_ignored(deploy, scratch_redis):
    table_id = await (await deploy(FIRST)).table(game="pesten", practice={})
    redis, key = scratch_redis.client(), partition_of(table_id).table + table_id
    stored = StoredTable.FromString(redis.hget(key, "state"))
    later = StoredSetup.FromString(stored.setup)
    later.options.pesten.MergeFromString(b"\xf8\x06\x01")  # field 111 is true
    stored.setup = later.SerializeToString()
    redis.hset(key, "state", stored.SerializeToString())
    assert (await (await deploy(FIRST)).GetView(ADA, table_id=table_id)).rules_changed


async def test_tables_of_format_1_keep_their_results_when_their_rules_are_gone(install, monkeypatch, clock, tmp_path):
    folder = FIXTURES / "format-1" / "stories"
    monkeypatch.setattr(Pesten, "rules_version", 2)
    install(FIRST)
    async with nodes_on(filled("sqlite", folder, tmp_path, None), clock) as nodes:
        api = Api(await nodes.start())
        for told in read_json(folder / "sqlite-seen.json").values():
            view, then = await api.GetView(HOST, table_id=told["tableId"]), told["views"][-1]
            now, then = map(MessageToDict, (view, ParseDict(then, View())))
            assert view.rules_changed
            for kept in "status", "seats", "result", "digest":
                assert now.get(kept) == then.get(kept), kept
