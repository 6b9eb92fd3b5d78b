"""Many tables at once, of every game in turn, each followed by a new one until the crowd is told to stop."""

import asyncio
import itertools
import time
from dataclasses import dataclass, field
from functools import partial
from random import Random

from google.protobuf.json_format import ParseDict

from cardtable.games.registry import all_games
from cardtable.v1 import service_pb2 as pb
from tests.faults.notes import SeatNotes, TableNotes
from tests.faults.routes import OverPlay, OverRest, Patient, by_grpc, by_websocket, channel_to
from tests.faults.seats import Seat
from tests.support.games import SHORT
from tests.support.nodes import BACKEND_KEY
from tests.support.sockets import JSON, PROTO

OPTIONS = SHORT | {"pesten": {"handSize": 3}}
BOT_SHARE, TIMED_SHARE = 0.25, 0.1
SCATTERED = 10
"""Tables at once whose seats take any node for each call. The rest cost far less: they have as few seats as their game
allows and no bots, and keep to a home node while it answers."""


@dataclass
class Tally:
    acknowledged: int = 0
    retried: int = 0
    repeated: int = 0
    resumed: int = 0
    longest_wait: float = 0
    slowest_move: float = 0
    """Since the latest fault began."""
    waiting_since: dict[object, float] = field(default_factory=dict)
    """For each seat in play, when it last saw its table change or had a move answered."""


class Crowd:
    """With `released`, it keeps to what the last release had: no WebSocket, and no rated table."""

    def __init__(self, deployment, seed, stall_seconds, released=False):
        self.tables, self.tally, self.stopping = [], Tally(), False
        self.door = asyncio.Lock()
        """While this is held, no new table starts."""
        self._seed, self._stall_seconds, self._released = seed, stall_seconds, released
        services = [node.target for node in deployment.services]
        self._channels = [channel_to(target) for target in services]
        self._stub = Patient(*self._channels)
        self._play = [OverPlay(partial(by_grpc, each)) for each in (*services, deployment.before_service.target)]
        gateways = [deployment.gateways[1].url.removeprefix("http://"), deployment.before_gateway.target]
        self._rest = [OverRest(each) for each in gateways]
        self._protobuf = [OverPlay(partial(by_websocket, each, PROTO), compact=True) for each in gateways]
        self._json = [OverPlay(partial(by_websocket, each, JSON)) for each in gateways]
        self._numbers = itertools.count()

    async def play(self, tables_at_once):
        """Of the first seats, few take JSON, which costs this process ten times what protobuf does."""
        others = [self._rest] if self._released else [self._rest, self._json, self._protobuf, self._protobuf]
        try:
            async with asyncio.TaskGroup() as group:
                for place in range(tables_at_once):
                    home = self._play[place % len(self._channels)] if place >= SCATTERED else None
                    group.create_task(
                        self._table_after_table(others[place] if place < len(others) else self._play, home)
                    )
        finally:
            for route in self._play + self._rest + self._protobuf + self._json + self._channels:
                await route.close()

    async def _table_after_table(self, first_routes, home):
        """After each table one player leaves for good, and a new guest comes."""
        games, guests = all_games(), []
        backend = [("authorization", f"Bearer {BACKEND_KEY}")]  # one address may not make a long run's guests
        while True:
            async with self.door:
                number = next(self._numbers)
            rules = games[number % len(games)]
            seats = range(rules.min_seats if home else rules.default_seats())
            while len(guests) < len(seats):
                guests.append(await self._stub.CreatePlayer(pb.CreatePlayerRequest(), backend))
            await self._one_table(number, rules, seats, guests, first_routes, home)
            del guests[0]
            if self.stopping:
                return

    async def _one_table(self, number, rules, seats, guests, first_routes, home):
        """Its first seat takes `first_routes`, and the others gRPC."""
        rng = Random(f"{self._seed} table {number}")
        people = [seat for seat in seats if seat == 0 or home or rng.random() > BOT_SHARE]
        request = {
            "game": rules.id,
            "options": {rules.id: OPTIONS.get(rules.id, {})},
            "seatPlan": [
                {"playerId": guests[n].player_id} if n in people else {"botLevel": "BOT_LEVEL_EASY"} for n in seats
            ],
            "botDelay": rng.choice(["0s", "0.02s"]),
            "turnTimeout": "2s" if rng.random() < TIMED_SHARE else "0s",
            "practice": {"seed": f"{self._seed} {number}"},
            "requestId": f"table-{number}",
        }
        rated = rules.is_rated() and len(people) == len(seats) and not self._released
        if rated:  # a rated table's deal can't be arranged
            request |= {"practice": None, "rated": True}
        host = [("authorization", f"Bearer {BACKEND_KEY if rated else guests[0].token}")]
        view = await self._stub.CreateTable(ParseDict(request, pb.CreateTableRequest()), host)
        table = TableNotes(view.table_id, rules.id, [SeatNotes(seat, guests[seat].token) for seat in people], rated)
        self.tables.append(table)
        async with asyncio.TaskGroup() as group:
            for notes in table.seats:
                routes = first_routes if notes.seat == 0 else self._play
                usual = [home] if home else routes
                seat = Seat(view.table_id, notes, routes, usual, Random(rng.random()), self.tally, self._stall_seconds)
                group.create_task(seat.play())
        table.left_at = time.monotonic()
