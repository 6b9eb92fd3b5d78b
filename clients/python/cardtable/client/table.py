"""A table as one player holds it."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from typing import Any

from cardtable.client import values
from cardtable.client.errors import AgainstTheRules, Conflict, Forbidden
from cardtable.client.identity import Identity
from cardtable.client.values import (
    Bot,
    EmoteName,
    Move,
    Seconds,
    card_name,
    is_finished,
    is_my_turn,
    is_offered,
    was_moved,
)
from cardtable.client.watch import BackgroundWatch
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.actions_pb2 import Action
from cardtable.v1.chat_pb2 import Emote
from cardtable.v1.events_pb2 import Event
from cardtable.v1.records_pb2 import Record
from cardtable.v1.views_pb2 import View

_MOVED_ON = ("TOO_LATE", "STALE_PROMPT", "ALREADY_FINISHED", "TABLE_PAUSED")
_LONGEST_LAG = 2.0  # seconds that a watch may trail a move's reply, before we ask if a failover undid the move


class TableState:
    """What can be read off the newest view, without a call."""

    view: View
    """The newest view that a call or a loop has handed out. If it waits for the player, a move answers its prompt."""

    @property
    def id(self) -> str:
        return self.view.table_id

    @property
    def my_turn(self) -> bool:
        return is_my_turn(self.view)

    @property
    def finished(self) -> bool:
        return is_finished(self.view)

    @property
    def unconfirmed(self) -> bool:
        """Another player gave this one the seat. `join` or a move accepts it, and `leave` declines it."""
        return self.view.HasField("seat") and self.view.seats[self.view.seat].unconfirmed

    @property
    def hand(self) -> list[str]:
        """The player's cards, named as in moves."""
        mine = f"hand-{self.view.seat}" if self.view.HasField("seat") else None
        return [card_name(card) for zone in self.view.zones if zone.id == mine for card in zone.cards]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.view.game} {self.id} at version {self.view.version}>"


