"""Brings a table of format 1 to the present format, the first time that it is read. No other module knows format 1.

Format 1 stored neither a table's result nor its lobby prefix, and its log has events but no changes or checkpoints.
"""

from collections.abc import AsyncIterator, Iterator

from msgspec.structs import replace

from cardtable.engine import Game, snapshot
from cardtable.engine.events import SeatChanged, TableChanged
from cardtable.identity.caller import BACKEND_ID
from cardtable.records.replay import IMPOSED_ENDS, result_of
from cardtable.store import Lobby, TableStore
from cardtable.tables.draft import Draft
from cardtable.tables.log import (
    CHECKPOINT_EVERY,
    Change,
    Dealt,
    Ended,
    Entry,
    Forfeited,
    RematchMade,
    SeatsSet,
    read_entries,
)
from cardtable.tables.settings import PACKED_AFTER_MS
from cardtable.tables.setup import Setup, lobby_prefix, read_setup, teams_of
from cardtable.tables.table import TABLE_FORMAT, Table
from cardtable.tables.uptime import Uptime
from cardtable.texts import Refusal
from cardtable.texts.cleaning import clean_text
from cardtable.v1 import events_pb2 as states
from cardtable.v1.storage_pb2 import StoredSeat, StoredTable
from cardtable.v1.views_pb2 import ORIGIN_BACKEND, ORIGIN_MATCH, ORIGIN_PLAYER, Origin

_PAGE = 500


def decode_format_1(stamp: bytes, stored: StoredTable) -> Table:
    """The table without what `migrate` will add, but with its version in the game, where format 1 did not keep it."""
    stored.game = snapshot.with_variables(stored.game, began_under=read_setup(stored.setup).stored.rules_version)
    return Table.decode(stamp, stored)


async def migrate(tables: TableStore, lobby: Lobby, uptime: Uptime, table_id: str, now: int) -> None:
    """Rewrite the table in the store, unless it changes meanwhile. Its stamp stays, so streams resume as they were."""
    loaded = await tables.load(table_id)
    if loaded is None or (table := StoredTable.FromString(loaded.state)).format >= TABLE_FORMAT:
        return
    old = decode_format_1(loaded.stamp, table)
    setup, game, stored = old.setup, old.game, old.setup.copy()
    stored.counted_for.extend(sorted(setup.people))  # which of them chose the table was not kept
    stored.origin, stored.by_backend = _origin(setup), True  # nor was who wrote its labels
    if game.outcome:
        stored.result.CopyFrom(result_of(game, stored))
        stored.teams.update(teams_of(game))
    else:
        for seat in stored.seats:
            seat.display_name = clean_text(seat.display_name)  # no digest covers it yet
            seat.fill_at = stored.fill_at if seat.player_id else 0  # who asked for bots was not kept
        for asked in (each for each in setup.attended if old.deadline(each)):
            # Nothing says when the old nodes stopped, so a turn that began under them begins again.
            table.asked_at[asked] = max(table.asked_at[asked], uptime.first_served(table_id))
    if stored.public and not game.round and not game.outcome:
        stored.lobby_prefix = await _listed_prefix(lobby, setup)
    rewritten = {entry.version: entry.encode() async for entry in _new_entries(tables, setup, game, table.version)}
    table.format, table.setup = TABLE_FORMAT, Setup(stored).encoded
    table.packs_at = now + PACKED_AFTER_MS if game.outcome else 0
    due = min(table.packs_at, table.expires_at) if game.outcome else None
    await tables.rewrite(table_id, loaded.stamp, table.SerializeToString(), rewritten, due)


def _origin(setup: Setup) -> Origin:
    """Format 1 did not mark a rematch, nor a table that the backend made in a player's name."""
    if setup.stored.matched:
        return ORIGIN_MATCH
    return ORIGIN_BACKEND if setup.host_id == BACKEND_ID else ORIGIN_PLAYER


async def _new_entries(tables: TableStore, final: Setup, game: Game, version: int) -> AsyncIterator[Entry]:
    """The entries that get changes or a checkpoint. A log that can't be replayed must not keep its table shut."""
    draft = Draft(Table.blank(final), now=0) if version >= CHECKPOINT_EVERY and final.playable else None
    for after in range(0, version, CHECKPOINT_EVERY):
        for old in read_entries(after, await tables.log(final.id, after, CHECKPOINT_EVERY)):
            entry = old if old.move else replace(old, changes=tuple(_changes(old, final, game)))
            try:
                if draft and after + CHECKPOINT_EVERY <= version:
                    draft.replay(entry)
                    if entry.version % CHECKPOINT_EVERY == 0:
                        entry = replace(entry, checkpoint=Table.of(draft.setup, draft.game).checkpoint())
            except Refusal:
                draft = None
            if entry is not old:
                yield entry


async def _listed_prefix(lobby: Lobby, setup: Setup) -> str:
    """The prefix under which the table stands in the lobby, or if it is not there, the one that it would get now."""
    seats, after = len(setup.player_ids), ""
    while entries := await lobby.page(f"{setup.rules.id}/{seats:02}-", after, _PAGE):
        for after in entries:
            if after.endswith(f"/{setup.id}"):
                return after.rsplit("/", 2)[0] + "/"
    return lobby_prefix(setup.rules, seats, setup.options)


def _changes(entry: Entry, final: Setup, game: Game) -> Iterator[Change]:
    for event in entry.events:
        match event:
            case SeatChanged(seat, states.SEAT_STATE_OUT):
                yield Forfeited(seat)
            case SeatChanged(seat, state, player_id, name, bot):
                level = (final.stored.seats[seat].bot_level or final.stored.bot_level) if bot else None
                left = state == states.SEAT_STATE_LEFT
                taken = StoredSeat(player_id=player_id, display_name=name, bot_level=level, left=left)
                yield SeatsSet({seat: taken.SerializeToString()})
            case TableChanged(states.STATUS_PLAYING):
                yield Dealt()
            case TableChanged(states.STATUS_FINISHED, next_table_id) if next_table_id:
                yield RematchMade(next_table_id)
            case TableChanged(states.STATUS_FINISHED) if game.outcome and game.outcome.reason in IMPOSED_ENDS:
                yield Ended(game.outcome.reason)
