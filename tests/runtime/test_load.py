"""The queue in which calls wait while a process is past its capacity."""

import asyncio

import pytest

from cardtable.runtime import load
from cardtable.runtime.load import BACKLOG_SECONDS, LONGEST_WAIT, CallQueue, Overloaded


class Busy:
    """A queue whose first round is full, and whose next ones begin only after `finish`. Its time is the test's."""

    def __init__(self, monkeypatch, clock):
        self.queue, self.started, self.calls, self._idle = CallQueue(moves_per_round=8), [], {}, asyncio.Event()
        monkeypatch.setattr(load, "monotonic", clock.elapsed)
        monkeypatch.setattr(load.CallQueue, "_catch_up", lambda queue: self._idle.wait())

    async def send(self, *names):
        """The first letter of a name is its caller, and a capital makes it a move."""

        async def call(name):
            await self.queue.turn(name[0].lower(), is_move=name[0].isupper())
            self.started.append(name)

        self.calls |= {name: asyncio.create_task(call(name)) for name in names}
        await asyncio.sleep(0)

    def refused(self):
        ended = {name: call for name, call in self.calls.items() if call.done() and not call.cancelled()}
        return [name for name, call in ended.items() if isinstance(call.exception(), Overloaded)]

    async def finish(self):
        self._idle.set()
        await asyncio.wait(self.calls.values())
        return self.started


@pytest.fixture
async def busy(monkeypatch, clock):
    busy = Busy(monkeypatch, clock)
    for _ in range(8):
        await busy.queue.turn("earlier", is_move=True)
    return busy


async def test_moves_go_first_but_each_round_starts_one_other_call(busy):
    moves = [f"M{n}" for n in range(10)]
    await busy.send("a", "b", "c", *moves)
    assert (busy.started, busy.queue.busy) == ([], True)
    assert await busy.finish() == ["a", *moves[:7], "b", *moves[7:], "c"]
    assert not busy.queue.busy


async def test_callers_take_turns_and_each_keeps_their_order(busy):
    await busy.send("H1", "H2", "H3", "A1", "B1", "A2")
    assert await busy.finish() == ["H1", "A1", "B1", "H2", "A2", "H3"]


async def test_a_call_that_finds_room_does_not_overtake_one_that_waited(busy):
    await busy.send("A0")
    busy._idle.set()
    for n in range(1, 6):
        await busy.send(f"A{n}")
    assert await busy.finish() == [f"A{n}" for n in range(6)]


async def test_behind_a_backlog_a_call_is_refused_at_once_and_a_backlog_of_reads_refuses_no_move(busy, clock):
    await busy.send("a")
    clock.advance(BACKLOG_SECONDS + 0.01)
    await busy.send("b", "M")
    assert busy.refused() == ["b"]
    assert await busy.finish() == ["a", "M"]


async def test_one_callers_backlog_refuses_only_that_caller(busy, clock):
    await busy.send("H1", "H2")
    clock.advance(BACKLOG_SECONDS + 0.01)
    busy.queue._moves.start(1)
    await busy.send("H3", "A")
    assert (await busy.finish(), busy.refused()) == (["H1", "H2", "A"], ["H3"])


async def test_a_call_that_waited_too_long_or_was_cancelled_never_starts(busy, clock):
    await busy.send("A1")
    clock.advance(BACKLOG_SECONDS - 0.01)
    await busy.send("A2", "A3")
    busy.calls["A2"].cancel()
    clock.advance(LONGEST_WAIT - 0.01)
    assert (await busy.finish(), busy.refused()) == (["A3"], ["A1"])


async def test_calls_that_come_one_at_a_time_are_made_to_show_their_backlog(monkeypatch, clock):
    light = Busy(monkeypatch, clock)
    await light.send(*"ABCD")
    for name in "EFGHIJ":
        await light.send(name)
        await asyncio.sleep(0)
    assert light.started == list("ABCDEFGH")
    assert await light.finish() == list("ABCDEFGHIJ")


async def test_a_nap_that_ends_early_does_not_show_that_the_loop_is_idle(monkeypatch, clock):
    lengths = [load._NAP / 10, load._NAP / 10, load._NAP * 2, load._NAP * 2]

    async def nap(seconds):
        clock.advance(lengths.pop(0))

    monkeypatch.setattr(asyncio, "sleep", nap)
    monkeypatch.setattr(load, "process_time", lambda: 0)
    monkeypatch.setattr(load, "monotonic", clock.elapsed)
    await CallQueue(moves_per_round=1)._catch_up()
    assert len(lengths) == 1


@pytest.mark.parametrize(
    ("busy_naps", "batched", "naps"),
    [(0, False, 1), (20, False, 21), (2, True, 3), (20, True, load._NAPS), (1000, False, 50)],
    ids=["idle", "single calls", "a few batches", "endless batches", "endless single calls"],
)
async def test_a_pause_lasts_until_the_loop_is_idle_and_only_single_calls_prolong_it(
    monkeypatch, busy_naps, batched, naps
):
    queue, taken, real_sleep = CallQueue(moves_per_round=0), [], asyncio.sleep

    async def nap_in_which_a_call_comes(seconds):
        taken.append(asyncio.create_task(queue.turn("caller", is_move=True, batched=batched)))
        await real_sleep(0)

    monkeypatch.setattr(asyncio, "sleep", nap_in_which_a_call_comes)
    monkeypatch.setattr(load, "process_time", lambda: min(len(taken), busy_naps))
    monkeypatch.setattr(load, "monotonic", lambda: len(taken) / 50 * load._LONGEST_PAUSE)
    await queue._catch_up()
    assert len(taken) == naps
    for call in taken:
        call.cancel()
