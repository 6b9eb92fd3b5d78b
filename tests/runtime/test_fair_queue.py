import asyncio
import time
from functools import partial

import pytest

from cardtable.runtime.fair_queue import BUSY_SHARE, SHARE, FairQueue
from cardtable.runtime.tasks import Tasks
from tests.support.peers import until


@pytest.fixture
async def tasks():
    yield (tasks := Tasks())
    await tasks.stop()


async def test_accounts_take_turns_however_many_jobs_each_has(tasks):
    queue, served = FairQueue(tasks, busy=lambda: False), []
    for account in "a" * 20 + "bb" + "cc":
        queue.add(account, partial(served.append, account))
    await until(lambda: len(served) == 24)
    assert "".join(served) == "abcabc" + "a" * 18


async def test_an_account_that_had_no_job_waiting_goes_before_those_that_were_served(tasks, monkeypatch):
    monkeypatch.setattr("cardtable.runtime.fair_queue._CATCH_UP_SECONDS", 0)
    queue, served = FairQueue(tasks, busy=lambda: False), []

    def serve(account):
        served.append(account)
        if len(served) == 3:
            queue.add("new", partial(served.append, "new"))

    for account in "abcabc":
        queue.add(account, partial(serve, account))
    await until(lambda: len(served) == 7)
    assert served.index("new") == 3


async def test_work_that_a_job_causes_later_is_charged_to_its_account(tasks):
    queue, served = FairQueue(tasks, busy=lambda: False), []
    for _ in range(2):
        queue.add("a", partial(served.append, "a"), later_seconds=0.01)
    for _ in range(10):
        queue.add("b", partial(served.append, "b"))
    await until(lambda: len(served) == 12)
    assert "".join(served) == "a" + "b" * 10 + "a"


@pytest.mark.parametrize(("busy", "share"), [(False, SHARE), (True, BUSY_SHARE)])
async def test_a_job_is_followed_by_a_pause_in_proportion_to_its_processor_time(tasks, monkeypatch, busy, share):
    used, pauses, real_sleep = [0], [], asyncio.sleep

    async def job():
        used[0] += 60

    async def sleep(seconds):
        pauses.append(seconds)
        await real_sleep(0)

    monkeypatch.setattr(time, "thread_time", lambda: used[0])
    monkeypatch.setattr(asyncio, "sleep", sleep)
    FairQueue(tasks, lambda: busy).add("a", lambda: tasks.spawn(job()))
    await until(lambda: max(pauses, default=0) > 60)
    assert max(pauses) == pytest.approx(60 / share, rel=0.1)
