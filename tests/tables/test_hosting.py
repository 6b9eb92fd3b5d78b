"""The host's say: who has it, clearing seats, pausing and the timer. And calls that are sent twice."""

import pytest

from cardtable.identity.caller import Caller
from cardtable.tables import log
from cardtable.v1.events_pb2 import STATUS_FINISHED, STATUS_PLAYING
from tests.support.in_process import BACKEND
from tests.support.node_calls import refusal
from tests.support.rest import Player, at
from tests.tables.people import ADA, BOB, CAS, FORFEIT, TIMER, after, among_friends, dealt, ending, plan, webhooks_of


async def room(api, *guests, **fields):
    """A waiting table that Ada hosts, where anyone may sit."""
    usual = {"game": "pesten", "seats": 4, "start_mode": "START_MODE_HOST", "public": True}
    table_id = (await api.CreateTable(ADA, **usual | fields)).table_id
    for guest in guests:
        await api.JoinTable(guest, table_id=table_id)
    return table_id


async def tables_of(api, player):
    return [table.table_id for table in (await api.ListTables(player, mine=True)).tables]


@pytest.mark.parametrize("bob_comes_first", [True, False])
async def test_when_the_seated_host_leaves_the_others_can_go_on(api, bob_comes_first):
    table_id = await room(api, *[BOB] * bob_comes_first)
    await api.LeaveTable(ADA, table_id=table_id)
    assert (await api.JoinTable(BOB, table_id=table_id)).host_id == BOB.player_id
    assert await refusal(api.StartTable(ADA, table_id=table_id)) == (403, "NOT_HOST")
    assert (await api.StartTable(BOB, table_id=table_id)).status == STATUS_PLAYING
    assert await tables_of(api, ADA) == []
    assert (await api.GetView(BACKEND, table_id=table_id, at=1)).host_id == ADA.player_id


async def test_a_host_who_leaves_is_not_succeeded_for_good_by_someone_who_never_came(api):
    made = await api.CreateTable(ADA, game="pesten", seat_plan=[*plan(ADA, BOB), {}], start_mode="START_MODE_HOST")
    await api.LeaveTable(ADA, table_id=made.table_id)
    await api.JoinTable(CAS, table_id=made.table_id, invite_code=made.invite_code)
    await api.JoinTable(BOB, table_id=made.table_id)
    assert (await api.GetView(BACKEND, table_id=made.table_id)).host_id == CAS.player_id


async def test_a_rematch_can_be_started_without_a_host_who_does_not_come_back(api):
    table_id = await among_friends(api, BOB, CAS, practice=None, start_mode="START_MODE_HOST")
    assert await refusal(api.StartTable(BOB, table_id=table_id)) == (403, "NOT_HOST")
    await api.EndTable(ADA, table_id=table_id)
    rematch = await api.Rematch(BOB, table_id=table_id)
    assert await refusal(api.StartTable(CAS, table_id=rematch.table_id)) == (403, "NOT_HOST")
    assert (await api.StartTable(BOB, table_id=rematch.table_id)).waiting_for


async def test_a_host_who_leaves_a_paused_game_does_not_strand_it(api):
    table_id = await among_friends(api, BOB)
    await api.PauseTable(ADA, table_id=table_id)
    await api.LeaveTable(ADA, table_id=table_id)
    assert (await api.ResumeTable(BOB, table_id=table_id)).waiting_for == [0]
    assert (await api.EndTable(BOB, table_id=table_id)).status == STATUS_FINISHED


async def test_a_host_who_leaves_only_bots_behind_can_still_end_the_table(api):
    table_id = (await api.CreateTable(ADA, game="pesten", seats=2, bots=1)).table_id
    await api.LeaveTable(ADA, table_id=table_id)
    assert (await api.EndTable(ADA, table_id=table_id)).status == STATUS_FINISHED


async def test_the_first_seeker_who_leaves_keeps_nothing_of_the_table(api):
    table_id = (await api.FindTable(ADA, game="pesten", seats=3)).table_id
    await api.LeaveTable(ADA, table_id=table_id)
    assert await tables_of(api, ADA) == []
    assert (await api.GetView(Caller(""), table_id=table_id)).invite_code == ""
    assert (await api.FindTable(BOB, game="pesten", seats=3)).table_id == table_id
    assert await refusal(api.LeaveTable(ADA, table_id=table_id, seat=0)) == (403, "NOT_YOUR_SEAT")
    assert await refusal(api.StartTable(ADA, table_id=table_id)) == (403, "NOT_HOST")


