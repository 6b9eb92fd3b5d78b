"""The client for asyncio. The blocking one is made from it."""

from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import aclosing
from copy import copy
from typing import Any, Literal, Self

from cardtable.client import values
from cardtable.client.identity import Identity
from cardtable.client.operators import OperatorCalls
from cardtable.client.over_grpc import DEFAULT_PORT, GrpcTransport, Tls
from cardtable.client.players import PlayerCalls
from cardtable.client.session import Session
from cardtable.client.table import AsyncTable
from cardtable.client.transport import CallHeaders, Transport
from cardtable.client.values import Bot, Level, Seconds, StatusName
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.chat_pb2 import Chat
from cardtable.v1.events_pb2 import Status
from cardtable.v1.games_pb2 import Game, GameOptions
from cardtable.v1.records_pb2 import Practice
from cardtable.v1.views_pb2 import BotLevel, OnTimeout, StartMode

DEFAULT_SERVER = f"localhost:{DEFAULT_PORT}"
RETRY_FOR = 60


class AsyncClient(PlayerCalls, OperatorCalls):
    """A server's client, for one player. Without a `token` it becomes a guest called `name` when it first needs to.

    `server` is HOST:PORT, grpc://HOST:PORT or grpcs://HOST:PORT. `tls` is True, the path of a CA's PEM file, or gRPC
    credentials. With `texts`, views, events and games have words for people. Those and error messages are in
    `language`. A call or a watch outlasts an outage of `retry_for` seconds.
    """

    def __init__(
        self,
        server: str | Transport = DEFAULT_SERVER,
        *,
        name: str = "",
        token: str = "",
        language: str = "",
        texts: bool = False,
        tls: Tls = False,
        retry_for: float = RETRY_FOR,
    ) -> None:
        transport = GrpcTransport(server, tls) if isinstance(server, str) else server
        session = Session(transport, retry_for, texts)
        self._me = Identity(session, CallHeaders(token.strip(), language=language), name)
        self._owns_connection = True

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """End the connection, also for the clients made from this one. Closing one of those does nothing."""
        if self._owns_connection:
            await self._me.session.transport.close()

    # Who is playing

    @property
    def token(self) -> str:
        """Keep a guest's token to be the same player next time. Empty until there is one."""
        return self._me.headers.token

    @property
    def player_id(self) -> str:
        """A guest's id, once this client has made the guest or renewed its token. Otherwise empty."""
        return self._me.guest.player_id if self._me.guest else ""

    async def guest(self, name: str = "") -> "AsyncClient":
        """A new guest on the same connection."""
        other = self._speaking_as("", "", name)
        await other._me.sign_in()
        return other

    def with_token(self, token: str) -> "AsyncClient":
        """Another player on the same connection."""
        return self._speaking_as(token.strip(), "")

    def acting_for(self, player: str) -> "AsyncClient":
        """With a backend key as the token: one of the backend's players, on the same connection."""
        if not self.token or not player:
            raise ValueError("Acting for a player takes a backend key as the token, and the player's id.")
        return self._speaking_as(self.token, player)

    async def renew_token(self, name: str = "") -> pb.Player:
        """Give this guest a fresh token, and use it from now on. A `name` holds for tables to come."""
        guest: pb.Player = await self._me.act("RenewToken", pb.RenewTokenRequest(display_name=name))
        self._me.become(guest)
        return guest

    async def ticket(self) -> pb.Ticket:
        """A short-lived stand-in for the token, with which a browser can open this player's streams."""
        ticket: pb.Ticket = await self._me.act("CreateTicket", pb.CreateTicketRequest())
        return ticket

    # Games and tables

    async def games(self) -> list[Game]:
        return list((await self._me.look("ListGames", pb.ListGamesRequest())).games)

    async def game(self, game: str) -> Game:
        found: Game = await self._me.look("GetGame", pb.GetGameRequest(game=game))
        return found

    async def create_table(
        self,
        game: str,
        *,
        seats: int | None = None,
        bots: int | None = None,
        seat_plan: Sequence[str | Bot | pb.PlannedSeat | None] = (),
        preset: str = "",
        options: Mapping[str, Any] | GameOptions | None = None,
        bot_level: Level | None = None,
        bot_delay: Seconds | None = None,
        turn_timeout: Seconds | None = None,
        on_timeout: Literal["bot", "forfeit"] | None = None,
        start_mode: Literal["auto", "host"] | None = None,
        public: bool = False,
        hints: bool | None = None,
        shuffle_seats: bool = False,
        chat: Literal["emotes", "text", "off"] | None = None,
        minds_absence: bool = False,
        no_rematch: bool = False,
        rated: bool = False,
        labels: Mapping[str, str] | None = None,
        practice: Mapping[str, Any] | Practice | None = None,
        deal: Mapping[str, Any] | pb.Deal | None = None,
        request_id: str | None = None,
    ) -> AsyncTable:
        """Host a new table. A seat plan has a player's id, a `Bot` or None for each seat.

        A backend's `deal` has a `key` and a `reveal_time`, which is a `datetime`.
        """
        request = pb.CreateTableRequest(
            game=game,
            seats=seats,
            bots=bots,
            seat_plan=map(values.planned_seat, seat_plan),
            preset=preset,
            options=values.game_options(options),
            bot_level=values.choice(BotLevel, bot_level),
            bot_delay=values.duration(bot_delay),
            turn_timeout=values.duration(turn_timeout),
            on_timeout=values.choice(OnTimeout, on_timeout),
            start_mode=values.choice(StartMode, start_mode),
            public=public,
            hints=hints,
            shuffle_seats=shuffle_seats,
            chat=values.choice(Chat, chat),
            minds_absence=minds_absence,
            no_rematch=no_rematch,
            rated=rated,
            labels=labels,
            practice=values.practice(practice),
            deal=values.deal(deal),
            request_id=request_id,
        )
        return AsyncTable(self._me, await self._me.act("CreateTable", request))

    async def find_table(
        self,
        game: str,
        *,
        preset: str = "",
        seats: int | None = None,
        fill_with_bots_after: Seconds | None = None,
        turn_timeout: Seconds | None = None,
        pool: str = "",
        rated: bool = False,
        request_id: str | None = None,
    ) -> AsyncTable:
        """Sit down with strangers, at a fitting public table or a new one. A `rated` seeker's `id` may change."""
        request = pb.FindTableRequest(
            game=game,
            preset=preset,
            seats=seats,
            fill_with_bots_after=values.duration(fill_with_bots_after),
            turn_timeout=values.duration(turn_timeout),
            pool=pool,
            rated=rated,
            request_id=request_id,
        )
        return AsyncTable(self._me, await self._me.act("FindTable", request))

    async def join_table(
        self, table_id: str, invite_code: str = "", *, seat: int | None = None, entropy: str = ""
    ) -> AsyncTable:
        """Take a seat, accept one, or come back to one's own."""
        request = pb.JoinTableRequest(table_id=table_id, invite_code=invite_code, seat=seat, entropy=entropy)
        return AsyncTable(self._me, await self._me.act("JoinTable", request))

    async def table(self, table_id: str) -> AsyncTable:
        """A table as it is now, from this player's seat or as a spectator."""
        return AsyncTable(self._me, await self._me.look("GetView", pb.GetViewRequest(table_id=table_id)))

    def open_tables(self, game: str = "", *, label: str = "") -> AsyncGenerator[pb.TableSummary, None]:
        """The public tables with a free seat."""
        return self._tables(pb.ListTablesRequest(game=game, label=label))

    def my_tables(
        self, game: str = "", *, status: StatusName | None = None, my_turn: bool = False, label: str = ""
    ) -> AsyncGenerator[pb.TableSummary, None]:
        """The tables that this player hosts or sits at, newest first. `label` is KEY or KEY=VALUE."""
        wanted = values.choice(Status, status)
        return self._tables(pb.ListTablesRequest(game=game, mine=True, status=wanted, my_turn=my_turn, label=label))

    async def notices(self, cursor: str = "") -> AsyncGenerator[pb.Notice, None]:
        """News of all this player's tables, without end. It opens, and resumes, with those that wait for the player.

        It also tells of games that ended while it was down, or since the notice that had this `cursor`.
        """
        await self._me.sign_in()
        request = pb.WatchPlayerRequest(cursor=cursor)
        async with aclosing(self._me.watch("WatchPlayer", request)) as notices:
            async for notice in notices:
                request.cursor = notice.cursor or request.cursor
                if notice.kind != pb.NOTICE_KIND_HEARTBEAT:
                    yield notice

    async def _tables(self, request: pb.ListTablesRequest) -> AsyncGenerator[pb.TableSummary, None]:
        if request.mine:
            await self._me.sign_in()
        async for summary in self._me.items("ListTables", request, "tables"):
            yield summary

    def _speaking_as(self, token: str, player: str, name: str = "") -> "AsyncClient":
        other = copy(self)
        other._me = Identity(self._me.session, self._me.headers._replace(token=token, player=player), name)
        other._owns_connection = False
        return other
