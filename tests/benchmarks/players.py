"""Whether pages cost more with many players, and the bytes that a player takes: python -m tests.benchmarks.players"""

import asyncio
import sqlite3
import time
from collections import defaultdict
from contextlib import AsyncExitStack, closing
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import click

from cardtable.identity.caller import Caller
from cardtable.lobby.requests import new_table_id
from cardtable.players.model import Finish, Profile, Totals, encode
from cardtable.players.outcome import Outcome, Person
from cardtable.players.ratings import Rating
from cardtable.players.retention import RESULTS_KEPT
from cardtable.runtime.clock import Clock
from cardtable.store.players import HANDLE_BYTES, Place
from cardtable.store.redis.keys import partition_of
from cardtable.store.redis.players import score_of
from cardtable.v1 import players_pb2 as pb
from cardtable.v1.views_pb2 import END_REASON_COMPLETED
from tests.benchmarks.measure import print_table, run
from tests.support.in_process import nodes_on
from tests.support.redis import RedisServer

GAME, FEW, ACTIVE, GAMES_EACH, CALLS = "pesten", 1000, 200, 20, 300
NEVER = 2**50
_BATCH = 20_000


def guest(number):
    return f"guest:{number:016}"


def idle_players(count):
    """(id, handle, profile, rating) of players with a rating and no results. They are written in bulk, for speed."""
    rng = Random(1)
    for number in range(ACTIVE, count):
        handle, rating = rng.randbytes(HANDLE_BYTES), Rating(rng.gauss(1200, 150), 70, 50)
        profile = Profile([handle], NEVER, "Ada Lovelace", {GAME: Totals(50, 12, rating)})
        yield guest(number), handle, encode(profile), rating.shown


class OnRedis:
    def __init__(self, stack, folder):
        self._server = stack.enter_context(RedisServer(folder))
        self.url = self._server.url

    def fill(self, players):
        client, board = self._server.client(), partition_of(GAME).leaderboard + GAME
        while batch := list(islice(players, _BATCH)):
            hashes, sets = defaultdict(dict), defaultdict(dict)
            for player_id, handle, profile, rating in batch:
                partition = partition_of(player_id)
                hashes[partition.profiles][player_id] = profile
                hashes[partition_of(handle.hex()).handles][handle] = player_id
                sets[partition.profiles_due][player_id] = NEVER
                sets[board][handle] = score_of(Place(rating, handle))
            for key, fields in hashes.items():
                client.hset(key, mapping=fields)
            for key, scores in sets.items():
                client.zadd(key, scores)

    def size(self):
        client = self._server.client()
        return sum(client.memory_usage(key, samples=0) for key in client.scan_iter(count=1000))


class OnSqlite:
    def __init__(self, stack, folder):
        self._path = folder / "cardtable.db"
        self.url = f"sqlite:///{self._path}"

    def fill(self, players):
        with closing(sqlite3.connect(self._path)) as db, db:
            db.execute("PRAGMA cache_size = -200000")
            while batch := list(islice(players, _BATCH)):
                db.executemany("INSERT INTO profiles VALUES (?, ?, ?)", [(p[0], NEVER, p[2]) for p in batch])
                db.executemany("INSERT INTO handles VALUES (?, ?)", [(p[1], p[0]) for p in batch])
                db.executemany("INSERT INTO leaderboards VALUES (?, ?, ?)", [(GAME, p[1], p[3]) for p in batch])
            db.execute("REPLACE INTO rating_counts SELECT game, rating, count(*) FROM leaderboards GROUP BY 1, 2")

    def size(self):
        with closing(sqlite3.connect(self._path)) as db:
            return db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]


STORES = {"redis": OnRedis, "sqlite": OnSqlite}


