"""What `cardtable store copy` takes for ten times the tables: python -m tests.benchmarks.copying"""

import os
import subprocess
import time
from random import Random

import click

from cardtable.store import open_store
from cardtable.store.copying import copy
from cardtable.store.items import ListEntry, WholePlayer, WholeTable
from cardtable.store.players import ResultRow
from tests.benchmarks.measure import cpu_seconds, durable_redis, print_table, resident_kb, run
from tests.support.nodes import COMMAND

MOVES, SEATS, TABLES_A_PLAYER = 50, 4, 10


class Invented:
    """Tables in play, of the sizes that Pesten's have, with their players' lists and results."""

    def __init__(self, tables):
        self.tables = tables

    async def dump(self):
        some = Random(1).randbytes
        for n in range(self.tables):
            table_id, players = some(10).hex(), [f"guest:{n // TABLES_A_PLAYER}-{seat}" for seat in range(SEATS)]
            log, keys = [some(45) for _ in range(MOVES)], [(some(8), some(4)) for _ in range(MOVES)]
            yield WholeTable(table_id, n, some(8), some(900), log, keys, [some(8).hex() for _ in players], {})
            for name in "all/tables", *players:
                yield ListEntry(name, table_id, n)
            for player_id in players if n % TABLES_A_PLAYER == 0 else ():
                results = [ResultRow(some(10).hex(), n, some(100)) for _ in range(TABLES_A_PLAYER)]
                yield WholePlayer(player_id, n, some(200), results)


def cost(source, target, redis):
    """Seconds, CPU seconds of the command and Redis together, and the command's most resident megabytes."""
    began, redis_before = time.monotonic(), cpu_seconds(redis.pid)
    peak_kb = 0
    with subprocess.Popen([*COMMAND, "store", "copy", source, target], stdout=subprocess.DEVNULL) as process:
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:  # Its `ru_maxrss` would count our memory too.
            peak_kb = max(peak_kb, resident_kb(process.pid))
            time.sleep(0.02)
    _, status, used = ended
    assert status == 0
    cpu = used.ru_utime + used.ru_stime + cpu_seconds(redis.pid) - redis_before
    return time.monotonic() - began, cpu, peak_kb / 1024


def both_ways(tables):
    with durable_redis() as (redis, folder):
        first, back = (f"sqlite:///{folder / name}" for name in ("first.db", "back.db"))
        run(copy(Invented(tables), open_store(first)))
        return {"SQLite to Redis": cost(first, redis.url, redis), "Redis to SQLite": cost(redis.url, back, redis)}


@click.command()
@click.option("--tables", default=3000, help="The smaller number.")
def main(tables):
    costs = {count: both_ways(count) for count in (1, tables, 10 * tables)}
    rows = [[way, f"{count:,}", *costs[count][way]] for way in costs[1] for count in costs]
    print_table(["Copy", "Tables", "Seconds", "CPU seconds", "MB"], rows)


if __name__ == "__main__":
    main()
