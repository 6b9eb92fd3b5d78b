"""What happens when time passes, on a clock that the test moves."""

import asyncio
import sys

import pytest

from cardtable.engine import Move
from cardtable.engine.reasons import MOVE_NOT_OFFERED
from cardtable.games.pesten import Pesten
from cardtable.records.verification import verify
from cardtable.store import StoreUnavailable
from cardtable.tables import history
from cardtable.tables.scheduler import HEAD_START_MS, LEASE_MS, PAUSES_AFTER_FAILURE
from cardtable.tables.settings import DAY
from cardtable.tables.table import UNATTENDED_ROUNDS
from cardtable.texts import Refusal
from cardtable.v1.views_pb2 import END_REASON_ABANDONED, END_REASON_RULES_FAILED
from cardtable.views import scene
from tests.support.in_process import ADA, BOB, Held, eventually, move, moves_made, pesten
from tests.support.peers import until

BOT_ON_TURN = {"seat_plan": [{"bot_level": "BOT_LEVEL_NORMAL"}, {"player_id": "ada"}]}
OVERDUE = HEAD_START_MS / 1000 + 0.001


async def idle(*nodes):
    await until(lambda: not any(node.tasks._running for node in nodes))


async def test_a_bot_moves_when_its_delay_is_over_and_not_before(nodes, clock):
    node = await nodes.start()
    table_id = await pesten(node, **BOT_ON_TURN)
    clock.advance(0.999)
    await idle(node)
    assert await moves_made(node, table_id) == []
    clock.advance(0.001)
    await idle(node)
    assert len(await moves_made(node, table_id)) == 1


async def test_another_node_takes_over_once_the_head_start_of_a_dead_one_has_passed(nodes, clock):
    dead, alive = await nodes.start(), await nodes.start()
    table_id = await pesten(dead, **BOT_ON_TURN)
    await dead.stop()
    for seconds, made in (1, 0), (OVERDUE, 1):
        clock.advance(seconds)
        await alive.scheduler.claim()
        clock.advance(0)
        await idle(alive)
        assert len(await moves_made(alive, table_id)) == made


async def test_two_nodes_that_attend_to_one_deadline_make_one_move(nodes, clock):
    slow, quick = await nodes.start(), await nodes.start()
    table_id = await pesten(slow, **BOT_ON_TURN)
    commit = Held(slow.store.tables, "commit")
    clock.advance(1 + OVERDUE)
    await commit.reached()
    await quick.scheduler.claim()
    clock.advance(0)
    await idle(quick)
    commit.release()
    await idle(slow)
    assert len(await moves_made(slow, table_id)) == 1


async def test_a_person_whose_move_lands_just_before_the_timeouts_commit_does_not_forfeit(nodes, clock):
    one, other = await nodes.start(), await nodes.start()
    table_id = await pesten(one, turn_timeout={"seconds": 5}, on_timeout="ON_TIMEOUT_FORFEIT")
    commit = Held(one.store.tables, "commit")
    clock.advance(5)
    await commit.reached()
    await move(other, table_id, ADA, "play 5H")
    commit.release()
    await idle(one)
    table = await one.repository.read(table_id)
    assert (table.version, table.finished) == (2, False)


async def test_work_that_an_outage_stopped_comes_back_with_a_later_claim(nodes, clock):
    node = await nodes.start()
    table_id = await pesten(node, **BOT_ON_TURN)
    commit = Held(node.store.tables, "commit")
    clock.advance(1)
    await commit.reached()
    clock.advance(1.4)
    commit.fail(StoreUnavailable("timed out"))
    await idle(node)
    await node.scheduler.claim()
    clock.advance(0)
    await idle(node)
    assert len(await moves_made(node, table_id)) == 1


async def claim_after(seconds, node, clock):
    clock.advance(seconds + OVERDUE)
    await node.scheduler.claim()
    clock.advance(0)
    await idle(node)


