"""One handler for each call of `TableService`, under the call's own name. A `View` is returned encoded."""

import asyncio
import math
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from typing import Any

from cardtable.bots import Level
from cardtable.client.long_polls import LONGEST_WAIT, wait_of
from cardtable.engine.actions import to_action
from cardtable.engine.knowledge import Knowledge
from cardtable.engine.reasons import NOT_YOUR_TURN
from cardtable.engine.refusing import label_of
from cardtable.engine.vocabulary import GameWording
from cardtable.games.registry import all_games, find_game
from cardtable.identity.caller import Caller
from cardtable.live.player_stream import PlayerStream
from cardtable.live.table_stream import TableStream
from cardtable.lobby.seating import change_key
from cardtable.rpc.admission import Admission
from cardtable.rpc.node import ServiceNode
from cardtable.rpc.watches import PlayerWatch, TableWatch
from cardtable.runtime.wire import PAGE_BYTES
from cardtable.tables import clocks, commands, history, reasons, sealing
from cardtable.tables.repository import Command, idempotency_key
from cardtable.tables.table import Update
from cardtable.texts.fields import read_page_token, within
from cardtable.v1 import admin_pb2, players_pb2, privacy_pb2
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.games_pb2 import Game
from cardtable.v1.records_pb2 import Record
from cardtable.v1.views_pb2 import View
from cardtable.views.builder import told_events
from cardtable.views.game_texts import described
from cardtable.views.summaries import summary
from cardtable.views.version_texts import texts_of

OPEN_TO_ALL = {
    "CreatePlayer",
    "ListGames",
    "GetGame",
    "GetView",
    "WatchTable",
    "ListEvents",
    "ListTables",
    "GetLeaderboard",
}
"""The calls that need no token."""
OPERATORS_CALLS = {
    "SearchTables",
    "BanPlayer",
    "UnbanPlayer",
    "SignOutPlayer",
    "GetAccess",
    "ListAuditEntries",
    "Substitute",
}
"""The calls that only a backend may make, and only for itself."""
USUAL_VERSIONS, MOST_VERSIONS = 200, 1000
TABLE_BYTES = 2048
"""A new table counts against the quota once for each so many bytes of its labels, options and seat plan."""

Notify = Callable[[], None]