async def test_a_player_whom_the_host_removed_stays_out(api):
    table_id = await room(api, BOB, start_mode="START_MODE_AUTO")
    code = (await api.LeaveTable(ADA, table_id=table_id, seat=1)).invite_code
    assert await refusal(api.JoinTable(BOB, table_id=table_id, invite_code=code)) == (403, "REMOVED_BY_HOST")
    assert (await api.FindTable(BOB, game="pesten", seats=4)).table_id != table_id


async def test_there_is_always_room_for_entropy_and_a_players_last_four_pieces_count(api):
    table_id = await room(api, seats=2)
    for number in range(20):
        await api.JoinTable(stranger := Caller(f"user:{number}"), table_id=table_id, entropy="passing by")
        await api.LeaveTable(stranger, table_id=table_id)
    for number in range(6):
        await api.LeaveTable(BOB, table_id=table_id, seat=1)
        await api.JoinTable(BOB, table_id=table_id, entropy=str(number))
    assert len((await api.node.repository.read(table_id)).setup.stored.entropy) <= 16
    await api.StartTable(ADA, table_id=table_id)
    await api.Resign(ADA, table_id=table_id)
    assert (await api.GetRecord(BOB, table_id=table_id)).entropy == ["2", "3", "4", "5"]


# Pausing and the timer


def seconds_left(view):
    return round((view.deadline.ToMilliseconds() - view.server_time.ToMilliseconds()) / 1000)


async def test_a_pause_stops_moves_and_clocks_which_then_go_on_from_where_they_stood(api):
    table_id = await among_friends(api, BOB, **FORFEIT)
    bodies = webhooks_of(api)
    api.node.clock.advance(20)
    paused = await api.PauseTable(ADA, table_id=table_id)
    assert paused.paused and paused.events[0].clock_changed.paused
    assert not (paused.waiting_for or paused.legal_moves or paused.HasField("deadline"))
    assert await refusal(api.MakeMove(ADA, table_id=table_id, text="play 5H")) == (409, "TABLE_PAUSED")
    assert (await api.PauseTable(ADA, table_id=table_id)).version == paused.version
    assert (await after(api, 3600, table_id)).version == paused.version
    resumed = await api.ResumeTable(ADA, table_id=table_id)
    assert (resumed.paused, seconds_left(resumed), len(resumed.legal_moves)) == (False, 40, 2)
    assert [body["type"] for body in bodies] == ["table.waiting"]
    await after(api, 40, table_id)
    assert await ending(api, table_id) == ("FORFEIT", [1], [2, 1], [])


@pytest.mark.parametrize("game", ["pesten", "zenuwen"])
async def test_a_pause_stops_bots(api, game):
    table_id = (await api.CreateTable(ADA, game=game, seats=2, bots=2)).table_id
    paused = await api.PauseTable(ADA, table_id=table_id)
    assert (await after(api, 60, table_id)).version == paused.version
    resumed = await api.ResumeTable(ADA, table_id=table_id)
    assert (await after(api, 2, table_id)).version > resumed.version


async def test_a_table_that_ends_in_a_pause_is_not_paused_and_nor_is_its_rematch(api):
    table_id = await among_friends(api, BOB)
    await api.PauseTable(ADA, table_id=table_id)
    assert not (await api.Resign(BOB, table_id=table_id)).paused
    assert (await api.Rematch(BOB, table_id=table_id)).legal_moves


@pytest.mark.parametrize(("call", "fields"), [("PauseTable", {}), ("ResumeTable", {}), ("SetTimer", TIMER)])
async def test_only_the_host_of_a_private_unrated_table_has_a_say_over_its_clocks(api, call, fields):
    private, public = await among_friends(api, BOB), await among_friends(api, BOB, public=True, practice=None)
    rated = await dealt(api, ADA._replace(backend=True), rated=True, practice=None, **TIMER)
    for caller, table_id, reason in (
        (BOB, private, "NOT_HOST"),
        (ADA, public, "CLOCKS_ARE_FIXED"),
        (ADA, rated, "CLOCKS_ARE_FIXED"),
    ):
        assert await refusal(getattr(api, call)(caller, table_id=table_id, **fields)) == (403, reason)


