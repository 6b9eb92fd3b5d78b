"""Nobody wins or loses a game that they did not agree to."""

from functools import partial

import pytest

from cardtable.games.registry import all_games
from cardtable.identity.caller import ANYONE, Caller
from cardtable.records.replay import deal_again
from cardtable.tables.absence import mark_away
from cardtable.v1.events_pb2 import STATUS_PLAYING
from tests.support.in_process import BACKEND
from tests.support.node_calls import refusal
from tests.tables.people import ADA, BOB, CAS, FORFEIT, ONE_CARD, TIMER, after, dealt, ending, plan, webhooks_of

NO_CONTEST = ("ABANDONED", [], [1, 1], ["unconfirmed"])
INSULT = [{"player_id": BOB.player_id, "display_name": "Fool"}, {"player_id": ADA.player_id}]


def unconfirmed(view):
    return [seat.unconfirmed for seat in view.seats]


def names(view):
    return [seat.display_name for seat in view.seats]


@pytest.mark.parametrize(("by", "expected"), [(ADA, [False, True]), (CAS, [True, True]), (BACKEND, [False, False])])
async def test_a_plan_deals_at_once_and_only_another_players_seats_are_unconfirmed(api, by, expected):
    view = await api.GetView(ADA, table_id=await dealt(api, by))
    assert (view.status, unconfirmed(view)) == (STATUS_PLAYING, expected)


@pytest.mark.parametrize("timer", [TIMER, FORFEIT])
async def test_an_unconfirmed_seat_that_runs_out_of_time_abandons_the_table(api, timer):
    table_id = await dealt(api, ADA, seat_plan=INSULT, **timer)
    await after(api, 60, table_id)
    assert await ending(api, table_id) == NO_CONTEST


async def test_an_unconfirmed_seat_does_not_win_on_time_either(api):
    table_id = await dealt(api, ADA, **FORFEIT)
    await after(api, 60, table_id)
    assert await ending(api, table_id) == NO_CONTEST


@pytest.mark.parametrize("decline", ["LeaveTable", "Resign"])
async def test_declining_abandons_the_table(api, decline):
    table_id = await dealt(api, ADA)
    await getattr(api, decline)(BOB, table_id=table_id)
    assert await ending(api, table_id) == NO_CONTEST


async def test_no_bot_plays_for_someone_who_never_came(api):
    table_id = await dealt(api, ADA, seat_plan=INSULT, minds_absence=True)
    assert (await api.node.repository.change(table_id, partial(mark_away, 0))).table.version == 1


async def test_any_other_result_says_that_a_seat_was_never_confirmed(api):
    table_id = await dealt(api, ADA, practice=ONE_CARD)
    await api.MakeMove(ADA, table_id=table_id, text="play 5H")
    assert await ending(api, table_id) == ("COMPLETED", [0], [1, 2], ["unconfirmed"])


@pytest.mark.parametrize(("call", "fields"), [("JoinTable", {}), ("MakeMove", {"text": "play 5H"})])
async def test_acting_confirms_a_seat_under_ones_own_name(api, call, fields):
    table_id = await dealt(api, ADA, seat_plan=INSULT)
    view = await getattr(api, call)(BOB, table_id=table_id, **fields)
    assert (unconfirmed(view), names(view)) == ([False, False], ["Bob", "Ada"])
    [told] = [event.seat_changed for event in (await api.GetView(ANYONE, table_id=table_id, after=1)).events[-1:]]
    assert (told.display_name, told.unconfirmed, told.player_id.partition(":")[0]) == ("Bob", False, "player")
    await api.EndTable(ADA, table_id=table_id)
    assert [names(await api.GetView(ADA, table_id=table_id, at=version))[0] for version in (1, 2)] == ["Fool", "Bob"]


async def test_a_seat_that_was_accepted_can_lose_on_time(api):
    table_id = await dealt(api, ADA, seat_plan=INSULT, **FORFEIT)
    await api.JoinTable(BOB, table_id=table_id)
    await after(api, 60, table_id)
    assert await ending(api, table_id) == ("FORFEIT", [1], [2, 1], [])


async def test_the_backends_name_for_a_player_stays_and_a_missing_one_becomes_their_own(api):
    table_id = await dealt(api, seat_plan=[*plan(ADA), {"player_id": BOB.player_id, "display_name": "Champion"}])
    await api.MakeMove(ADA, table_id=table_id, text="play 5H")
    assert names(await api.MakeMove(BOB, table_id=table_id, text="play 6H")) == ["Ada", "Champion"]


@pytest.mark.parametrize(("host", "name"), [(ADA, "Robert"), (BACKEND, "Champion")])
async def test_joining_again_before_the_start_brings_a_new_name_unless_the_backend_chose_one(api, host, name):
    seats = [*plan(ADA), {"player_id": BOB.player_id, "display_name": "Champion"}]
    table_id = (await api.CreateTable(host, game="pesten", seat_plan=seats, start_mode="START_MODE_HOST")).table_id
    await api.JoinTable(BOB, table_id=table_id)
    assert names(await api.JoinTable(BOB._replace(display_name="Robert"), table_id=table_id))[1] == name
    await api.StartTable(host, table_id=table_id)
    assert names(await api.JoinTable(BOB._replace(display_name="Late"), table_id=table_id))[1] == name


