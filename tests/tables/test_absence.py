"""People who run out of time, leave or resign, and the results that follow."""

from functools import partial

import pytest

from cardtable.games.patience import Patience
from cardtable.games.registry import all_games
from cardtable.identity.caller import Caller
from cardtable.records.replay import BadRecord
from cardtable.records.verification import verify
from cardtable.tables.absence import mark_away
from cardtable.v1.events_pb2 import SEAT_STATE_OUT, STATUS_PLAYING
from cardtable.v1.views_pb2 import ROLE_PLAYER
from tests.support.in_process import BACKEND
from tests.support.node_calls import refusal
from tests.support.records import as_format_1, with_new_digest
from tests.tables.people import (
    ADA,
    BOB,
    CAS,
    FORFEIT,
    ONE_CARD,
    THREE_HANDS,
    TIMER,
    after,
    among_friends,
    dealt,
    ending,
    plan,
    webhooks_of,
)

PATIENCE = {"game": "patience", "seat_plan": plan(ADA), "practice": {"seed": "absence"}}


async def disconnected(api, table_id, seat):
    return (await api.node.repository.change(table_id, partial(mark_away, seat))).table.setup.stored.seats[seat].away


async def test_after_three_timeouts_running_a_bot_plays_at_its_own_pace_until_the_person_acts(api):
    table_id = await dealt(api, **PATIENCE, **TIMER, minds_absence=True)
    for _ in range(2):
        await after(api, 60, table_id)
    await api.MakeMove(ADA, table_id=table_id, text="draw")
    assert [(await after(api, 60, table_id)).seats[0].away for _ in range(3)] == [False, False, True]
    view = await api.GetView(ADA, table_id=table_id)
    assert view.role == ROLE_PLAYER and view.legal_moves and not view.HasField("deadline")
    assert (await after(api, 1, table_id)).version == view.version + 1
    view = await api.MakeMove(ADA, table_id=table_id, text="draw")
    assert not view.seats[0].away and view.HasField("deadline")
    assert (await after(api, 59, table_id)).version == view.version
    assert not (await after(api, 1, table_id)).seats[0].away


async def test_at_a_private_table_nobody_is_away_without_the_option(api):
    table_id = await dealt(api, **PATIENCE, **TIMER)
    assert not any([(await after(api, 60, table_id)).seats[0].away for _ in range(4)])
    assert not await disconnected(api, table_id, 0)


async def test_someone_who_is_away_sees_their_hand_and_comes_back_by_joining(api):
    table_id = await dealt(api, public=True, practice=None)
    assert [await disconnected(api, table_id, seat) for seat in (1, 0)] == [False, True]
    view = await api.GetView(ADA, table_id=table_id)
    assert len(next(zone for zone in view.zones if zone.id == "hand-0").cards) == 7
    assert not (await api.JoinTable(ADA, table_id=table_id)).seats[0].away


async def test_where_time_forfeits_the_clock_alone_decides(api):
    assert not await disconnected(api, await dealt(api, public=True, practice=None, **FORFEIT), 0)


@pytest.mark.parametrize(
    ("gives_first", "expected"), [([], ("FORFEIT", [], [1, 1, 1], [])), ([BOB], ("FORFEIT", [1], [2, 1, 2], []))]
)
async def test_seats_that_run_out_of_time_together_share_their_place(api, gives_first, expected):
    deal = {"hands": ["TH 3C 4C", "3D 4D", "3S 4S"], "stock": "5H"}
    options = {"pesten": {"ten": "TEN_PASS_ONE"}}
    table_id = await dealt(api, seat_plan=plan(ADA, BOB, CAS), practice=deal, options=options, **FORFEIT)
    await api.MakeMove(ADA, table_id=table_id, text="play TH")
    for giver in gives_first:
        await api.MakeMove(giver, table_id=table_id, text="give 3D")
    await after(api, 60, table_id)
    assert await ending(api, table_id) == expected


# A bot's help


@pytest.mark.parametrize(
    ("fields", "winners", "ranks"),
    [
        ({}, [0], [1, 2]),
        (FORFEIT, [1], [2, 1]),
        ({"seat_plan": [*plan(ADA), {"bot_level": "BOT_LEVEL_EASY"}]}, [0], [1, 2]),
        ({"seat_plan": [*plan(ADA), {"bot_level": "BOT_LEVEL_EASY"}], "hints": False}, [1], [2, 1]),
    ],
)
async def test_a_bot_wins_for_a_leaver_only_where_the_table_allows_such_help(api, fields, winners, ranks):
    table_id = await dealt(api, practice=ONE_CARD, **fields)
    await api.LeaveTable(ADA, table_id=table_id)
    for _ in "call last-card", "play 5H":
        await after(api, 1, table_id)
    assert await ending(api, table_id) == ("COMPLETED", winners, ranks, ["bot-played"])


async def test_coming_back_for_the_last_move_does_not_undo_the_help(api):
    table_id = await dealt(api, practice={"hands": ["5H 5S", "5D 9C 4C"], "stock": "3H"}, **FORFEIT)
    await api.LeaveTable(ADA, table_id=table_id)
    await after(api, 1, table_id)
    await api.JoinTable(ADA, table_id=table_id)
    await api.MakeMove(BOB, table_id=table_id, text="play 5D")
    await api.MakeMove(ADA, table_id=table_id, text="play 5S")
    assert await ending(api, table_id) == ("COMPLETED", [1], [2, 1], ["bot-played"])


