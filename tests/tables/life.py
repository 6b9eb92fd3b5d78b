"""One table and its rematches, with people who come and go, and notes of their own on who agreed and who is there."""

import asyncio
from contextlib import suppress

from cardtable.identity.caller import Caller
from cardtable.tables.draft import Draft
from cardtable.tables.scheduler import HEAD_START_MS
from cardtable.texts import Refusal
from cardtable.v1.events_pb2 import SEAT_STATE_LEFT
from tests.live.watching import passing, settled
from tests.support.in_process import BACKEND
from tests.support.node_calls import NodeCalls


class Person(Caller):
    def __repr__(self):
        """Keeps the steps of a failure readable."""
        return self.display_name


PEOPLE = [Person(f"user:{name.lower()}", name) for name in ("Ada", "Bob", "Cas", "Dirk")]
CALLERS = {caller.player_id: caller for caller in (*PEOPLE, BACKEND)}
STEP_SECONDS = 5


class Life:
    """The notes follow from the calls that were accepted, never from what the server says of consent or presence."""

    def __init__(self, node, watch):
        self.node, self.api, self._watch = node, NodeCalls(node), watch
        self.streams = {}
        self.seen = {}
        """When each person last made a call that was accepted, or closed their stream."""

    async def begin(self, view, agreed, terms):
        """`terms` are the fields that the first table was asked for with."""
        self.table_id, self.invite_code, self.terms = view.table_id, view.invite_code, terms
        self.agreed = set(agreed)
        self.seekers, self.sat, self.removed = set(), set(), set()
        self.bots_at = {}
        """When each player wants bots. One who sat down by JoinTable is no seeker, but may ask for them too."""
        self.since = {}
        for player_id in list(self.streams):
            await self.vanish(CALLERS[player_id])
            await self.come_back(CALLERS[player_id])
        await self.look()

    @property
    def now(self):
        return self.node.clock.now_ms()

    @property
    def seated(self):
        return {seat.player_id: seat for seat in self.view.seats if seat.player_id}

    @property
    def unconfirmed(self):
        return self.seated.keys() - self.agreed

    @property
    def holders(self):
        """Those who have a seat, and have neither left it nor given up."""
        gone = self.table.setup.stored.forfeits
        seats = enumerate(self.view.seats)
        return {
            seat.player_id for n, seat in seats if seat.player_id and seat.state != SEAT_STATE_LEFT and n not in gone
        }

    def gone_ms(self, player_id):
        return 0 if player_id in self.streams else self.now - self.seen.get(player_id, 0)

    def lasted_ms(self, name, value):
        """For how long the thing of this name has had this value, or 0 if that is false."""
        if not value or self.since.get(name, (None,))[0] != value:
            self.since[name] = value, self.now
        return self.now - self.since[name][1]

    def could(self, command):
        with suppress(Refusal):
            command(Draft(self.table, self.now))
            return True
        return False

    async def look(self):
        await settled(self.node)
        self.view = await self.api.GetView(BACKEND, table_id=self.table_id)
        self.table = await self.node.repository.read(self.table_id)
        self.sat |= self.seated.keys()
        self.seekers &= self.seated.keys()
        self.bots_at = {player_id: at for player_id, at in self.bots_at.items() if player_id in self.seated}

    async def call(self, name, caller, **fields):
        """The reply, or None for a refusal, which must be the caller's fault and change nothing."""
        before = self.view.version
        where = {} if name == "FindTable" else {"table_id": self.table_id}
        try:
            reply = await getattr(self.api, name)(caller, **where, **fields)
        except Refusal as refusal:
            await self.look()
            assert refusal.reason.kind.http < 500 and self.view.version == before
            return None
        self.seen[caller.player_id] = self.now
        await self.look()
        return reply

    async def come_back(self, caller):
        if caller.player_id not in self.streams:
            self.streams[caller.player_id] = await self._watch(self.node, caller, self.table_id)

    async def vanish(self, caller):
        if stream := self.streams.pop(caller.player_id, None):
            await stream.close()
            self.seen[caller.player_id] = self.now

    async def step(self, seconds=STEP_SECONDS):
        """Lets time pass, and the node do all that has come due."""
        self.node.clock.advance(seconds - HEAD_START_MS / 1000)
        await self._attend()
        self.node.clock.advance(HEAD_START_MS / 1000)
        await passing(0, self.node.clock, self.node)
        await self._attend()
        await self.look()

    async def _attend(self):
        await self.node.scheduler.claim()
        self.node.clock.advance(0)
        while self.node.scheduler._busy:
            await settled(self.node)
            await asyncio.sleep(0)
