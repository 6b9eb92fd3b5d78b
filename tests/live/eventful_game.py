"""A game in which much happens, with each viewer on a compact stream and a plain one side by side."""

import os
from contextlib import suppress
from functools import partial
from itertools import cycle
from random import Random

from cardtable.identity.caller import ANYONE, Caller
from cardtable.tables.draft import Draft
from cardtable.tables.repository import idempotency_key
from cardtable.testing.suite import random_move
from cardtable.texts import Refusal
from cardtable.v1 import service_pb2 as pb
from tests.live.watching import settled
from tests.support.costs import handlers
from tests.support.games import SHORT
from tests.support.in_process import Backup

OPTIONS = SHORT | {"pesten": {"ten": "pass_hand", "handSize": 3, "rounds": 2}}
MOST_MOVES = int(os.environ.get("CARDTABLE_MOVES", 50))
"""Then the host ends the game. `CARDTABLE_MOVES=5000` plays each to its own end."""


class Viewer:
    """`heard` has a pair for each message: what the compact stream sent, and what the plain one did."""

    def __init__(self, watch, node, caller, table_id):
        self.open, self.heard, self.streams = partial(watch, node, caller, table_id, cursor="none"), [], []

    async def reconnect(self):
        for stream in self.streams:
            await stream.close()
        last = self.heard and self.heard[-1][1]
        place = {"after": last.version, "stamp": last.stamp} if last else {}
        self.streams = [await self.open(compact=compact, **place) for compact in (True, False)]
        self.heard.append([stream.first for stream in self.streams])

    def read(self, heartbeat=False):
        self.heard.append([stream.take(heartbeat)[0] for stream in self.streams])


async def eventful_game(node, redis, watch, rules):
    """What each seat and a spectator heard, every other one with texts, from the waiting room to the rematch."""
    rng, calls = Random(1), handlers(node)
    host, *others = people = [Caller(f"user:{seat}", f"Name {seat}") for seat in range(rules.default_seats())]
    request = pb.CreateTableRequest(
        game=rules.id,
        seats=len(people),
        options={"custom": OPTIONS.get(rules.id, {})},
        chat="CHAT_TEXT",
        start_mode="START_MODE_HOST",
        practice={"seed": "eventful"},
    )
    stored = (await node.seating.create(host, request)).table.setup.stored
    here = {"table_id": stored.id}
    join = pb.JoinTableRequest(invite_code=stored.invite_code, **here)
    callers = [caller._replace(language=language) for caller, language in zip((*people, ANYONE), cycle(["nl", ""]))]
    viewers = [Viewer(watch, node, caller, stored.id) for caller in callers]

    async def then(call=None):
        """Some viewers are slow, and some lose their connection."""
        if call:
            await call
        await settled(node)
        node.clock.advance(0.02)
        for viewer in viewers:
            if not viewer.streams or rng.random() < 0.03:
                await viewer.reconnect()
            elif rng.random() < 0.8:
                viewer.read(heartbeat=rng.random() < 0.05)

    async def play(moves):
        for _ in range(moves):
            if (table := await node.repository.read(stored.id)).finished:
                return
            seat, move = random_move(table.game, rng)
            if move.verb != "resign":
                command = partial(Draft.play, seat=seat, move=move)
                await then(node.repository.change(stored.id, command, idempotency_key(host.player_id)))

    await then()
    for other in others:
        await then(calls.JoinTable(other, join))
    await then(calls.StartTable(host, pb.StartTableRequest(**here)))
    await then(calls.SendMessage(host, pb.SendMessageRequest(text="Veel plezier", **here)))
    await then(calls.SetTimer(host, pb.SetTimerRequest(turn_timeout={"seconds": 600}, **here)))
    backup = Backup(redis)
    await play(3)
    backup.restore()
    await then(node.subscriptions.sweep())
    await then(calls.PauseTable(host, pb.PauseTableRequest(**here)))
    await then(calls.ResumeTable(host, pb.ResumeTableRequest(**here)))
    for other in others[-1:]:
        await then(calls.LeaveTable(other, pb.LeaveTableRequest(**here)))
        await then(calls.JoinTable(other, join))
    await play(MOST_MOVES)
    with suppress(Refusal):  # it may be over already
        await then(calls.EndTable(host, pb.EndTableRequest(**here)))
    await then(node.seating.rematch(host, stored.id))
    return [viewer.heard for viewer in viewers]