async def test_nobody_speaks_under_a_name_that_another_player_typed(api):
    table_id = await dealt(api, ADA, seat_plan=INSULT)
    view = await api.SendMessage(BOB, table_id=table_id, emote="EMOTE_HELLO")
    assert ([message.display_name for message in view.messages], unconfirmed(view)) == (["Bob"], [True, False])


async def test_someone_who_resigns_before_their_first_move_does_so_under_their_own_name(api):
    table_id = await dealt(api)
    assert names(await api.Resign(BOB, table_id=table_id)) == ["Player 0", "Bob"]
    assert await ending(api, table_id) == ("RESIGNED", [0], [1, 2], [])


# Rematches


async def won_by_ada(api, by=BACKEND, **fields):
    table_id = await dealt(api, by, practice=ONE_CARD, labels={"round": "final"}, **fields)
    await api.MakeMove(ADA, table_id=table_id, text="play 5H")
    return table_id


@pytest.mark.parametrize("loser", [BOB, BOB._replace(backend=True)], ids=["by token", "through the backend"])
async def test_the_loser_of_a_final_gains_nothing_by_a_rematch(api, loser):
    bodies = webhooks_of(api)
    final = await won_by_ada(api, **FORFEIT)
    again = (await api.Rematch(loser, table_id=final)).table_id
    await after(api, 60, again)
    assert await ending(api, again) == NO_CONTEST
    told = [body["data"] for body in bodies if body["type"] == "table.finished"]
    assert [[data[name] for name in ("origin", "rematchOf", "practice", "hostId", "labels")] for data in told] == [
        ["backend", None, True, "backend", {"round": "final"}],
        ["rematch", final, True, BOB.player_id, {}],
    ]


async def test_webhooks_tell_a_players_table_from_a_match(api):
    bodies = webhooks_of(api)
    await api.CreateTable(ADA, game="pesten", seats=2, bots=1)
    for seeker in BOB, CAS:
        await api.FindTable(seeker, game="pesten", seats=2)
    started = [body["data"] for body in bodies if body["type"] == "table.started"]
    assert [(data["origin"], data["practice"]) for data in started] == [("player", False), ("match", False)]


async def test_the_backends_own_rematch_is_its_table_and_a_players_rematch_of_that_is_not(api):
    view = await api.Rematch(BACKEND, table_id=await won_by_ada(api))
    assert (view.host_id, dict(view.labels), unconfirmed(view)) == ("backend", {"round": "final"}, [False, False])
    await api.MakeMove(BOB, table_id=view.table_id, text="play 6H")
    view = await api.Rematch(ADA, table_id=view.table_id)
    assert (view.host_id, dict(view.labels)) == (ADA.player_id, {})


async def test_a_players_own_table_keeps_its_host_and_labels_and_a_stranger_gets_no_way_back(api):
    first = await won_by_ada(api, ADA)
    again = (await api.Rematch(BOB, table_id=first)).table_id
    view = await api.GetView(ADA, table_id=again)
    assert (view.host_id, dict(view.labels), view.rematch_of) == (ADA.player_id, {"round": "final"}, first)
    assert (await api.GetView(CAS, table_id=again)).rematch_of == ""


async def test_the_backend_can_forbid_a_rematch_and_still_make_one(api):
    final = await won_by_ada(api, no_rematch=True)
    assert await refusal(api.Rematch(BOB, table_id=final)) == (403, "NO_REMATCH")
    again = await api.Rematch(BACKEND, table_id=final)
    assert (await api.Rematch(BOB, table_id=final)).table_id == again.table_id


async def test_asking_for_the_rematch_accepts_it_under_ones_present_name(api):
    first = await won_by_ada(api)
    view = await api.Rematch(BOB._replace(display_name="Robert"), table_id=first)
    assert (unconfirmed(view), names(view)) == ([True, False], ["Ada", "Robert"])
    view = await api.Rematch(ADA._replace(display_name="Lady"), table_id=first)
    assert (unconfirmed(view), names(view)) == ([False, False], ["Lady", "Robert"])
    assert (await api.Rematch(ADA, table_id=first)).version == view.version


@pytest.mark.parametrize("rules", all_games(), ids=lambda rules: rules.id)
async def test_the_first_dealer_moves_on_in_each_rematch_and_the_record_says_who_dealt(api, rules):
    seats = rules.default_seats()
    people = [Caller(f"user:{number}") for number in range(seats)]
    view, dealers = await api.CreateTable(BACKEND, game=rules.id, seat_plan=plan(*people)), []
    for _ in range(3):
        await api.EndTable(BACKEND, table_id=view.table_id)
        record = await api.GetRecord(BACKEND, table_id=view.table_id)
        replayed = deal_again(rules, record)
        assert (replayed.dealer, list(replayed.waiting_for())) == (view.dealer, view.waiting_for)
        assert view.dealer == record.first_dealer or rules.id == "slabberjan"  # whose seats draw for the bag
        dealers.append(record.first_dealer)
        view = await api.Rematch(BACKEND, table_id=view.table_id)
    assert dealers == [dealer % seats for dealer in (-1, 0, 1)]
