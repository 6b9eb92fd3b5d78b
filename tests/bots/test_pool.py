import asyncio
import os
import select
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from cardtable.bots import BotPool, Level, choose
from cardtable.bots.process import SearchProcess
from cardtable.engine import PACK_OF_52
from cardtable.engine.knowledge import Knowledge
from cardtable.texts.reasons import UNAVAILABLE
from tests.support.bots import HighCards, LowCards, new_game

LIMIT_SECONDS = 60


class Faulty(HighCards):
    def afterwards(self, seat):
        raise ZeroDivisionError


class ComparesByIdentity(HighCards):
    def apply(self, seat, move):
        assert any(move.card is card for card in PACK_OF_52)
        super().apply(seat, move)


def question():
    """A position where only a search finds the best card, that card, and the rule of thumb's."""
    game = new_game(HighCards, "1")
    knowledge = Knowledge.of(game, 0)
    best, heuristic = (choose(knowledge, level, Random(3)) for level in (Level.STRONG, Level.NORMAL))
    assert best != heuristic
    return knowledge, best, heuristic


async def ask(pool, knowledge):
    return await pool.choose(knowledge, Level.STRONG, Random(3))


async def until_it_searches(pool):
    knowledge, best, _ = question()
    async with asyncio.timeout(LIMIT_SECONDS):
        while await ask(pool, knowledge) != best:
            await asyncio.sleep(0.01)


def is_running(pid):
    stat = Path(f"/proc/{pid}/stat")
    try:
        return stat.read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.fixture
async def pool(monkeypatch):
    monkeypatch.setattr("cardtable.bots.pool.RESTART_SECONDS", 0.05)
    pool = BotPool(workers=1)
    yield pool
    pids = pool.pids
    await pool.close()
    assert not any(map(is_running, pids))


async def test_easy_and_normal_answer_without_a_worker(pool):
    knowledge, _, heuristic = question()
    assert await pool.choose(knowledge, Level.NORMAL, Random(3)) == heuristic
    assert await pool.choose(knowledge, Level.EASY, Random(3)) == heuristic
    assert pool.pids == []


async def test_strong_searches_in_a_worker_of_lower_priority_that_ignores_ctrl_c(pool):
    await until_it_searches(pool)
    (pid,) = pool.pids
    assert os.getpriority(os.PRIO_PROCESS, pid) >= min(19, os.getpriority(os.PRIO_PROCESS, 0) + 10)
    os.kill(pid, signal.SIGINT)
    await until_it_searches(pool)
    assert pool.pids == [pid]


async def test_a_worker_tries_moves_with_the_packs_own_cards_as_rules_that_ask_is_joker_need():
    game, process = new_game(ComparesByIdentity, "1"), SearchProcess()
    try:
        move = await process.search(Knowledge.of(game, 0), game.moves(0), Random(3), time.monotonic() + LIMIT_SECONDS)
    finally:
        await process.stop()
    assert move.card.rank == max(card.rank for card in game.hands[0])


async def test_a_worker_searches_with_a_plug_ins_own_policy():
    game, process = new_game(LowCards, "1"), SearchProcess()
    try:
        move = await process.search(
            Knowledge.of(game, 0), game.moves(0)[::-1], Random(3), time.monotonic() + LIMIT_SECONDS
        )
    finally:
        await process.stop()
    assert move.card.rank == min(card.rank for card in game.hands[0]) < max(card.rank for card in game.hands[0])


async def test_a_dead_worker_is_replaced(pool):
    await until_it_searches(pool)
    (dead,) = pool.pids
    os.kill(dead, signal.SIGKILL)
    await until_it_searches(pool)
    assert len(pool.pids) == 1
    assert dead not in pool.pids


