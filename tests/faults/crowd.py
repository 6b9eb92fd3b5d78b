"""Many tables at once, of every game in turn, each followed by a new one until the crowd is told to stop."""

import asyncio
import itertools
from dataclasses import dataclass
from functools import partial
from random import Random

import grpc
from google.protobuf.json_format import ParseDict

from cardtable.games.registry import all_games
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.faults.notes import SeatNotes, TableNotes
from tests.faults.routes import OverPlay, OverRest, by_grpc, by_websocket, channel_to
from tests.faults.seats import ATTEMPT_SECONDS, RETRY_SECONDS, Seat
from tests.support.games import SHORT
from tests.support.nodes import BACKEND_KEY
from tests.support.sockets import JSON, PROTO

OPTIONS = SHORT | {"pesten": {"handSize": 3}}
BOT_SHARE, TIMED_SHARE = 0.25, 0.1
CALL_SECONDS = 120
_NO_ANSWER = {grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED, grpc.StatusCode.CANCELLED}


@dataclass
class Tally:
    acknowledged: int = 0
    retried: int = 0
    repeated: int = 0
    resumed: int = 0
    longest_wait: float = 0


class Crowd:
    def __init__(self, deployment, seed, stall_seconds):
        self.tables, self.tally, self.stopping = [], Tally(), False
        self._seed, self._stall_seconds = seed, stall_seconds
        ports = [node.grpc_port for node in deployment.services]
        self._ports = itertools.cycle(ports)
        self._play = [OverPlay(partial(by_grpc, port)) for port in (*ports, deployment.before_service.port)]
        gateways = [*(node.http_port for node in deployment.gateways), deployment.before_gateway.port]
        self._rest = [OverRest(port) for port in gateways]
        self._protobuf = [OverPlay(partial(by_websocket, port, PROTO), compact=True) for port in gateways]
        self._json = [OverPlay(partial(by_websocket, port, JSON)) for port in gateways]
        self._numbers = itertools.count()

    async def play(self, tables_at_once):
        of_ten = [self._play, self._rest, self._json, self._protobuf, self._protobuf, *[self._play] * 5]
        try:
            async with asyncio.TaskGroup() as group:
                for place in range(tables_at_once):
                    group.create_task(self._table_after_table(of_ten[place % len(of_ten)]))
        finally:
            for route in self._play + self._rest + self._protobuf + self._json:
                await route.close()

    async def _table_after_table(self, first_routes):
        games = all_games()
        guests = [
            await self._call("CreatePlayer", pb.CreatePlayerRequest())
            for _ in range(max(g.default_seats() for g in games))
        ]
        while True:
            number = next(self._numbers)
            await self._one_table(number, games[number % len(games)], guests, first_routes)
            if self.stopping:
                return

    async def _one_table(self, number, rules, guests, first_routes):
        """Its first seat takes `first_routes`, and the others gRPC."""
        rng = Random(f"{self._seed} table {number}")
        seats = range(rules.default_seats())
        people = [seat for seat in seats if seat == 0 or rng.random() > BOT_SHARE]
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
        if rated := rules.is_rated() and len(people) == len(seats):  # a rated table's deal can't be arranged
            request |= {"practice": None, "rated": True}
        token = BACKEND_KEY if rated else guests[0].token
        view = await self._call("CreateTable", ParseDict(request, pb.CreateTableRequest()), token)
        table = TableNotes(view.table_id, rules.id, [SeatNotes(seat, guests[seat].token) for seat in people], rated)
        self.tables.append(table)
        async with asyncio.TaskGroup() as group:
            for notes in table.seats:
                routes = first_routes if notes.seat == 0 else self._play
                seat = Seat(view.table_id, notes, routes, Random(rng.random()), self.tally, self._stall_seconds)
                group.create_task(seat.play())

    async def _call(self, method, request, token=""):
        metadata = [("authorization", f"Bearer {token}")] if token else []
        async with asyncio.timeout(CALL_SECONDS):
            while True:
                try:
                    async with channel_to(next(self._ports)) as channel:
                        call = getattr(TableServiceStub(channel), method)
                        return await call(request, metadata=metadata, timeout=ATTEMPT_SECONDS)
                except grpc.RpcError as error:
                    if error.code() not in _NO_ANSWER:
                        raise
                    await asyncio.sleep(RETRY_SECONDS)