async def play_rounds(node, rounds):
    """In each, every active player finishes one rated table of four, which is counted as any other."""
    rng, finishes = Random(rounds), [Finish(rank, 10 * rank, rank == 1, False, None, 0, False) for rank in range(1, 5)]

    def outcome(numbers):
        people = [Person(seat, guest(number), "Ada Lovelace") for seat, number in enumerate(numbers)]
        return Outcome(
            new_table_id(), node.clock.now_ms(), GAME, END_REASON_COMPLETED, False, finishes, people, 140, []
        )

    for _ in range(rounds):
        order = rng.sample(range(ACTIVE), ACTIVE)
        for first in range(0, ACTIVE, 40):
            await asyncio.gather(*(node.results.handle(outcome(order[n : n + 4])) for n in range(first, first + 40, 4)))


def calls(node, count):
    """Each takes a random generator, and makes one call for a page of 20."""
    pages = node.player_pages

    def board(caller="", **fields):
        return pages.leaderboard(Caller(caller), pb.GetLeaderboardRequest(game=GAME, **fields))

    return {
        "The top of a leaderboard": lambda rng: board(),
        "A page far down": lambda rng: board(
            page_token=f"{rng.randrange(900, 1200)}-{rng.randbytes(HANDLE_BYTES).hex()}"
        ),
        "The entries round a player": lambda rng: board(guest(rng.randrange(count)), around="me"),
        "A player's results": lambda rng: pages.results(
            Caller(guest(rng.randrange(ACTIVE))), pb.ListResultsRequest(player_id="me")
        ),
    }


async def measure(kind, many, folder):
    """The two stores are called in turn, in random order, so that the machine's other work weighs on both alike."""
    async with AsyncExitStack() as stack:
        sides, counting, sizes = [], [], {}
        for count in (FEW, many):
            store = kind(stack, folder / str(count))
            node = await (await stack.enter_async_context(nodes_on(store.url, Clock()))).start()
            empty = store.size()
            store.fill(idle_players(count))
            filled = store.size()
            began = time.process_time()
            await play_rounds(node, GAMES_EACH)
            counting.append((time.process_time() - began) * 1e6 / (GAMES_EACH * ACTIVE / 4))
            sides.append(calls(node, count))
            if count == FEW:
                sizes[f"An active player, after {GAMES_EACH} rated games"] = (store.size() - filled) / ACTIVE
            else:
                sizes["A profile with one rating, and its place on the leaderboard"] = (filled - empty) / (
                    count - ACTIVE
                )
        rows, rng = [], Random(1)
        for name in sides[0]:
            times = [[], []]
            for _ in range(CALLS):
                for side in rng.sample(range(2), 2):
                    times[side].append(await timed(sides[side][name](rng)))
            few_us, many_us = map(median, times)
            rows.append([name, few_us, many_us, many_us / few_us])
        rows.append(["The node's CPU to count a rated table of four", *counting, counting[1] / counting[0]])
        return rows, sizes


async def timed(call):
    began = time.perf_counter()
    await call
    return (time.perf_counter() - began) * 1e6


async def full_player_bytes(kind, folder):
    async with AsyncExitStack() as stack:
        store = kind(stack, folder / "full")
        node = await (await stack.enter_async_context(nodes_on(store.url, Clock()))).start()
        empty = store.size()
        await play_rounds(node, RESULTS_KEPT)
        return (store.size() - empty) / ACTIVE


@click.command(help=__doc__)
@click.option("--players", "many", default=1_000_000, show_default=True)
@click.option("--store", "names", type=click.Choice(STORES), multiple=True, default=list(STORES), help="All if absent.")
def main(many, names):
    for name in names:
        kind = STORES[name]
        with TemporaryDirectory() as folder:
            rows, sizes = run(measure(kind, many, Path(folder)))
            sizes[f"An active player, after {RESULTS_KEPT} rated games"] = run(full_player_bytes(kind, Path(folder)))
        print_table([name, f"µs with {FEW:,} players", f"µs with {many:,}", "Ratio"], rows)
        print_table([name, "Bytes"], sizes.items())


if __name__ == "__main__":
    main()
