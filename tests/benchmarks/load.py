"""Tables at which every seat is connected, gets each update, and moves as soon as it is asked.

Each table has one move in flight. A refused move or a missed update stops the run.
"""

import asyncio
import itertools
import random
import time
from contextlib import asynccontextmanager

import grpc

from cardtable.v1 import service_pb2 as pb
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.benchmarks.measure import cpu_seconds, percentile
from tests.support.nodes import BACKEND_KEY

BACKEND = [("authorization", f"Bearer {BACKEND_KEY}")]
LONG_GAMES = {"pesten": {"rounds": 100}, "presidenten": {"rounds": 0}}
"""As at the peer's tables, a round's end deals again, so that a timed run holds moves and little set-up."""


def channel_to(node):
    """With a connection of its own."""
    return grpc.aio.insecure_channel(node.target, options=[("grpc.use_local_subchannel_pool", 1)])


class Seat:
    """One player. A transport gives it a `send(text, request_id)`, and calls `update` with each view."""

    def __init__(self, load, token, player_id):
        self.load, self.token, self.player_id = load, token, player_id
        self.table_id, self.number, self.version, self.sent_at = "", 0, 0, None
        self.send = self.finished = self.held = None
        self.waiting_for, self.legal_moves, self.optional = (), (), {}

    def update(self, view, size):
        """A `View`, or what looks like one, and its bytes. Of a compact update it applies what play needs."""
        whole, events = view.table_id or not view.sequence, view.events
        covered = events and (events[0].version or view.version, events[-1].version or view.version)
        assert not self.version or covered == (self.version + 1, view.version), "an update was missed"
        if self.version:
            self.load.updates += 1
            self.load.update_bytes += size
        self.version = view.version
        if whole or view.waiting_for or "waitingFor" in view.cleared:
            self.waiting_for = view.waiting_for
        if whole or view.legal_moves or "legalMoves" in view.cleared:
            self.legal_moves = view.legal_moves
            if view.sequence:
                self.optional.update((move.text, move.optional) for move in view.legal_moves if move.HasField("action"))
        if self.sent_at:
            self.load.latencies.append(time.perf_counter() - self.sent_at)
            self.sent_at = None
        if not self.waiting_for:
            self.finished.set_result(None)
        elif self.waiting_for[0] == self.number:
            moves = [move.text for move in self.legal_moves if not self.optional.get(move.text, move.optional)]
            self.held = self.load.rng.choice(moves)
            self.move()

    def move(self):
        if self.held and self.load.running:
            self.sent_at = time.perf_counter()
            self.send(self.held, f"request-{next(self.load.request_ids)}")
            self.held = None


class Load:
    def __init__(self, node, transport, *, game="pesten", seats=4, tables=50, options=None, language=""):
        """With a `language`, every seat watches with `texts`."""
        self.language = language
        self.node, self.transport, self.game = node, transport, game
        self.options = LONG_GAMES.get(game, {}) if options is None else options
        self.shape = tables, seats
        self.rng, self.request_ids = random.Random(1), itertools.count()
        self.latencies, self.running = [], False
        self.seats, self.updates, self.update_bytes = [], 0, 0

    @asynccontextmanager
    async def seated(self):
        """Everyone is at their table, and waits for `resume`."""
        async with channel_to(self.node) as channel:
            self.stub = TableServiceStub(channel)
            try:
                async with asyncio.TaskGroup() as self.group:
                    for _ in range(self.shape[0]):
                        guests = [await self.stub.CreatePlayer(pb.CreatePlayerRequest()) for _ in range(self.shape[1])]
                        party = [Seat(self, guest.token, guest.player_id) for guest in guests]
                        self.seats += party
                        await self._sit(party)
                        self.group.create_task(self._play_on(party))
                    yield self
                    raise _Done
            except* _Done:
                pass
            finally:
                await self.transport.close()

    async def run(self, measure):
        """Plays while the coroutine function `measure` runs, and returns what that returns."""
        async with self.seated():
            self.resume()
            return await measure(self)

    async def play(self, seconds=0, *, until_move=0):
        """Plays for at least so long, and until the tables have made so many moves each on average."""
        self.resume()
        await asyncio.sleep(seconds)
        while len(self.latencies) < until_move * self.shape[0]:
            await asyncio.sleep(0.02)
        await self.pause()

    def resume(self):
        self.running = True
        for seat in self.seats:
            seat.move()

    async def pause(self):
        """Returns when the moves in flight have been answered."""
        self.running = False
        while any(seat.sent_at for seat in self.seats):
            await asyncio.sleep(0.002)

    async def timed(self, seconds, **pids):
        """The speed of the next seconds' moves, and their cost to each named process."""
        self.latencies = []
        before, began = {name: cpu_seconds(pid) for name, pid in pids.items()}, time.perf_counter()
        await asyncio.sleep(seconds)
        moves, elapsed = len(self.latencies), time.perf_counter() - began
        used = {name: (cpu_seconds(pid) - before[name]) * 1e6 / moves for name, pid in pids.items()}
        times = {f"p{share}_ms": percentile(self.latencies, share / 100) * 1000 for share in (50, 99)}
        return used | times | {"cpu_us": sum(used.values()), "moves": moves, "moves_per_s": moves / elapsed}

    async def _sit(self, party):
        plan = [{"player_id": seat.player_id} for seat in party]
        request = pb.CreateTableRequest(game=self.game, seat_plan=plan, options={"custom": self.options})
        view = await self.stub.CreateTable(request, metadata=BACKEND)
        for number, seat in enumerate(party):
            seat.table_id, seat.number, seat.version = view.table_id, number, 0
            seat.finished = asyncio.get_running_loop().create_future()
        await asyncio.gather(*(self.transport.watch(seat, self.group) for seat in party))

    async def _play_on(self, party):
        while True:
            await asyncio.gather(*(seat.finished for seat in party))
            for seat in party:
                self.transport.unwatch(seat)
            await self._sit(party)


class _Done(Exception):
    pass