@pytest.mark.parametrize(
    ("fields", "idle_for"),
    [
        ({}, 14.01 * DAY),
        ({"seat_plan": [{"player_id": "ada"}, {}]}, 14.01 * DAY),
        ({"seat_plan": [{"player_id": "ada"}, {}], "public": True, "practice": None}, 3600),
    ],
    ids=["in play", "waiting", "in the lobby"],
)
async def test_an_idle_table_ends_as_abandoned_and_is_kept_like_any_finished_one(nodes, clock, fields, idle_for):
    node = await nodes.start()
    table_id = await pesten(node, **fields)
    await claim_after(idle_for, node, clock)
    table = await node.repository.read(table_id)
    result = table.setup.result
    assert (result.reason, list(result.winners)) == (END_REASON_ABANDONED, [])
    assert {place.rank for place in result.ranking} == {1}
    assert await node.store.lobby.page("", "", 1) == []
    if table.dealt:
        assert verify(Pesten, await history.record(node.repository, table))
    await claim_after(60 * DAY - 1, node, clock)
    assert await node.repository.find(table_id)
    await claim_after(1, node, clock)
    assert await node.repository.find(table_id) is None


async def test_a_move_just_before_an_idle_table_is_abandoned_saves_it(nodes, clock):
    one, other = await nodes.start(), await nodes.start()
    table_id = await pesten(one)
    clock.advance(15 * DAY)
    ending = Held(one.store.tables, "commit")
    await one.scheduler.claim()
    clock.advance(0)
    await ending.reached()
    await move(other, table_id, ADA, "play 5H")
    ending.release()
    await idle(one)
    table = await one.repository.read(table_id)
    assert (table.version, table.finished) == (2, False)


async def through_the_retries(seconds, node, clock):
    clock.advance(seconds)
    for pause in filter(None, PAUSES_AFTER_FAILURE):
        await until(lambda pause=pause: pause in clock.waits)
        clock.advance(pause)
    await idle(node)


@pytest.mark.parametrize("method", ["candidates", "is_foul", "route", "why_not"])
@pytest.mark.parametrize("on_timeout", ["ON_TIMEOUT_FORFEIT", "ON_TIMEOUT_BOT"])
async def test_rules_that_fail_for_the_next_seat_cost_the_mover_nothing(nodes, clock, monkeypatch, method, on_timeout):
    node = await nodes.start()
    table_id = await pesten(node, turn_timeout={"seconds": 5}, on_timeout=on_timeout)
    sound = getattr(Pesten, method)
    monkeypatch.setattr(Pesten, method, lambda game, seat, *rest: 1 / 0 if seat == 1 else sound(game, seat, *rest))
    with pytest.raises(Refusal, match="ZeroDivisionError"):
        await move(node, table_id, ADA, "play 5H")
    await through_the_retries(5, node, clock)
    result = (await node.repository.read(table_id)).setup.result
    assert (result.reason, list(result.winners)) == (END_REASON_RULES_FAILED, [])
    assert {place.rank for place in result.ranking} == {1}


async def test_a_seat_that_the_rules_leave_without_a_move_does_not_forfeit(nodes, clock, monkeypatch):
    node = await nodes.start()
    monkeypatch.setattr(Pesten, "why_not", lambda game, seat, move: MOVE_NOT_OFFERED(move=move))
    table_id = await pesten(node, turn_timeout={"seconds": 5}, on_timeout="ON_TIMEOUT_FORFEIT")
    await through_the_retries(5, node, clock)
    assert (await node.repository.read(table_id)).setup.result.reason == END_REASON_RULES_FAILED


async def exit_in_the_rules(node, monkeypatch):
    monkeypatch.setattr(Pesten, "apply", lambda *_: sys.exit(3))


async def refuse_the_bots_move(node, monkeypatch):
    async def a_card_that_it_lacks(*_):
        return Pesten.read_move("play AS")

    monkeypatch.setattr(node.bots, "choose", a_card_that_it_lacks)
    monkeypatch.setattr("cardtable.tables.scheduler.choose", lambda *_: Move("pass"))


