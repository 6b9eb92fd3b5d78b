"""Finding any table. A page is read from the narrowest list that has all its tables, as a player's own are."""

from functools import partial
from itertools import chain

from cardtable.identity.caller import Caller
from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.lobby import listing
from cardtable.lobby.listing import Listing
from cardtable.runtime.clock import Clock
from cardtable.tables import list_names
from cardtable.tables.table import Table
from cardtable.texts.fields import milliseconds
from cardtable.v1.admin_pb2 import SearchTablesRequest
from cardtable.v1.events_pb2 import STATUS_PLAYING, STATUS_WAITING
from cardtable.v1.service_pb2 import ListTablesRequest, ListTablesResponse
from cardtable.views.builder import ViewBuilder
from cardtable.views.summaries import summary

LONGEST_WAIT_SECONDS = 3650 * 86_400


class Search:
    def __init__(self, lists: Listing, views: ViewBuilder, ids: OpaqueIds, clock: Clock) -> None:
        self._listing = lists
        self._views = views
        self._ids = ids
        self._clock = clock

    async def page(self, caller: Caller, request: SearchTablesRequest) -> ListTablesResponse:
        filters = ListTablesRequest(
            game=request.game, status=request.status, label=request.label, page_size=request.page_size
        )
        game, size = listing.checked(filters)
        after = listing.read_token(request.page_token, listing.IN_A_LIST)
        waited = request.HasField("waited")
        since = self._clock.now_ms() - milliseconds("waited", request.waited, LONGEST_WAIT_SECONDS)
        in_progress = waited or request.status in (STATUS_WAITING, STATUS_PLAYING)
        if request.player_id:
            player_id = self._ids.real(request.player_id)
            names = [await self._listing.narrowest_list(player_id, game, in_progress)]
            table_at = partial(self._listing.own_table, player_id)
        else:
            names = _narrowest_lists(request.label, game, in_progress)
            table_at = partial(self._listing.listed_table, names)
            if waited and not after:  # these lists go by when a table was made, and none has waited for longer
                after = f"{since + 1:013}/"

        async def row_at(entry: str) -> Table | None:
            table = await table_at(entry)
            if table is None or (waited and (table.finished or _waiting_since(table) > since)):
                return None
            return table if listing.passes(filters, game, table, self._views.summary_viewer(table, caller)) else None

        tables, token = await listing.page_of(partial(self._entries, names), row_at, after, size)
        rows = [summary(table, self._views.summary_viewer(table, caller)) for table in tables]
        return ListTablesResponse(tables=rows, next_page_token=token)

    async def _entries(self, names: list[str], after: str, limit: int) -> list[str]:
        pages = [await self._listing.list_entries(name, after, limit) for name in names]
        return sorted(chain(*pages), reverse=True)[:limit]


def _narrowest_lists(label: str, game: str, in_progress: bool) -> list[str]:
    if "=" in label:
        return [list_names.labelled(label), list_names.MANY_LABELS]
    if in_progress:
        return [list_names.ALL_UNFINISHED]
    return [list_names.all_of_game(game) if game else list_names.ALL]


def _waiting_since(table: Table) -> int:
    """A table that asks nobody, since it has not begun or is paused, has waited since its last move or its making."""
    return min(filter(None, table.asked_at), default=table.moved_at or table.setup.stored.created_at)
