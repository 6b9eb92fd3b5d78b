"""Pages of tables: the public ones that have room, and a player's own."""

import asyncio
import base64
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from cardtable.games.registry import all_games, find_game
from cardtable.identity.caller import Caller
from cardtable.lobby.player_lists import PlayerLists
from cardtable.lobby.queues import UNLISTED, table_of
from cardtable.runtime.wire import PAGE_BYTES
from cardtable.store import Lists, Lobby, ShardDown
from cardtable.tables import list_names
from cardtable.tables.reasons import MISSING_FIELD
from cardtable.tables.repository import Repository
from cardtable.tables.table import Table
from cardtable.texts.fields import read_page_token, within
from cardtable.texts.reasons import INVALID_FIELD
from cardtable.v1.events_pb2 import STATUS_FINISHED, STATUS_PLAYING, STATUS_UNSPECIFIED, STATUS_WAITING, Status
from cardtable.v1.service_pb2 import ListTablesRequest
from cardtable.views.builder import ViewBuilder
from cardtable.views.summaries import is_my_turn
from cardtable.views.viewer import Viewer

USUAL_TABLES, MOST_TABLES = 50, 200
MOST_SKIPPED = 200
"""A page ends after this many entries that gave no row."""
_BATCH = 50
_IN_THE_LOBBY, IN_A_LIST = r"[!-~]+/[!-~]+", r"[0-9]{13}/[a-z0-9]+"


class Page(NamedTuple):
    tables: list[Table]
    next_token: str


class Listing:
    """An entry, in the lobby or on a list, is a text that gives a table's place in the order and ends with its id.

    A page is read from the narrowest index that has all its tables, and each table is then held to the filters.
    """

    def __init__(
        self, repository: Repository, lobby: Lobby, lists: Lists, player_lists: PlayerLists, views: ViewBuilder
    ) -> None:
        self._repository = repository
        self._lobby = lobby
        self._lists = lists
        self._player_lists = player_lists
        self._views = views

    async def page(self, caller: Caller, request: ListTablesRequest) -> Page:
        game, size = checked(request)
        if request.mine or request.my_turn:
            after = read_token(request.page_token, IN_A_LIST)
            in_progress = request.my_turn or request.status in (STATUS_WAITING, STATUS_PLAYING)
            entries = partial(self.list_entries, await self.narrowest_list(caller.player_id, game, in_progress))
            table_at = partial(self.own_table, caller.player_id)
        elif request.status in (STATUS_PLAYING, STATUS_FINISHED):
            raise MISSING_FIELD(field="mine")
        else:
            after = read_token(request.page_token, _IN_THE_LOBBY)
            entries, table_at = partial(self._lobby_entries, game), partial(self._public_table)

        async def row_at(entry: str) -> Table | None:
            table = await table_at(entry)
            return table if table and passes(request, game, table, self._views.summary_viewer(table, caller)) else None

        return await page_of(entries, row_at, after, size)

    async def _lobby_entries(self, game: str, after: str, limit: int) -> list[str]:
        entries = await self._lobby.page(game and f"{game}/", after, limit)
        return [entry for entry in entries if not entry.startswith(UNLISTED)]

    async def _public_table(self, entry: str) -> Table | None:
        table = await self._repository.find(table_of(entry))
        if table is None:
            await self._repository.clear_if_lost(table_of(entry), entry)
        return table if table and table.lobby_entry == entry and table.setup.playable else None

    async def narrowest_list(self, player_id: str, game: str, in_progress: bool) -> str:
        """A table has the same time on each of these lists, so a page token of one serves for another."""
        if in_progress and await self._have_all_tables(player_id, _status_lists(player_id)):
            return list_names.unfinished(player_id)
        if game and await self._have_all_tables(player_id, _game_lists(player_id)):
            return list_names.of_game(player_id, game)
        return player_id

    async def _have_all_tables(self, player_id: str, names: list[str]) -> bool:
        """Whether each of a player's tables is on one of these lists."""
        try:
            total, *parts = await asyncio.gather(*map(self._lists.count, [player_id, *names]))
        except ShardDown:
            return False
        return sum(parts) == total

    async def list_entries(self, name: str, after: str, limit: int) -> list[str]:
        """Newest first."""
        last = (table_of(after), _time_of(after)) if after else None
        return [f"{time:013}/{table_id}" for table_id, time in await self._lists.newest(name, limit, last)]

    async def own_table(self, player_id: str, entry: str) -> Table | None:
        try:
            table = await self._repository.find(table_of(entry), cards=False)
        except ShardDown:
            return None
        if table and player_id in table.setup.people:
            return table
        names = player_id, list_names.rematched(player_id), *_status_lists(player_id), *_game_lists(player_id)
        await self._player_lists.repair(table_of(entry), _time_of(entry), dict.fromkeys(names, True))
        return None

    async def listed_table(self, names: list[str], entry: str) -> Table | None:
        """For an entry of one of these lists, which are no player's."""
        try:
            table = await self._repository.find(table_of(entry), cards=False)
        except ShardDown:
            return None
        if table:
            return table
        await self._player_lists.repair(table_of(entry), _time_of(entry), dict.fromkeys(names, True))
        return None


def checked(request: ListTablesRequest) -> tuple[str, int]:
    """The id of the game that is asked for, if one is, and the page's size."""
    game = find_game(request.game).id if request.game else ""
    size = within("pageSize", request.page_size or USUAL_TABLES, 1, MOST_TABLES)
    if request.status not in Status.values():
        raise INVALID_FIELD(field="status", value=request.status, expected=Status.keys()[1:])
    return game, size


def passes(request: ListTablesRequest, game: str, table: Table, viewer: Viewer) -> bool:
    if game not in ("", table.setup.stored.game) or request.status not in (STATUS_UNSPECIFIED, table.status):
        return False
    if request.my_turn and not is_my_turn(table, viewer):
        return False
    return not request.label or any(request.label in (key, f"{key}={value}") for key, value in viewer.labels().items())


async def page_of(
    entries_after: Callable[[str, int], Awaitable[list[str]]],
    table_at: Callable[[str], Awaitable[Table | None]],
    after: str,
    size: int,
) -> Page:
    """A row shows little but its table's setup, so the setups' bytes stand for the page's."""
    tables: list[Table] = []
    room, skipped = PAGE_BYTES, 0
    while True:
        batch = min(size - len(tables) + skipped, _BATCH)
        entries = await entries_after(after, batch + 1)
        for after, table in zip(entries, await asyncio.gather(*map(table_at, entries[:batch])), strict=False):
            if table:
                tables.append(table)
                room -= len(table.setup.encoded)
            else:
                skipped += 1
            if len(tables) == size or room <= 0 or skipped == MOST_SKIPPED:
                return Page(tables, "" if after == entries[-1] else _token(after))
        if len(entries) <= batch:
            return Page(tables, "")


def _status_lists(player_id: str) -> list[str]:
    return [list_names.unfinished(player_id), list_names.finished(player_id)]


def _game_lists(player_id: str) -> list[str]:
    return [list_names.of_game(player_id, rules.id) for rules in all_games()]


def _time_of(list_entry: str) -> int:
    return int(list_entry.partition("/")[0])


def _token(place: str) -> str:
    return base64.urlsafe_b64encode(place.encode()).decode().rstrip("=")


def read_token(token: str, form: str) -> str:
    try:
        place = base64.b64decode(token + "=" * (-len(token) % 4), b"-_", validate=True).decode()
    except ValueError:
        place = ""
    read_page_token(token, form, place)
    return place
