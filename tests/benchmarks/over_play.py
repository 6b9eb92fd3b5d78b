"""Seats on Play streams: a few that they share, or one each."""

import asyncio
import itertools

from cardtable.v1 import service_pb2 as pb
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.benchmarks.load import channel_to


class OverPlay:
    """With `streams`, each table's seats share one of that many. Without, each seat has a connection of its own."""

    def __init__(self, node, streams=None, *, compact=False):
        self.compact = compact
        self.node, self.count, self.streams, self.of_seat = node, streams, {}, {}

    async def watch(self, seat, group):
        if seat not in self.of_seat:
            place = len(self.of_seat)
            key = place // seat.load.shape[1] % self.count if self.count else place
            if key not in self.streams:
                self.streams[key] = _Stream(self.node, group)
            self.of_seat[seat] = self.streams[key]
        self.of_seat[seat].watch(seat, self.compact)

    def unwatch(self, seat):
        self.of_seat[seat].unwatch(seat)

    async def close(self):
        for stream in self.streams.values():
            await stream.channel.close()


class _Stream:
    def __init__(self, node, group):
        self.channel = channel_to(node)
        self.call = TableServiceStub(self.channel).Play()
        self.ids, self.seats, self.watch_ids = itertools.count(1), {}, {}
        self.request, self.ready = pb.PlayRequest(), asyncio.Event()
        group.create_task(self._read())
        group.create_task(self._write())

    def watch(self, seat, compact):
        def send(text, request_id):
            move = {"table_id": seat.table_id, "text": text, "request_id": request_id}
            self._add(token=seat.token, brief=True, make_move=move)

        seat.send = send
        watch = {"table_id": seat.table_id, "texts": bool(seat.load.language), "compact": compact}
        self.watch_ids[seat] = watch_id = self._add(token=seat.token, language=seat.load.language, watch_table=watch)
        self.seats[watch_id] = seat

    def unwatch(self, seat):
        del self.seats[self.watch_ids[seat]]
        self._add(cancel=self.watch_ids[seat])

    def _add(self, **fields):
        self.ready.set()
        return self.request.commands.add(id=next(self.ids), **fields).id

    async def _write(self):
        while True:
            await self.ready.wait()
            self.ready.clear()
            request, self.request = self.request, pb.PlayRequest()
            await self.call.write(request)

    async def _read(self):
        async for response in self.call:
            for reply in response.replies:
                if not reply.accepted:
                    assert reply.HasField("view"), reply
                    self.seats[reply.id].update(reply.view, reply.view.ByteSize())
