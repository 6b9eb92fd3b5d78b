"""Several processes on the same ports. They are started afresh, since gRPC does not survive a fork."""

import asyncio
import json
import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, Self

_VARIABLE = "_CARDTABLE_WORKER"
_READY = "The worker is ready."
_RESTART_SECONDS = 1

log = logging.getLogger(__name__)


class Worker(NamedTuple):
    """What a worker is told by the process that started it."""

    number: int
    ports: dict[str, int]

    @classmethod
    def this_process(cls) -> Self | None:
        told = os.environ.pop(_VARIABLE, None)
        return cls(*json.loads(told)) if told else None

    def report_ready(self, stop: asyncio.Event) -> None:
        """From now on, stop when the parent has gone, however it went: that closes our standard input."""
        print(_READY, flush=True)
        loop = asyncio.get_running_loop()

        def orphaned() -> None:
            loop.remove_reader(sys.stdin)
            stop.set()

        loop.add_reader(sys.stdin, orphaned)


async def supervise(count: int, ports: dict[str, int], stop: asyncio.Event, ready: Callable[[], None]) -> bool:
    """Keep workers running until `stop`. False if one could not start; it has said why."""
    running: dict[int, Any] = {}

    async def start(number: int) -> bool:
        process = running[number] = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "cardtable.cli", *sys.argv[1:]),
            env=os.environ | {_VARIABLE: json.dumps([number, ports])},
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            start_new_session=True,
        )
        assert process.stdout is not None
        return await _reports_ready(process.stdout)

    async def restart_forever(number: int) -> None:
        while True:
            while await running[number].stdout.read(65536):  # whatever a plug-in prints
                pass
            log.error("A worker ended, and is started again", extra={"status": await running[number].wait()})
            await asyncio.sleep(_RESTART_SECONDS)
            await start(number)

    try:
        # The first goes alone, so that a bad setting is reported once.
        if not await start(0) or not all(await asyncio.gather(*map(start, range(1, count)))):
            return False
        ready()
        keepers = [asyncio.create_task(restart_forever(number)) for number in running]
        await stop.wait()
        for keeper in keepers:
            keeper.cancel()
        return True
    finally:
        for process in running.values():
            with suppress(ProcessLookupError):
                process.terminate()
        await asyncio.gather(*(process.wait() for process in running.values()))


async def _reports_ready(output: asyncio.StreamReader) -> bool:
    """False if the worker ends first. A plug-in may print as it loads, so not any line will do."""
    said = b""
    while _READY.encode() not in said:
        if not (more := await output.read(65536)):
            return False
        said += more
    return True
