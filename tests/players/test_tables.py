"""What real tables give their players, and which of them are rated."""

from functools import partial

import pytest

from cardtable.identity.caller import Caller
from cardtable.players.model import DESERTION_MS
from cardtable.tables import commands
from cardtable.tables.draft import Draft
from cardtable.texts import Refusal
from cardtable.v1.service_pb2 import JoinTableRequest
from cardtable.v1.views_pb2 import END_REASON_ABANDONED, END_REASON_COMPLETED
from tests.players.helpers import (
    change,
    counted,
    latest,
    leave,
    play_out,
    play_until,
    results,
    stored_players,
    table_for,
    totals,
    user,
)
from tests.support.in_process import BACKEND

FOUR = ("ada", "bob", "cat", "dan")


async def desertions(node, name):
    return (await node.profiles.reputation(f"user:{name}", "pesten")).desertions


async def in_play(node, game, condition):
    """A rated table of four that meets the condition before its end. Not every deal gives one."""
    for _ in range(10):
        table = await table_for(node, *FOUR, game=game, rated=True)
        table = await play_until(node, table, lambda table: table.finished or condition(table.game))
        if not table.finished:
            return table
        node.clock.advance(1)
    pytest.fail("Ten games ended first.")


async def test_a_result_says_what_the_table_did(nodes, clock):
    node = await nodes.start()
    table = await play_out(node, await table_for(node, *FOUR, game="manillen"))
    for standing in table.setup.result.ranking:
        name, won = FOUR[standing.seat], standing.seat in table.setup.result.winners
        result, game = await latest(node, name), await totals(node, name)
        assert (result.table_id, result.game, result.reason) == (table.setup.id, "manillen", END_REASON_COMPLETED)
        assert (result.seat, result.rank, result.score, result.won) == (
            standing.seat,
            standing.rank,
            standing.score,
            won,
        )
        assert result.end_time.ToMilliseconds() == clock.now_ms()
        assert [(seat.display_name, seat.team) for seat in result.seats] == [
            ("Ada", 0),
            ("Bob", 1),
            ("Cat", 0),
            ("Dan", 1),
        ]
        assert (game.played, game.won, game.HasField("rating"), result.HasField("rating")) == (1, won, False, False)


async def test_a_rated_table_changes_ratings_and_its_rematch_does_not(nodes):
    node = await nodes.start()
    table = await play_out(node, await table_for(node, *FOUR, game="manillen", rated=True))
    for name in FOUR:
        result = await latest(node, name)
        assert (result.rating_change > 0, result.rating.value - result.rating_change) == (result.won, 1000)
        assert result.rating.provisional
        assert (await node.profiles.reputation(f"user:{name}", "manillen")).rating.shown == result.rating.value
    await play_out(node, (await node.seating.rematch(BACKEND, table.setup.id)).table)
    game = await totals(node, "ada")
    assert (game.played, game.rating.games) == (2, 1)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"caller": user("ada")}, "RATED_NEEDS_BACKEND"),
        ({"game": "zwartepieten"}, "GAME_NOT_RATED"),
        ({"game": "patience", "seatPlan": [{"playerId": "ada"}]}, "GAME_NOT_RATED"),
        ({"practice": {"seed": "1"}}, "FIELDS_CONFLICT"),
        ({"hints": True}, "FIELDS_CONFLICT"),
        ({"seatPlan": [{"playerId": "ada"}, {"botLevel": "BOT_LEVEL_EASY"}]}, "FIELDS_CONFLICT"),
    ],
)
async def test_a_table_that_could_never_count_cannot_be_marked(nodes, fields, reason):
    with pytest.raises(Refusal) as refused:
        await table_for(await nodes.start(), "ada", "bob", rated=True, **fields)
    assert refused.value.reason.name == reason


async def test_a_table_that_bots_fill_is_not_rated(nodes):
    node = await nodes.start()
    waiting = await table_for(node, "ada", "bob", "", rated=True)
    table = await play_out(node, await change(node, waiting, Draft.start))
    result = await latest(node, "ada")
    assert (waiting.setup.rated, table.setup.rated, result.HasField("rating")) == (True, False, False)
    assert [seat.HasField("bot_level") for seat in result.seats] == [False, False, True]


async def test_a_table_that_was_never_dealt_gives_no_result(nodes):
    node = await nodes.start()
    await change(node, await table_for(node, "ada", ""), partial(commands.end, BACKEND))
    await counted(node)
    assert not (await results(node, "ada")).results