class Handlers:
    def __init__(self, node: ServiceNode, admission: Admission) -> None:
        self.queue = node.calls
        self._node = node
        self._repository = node.repository
        self._rooms = node.rooms
        self._admission = admission
        self._polls: set[asyncio.Event] = set()

    # Players and games

    async def CreatePlayer(self, caller: Caller, request: pb.CreatePlayerRequest) -> pb.Player:
        self._admission.new_guests.check(caller)
        guest = self._admission.identity.create_guest(request.display_name)
        self._admission.new_guests.add(caller, 1)
        return guest

    async def RenewToken(self, caller: Caller, request: pb.RenewTokenRequest) -> pb.Player:
        return self._admission.identity.renew(caller, request.display_name)

    async def CreateTicket(self, caller: Caller, request: pb.CreateTicketRequest) -> pb.Ticket:
        return await self._admission.identity.ticket(caller)

    async def ListGames(self, caller: Caller, request: pb.ListGamesRequest) -> pb.ListGamesResponse:
        return pb.ListGamesResponse(games=[described(rules, caller.language) for rules in all_games()])

    async def GetGame(self, caller: Caller, request: pb.GetGameRequest) -> Game:
        return described(find_game(request.game), caller.language)

    # Results and ratings

    async def GetPlayer(self, caller: Caller, request: players_pb2.GetPlayerRequest) -> players_pb2.Profile:
        return await self._node.player_pages.profile(caller, request)

    async def LinkGuest(self, caller: Caller, request: players_pb2.LinkGuestRequest) -> players_pb2.Profile:
        await self._node.linking.link(caller, request)
        return await self.GetPlayer(caller, players_pb2.GetPlayerRequest(player_id="me"))

    async def ListResults(
        self, caller: Caller, request: players_pb2.ListResultsRequest
    ) -> players_pb2.ListResultsResponse:
        return await self._node.player_pages.results(caller, request)

    async def GetLeaderboard(
        self, caller: Caller, request: players_pb2.GetLeaderboardRequest
    ) -> players_pb2.Leaderboard:
        return await self._node.player_pages.leaderboard(caller, request)

    # Operators

    async def SearchTables(self, caller: Caller, request: admin_pb2.SearchTablesRequest) -> pb.ListTablesResponse:
        return await self._node.search.page(caller, request)

    async def BanPlayer(self, caller: Caller, request: admin_pb2.BanPlayerRequest) -> admin_pb2.Access:
        return await self._node.bans.ban(caller, request)

    async def UnbanPlayer(self, caller: Caller, request: admin_pb2.UnbanPlayerRequest) -> admin_pb2.Access:
        return await self._node.bans.unban(caller, request)

    async def SignOutPlayer(self, caller: Caller, request: admin_pb2.SignOutPlayerRequest) -> admin_pb2.Access:
        return await self._node.bans.sign_out(caller, request)

    async def GetAccess(self, caller: Caller, request: admin_pb2.GetAccessRequest) -> admin_pb2.Access:
        return await self._node.bans.access(request)

    async def ListAuditEntries(
        self, caller: Caller, request: admin_pb2.ListAuditEntriesRequest
    ) -> admin_pb2.ListAuditEntriesResponse:
        identity = self._node.identity
        player_id = request.player_id and identity.opaque_ids.real(request.player_id)
        return await identity.audit.page(player_id, request.page_token, request.page_size)

    # Privacy

    async def ExportPlayer(self, caller: Caller, request: privacy_pb2.ExportPlayerRequest) -> privacy_pb2.PlayerExport:
        return await self._node.exports.page(caller, request)

    async def ErasePlayer(
        self, caller: Caller, request: privacy_pb2.ErasePlayerRequest
    ) -> privacy_pb2.ErasePlayerResponse:
        return await self._node.erasures.erase(caller, request)

    # Getting to a table

    async def CreateTable(self, caller: Caller, request: pb.CreateTableRequest) -> bytes:
        return await self._open(caller, partial(self._node.seating.create, caller, request))

    async def FindTable(self, caller: Caller, request: pb.FindTableRequest) -> bytes:
        return await self._open(caller, partial(self._node.quick_match.find, caller, request))

    async def JoinTable(self, caller: Caller, request: pb.JoinTableRequest) -> bytes:
        return await self._view(await self._node.seating.join(caller, request), caller)

    async def Rematch(self, caller: Caller, request: pb.RematchRequest) -> bytes:
        return await self._open(caller, partial(self._node.seating.rematch, caller, request.table_id))

    async def ListTables(self, caller: Caller, request: pb.ListTablesRequest) -> pb.ListTablesResponse:
        tables, token = await self._node.listing.page(caller, request)
        for table in tables:
            self._rooms.note_call(table, caller.player_id)
        rows = [summary(table, self._node.views.summary_viewer(table, caller)) for table in tables]
        return pb.ListTablesResponse(tables=rows, next_page_token=token)

    async def _open(self, caller: Caller, seat: Callable[[], Awaitable[Update]]) -> bytes:
        """For a call that may make a table, which counts against the caller's address if it does."""
        self._admission.new_tables.check(caller)
        update = await seat()
        if update.entries and update.table.version == 1:
            self._admission.new_tables.add(caller, math.ceil(update.table.setup.stored.ByteSize() / TABLE_BYTES))
        return await self._view(update, caller)

    # Changing a table

    async def MakeMove(self, caller: Caller, request: pb.MakeMoveRequest) -> bytes:
        return self._node.views.view(await self.move(caller, request), caller, self._rooms.known(request.table_id))

    async def LeaveTable(self, caller: Caller, request: pb.LeaveTableRequest) -> bytes:
        command = self._node.interventions.clear if caller.is_operator else commands.leave
        return await self._change(caller, request, partial(command, caller, request))

    async def Substitute(self, caller: Caller, request: pb.SubstituteRequest) -> bytes:
        return await self._view(await self._node.substitutes.seat(caller, request), caller)

    async def StartTable(self, caller: Caller, request: pb.StartTableRequest) -> bytes:
        return await self._change(caller, request, partial(commands.start, caller, request))

    async def EndTable(self, caller: Caller, request: pb.EndTableRequest) -> bytes:
        command = self._node.interventions.end if caller.is_operator else commands.end
        return await self._change(caller, request, partial(command, caller))

    async def PauseTable(self, caller: Caller, request: pb.PauseTableRequest) -> bytes:
        return await self._change(caller, request, partial(clocks.pause, caller))

    async def ResumeTable(self, caller: Caller, request: pb.ResumeTableRequest) -> bytes:
        return await self._change(caller, request, partial(clocks.resume, caller))

    async def SetTimer(self, caller: Caller, request: pb.SetTimerRequest) -> bytes:
        return await self._change(caller, request, partial(clocks.set_timer, caller, request))

    async def Resign(self, caller: Caller, request: pb.ResignRequest) -> bytes:
        return await self._change(caller, request, partial(commands.resign, caller))

    async def SendMessage(self, caller: Caller, request: pb.SendMessageRequest) -> bytes:
        return await self._view(Update(await self._node.chat.send(caller, request)), caller)

    async def move(self, caller: Caller, request: pb.MakeMoveRequest) -> Update:
        """MakeMove without its view, which a `brief` command on a Play stream does not want."""
        asked = request.text.encode() or request.action.SerializeToString()
        key = idempotency_key(caller.player_id, request.request_id, asked)
        update = await self._repository.change(request.table_id, partial(commands.move, caller, request), key)
        self._rooms.note_call(update.table, caller.player_id)
        return update

    async def _change(self, caller: Caller, request: Any, command: Command) -> bytes:
        update = await self._repository.change(request.table_id, command, change_key(caller, request))
        return await self._view(update, caller)

    async def _view(self, update: Update, caller: Caller) -> bytes:
        """The reply to a call, with the room as the store has it. A move's reply spares that round trip."""
        self._rooms.note_call(update.table, caller.player_id)
        return self._node.views.view(update, caller, await self._rooms.read(update.table.setup.id))

    # Reading a table

    async def GetView(self, caller: Caller, request: pb.GetViewRequest) -> bytes:
        wait = within("wait", wait_of(request), 0, math.inf)
        if request.HasField("after") and request.HasField("at"):
            raise reasons.FIELDS_CONFLICT(fields=["at", "after"])
        if request.HasField("after"):
            return await self._long_poll(caller, request, min(wait, LONGEST_WAIT))
        table = await self._repository.read(request.table_id)
        if not request.HasField("at"):
            return await self._view(Update(table), caller)
        then = await history.version_at(self._repository, table, within("at", request.at, 1, table.version))
        return self._node.views.past_view(then, table, caller)

    async def ListEvents(self, caller: Caller, request: pb.ListEventsRequest) -> pb.ListEventsResponse:
        size = within("pageSize", request.page_size or USUAL_VERSIONS, 1, MOST_VERSIONS)
        token = read_page_token(request.page_token, r"v([0-9]{1,10})")
        after = int(token[1]) if token else request.after
        table = await self._repository.read(request.table_id)
        viewer = self._node.views.viewer(table, caller)
        self._rooms.note_call(table, caller.player_id)
        events, until = bytearray(), after + size
        async for entry in history.entries(self._repository, table, after, until):
            events += told_events(table, entry, viewer)
            if len(events) >= PAGE_BYTES:
                until = entry.version
                break
        more = f"v{until}" if until < table.version else ""
        return pb.ListEventsResponse(events=View.FromString(bytes(events)).events, next_page_token=more)

    async def GetRecord(self, caller: Caller, request: pb.GetRecordRequest) -> Record:
        table = await self._repository.read(request.table_id)
        commands.check_finished_for(caller, table)
        sealing.check_revealed(table.setup, self._node.clock.now_ms())
        record = await history.record(self._repository, table)
        self._node.views.viewer(table, caller).withhold_ids(record)
        return record

    async def GetHint(self, caller: Caller, request: pb.GetHintRequest) -> pb.Hint:
        self._admission.hints.take(caller.player_id)
        table = await self._repository.read(request.table_id)
        seat = commands.seat_in_play(caller, table)
        self._rooms.note_call(table, caller.player_id)
        if not table.setup.allows_hints:
            raise reasons.HINTS_ARE_OFF()
        if not table.asked_at[seat]:
            refusal = NOT_YOUR_TURN(waiting_for=table.game.waiting_for())
            refusal.wording, refusal.names = partial(GameWording, table.setup.rules), table.setup.names
            raise refusal
        with table.setup.guard:
            knowledge, recall = Knowledge.of(table.game, seat), partial(history.recall, self._repository, table, seat)
            rng = table.bot_randomness(seat)
            move = await self._node.bots.choose(knowledge, Level.STRONG, rng, caller.player_id, recall)
            label = label_of(table.game, seat, move)
        said = texts_of(table.setup, caller.language).wording.title(label) if caller.language else None
        return pb.Hint(text=str(move), action=to_action(move), label=said)

    # Watching. `notify` is called whenever the watch has news.

    @asynccontextmanager
    async def WatchTable(
        self, caller: Caller, request: pb.WatchTableRequest | pb.GetViewRequest, notify: Notify
    ) -> AsyncIterator[TableWatch]:
        with closing(TableStream(self._node.subscriptions, request.table_id, notify, caller.player_id)) as stream:
            after = request.after if request.HasField("after") else None
            await stream.open(self._repository, after, request.stamp, request.cursor)
            yield TableWatch(stream, caller, self._node.views, getattr(request, "compact", False))

    @asynccontextmanager
    async def WatchPlayer(
        self, caller: Caller, request: pb.WatchPlayerRequest, notify: Notify
    ) -> AsyncIterator[PlayerWatch]:
        node = self._node
        stream = PlayerStream(node.subscriptions, node.store.lists, node.tasks, node.clock, caller.player_id, notify)
        with closing(stream):
            await stream.open(request.cursor)
            yield PlayerWatch(stream, caller, node.views)

    async def _long_poll(self, caller: Caller, request: pb.GetViewRequest, seconds: float) -> bytes:
        news = asyncio.Event()
        self._polls.add(news)
        try:
            async with self.WatchTable(caller, request, news.set) as watch:
                if not watch.stream.has_news:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(news.wait(), seconds)
                return watch.take()[0]
        finally:
            self._polls.discard(news)

    def end_polls(self) -> None:
        """Answer every long poll now, as if its time had run out."""
        for news in self._polls:
            news.set()