async def raise_in_the_rules(node, monkeypatch):
    monkeypatch.setattr(Pesten, "apply", lambda *_: 1 / 0)


@pytest.mark.parametrize("fault", [refuse_the_bots_move, raise_in_the_rules, exit_in_the_rules])
async def test_rules_that_fail_on_a_bots_move_end_the_table_and_are_logged(nodes, clock, monkeypatch, caplog, fault):
    node = await nodes.start()
    table_id = await pesten(node, **BOT_ON_TURN)
    await fault(node, monkeypatch)
    await through_the_retries(1, node, clock)
    assert (await node.repository.read(table_id)).setup.result.reason == END_REASON_RULES_FAILED
    assert "A rule module raised" in caplog.text


async def test_a_fault_of_our_own_ends_no_table_however_often_it_comes(nodes, clock, monkeypatch, caplog):
    node = await nodes.start()
    table_id = await pesten(node, **BOT_ON_TURN)

    async def tried_again():
        clock.advance(LEASE_MS / 1000 + OVERDUE)
        await idle(node)
        await node.scheduler.claim()
        clock.advance(0)
        await idle(node)
        return await moves_made(node, table_id)

    with monkeypatch.context() as broken:
        broken.setattr(scene, "framed", lambda *_: 1 / 0)
        assert [await tried_again() for _ in range(5)] == [[]] * 5
    await asyncio.sleep(0)
    assert "ZeroDivisionError" in caplog.text and "A rule module raised" not in caplog.text
    assert len(await eventually(tried_again)) == 1


ENDLESS = {"game": "presidenten", "options": {"custom": {"rounds": 0}}, "bot_delay": {}, "practice": None}
BOT = {"bot_level": "BOT_LEVEL_NORMAL"}


async def test_one_hosts_tables_of_bots_hold_up_neither_an_answer_to_a_person_nor_another_hosts_bots(nodes, clock):
    node, moved = await nodes.start(), []
    for _ in range(30):
        await pesten(node, BOB, **ENDLESS, seat_plan=[BOT] * 4)
    others = await pesten(node, ADA, **ENDLESS, seat_plan=[BOT] * 4)
    answered = await pesten(node, ADA, **BOT_ON_TURN, bot_delay={})
    node.repository.before_commit.append(lambda draft, table: moved.append(table.setup.id))
    clock.advance(0)
    await idle(node)
    assert len(moved) == 32 and {others, answered} < set(moved[:3])


async def test_a_table_whose_person_only_runs_out_of_time_becomes_unattended_until_they_act(nodes, clock):
    node = await nodes.start()
    plan = [{"player_id": "ada"}, BOT, BOT, BOT]
    table_id = await pesten(node, **ENDLESS, seat_plan=plan, turn_timeout={"seconds": 1})
    while (table := await node.repository.read(table_id)).version <= 1 + 4 * UNATTENDED_ROUNDS:
        assert not table.unattended
        clock.advance(1)
        await idle(node)
    while not table.asked_at[0]:
        clock.advance(1)
        await idle(node)
        table = await node.repository.read(table_id)
    assert table.unattended
    assert not (await move(node, table_id, ADA, str(table.game.legal_moves(0)[0]))).table.unattended


async def test_a_hosts_crowd_of_answers_leaves_room_for_another_hosts(nodes, clock, monkeypatch):
    monkeypatch.setattr("cardtable.tables.scheduler.COMMITS_AT_ONCE", 3)
    node, moved = await nodes.start(), []
    for host in *[BOB] * 10, ADA:
        last = await pesten(node, host, **BOT_ON_TURN)
    node.repository.before_commit.append(lambda draft, table: moved.append(table.setup.id))
    clock.advance(1)
    await idle(node)
    assert (len(moved), moved.index(last)) == (11, 3)
