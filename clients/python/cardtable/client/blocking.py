"""The blocking client. Each method is the asyncio one, run on a thread that keeps the streams alive meanwhile."""

import asyncio
import atexit
import functools
import os
import threading
from collections.abc import AsyncGenerator, Callable, Coroutine, Generator
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from cardtable.client import forks
from cardtable.client.aio import DEFAULT_SERVER, RETRY_FOR, AsyncClient
from cardtable.client.over_grpc import Tls
from cardtable.client.table import AsyncTable, TableState
from cardtable.client.transport import Transport
from cardtable.v1.views_pb2 import View

P = ParamSpec("P")
T = TypeVar("T")
Twin = TypeVar("Twin")

_END: Any = object()
_starting = threading.Lock()


@functools.cache
def _started_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="cardtable-client", daemon=True).start()
    return loop


def _loop() -> asyncio.AbstractEventLoop:
    """One for the whole process, because gRPC's asyncio API copes badly with several."""
    with _starting:
        return _started_loop()


def _forget_loop() -> None:
    """A child has no thread to run its parent's loop."""
    global _starting
    _starting = threading.Lock()
    _started_loop.cache_clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_loop)


def _run(work: Coroutine[Any, Any, T]) -> T:
    if forks.is_forked():
        work.close()
        forks.refuse_if_forked()
    future = asyncio.run_coroutine_threadsafe(work, _loop())
    try:
        return future.result()
    finally:
        future.cancel()  # after Ctrl-C, the call must not go on retrying


def _iterate(items: AsyncGenerator[T, None]) -> Generator[T, None, None]:
    """The event loop closes `items` when the last reference goes, as it does for any abandoned generator."""

    async def step() -> T:
        return await anext(items, _END)

    while (item := _run(step())) is not _END:
        yield item


def _call(method: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]]) -> Callable[Concatenate[Any, P], T]:
    return _mirror(method, _run)


def _loop_over(
    method: Callable[Concatenate[Any, P], AsyncGenerator[T, None]],
) -> Callable[Concatenate[Any, P], Generator[T, None, None]]:
    return _mirror(method, _iterate)


def _table(
    method: Callable[Concatenate[Any, P], Coroutine[Any, Any, AsyncTable]],
) -> Callable[Concatenate[Any, P], "Table"]:
    return _mirror(method, lambda work: Table(_run(work)))


def _mirror(
    method: Callable[Concatenate[Any, P], Twin], finish: Callable[[Twin], T]
) -> Callable[Concatenate[Any, P], T]:
    @functools.wraps(method)
    def mirrored(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return finish(method(self._twin, *args, **kwargs))

    return mirrored


class Table(TableState):
    """A table as one player holds it."""

    def __init__(self, twin: AsyncTable) -> None:
        self._twin = twin

    @property
    def view(self) -> View:  # type: ignore[override]
        return self._twin.view

    move = _call(AsyncTable.move)
    try_move = _call(AsyncTable.try_move)
    turns = _loop_over(AsyncTable.turns)
    updates = _loop_over(AsyncTable.updates)
    refresh = _call(AsyncTable.refresh)
    view_at = _call(AsyncTable.view_at)
    events = _call(AsyncTable.events)
    hint = _call(AsyncTable.hint)
    record = _call(AsyncTable.record)
    join = _call(AsyncTable.join)
    leave = _call(AsyncTable.leave)
    substitute = _call(AsyncTable.substitute)
    resign = _call(AsyncTable.resign)
    say = _call(AsyncTable.say)
    emote = _call(AsyncTable.emote)
    start = _call(AsyncTable.start)
    end = _call(AsyncTable.end)
    pause = _call(AsyncTable.pause)
    resume = _call(AsyncTable.resume)
    set_timer = _call(AsyncTable.set_timer)
    rematch = _table(AsyncTable.rematch)


class Client:
    __doc__ = AsyncClient.__doc__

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
        self._twin = AsyncClient(
            server, name=name, token=token, language=language, texts=texts, tls=tls, retry_for=retry_for
        )
        atexit.register(self.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the connection, also for the clients made from this one. Closing one of those does nothing."""
        atexit.unregister(self.close)
        if not forks.is_forked():  # the connection is the parent's
            _run(self._twin.close())

    @property
    def token(self) -> str:
        return self._twin.token

    @property
    def player_id(self) -> str:
        return self._twin.player_id

    def guest(self, name: str = "") -> "Client":
        """A new guest on the same connection."""
        return _client(_run(self._twin.guest(name)))

    def with_token(self, token: str) -> "Client":
        """Another player on the same connection."""
        return _client(self._twin.with_token(token))

    def acting_for(self, player: str) -> "Client":
        """With a backend key as the token: one of the backend's players, on the same connection."""
        return _client(self._twin.acting_for(player))

    renew_token = _call(AsyncClient.renew_token)
    ticket = _call(AsyncClient.ticket)
    games = _call(AsyncClient.games)
    game = _call(AsyncClient.game)
    create_table = _table(AsyncClient.create_table)
    find_table = _table(AsyncClient.find_table)
    join_table = _table(AsyncClient.join_table)
    table = _table(AsyncClient.table)
    open_tables = _loop_over(AsyncClient.open_tables)
    my_tables = _loop_over(AsyncClient.my_tables)
    notices = _loop_over(AsyncClient.notices)
    player = _call(AsyncClient.player)
    results = _loop_over(AsyncClient.results)
    leaderboard = _loop_over(AsyncClient.leaderboard)
    link_guest = _call(AsyncClient.link_guest)
    export_player = _call(AsyncClient.export_player)
    erase_player = _call(AsyncClient.erase_player)
    search_tables = _loop_over(AsyncClient.search_tables)
    ban_player = _call(AsyncClient.ban_player)
    unban_player = _call(AsyncClient.unban_player)
    sign_out_player = _call(AsyncClient.sign_out_player)
    access = _call(AsyncClient.access)
    audit_entries = _loop_over(AsyncClient.audit_entries)


def _client(twin: AsyncClient) -> Client:
    client = object.__new__(Client)
    client._twin = twin
    return client
