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


async def beside_the_peer(load, warmup, seconds, **pids):
    """Each named process's CPU per move, and the peer's, when each side has had so many seconds of turns."""
    command = boardgameio(warmup=2 * warmup, seconds=2 * seconds)
    marks = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as peer:
        try:
            while peer.poll() is None:
                marks.append((time.monotonic(), len(load.latencies), {n: cpu_seconds(pid) for n, pid in pids.items()}))
                _signal(peer, signal.SIGCONT)
                await asyncio.sleep(TURN)
                _signal(peer, signal.SIGSTOP)
                await load.play(TURN)
        finally:
            _signal(peer, signal.SIGKILL)
        if peer.returncode:
            raise subprocess.CalledProcessError(peer.returncode, command)
        peer_us = json.load(peer.stdout)["server_cpu_us_per_move"]
    ended, moves, used = marks[-1]
    _, moves_before, used_before = next(mark for mark in marks if mark[0] >= ended - 2 * seconds)
    costs = {name: (used[name] - used_before[name]) * 1e6 / (moves - moves_before) for name in pids}
    return costs | {"cpu_us": sum(costs.values()), "peer_us": peer_us, "ratio": sum(costs.values()) / peer_us}


def _signal(peer, number):
    with suppress(ProcessLookupError):
        os.killpg(peer.pid, number)
