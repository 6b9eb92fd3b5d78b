"""Comparing the CPU per move of servers that take short turns.

A shared machine's speed can halve from one second to the next, so two runs that follow each other don't compare well.
"""

import asyncio
import json
import os
import signal
import subprocess
import time
from contextlib import suppress
from operator import sub

from tests.benchmarks.measure import boardgameio, cpu_seconds

TURN = 0.25  # seconds


async def side_by_side(pids_by_load, seconds):
    """For each load, the CPU per move of its processes together, over so many seconds of turns."""

    def totals():
        return [(sum(map(cpu_seconds, pids)), len(load.latencies)) for load, pids in pids_by_load.items()]

    before = totals()
    for _ in range(round(seconds / TURN)):
        for load in pids_by_load:
            await load.play(TURN)
    return [(cpu - old[0]) * 1e6 / (moves - old[1]) for old, (cpu, moves) in zip(before, totals(), strict=True)]


async def beside_the_peer(pids_by_load, warmup, seconds):
    """The peer's CPU per move, and for each load that of each of its processes, after so many seconds of turns each."""
    sides, marks = len(pids_by_load) + 1, []
    command = boardgameio(warmup=sides * warmup, seconds=sides * seconds)
    with subprocess.Popen(command, stdout=subprocess.PIPE, process_group=0) as peer:
        try:
            while peer.poll() is None:
                totals = [(len(load.latencies), *map(cpu_seconds, pids)) for load, pids in pids_by_load.items()]
                marks.append((time.monotonic(), totals))
                _signal(peer, signal.SIGCONT)
                await asyncio.sleep(TURN)
                _signal(peer, signal.SIGSTOP)
                for load in pids_by_load:
                    await load.play(TURN)
        finally:
            _signal(peer, signal.SIGKILL)
        if peer.returncode:
            raise subprocess.CalledProcessError(peer.returncode, command)
        peer_us = json.load(peer.stdout)["server_cpu_us_per_move"]
    ended, last = marks[-1]
    first = next(totals for at, totals in marks if at >= ended - sides * seconds)
    used = [list(map(sub, now, before)) for now, before in zip(last, first, strict=True)]
    return peer_us, [[cpu * 1e6 / moves for cpu in times] for moves, *times in used]


def _signal(peer, number):
    with suppress(ProcessLookupError):
        os.killpg(peer.pid, number)
