"""A child process that searches, and its parent's handle on it.

They talk over a private socket: a question is a pickle, and an answer is a line of JSON. `multiprocessing` would leave
a resource tracker behind, and would import the parent's main module once more.
"""

import asyncio
import json
import os
import pickle
import signal
import socket
import subprocess
import sys
import time
import traceback
from contextlib import suppress
from random import Random

from cardtable.bots.sampling import Budget
from cardtable.bots.search import search
from cardtable.engine import Move
from cardtable.engine.knowledge import Knowledge
from cardtable.engine.recall import Past

NICENESS = 10
"""How far the child's priority lies below its parent's."""
STUCK_SECONDS = 30
"""How long an answer may take. That includes the child's start, which is slow on a busy machine."""
LONGEST_TRACEBACK = 5000
"""Characters. As JSON it must fit in the 64 KiB that a stream allows a line."""


class SearchProcess:
    """The child starts at the first search, and again at the first one after `stop`. It does one search at a time."""

    def __init__(self) -> None:
        self.child: subprocess.Popen[bytes] | None = None
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def search(
        self, knowledge: Knowledge, moves: list[Move], rng: Random, deadline: float, past: Past = ()
    ) -> Move:
        """Raises `OSError` if the child can't start, has died or is stuck. `deadline` is in `time.monotonic`."""
        texts = [str(move) for move in moves]  # an unpickled card is a copy, and rules may ask `card is JOKER`
        question = pickle.dumps((knowledge, texts, rng, deadline, past))
        reader, writer = self._streams or await self._start()
        writer.write(pickle.dumps(question))  # wrapped, so that a question that can't be loaded is still read whole
        async with asyncio.timeout(STUCK_SECONDS):
            line = await reader.readline()
        if not line:
            raise ChildProcessError("the process has ended")
        answer = json.loads(line)
        if "traceback" in answer:
            raise RuntimeError(answer["traceback"])
        return knowledge.rules.read_move(answer["move"])

    async def stop(self) -> None:
        if self._streams:
            self._streams[1].close()
        if self.child:
            self.child.kill()
            await asyncio.to_thread(self.child.wait)
        self.child = self._streams = None

    async def _start(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        ours, theirs = socket.socketpair()
        with theirs:
            self._streams = await asyncio.open_connection(sock=ours)
            self.child = subprocess.Popen(
                [sys.executable, "-P", "-c", f"from {__name__} import main; main()"],
                stdin=theirs.fileno(),
                stdout=2,  # what a plug-in prints goes to the log
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                process_group=0,  # so that Ctrl-C does not reach it, even while it starts
            )
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, self.child.pid, os.getpriority(os.PRIO_PROCESS, 0) + NICENESS)
        return self._streams


def main() -> None:
    """The child. It ends when the socket closes, which it does however the parent ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with socket.socket(fileno=0) as parent, parent.makefile("rb") as questions, suppress(EOFError, OSError):
        while question := pickle.load(questions):
            signal.alarm(STUCK_SECONDS)  # ends a search that never returns, even if the parent has gone
            parent.sendall(json.dumps(_answer(question)).encode() + b"\n")
            signal.alarm(0)


def _answer(question: bytes) -> dict[str, str]:
    try:
        knowledge, texts, rng, deadline, past = pickle.loads(question)
        moves = [knowledge.rules.read_move(text) for text in texts]
        return {"move": str(search(knowledge, moves, rng, Budget(seconds=deadline - time.monotonic()), past))}
    except Exception:
        return {"traceback": traceback.format_exc()[-LONGEST_TRACEBACK:]}
