"""Bots' thinking, off the path of requests."""

from random import Random

from cardtable.bots.policy import Level, choose
from cardtable.engine import Knowledge, Move

THINKING_SECONDS = 0.2


class Thinker:
    async def choose(self, knowledge: Knowledge, level: Level, rng: Random) -> Move:
        return choose(knowledge, level, rng)

    async def close(self) -> None:
        pass