async def test_a_leaver_is_last_and_has_deserted_for_a_week(nodes, clock):
    node = await nodes.start()
    await play_out(node, await leave(node, await table_for(node, *FOUR, game="manillen", rated=True), "ada"))
    ada, bob, cat, dan = [await latest(node, name) for name in FOUR]
    assert (ada.rank, ada.won, ada.seats[0].left) == (4, False, True)
    assert ada.rating_change < cat.rating_change == 0 < bob.rating_change == dan.rating_change
    assert [await desertions(node, name) for name in ("ada", "cat")] == [[clock.now_ms()], []]
    clock.advance(DESERTION_MS / 1000)
    assert await desertions(node, "ada") == []


async def test_leaving_once_the_game_has_put_you_out_is_no_desertion(nodes):
    node = await nodes.start()
    table = await in_play(node, "toepen", lambda now: now.out)
    seat = table.game.out[0]
    await play_out(node, await leave(node, table, FOUR[seat]))
    assert not (await latest(node, FOUR[seat])).seats[seat].left
    assert await desertions(node, FOUR[seat]) == []


@pytest.mark.parametrize(
    ("game", "in_round", "deserts"), [("penyok", 1, 0), ("presidenten", 1, 1), ("presidenten", 2, 0)]
)
async def test_whoever_has_shed_their_cards_may_go_unless_a_round_follows(nodes, game, in_round, deserts):
    node = await nodes.start()
    table = await in_play(node, game, lambda now: now.round == in_round and now.finished)
    name = FOUR[table.game.finished[0]]
    await play_out(node, await leave(node, table, name))
    assert (len(await desertions(node, name)), (await latest(node, name)).seats[FOUR.index(name)].left) == (
        deserts,
    ) * 2


async def test_whoever_is_left_alone_may_go_too_and_still_gains(nodes):
    node = await nodes.start()
    table = await leave(node, await table_for(node, "ada", "bob", rated=True), "ada")
    await play_out(node, await leave(node, table, "bob"))
    assert (await latest(node, "ada")).rating_change < 0 < (await latest(node, "bob")).rating_change
    assert [len(await desertions(node, name)) for name in ("ada", "bob")] == [1, 0]


async def test_a_leavers_partner_may_go_too_and_an_opponent_may_not(nodes):
    node = await nodes.start()
    table = await table_for(node, *FOUR, game="manillen", rated=True)
    for name in ("ada", "bob", "cat"):
        table = await leave(node, table, name)
    assert table.setup.stored.leavers == [0, 1]


async def test_coming_back_and_resigning_are_no_desertion_but_a_forfeit_is(nodes):
    node = await nodes.start()
    table = await leave(node, await table_for(node, "ada", "bob", "cat", rated=True), "ada")
    await node.seating.join(user("ada"), JoinTableRequest(table_id=table.setup.id))
    await change(node, table, lambda draft: draft.forfeit([2]))
    await change(node, table, partial(commands.resign, user("bob")))
    await counted(node)
    assert [(seat.rank, seat.left) for seat in (await latest(node, "ada")).seats] == [(1, False), (2, False), (3, True)]
    assert [len(await desertions(node, name)) for name in ("ada", "bob", "cat")] == [0, 0, 1]


async def test_a_seat_that_was_never_taken_up_gets_no_result_and_is_not_named(nodes):
    node = await nodes.start()
    table = await table_for(node, "user:ada", "guest:bob", caller=user("ada"))
    await change(node, table, Draft.abandon)
    await counted(node)
    assert [seat.player_id for seat in (await latest(node, "ada")).seats] == ["user:ada", ""]
    assert await stored_players(nodes.url) == ["user:ada"]


async def test_an_abandoned_table_is_not_rated_but_its_leaver_has_deserted(nodes):
    node = await nodes.start()
    table = await leave(node, await table_for(node, "ada", "bob", rated=True), "ada")
    await change(node, table, Draft.abandon)
    await counted(node)
    result = await latest(node, "bob")
    assert (result.reason, result.won, result.HasField("rating")) == (END_REASON_ABANDONED, False, False)
    assert len(await desertions(node, "ada")) == 1


async def test_a_host_cannot_end_a_rated_game_and_the_backends_ending_is_not_rated(nodes):
    node = await nodes.start()
    for_ada = Caller("user:ada", backend=True)
    table = await table_for(node, "ada", "bob", rated=True, caller=for_ada)
    with pytest.raises(Refusal) as refused:
        await change(node, table, partial(commands.end, user("ada")))
    assert refused.value.reason.name == "TABLE_IS_RATED"
    await change(node, table, partial(commands.end, for_ada))
    await counted(node)
    assert not (await latest(node, "ada")).HasField("rating")
