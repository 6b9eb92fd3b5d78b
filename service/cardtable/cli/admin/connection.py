"""How `cardtable admin` reaches a server: the flags that all its commands share, and the calls."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterable
from functools import wraps
from typing import Any, TypeVar

import click
from click.core import ParameterSource
from google.protobuf.message import Message

from cardtable.cli.flag_types import SecretFile, ServerOption, Text, flag, with_flags
from cardtable.cli.play.rest import RestTransport
from cardtable.cli.play.text import safe
from cardtable.client import CardtableError, Unauthenticated
from cardtable.client.aio import DEFAULT_SERVER
from cardtable.client.over_grpc import GrpcTransport
from cardtable.client.session import Session
from cardtable.client.transport import CallHeaders, Transport
from cardtable.gateway.json_out import to_json

M = TypeVar("M", bound=Message)

RETRY_SECONDS = 15.0
MOST_ROWS = 200

shared_flags = with_flags(
    flag("--server", "HOST:PORT, grpc(s)://…, or a gateway's http(s)://….", default=DEFAULT_SERVER),
    flag("--backend-key", "Prefer the variable: others can read a command line.", type=Text(), show_envvar=True),
    flag("--backend-key-file", "The same, from a file.", type=SecretFile(), show_envvar=True),
    click.option("--json", "as_json", is_flag=True, help="Print the reply as the REST API gives it.", cls=ServerOption),
)
_SHARED = ("server", "backend_key", "backend_key_file", "as_json")


class Server:
    def __init__(self, transport: Transport, key: str, as_json: bool) -> None:
        self._session = Session(transport, RETRY_SECONDS)
        self._headers = CallHeaders(key)
        self._as_json = as_json

    async def call(self, method: str, request: Message) -> Any:
        return await self._session.call(method, request, self._headers)

    async def pages(self, method: str, request: Any, rows: str = "", limit: int = 0) -> Any:
        """The pages as one reply: all of them, or until the field `rows` has `limit` items."""
        whole = None
        while whole is None or (request.page_token and not (limit and len(getattr(whole, rows)) >= limit)):
            if limit:
                request.page_size = min(limit - (len(getattr(whole, rows)) if whole else 0), MOST_ROWS)
            page = await self.call(method, request)
            whole = whole or type(page)()
            whole.MergeFrom(page)
            request.page_token = whole.next_page_token = page.next_page_token
        return whole

    def show(self, reply: M, lines: Callable[[M], Iterable[str]] | None = None) -> None:
        """Whatever players wrote is printed as plain text, so it can't steer the terminal."""
        if self._as_json or lines is None:
            click.echo(json.dumps(json.loads(to_json(reply)), indent=2))
        else:
            click.echo("\n".join(map(safe, lines(reply))))


def connected(work: Callable[..., Awaitable[None]]) -> Callable[..., None]:
    """Makes a command of a coroutine that takes a `Server`. The shared flags may stand before the command or after."""

    @wraps(work)
    def run(**given: Any) -> None:
        try:
            asyncio.run(_run(work, {name: value for name, value in given.items() if name not in _SHARED}))
        except Unauthenticated:
            raise click.ClickException("The server does not accept this backend key.") from None
        except CardtableError as error:
            raise click.ClickException(safe(error.message)) from None
        except UnicodeEncodeError:
            raise click.UsageError("An argument is not valid UTF-8.") from None

    return shared_flags(run)


async def _run(work: Callable[..., Awaitable[None]], given: dict[str, Any]) -> None:
    key, server = _key(), _shared("server")[0]
    try:
        is_gateway = server.lower().startswith(("http://", "https://"))
        transport: Transport = RestTransport(server) if is_gateway else GrpcTransport(server)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    try:
        await work(Server(transport, key, _shared("as_json")[0]), **given)
    finally:
        await transport.close()


def _shared(name: str) -> tuple[Any, bool]:
    """A shared flag's value, and whether it was typed."""
    own = click.get_current_context()
    for context in own, own.parent:
        if context and context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
            return context.params[name], True
    return own.params[name], False


def _key() -> str:
    (key, key_typed), (from_file, file_typed) = _shared("backend_key"), _shared("backend_key_file")
    if key and from_file and key_typed == file_typed:
        raise click.UsageError("Give --backend-key or --backend-key-file, not both.")
    if key and not key_typed:
        key = key.partition(",")[0].strip()  # a server's own variable may list several
    chosen: str | None = from_file if file_typed else key or from_file
    if not chosen:
        raise click.UsageError("Set CARDTABLE_BACKEND_KEY to a backend key, or name its file in --backend-key-file.")
    if not (chosen.isascii() and chosen.isprintable()):
        raise click.UsageError("A backend key has only printable ASCII characters.")
    return chosen
