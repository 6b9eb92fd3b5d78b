"""`cardtable admin`: an operator's calls, from a terminal or a script."""

from datetime import datetime
from typing import Any
from uuid import uuid4

import click

from cardtable.cli.admin import lines
from cardtable.cli.admin.connection import Server, connected, shared_flags
from cardtable.cli.durations import Seconds
from cardtable.cli.flag_types import Text
from cardtable.runtime.clock import duration
from cardtable.v1 import admin_pb2 as pb
from cardtable.v1.privacy_pb2 import ErasePlayerRequest, ExportPlayerRequest
from cardtable.v1.service_pb2 import EndTableRequest, GetViewRequest, LeaveTableRequest


class _Name(Text):
    """An empty one, as from an unset variable, must not pass for "any"."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if not (name := super().convert(value, param, ctx)):
            self.fail("It is empty.", param, ctx)
        return name


class _Moment(click.ParamType):  # type: ignore[type-arg]
    name = "moment"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> datetime:
        try:
            moment = datetime.fromisoformat(str(value).strip().upper())
        except ValueError:
            moment = None
        if moment is None or moment.tzinfo is None:
            self.fail(f"{value!r} is not a time with its zone, such as 2030-01-31T18:00Z.", param, ctx)
        return moment


_player = click.argument("player", type=_Name())
_table = click.argument("table", type=_Name())
_reason = click.option("--reason", default="", help="A note for the audit log.")
_limit = click.option("--limit", type=click.IntRange(min=1), default=50, show_default=True, help="The most rows.")


@click.group("admin")
@shared_flags
def command(**_: Any) -> None:
    """Find tables, step in, ban and erase, with a backend key.

    A PLAYER is a guest's id, or a user's id, opaque id or subject.
    """


@command.command()
@click.option("--player", type=_Name(), help="Only tables that this player hosts or sits at.")
@click.option("--game", type=_Name(), help="Only tables of this game.")
@click.option("--label", type=_Name(), metavar="KEY=VALUE", help="Only tables with this label.")
@click.option("--status", type=click.Choice(["waiting", "playing", "finished"], case_sensitive=False))
@click.option("--waited", type=Seconds(), help="Only tables that have waited so long for their start or a move.")
@_limit
@connected
async def tables(
    server: Server, player: str | None, status: str | None, waited: float | None, limit: int, **filters: Any
) -> None:
    """Find tables, private ones too, newest first."""
    request = pb.SearchTablesRequest(
        player_id=player,
        status=status and f"STATUS_{status.upper()}",
        waited=duration(int(waited * 1000)) if waited else None,
        **filters,
    )
    server.show(await server.pages("SearchTables", request, "tables", limit), lines.tables)


@command.command()
@_table
@connected
async def show(server: Server, table: str) -> None:
    """Look at a table. Hands stay hidden."""
    server.show(await server.call("GetView", GetViewRequest(table_id=table)), lines.table)


@command.command()
@_table
@connected
async def end(server: Server, table: str) -> None:
    """End a table where it stands. It changes no rating."""
    server.show(await server.call("EndTable", EndTableRequest(table_id=table, request_id=uuid4().hex)), lines.table)


@command.command()
@_table
@click.argument("seat", type=click.IntRange(0, 100))
@connected
async def clear(server: Server, table: str, seat: int) -> None:
    """Take a seat from its player, for good. In play a bot takes over."""
    request = LeaveTableRequest(table_id=table, seat=seat, request_id=uuid4().hex)
    server.show(await server.call("LeaveTable", request), lines.table)


@command.command("player")
@_player
@connected
async def access(server: Server, player: str) -> None:
    """Tell whether a player is banned or was signed out."""
    server.show(await server.call("GetAccess", pb.GetAccessRequest(player_id=player)), lines.access)


@command.command()
@_player
@_reason
@click.option("--for", "seconds", type=Seconds(), help="How long, such as 12h or 7d. Default: until it is lifted.")
@click.option("--until", type=_Moment(), help="When it ends, such as 2030-01-31T18:00Z.")
@connected
async def ban(server: Server, player: str, reason: str, seconds: float | None, until: datetime | None) -> None:
    """Refuse a player's calls, close their streams, and take them from their seats."""
    if seconds and until:
        raise click.UsageError("Give --for or --until, not both.")
    length = duration(int(seconds * 1000)) if seconds else None
    request = pb.BanPlayerRequest(
        player_id=player, reason=reason, duration=length, end_time=until, request_id=uuid4().hex
    )
    server.show(await server.call("BanPlayer", request), lines.access)


@command.command()
@_player
@_reason
@connected
async def unban(server: Server, player: str, reason: str) -> None:
    """Lift a ban."""
    request = pb.UnbanPlayerRequest(player_id=player, reason=reason, request_id=uuid4().hex)
    server.show(await server.call("UnbanPlayer", request), lines.access)


@command.command("sign-out")
@_player
@_reason
@connected
async def sign_out(server: Server, player: str, reason: str) -> None:
    """Refuse the tokens that a player has now. A guest can't sign in again."""
    request = pb.SignOutPlayerRequest(player_id=player, reason=reason, request_id=uuid4().hex)
    server.show(await server.call("SignOutPlayer", request), lines.access)


@command.command()
@click.option("--player", type=_Name(), help="Only acts that concern this player.")
@_limit
@connected
async def audit(server: Server, player: str | None, limit: int) -> None:
    """List what was done with a backend key, newest first."""
    request = pb.ListAuditEntriesRequest(player_id=player)
    server.show(await server.pages("ListAuditEntries", request, "entries", limit), lines.audit)


@command.command()
@_player
@connected
async def export(server: Server, player: str) -> None:
    """Print all that is stored about a player, as JSON."""
    server.show(await server.pages("ExportPlayer", ExportPlayerRequest(player_id=player)))


@command.command()
@_player
@click.confirmation_option("--yes", prompt="An erasure can't be undone. Go on?", help="Don't ask first.")
@connected
async def erase(server: Server, player: str) -> None:
    """Erase a player, and sign them out. A ban goes on."""
    reply = await server.call("ErasePlayer", ErasePlayerRequest(player_id=player))
    server.show(reply, lambda _: ["Erased." if reply.done else "The erasure has begun, and goes on by itself."])
