"""Who counts as a leaver, and what real desertions cost a seeker. `test_tables.py` has their effect on results."""

from contextlib import suppress
from functools import partial
from operator import methodcaller
from random import Random

from cardtable.players.model import DESERTION_MS
from cardtable.tables import commands
from cardtable.tables.absence import TIMEOUTS_UNTIL_AWAY, mark_away, time_out
from cardtable.tables.draft import Draft
from cardtable.testing.suite import random_move
from cardtable.texts import Refusal
from cardtable.v1.service_pb2 import FindTableRequest, JoinTableRequest
from tests.players.helpers import change, counted, leave, table_for, user


async def seek(node, name, game="pesten"):
    """The seconds that this player must wait before a rated game."""
    try:
        await node.quick_match.find(user(name), FindTableRequest(game=game, rated=True))
    except Refusal as refusal:
        assert refusal.reason.name == "DESERTED_TOO_OFTEN"
        return refusal.values["retry_after"]
    return 0


async def desert(node, name, rated=True):
    node.clock.advance(1)
    table = await leave(node, await table_for(node, name, "bob", rated=rated), name)
    await change(node, table, Draft.abandon)
    await counted(node)


async def test_whoever_is_away_is_a_leaver_until_they_come_back(nodes):
    node = await nodes.start()
    table = await table_for(node, "ada", "bob", rated=True, turnTimeout="30s", mindsAbsence=True)
    seat, _ = random_move(table.game, Random(1))
    table = await change(node, table, partial(mark_away, seat))
    assert table.setup.stored.leavers == [seat]
    await node.seating.join(user(("ada", "bob")[seat]), JoinTableRequest(table_id=table.setup.id))
    assert (await node.repository.read(table.setup.id)).setup.stored.leavers == []


async def test_running_out_of_time_is_no_desertion_until_it_makes_you_away(nodes):
    node = await nodes.start()
    options = {"manillen": {}}
    table = await table_for(
        node, *"abcd", game="manillen", options=options, rated=True, turnTimeout="30s", mindsAbsence=True
    )
    rng, leavers = Random(1), []
    while len(leavers) < TIMEOUTS_UNTIL_AWAY:
        seat, move = random_move(table.game, rng)
        late = partial(time_out, seat, move)
        table = await change(node, table, late if seat == 0 else methodcaller("play", seat, move))
        if seat == 0:
            leavers.append(list(table.setup.stored.leavers))
    assert leavers == [[]] * (TIMEOUTS_UNTIL_AWAY - 1) + [[0]]


async def test_the_first_leavers_return_does_not_blame_the_partner_who_followed(nodes):
    node = await nodes.start()
    table = await table_for(node, "ada", "bob", "cat", "dan", game="manillen", rated=True)
    for name in "ada", "cat":
        await leave(node, table, name)
    await node.seating.join(user("ada"), JoinTableRequest(table_id=table.setup.id))
    assert (await node.repository.read(table.setup.id)).setup.stored.leavers == []


async def test_leaving_before_the_deal_or_after_the_end_is_no_desertion(nodes):
    node = await nodes.start()
    waiting = await leave(node, await table_for(node, "ada", "bob", "", rated=True), "ada")
    assert waiting.setup.stored.leavers == []
    table = await table_for(node, "ada", "bob", rated=True)
    await change(node, table, partial(commands.resign, user("bob")))
    with suppress(Refusal):
        await leave(node, table, "ada")
    assert (await node.repository.read(table.setup.id)).setup.stored.leavers == []


async def test_real_desertions_make_a_seeker_wait_in_every_game_on_every_node_and_for_a_week(every_store, clock):
    node, other = await every_store.start(), await every_store.start()
    waits = []
    for _ in range(4):
        await desert(node, "ada")
        waits.append(await seek(other, "ada", "toepen"))
    assert (waits, await seek(other, "bob")) == ([0, 0, 600, 1200], 0)
    clock.advance(1199)
    assert await seek(other, "ada") == 1
    clock.advance(DESERTION_MS / 1000)
    await desert(node, "ada")
    assert await seek(other, "ada") == 0


async def test_leaving_unrated_games_brings_no_wait(nodes):
    node = await nodes.start()
    for _ in range(4):
        await desert(node, "ada", rated=False)
    assert await seek(node, "ada") == 0


async def test_the_wait_stays_under_a_day(nodes):
    node = await nodes.start()
    for _ in range(12):
        await desert(node, "ada")
    assert await seek(node, "ada") == 600 * 2**7