async def test_a_new_timer_starts_the_clocks_again(api):
    table_id = await among_friends(api, BOB)
    api.node.clock.advance(100)
    view = await api.SetTimer(ADA, table_id=table_id, turn_timeout={"seconds": 30})
    assert (seconds_left(view), view.prompt, view.events[0].clock_changed.turn_timeout.seconds) == (
        30,
        1,
        30,
    )
    assert (await after(api, 30, table_id)).waiting_for == [1]
    assert not (await api.SetTimer(ADA, table_id=table_id, turn_timeout={})).HasField("deadline")
    assert await refusal(api.SetTimer(ADA, table_id=table_id)) == (400, "MISSING_FIELD")


async def test_a_host_can_not_win_by_shortening_a_timer_that_forfeits(api):
    table_id = await among_friends(api, BOB, **FORFEIT)
    assert await refusal(api.SetTimer(ADA, table_id=table_id, turn_timeout={"seconds": 1})) == (403, "TIMER_TOO_SHORT")
    assert seconds_left(await api.SetTimer(ADA, table_id=table_id, turn_timeout={"seconds": 90})) == 90


async def test_earlier_versions_show_the_pause_and_the_timer_of_their_time(api):
    table_id = await dealt(api, ADA, seat_plan=plan(ADA, BOB))
    views = [await api.GetView(ADA, table_id=table_id)]
    while len(views) < log.CHECKPOINT_EVERY + 3:
        views.append(await api.PauseTable(ADA, table_id=table_id))
        views.append(await api.SetTimer(ADA, table_id=table_id, turn_timeout={"seconds": len(views)}))
        views.append(await api.ResumeTable(ADA, table_id=table_id))
    for view in views[:4] + views[-6:]:
        past = await api.GetView(ADA, table_id=table_id, at=view.version)
        assert (past.paused, past.turn_timeout, past.waiting_for) == (view.paused, view.turn_timeout, view.waiting_for)


# Retries


async def test_each_call_that_is_sent_again_changes_nothing_whatever_happened_meanwhile(api):
    table_id = await dealt(api, ADA, seat_plan=[*plan(ADA), {}, {}], start_mode="START_MODE_HOST", shuffle_seats=True)
    code = {"invite_code": (await api.GetView(ADA, table_id=table_id)).invite_code}
    calls = [
        ("JoinTable", CAS, code),
        ("LeaveTable", ADA, {"seat": 1}),
        ("JoinTable", BOB, code | {"seat": 1}),
        ("JoinTable", BOB, {"seat": 2}),
        ("StartTable", ADA, {}),
        ("SetTimer", ADA, TIMER),
        ("SetTimer", ADA, {"turn_timeout": {}}),
        ("PauseTable", ADA, {}),
        ("ResumeTable", ADA, {}),
        ("LeaveTable", BOB, {}),
        ("JoinTable", BOB, {}),
        ("Resign", BOB, {}),
        ("EndTable", ADA, {}),
    ]
    for done in range(len(calls)):
        for number in reversed(range(done + 1)):  # the new call, and then all earlier ones again
            name, caller, fields = calls[number]
            call = getattr(api, name)(caller, table_id=table_id, request_id=str(number), **fields)
            if caller is CAS and done:
                assert await refusal(call) == (403, "REMOVED_BY_HOST")
            else:
                assert (await call).version == done + 2
    assert await refusal(api.PauseTable(ADA, table_id=table_id, request_id="4")) == (409, "REQUEST_ID_REUSED")


def test_over_rest_a_removal_has_its_request_id_in_the_query_and_the_new_calls_have_routes(node):
    host, first, friend = (Player(node.url) for _ in range(3))
    table = host.create(seats=2, startMode="HOST")
    first.join(table)
    host.ok("DELETE", at(table, "seats/1"), requestId="out")
    friend.join(table)
    assert host.ok("DELETE", at(table, "seats/1"), requestId="out")["seats"][1]["playerId"] == friend.id
    host.ok("POST", at(table, "start"))
    assert host.ok("POST", at(table, "pause"))["paused"]
    view = host.ok("POST", at(table, "timer"), {"turnTimeout": "2m"})
    assert (view["turnTimeout"], view["events"][0]["clockChanged"]) == ("120s", {"turnTimeout": "120s"})
    assert host.ok("POST", at(table, "resume"))["events"][0]["clockChanged"] == {"paused": False}
    assert friend.ok("POST", at(table, "resign"))["result"]["winners"] == [0]