async def test_a_stuck_worker_holds_no_answer_up_and_is_replaced(pool, monkeypatch):
    await until_it_searches(pool)
    (stuck,), (knowledge, _, heuristic) = pool.pids, question()
    os.kill(stuck, signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setattr("cardtable.bots.process.STUCK_SECONDS", 0.5)
        assert await ask(pool, knowledge) == heuristic
    await until_it_searches(pool)
    assert stuck not in pool.pids


async def test_under_overload_most_bots_play_by_rule_of_thumb(pool):
    await until_it_searches(pool)
    knowledge, _, heuristic = question()
    moves = await asyncio.gather(*(ask(pool, knowledge) for _ in range(100)))
    assert moves.count(heuristic) >= 90
    assert len(pool.pids) == 1


async def test_one_accounts_overload_leaves_another_its_search(pool):
    knowledge, best, _ = question()
    async with asyncio.timeout(LIMIT_SECONDS):
        while True:  # on a busy machine a search may be late; without accounts the last one never has a turn
            crowd = [pool.choose(knowledge, Level.STRONG, Random(3), "host") for _ in range(100)]
            *_, hint = await asyncio.gather(*crowd, pool.choose(knowledge, Level.STRONG, Random(3), "player"))
            if hint == best:
                break


@pytest.mark.sampled(1)
@pytest.mark.parametrize("trouble", ["slow", "down"])
async def test_a_store_that_cannot_give_the_past_costs_no_search(pool, caplog, trouble):
    async def recall():
        asked.append(trouble)
        if trouble == "down":
            raise UNAVAILABLE(retry_after=1)
        await asyncio.sleep(LIMIT_SECONDS)

    asked, game = [], new_game(LowCards, "0")
    async with asyncio.timeout(LIMIT_SECONDS):
        while (await pool.choose(Knowledge.of(game, 0), Level.STRONG, Random(1), "", recall)).card == max(
            game.hands[0]
        ):
            await asyncio.sleep(0.01)
    assert asked and not caplog.text


async def test_a_search_that_fails_is_logged_and_the_bot_still_moves(pool, caplog):
    knowledge, _, heuristic = question()
    knowledge = replace(knowledge, rules=Faulty)
    async with asyncio.timeout(LIMIT_SECONDS):
        while "A search failed in sound" not in caplog.text:
            assert await ask(pool, knowledge) == heuristic
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.sampled(1)
@pytest.mark.parametrize("python", ["/nowhere/python", shutil.which("false")])
async def test_bots_still_move_while_no_worker_can_start_and_search_once_one_can(pool, monkeypatch, caplog, python):
    knowledge, _, heuristic = question()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", python)
        while "could not start" not in caplog.text:
            assert await ask(pool, knowledge) == heuristic
    await until_it_searches(pool)


async def test_a_worker_that_dies_in_mid_search_raises_nothing_and_is_not_blamed_on_the_game(pool, caplog):
    await until_it_searches(pool)
    (pid,), (knowledge, _, heuristic) = pool.pids, question()
    os.kill(pid, signal.SIGSTOP)
    asking = asyncio.create_task(ask(pool, knowledge))
    await asyncio.sleep(0.05)
    os.kill(pid, signal.SIGKILL)
    assert await asking == heuristic
    await until_it_searches(pool)
    assert "A search process failed" in caplog.text and "sound" not in caplog.text


async def test_a_question_that_cannot_be_sent_raises_nothing_and_spares_the_worker(pool, caplog):
    class Unpicklable(HighCards):
        pass

    await until_it_searches(pool)
    pids, (knowledge, _, heuristic) = pool.pids, question()
    assert await ask(pool, replace(knowledge, rules=Unpicklable)) == heuristic
    await until_it_searches(pool)
    assert "A search failed" in caplog.text and pool.pids == pids


async def test_closing_in_mid_thought_still_gives_an_answer(pool):
    await until_it_searches(pool)
    knowledge, *_ = question()
    asking = asyncio.gather(*(ask(pool, knowledge) for _ in range(3)))
    await asyncio.sleep(0)
    await pool.close()
    assert all(move.verb == "play" for move in await asking)
    assert pool.pids == []


def test_the_worker_ends_when_its_parent_is_killed():
    script = """
import asyncio
from tests.bots.test_pool import BotPool, until_it_searches

async def main():
    await until_it_searches(pool := BotPool(workers=1))
    input(f"{pool.pids[0]}\\n")

asyncio.run(main())
"""
    with subprocess.Popen([sys.executable, "-uc", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        assert select.select([parent.stdout], [], [], LIMIT_SECONDS)[0]
        pid = int(parent.stdout.readline())
        assert is_running(pid)
        parent.kill()
    deadline = time.monotonic() + LIMIT_SECONDS
    while is_running(pid):
        assert time.monotonic() < deadline
        time.sleep(0.02)
