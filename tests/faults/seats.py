"""A client in one seat. It plays at random from its stream, retries with the same request id, and takes notes."""

import asyncio
import itertools
import time
from contextlib import aclosing

from cardtable.v1 import service_pb2 as pb
from cardtable.v1.events_pb2 import STATUS_FINISHED
from tests.faults.notes import Ack, Doubt, Update, fingerprints
from tests.faults.routes import RETRY_SECONDS, NoAnswer, Refused

REQUEST_PREFIX = "move-"
ATTEMPT_SECONDS = 2.5
"""Less than a lease, so that a move is sent again while a paused node still holds its first attempt."""
LONGEST_BACKOFF = 10
FAIR_REFUSALS = (400, 409)
"""The table may have moved on since the view."""
OPTIONAL_SHARE, NEW_ROUTE_SHARE = 0.05, 0.1


class Seat:
    """It takes the `usual` routes, and after a failure any of `routes`."""

    def __init__(self, table_id, notes, routes, usual, rng, tally, stall_seconds):
        self._table_id, self._notes, self._routes, self._rng = table_id, notes, routes, rng
        self._tally, self._stall_seconds = tally, stall_seconds
        self._usual, self._route = usual, rng.choice(usual)
        self._numbers = itertools.count()
        self._view = self._last_accepted = None
        self._news = asyncio.Event()

    async def play(self):
        try:
            async with asyncio.TaskGroup() as group:
                watching = group.create_task(self._watch())
                await self._play()
                watching.cancel()
        except* TimeoutError:
            self._notes.stalled = True
        except* Refused as refusals:
            self._notes.errors += map(str, refusals.exceptions)
        self._tally.waiting_since.pop(self, None)

    async def _watch(self):
        route, failures = self._rng.choice(self._usual), 0
        while True:
            after, stamp = (self._view.version, self._view.stamp) if self._view else (0, "")
            request = pb.WatchTableRequest(table_id=self._table_id, after=after, stamp=stamp)
            try:
                async with aclosing(route.watch(self._notes.token, request)) as views:
                    async for view in views:
                        self._notes.updates.append(
                            Update(view.version, view.stamp, view.reset, fingerprints(view.events))
                        )
                        self._view, failures = view, 0
                        self._news.set()
            except NoAnswer:
                self._tally.resumed += 1
                route = self._rng.choice(self._routes)
                failures += 1
                await _back_off(failures)

    async def _play(self):
        view = None
        while True:
            began = self._tally.waiting_since[self] = time.monotonic()
            async with asyncio.timeout(self._stall_seconds):
                view = await self._view_other_than(view)
                if view.status == STATUS_FINISHED and await self._is_final(view):
                    return
                if self._caught_up(view) and (text := self._choose(view)):
                    await self._move(view, text)
            self._tally.longest_wait = max(self._tally.longest_wait, time.monotonic() - began)

    async def _view_other_than(self, old):
        while self._view is None or (old and self._view.stamp == old.stamp):
            self._news.clear()
            await self._news.wait()
        return self._view

    def _caught_up(self, view):
        return not self._notes.acks or view.version >= self._notes.acks[-1].version

    async def _is_final(self, view):
        """A failover may take back what a stream showed, but not what a repeated request is answered with."""
        return self._last_accepted is None or (await self._send(self._last_accepted, [])).stamp == view.stamp

    def _choose(self, view):
        anything = self._rng.random() < OPTIONAL_SHARE
        texts = [move.text for move in view.legal_moves if anything or not move.optional]
        return texts and self._rng.choice(texts)

    async def _move(self, view, text):
        # A prompt or a version would itself refuse a second application, so most moves go without.
        guard = self._rng.choice([{}, {}, {"prompt": view.prompt}, {"expected_version": view.version}])
        request_id = f"{REQUEST_PREFIX}{next(self._numbers)}"
        request = pb.MakeMoveRequest(table_id=self._table_id, text=text, request_id=request_id, **guard)
        attempts, began = [], time.monotonic()
        try:
            reply = await self._send(request, attempts)
        except Refused as refusal:
            if refusal.status not in FAIR_REFUSALS:
                raise
            if len(attempts) > 1:
                self._notes.doubts.append(Doubt(text, attempts[-1]))
            return
        except asyncio.CancelledError:  # the seat has stalled, which does not make its move a doubled one
            self._notes.doubts.append(Doubt(text, attempts[0]))
            raise
        self._last_accepted = request
        self._notes.acks.append(Ack(text, reply.version, reply.stamp, repeated=not reply.events))
        self._tally.acknowledged += 1
        self._tally.slowest_move = max(self._tally.slowest_move, time.monotonic() - began)
        self._tally.repeated += not reply.events

    async def _send(self, request, attempts):
        """Until it is answered. `attempts` gets the version that the stream had shown before each."""
        if self._rng.random() < NEW_ROUTE_SHARE:
            self._route = self._rng.choice(self._usual)
        while True:
            attempts.append(self._view.version)
            try:
                async with asyncio.timeout(ATTEMPT_SECONDS):
                    return await self._route.move(self._notes.token, request)
            except (NoAnswer, TimeoutError):
                self._tally.retried += 1
                self._route = self._rng.choice(self._routes)
                await _back_off(len(attempts))


async def _back_off(failures):
    await asyncio.sleep(RETRY_SECONDS * min(failures, LONGEST_BACKOFF))