class AsyncTable(TableState):
    def __init__(self, identity: Identity, view: View) -> None:
        self._me = identity
        self.view = view

    async def move(self, move: Move, *, request_id: str | None = None, expected_version: int | None = None) -> View:
        """Make a move once, however often it has to be sent: text such as "play 7H", a legal move, or a hint."""
        request = pb.MakeMoveRequest(
            table_id=self.id,
            request_id=request_id,
            expected_version=expected_version,
            prompt=self.view.prompt if self.my_turn else None,
        )
        if isinstance(move, Action):
            request.action.CopyFrom(move)
        else:
            request.text = move if isinstance(move, str) else move.text
        return await self._change("MakeMove", request)

    async def try_move(self, move: Move) -> bool:
        """As `move`, but False if the table has moved on, as when a race is lost. A wrong move still raises."""
        offered = self.view.legal_moves
        try:
            await self.move(move)
        except (Conflict, AgainstTheRules) as refusal:
            was_legal = any(is_offered(move, legal) for legal in offered)
            if was_legal or refusal.reason in _MOVED_ON:
                return False
            raise
        return True

    def turns(self) -> AsyncGenerator[View, None]:
        """Each version in which play waits for this player, with the events since the last, until the game is over."""
        return self._follow(is_my_turn, stops=True, presence=False)

    def updates(self, *, past_the_end: bool = False) -> AsyncGenerator[View, None]:
        """The present view and each new one, up to the finished one; `past_the_end`, on to hear of a rematch.

        A change of presence or messages comes as a view of the same version, with no events.
        """
        return self._follow(lambda view: True, stops=not past_the_end, presence=True)

    async def refresh(self) -> View:
        """The present view, with the events since `view`."""
        request = pb.GetViewRequest(table_id=self.id, after=self.view.version, stamp=self.view.stamp, wait=0)
        view = self._learn(await self._me.look("GetView", request))
        while was_moved(view):
            view = self.view = await self._me.look("GetView", pb.GetViewRequest(table_id=view.next_table_id))
            view.reset = True
        return view

    async def view_at(self, version: int) -> View:
        """The view as it was."""
        view: View = await self._me.look("GetView", pb.GetViewRequest(table_id=self.id, at=version))
        return view

    async def events(self, after: int | None = None) -> list[Event]:
        """The table's history as this player saw it."""
        request = pb.ListEventsRequest(table_id=self.id, after=after)
        return [event async for event in self._me.items("ListEvents", request, "events")]

    async def hint(self) -> pb.Hint:
        hint: pb.Hint = await self._me.act("GetHint", pb.GetHintRequest(table_id=self.id))
        return hint

    async def record(self) -> Record:
        """A finished game's seed and moves."""
        record: Record = await self._me.act("GetRecord", pb.GetRecordRequest(table_id=self.id))
        return record

    async def join(self, invite_code: str = "", *, seat: int | None = None, entropy: str = "") -> View:
        """Sit down, change seats before the start, accept a seat, or come back after leaving or being away."""
        request = pb.JoinTableRequest(table_id=self.id, invite_code=invite_code, seat=seat, entropy=entropy)
        return await self._change("JoinTable", request)

    async def leave(self, seat: int | None = None) -> View:
        """Get up, decline a seat, or as the host clear one before the start. In play a bot takes over."""
        request = pb.LeaveTableRequest(table_id=self.id, seat=seat)
        try:
            await self._change("LeaveTable", request)
        except (Forbidden, Conflict):
            if (await self.refresh()).table_id == request.table_id:
                raise
            return await self.leave(self.view.seat)  # quick match had moved the player
        return self.view

    async def substitute(self, seat: int, player: str | Bot, *, name: str = "", request_id: str | None = None) -> View:
        """With a backend key: give a seat to the player with this id, or to a bot."""
        wish = values.planned_seat(player)
        request = pb.SubstituteRequest(
            table_id=self.id,
            seat=seat,
            player_id=wish.player_id,
            display_name=name or wish.display_name,
            bot_level=wish.bot_level if wish.HasField("bot_level") else None,
            request_id=request_id,
        )
        return await self._change("Substitute", request)

    async def resign(self) -> View:
        """Give up the game, and rank last."""
        return await self._change("Resign", pb.ResignRequest(table_id=self.id))

    async def say(self, text: str) -> View:
        """Send a line of text, at a table that was made with `chat="text"`."""
        return await self._change("SendMessage", pb.SendMessageRequest(table_id=self.id, text=text))

    async def emote(self, emote: EmoteName) -> View:
        request = pb.SendMessageRequest(table_id=self.id, emote=values.choice(Emote, emote))
        return await self._change("SendMessage", request)

    async def start(self, *, entropy: str = "") -> View:
        """As the host, start play. Bots fill the empty seats."""
        return await self._change("StartTable", pb.StartTableRequest(table_id=self.id, entropy=entropy))

    async def end(self) -> View:
        """As the host, end the game where it stands."""
        return await self._change("EndTable", pb.EndTableRequest(table_id=self.id))

    async def pause(self) -> View:
        """As the host, stop the clocks, the bots and all moves."""
        return await self._change("PauseTable", pb.PauseTableRequest(table_id=self.id))

    async def resume(self) -> View:
        return await self._change("ResumeTable", pb.ResumeTableRequest(table_id=self.id))

    async def set_timer(self, turn_timeout: Seconds) -> View:
        """As the host, change how long a move may take. 0 means no limit."""
        request = pb.SetTimerRequest(table_id=self.id, turn_timeout=values.duration(turn_timeout))
        return await self._change("SetTimer", request)

    async def rematch(self) -> "AsyncTable":
        """The next table with the same people. Everyone who asks gets the same one, and accepts their seat there."""
        return AsyncTable(self._me, await self._me.act("Rematch", pb.RematchRequest(table_id=self.id)))

    async def _change(self, method: str, request: Any) -> View:
        return self._learn(await self._me.act(method, request))

    def _learn(self, view: View) -> View:
        if self._is_current(view):
            values.keep_presence(view, self.view)
            self.view = view
        return view

    def _is_current(self, view: View) -> bool:
        return view.table_id == self.id and (view.reset or view.version >= self.view.version)

    async def _follow(
        self, wanted: Callable[[View], bool], *, stops: bool, presence: bool
    ) -> AsyncGenerator[View, None]:
        """It goes along with a seeker whom quick match moves. The first view of their new table says `reset`."""

        def matters(view: View) -> bool:
            return self._is_current(view) and (wanted(view) or is_finished(view) or was_moved(view))

        shown_id = self.id
        while True:
            async with BackgroundWatch(self._me, self.view, values.NO_CURSOR if presence else "") as watch:
                while watch.newest.table_id == self.id:
                    if (view := watch.take(matters)) is None:
                        await self._wait_for(watch)
                    elif was_moved(view):
                        await self.refresh()
                    else:
                        view.reset, shown_id = view.reset or view.table_id != shown_id, view.table_id
                        if wanted(self._learn(view)):
                            yield view
                        if stops and is_finished(view):
                            return

    async def _wait_for(self, watch: BackgroundWatch) -> None:
        try:
            async with asyncio.timeout(None if self._is_current(watch.newest) else _LONGEST_LAG):
                await watch.changed()
        except TimeoutError:
            if (await self.refresh()).reset:
                watch.offer_as_reset()
