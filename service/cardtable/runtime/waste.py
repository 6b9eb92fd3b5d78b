"""A refusal costs CPU too, and the only way to spend less on a flood is to read it more slowly."""

import asyncio
import time

WASTED_PER_SECOND = 2000
"""Refused commands, cancels of nothing and empty messages, for each address."""
_BURST_SECONDS = 1


class Waste:
    """Shared by the open Play streams of one address."""

    def __init__(self) -> None:
        self.paid_at = 0.0

    async def pay_for(self, commands: int) -> None:
        now = time.monotonic()
        self.paid_at = max(self.paid_at, now) + commands / WASTED_PER_SECOND
        await asyncio.sleep(self.paid_at - now - _BURST_SECONDS)
