"""One run of the command: reach a server, get a table, sit at it, and say how to come back."""

import asyncio
import math
import shlex
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import click

from cardtable.cli import words
from cardtable.cli.language import wording_for
from cardtable.cli.play.arguments import Arguments
from cardtable.cli.play.guests import sign_in
from cardtable.cli.play.screens import Screen, open_screen
from cardtable.cli.play.session import TableSession
from cardtable.cli.play.text import line
from cardtable.client import AsyncClient, CardtableError, Unavailable
from cardtable.client.table import AsyncTable
from cardtable.client.transport import Transport
from cardtable.client.values import was_moved
from cardtable.texts import Wording
from cardtable.v1.events_pb2 import STATUS_WAITING
from cardtable.v1.games_pb2 import Game

_GRPC_MET_HTTP = "http1.x server"  # part of gRPC's error text when the server speaks HTTP/1
_LEAVE_WITHIN = 3  # seconds; a seeker who can't say goodbye loses the seat a little later anyway


async def run(arguments: Arguments) -> None:
    screen, wording = open_screen(), wording_for(arguments.language)
    async with AsyncExitStack() as stack:
        server = arguments.server or await stack.enter_async_context(_own_server())
        client = await _open_client(stack, server, arguments)
        if arguments.server and not arguments.token and not (arguments.watch and arguments.join):
            client = await sign_in(client, server, arguments.name, wording)
        table = await _get_table(client, arguments, screen)
        invites = table.view.invite_code and not (arguments.seeks or table.view.rules_changed)
        if invites and table.view.status == STATUS_WAITING:
            invitation = _command(server, table, "--invite", table.view.invite_code)
            screen.tell([line(wording.say(words.INVITATION)), line(f"  {invitation}")], to_copy=True)
        try:
            await TableSession(table, await _game_of(client, table), wording, screen).run()
        finally:
            if arguments.server and not table.finished and table.view.HasField("seat"):
                await _part(table, server, arguments, wording, screen)


async def _part(table: AsyncTable, server: str, arguments: Arguments, wording: Wording, screen: Screen) -> None:
    """A seeker gets up, so that strangers are not dealt in with a ghost. In a slow game nobody need stay to wait."""
    if arguments.seeks and table.view.status == STATUS_WAITING and not _is_slow(table):
        with suppress(CardtableError, TimeoutError):
            async with asyncio.timeout(_LEAVE_WITHIN):
                await table.leave(table.view.seat)
        screen.tell([line(wording.say(words.NO_LONGER_SEEKING))])
    else:
        way_back = _command(server, table, *(("--name", arguments.name) if arguments.name else ()))
        screen.tell([line(wording.say(words.WAY_BACK)), line(f"  {way_back}")], to_copy=True)


def _is_slow(table: AsyncTable) -> bool:
    from cardtable.tables.setup import SLOW_MS  # imported late, as the server is

    return table.view.turn_timeout.ToMilliseconds() > SLOW_MS


@asynccontextmanager
async def _own_server() -> AsyncIterator[str]:
    from cardtable.rpc import ServiceSettings, running  # imported late: it loads slowly, and --server needs none

    with tempfile.TemporaryDirectory(prefix="cardtable-") as folder:
        settings = ServiceSettings(store=f"sqlite:///{folder}/tables.db", host="127.0.0.1", grpc_port=0)
        async with running(settings) as service:
            yield f"127.0.0.1:{service.port}"


async def _open_client(stack: AsyncExitStack, server: str, arguments: Arguments) -> AsyncClient:
    """Browsers hide the http:// of the web table's address, so a bare HOST:PORT that speaks HTTP is tried as that."""
    client = await stack.enter_async_context(_connect(server, arguments))
    try:
        await client.games()
    except Unavailable as failure:
        if "://" in server or _GRPC_MET_HTTP not in failure.message:
            raise
        return await _open_client(stack, f"http://{server.strip()}", arguments)
    return client


def _connect(server: str, arguments: Arguments) -> AsyncClient:
    transport: str | Transport = server
    token = arguments.token if arguments.server else ""
    name = arguments.name or wording_for(arguments.language).say(words.GUEST)
    try:
        if server.strip().lower().startswith(("http://", "https://")):
            from cardtable.cli.play.rest import RestTransport  # imported late, since httpx loads slowly

            transport = RestTransport(server)
        return AsyncClient(
            transport, name=name, token=token, language=arguments.language, texts=True, retry_for=math.inf
        )
    except ValueError as error:
        raise click.UsageError(str(error)) from None


async def _get_table(client: AsyncClient, arguments: Arguments, screen: Screen) -> AsyncTable:
    if arguments.join:
        table = await client.table(arguments.join.strip())
        if was_moved(table.view):
            await table.refresh()
        if not (arguments.watch or table.finished or table.unconfirmed or table.view.rules_changed):
            await table.join(arguments.invite.strip())
        return table
    if arguments.seeks:
        return await client.find_table(
            arguments.game or "",
            preset=arguments.preset,
            seats=arguments.seats,
            fill_with_bots_after=arguments.fill_with_bots_after,
            turn_timeout=arguments.turn_timeout,
            pool=arguments.pool,
            rated=arguments.rated,
        )
    game = await client.game(arguments.game or "")
    seats, bots = arguments.seats_and_bots(game)
    usual_delay = 1 if screen.live else 0
    return await client.create_table(
        game.id,
        seats=seats,
        bots=bots,
        preset=arguments.preset,
        options=arguments.options,
        bot_level=arguments.bot_level,
        bot_delay=usual_delay if arguments.bot_delay is None else arguments.bot_delay,
        turn_timeout=arguments.turn_timeout,
        chat=arguments.chat,
    )


async def _game_of(client: AsyncClient, table: AsyncTable) -> Game:
    """A table whose rules have changed may be of a game that the server no longer has."""
    return Game(name=table.view.game) if table.view.rules_changed else await client.game(table.view.game)


def _command(server: str, table: AsyncTable, *more: str) -> str:
    return shlex.join(["cardtable", "play", "--server", server, "--join", table.id, *more])