async def test_leaving_and_coming_back_before_the_bot_moves_costs_nothing(api):
    table_id = await dealt(api, practice=ONE_CARD, **FORFEIT)
    await api.LeaveTable(ADA, table_id=table_id)
    await api.JoinTable(ADA, table_id=table_id)
    await api.MakeMove(ADA, table_id=table_id, text="play 5H")
    assert await ending(api, table_id) == ("COMPLETED", [0], [1, 2], [])


async def test_a_patience_that_a_bot_solves_is_not_won_without_hints(api):
    table_id = await dealt(api, **PATIENCE | {"practice": {"seed": "0"}}, hints=False, bot_delay={})
    view = await api.LeaveTable(ADA, table_id=table_id)
    while view.status == STATUS_PLAYING:
        view = await after(api, 1, table_id)
    assert await ending(api, table_id) == ("COMPLETED", [], [1], ["bot-played"])


# Endings from outside the rules


@pytest.mark.parametrize(("by", "call", "end"), [(BACKEND, "EndTable", "ENDED_BY_HOST"), (ADA, "Resign", "RESIGNED")])
async def test_an_unsolved_patience_has_no_winner_and_keeps_its_notes(api, by, call, end):
    table_id = await dealt(api, **PATIENCE, options={"patience": {"allow_undo": True}})
    for text in "draw", "undo":
        await api.MakeMove(ADA, table_id=table_id, text=text)
    await getattr(api, call)(by, table_id=table_id)
    assert await ending(api, table_id) == (end, [], [1], ["undo"])


async def test_a_record_of_format_1_may_have_a_winner_and_no_notes_there_but_no_false_note(api):
    table_id = await dealt(api, **PATIENCE, options={"patience": {"allow_undo": True}})
    for text in "draw", "undo":
        await api.MakeMove(ADA, table_id=table_id, text=text)
    await api.EndTable(BACKEND, table_id=table_id)
    record = await api.GetRecord(BACKEND, table_id=table_id)
    as_format_1(Patience, record).ClearField("first_dealer")
    record.result.winners[:], record.result.notes[:] = [0], []
    assert any("ranks it otherwise" in line for line in verify(Patience, with_new_digest(Patience, record)).unchecked)
    record.result.notes.append("cheated")
    with pytest.raises(BadRecord, match=r"result\.notes"):
        verify(Patience, with_new_digest(Patience, record))


@pytest.mark.parametrize("rules", all_games(), ids=lambda rules: rules.id)
async def test_anyone_can_resign_in_any_game_and_ranks_last(api, rules):
    people = [Caller(f"user:{number}") for number in range(rules.min_seats)]
    view = await api.CreateTable(BACKEND, game=rules.id, seat_plan=plan(*people))
    for person in people:
        if view.status == STATUS_PLAYING:
            view = await api.Resign(person, table_id=view.table_id)
    reason, winners, ranks, _ = await ending(api, view.table_id)
    assert (reason, 0 in winners, ranks[0], bool(winners)) == ("RESIGNED", False, max(ranks), len(people) > 1)


async def test_the_others_play_on_after_the_host_resigns(api):
    table_id = await among_friends(api, BOB, CAS, practice=THREE_HANDS)
    view = await api.Resign(ADA, table_id=table_id)
    assert (view.status, view.seats[0].state, view.events[0].seat_changed.resigned) == (
        STATUS_PLAYING,
        SEAT_STATE_OUT,
        True,
    )
    assert (await api.Resign(ADA, table_id=table_id)).version == view.version
    assert await refusal(api.JoinTable(ADA, table_id=table_id)) == (403, "SEAT_RESIGNED")
    assert await refusal(api.EndTable(ADA, table_id=table_id)) == (403, "NOT_HOST")
    assert (await after(api, 1, table_id, BOB)).host_id == BOB.player_id
    await api.Resign(CAS, table_id=table_id)
    assert await ending(api, table_id) == ("RESIGNED", [1], [3, 1, 2], [])


async def test_only_a_player_in_a_running_game_resigns(api):
    waiting = (await api.CreateTable(ADA, game="pesten")).table_id
    assert await refusal(api.Resign(ADA, table_id=waiting)) == (409, "NOT_STARTED")
    assert await refusal(api.Resign(CAS, table_id=await dealt(api))) == (403, "NOT_SEATED")


# Pushes


async def test_a_turn_of_several_cards_is_one_webhook(api):
    bodies = webhooks_of(api)
    table_id = await dealt(api, practice={"hands": ["7H 7S 7D 4D 9C", "6D KH 3S"], "stock": "3H"})
    for card in "7H", "7S", "7D", "4D":
        await api.MakeMove(ADA, table_id=table_id, text=f"play {card}")
    await api.MakeMove(BOB, table_id=table_id, text="play 6D")
    assert [body["data"]["seat"] for body in bodies if body["type"] == "table.waiting"] == [0, 1, 0]


async def test_a_patience_is_one_webhook(api):
    bodies = webhooks_of(api)
    table_id = await dealt(api, **PATIENCE)
    for _ in range(20):
        await api.MakeMove(ADA, table_id=table_id, text="draw")
    assert [body["type"] for body in bodies] == ["table.started", "table.waiting"]
