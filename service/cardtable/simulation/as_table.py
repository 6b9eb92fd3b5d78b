"""A game with no server, dressed as a practice table of bots: for its views and its record."""

from collections.abc import Sequence

from msgspec.structs import replace

from cardtable.bots import Level
from cardtable.engine import Game, Move
from cardtable.engine.schema import options_message
from cardtable.engine.shuffle import seed_from_text
from cardtable.identity.caller import ANYONE
from cardtable.identity.opaque_ids import OpaqueIds
from cardtable.records.replay import result_of
from cardtable.runtime.clock import Clock
from cardtable.tables.draft import Draft
from cardtable.tables.log import Dealt, Entry
from cardtable.tables.record import record_heading
from cardtable.tables.settings import TableSettings
from cardtable.tables.setup import Setup, teams_of
from cardtable.tables.table import Table, Update
from cardtable.v1.records_pb2 import Practice, Record
from cardtable.v1.storage_pb2 import StoredSeat, StoredSetup
from cardtable.v1.views_pb2 import View
from cardtable.views.builder import ViewBuilder

_VIEWS = ViewBuilder(Clock(), OpaqueIds())


def seat_of_a_bot(name: str = "", level: Level = Level.NORMAL) -> StoredSeat:
    return StoredSeat(display_name=name, bot_level=f"BOT_LEVEL_{level.name}")


def view_of(game: Game, seat: int | None, version: int, news: Sequence[Entry]) -> View:
    """It has no seed, not even at the end: the next game of a simulation may have the same deal."""
    stored = _setup(game, [seat_of_a_bot()] * len(game.seats))
    if game.outcome:
        stored.result.CopyFrom(result_of(game, stored))
        stored.teams.update(teams_of(game))
    table = replace(Table.of(Setup(stored), game, version), prompts=(version,) * len(game.seats))
    viewer = replace(_VIEWS.viewer(table, ANYONE), seat=seat)
    return View.FromString(_VIEWS.seen_by(Update(table, news), viewer))


def record_of(game: Game, seed: str, seats: Sequence[StoredSeat], moves: Sequence[tuple[int, Move]]) -> Record:
    """Of a finished game. It is played again as a server would, so that the record is a server's in every part."""
    stored = _setup(game, seats)
    stored.MergeFrom(StoredSetup(seed=seed_from_text(seed), practice=Practice(seed=seed)))
    draft = Draft(Table.of(Setup(stored), game.set_up(len(seats), game.options)), now=0)
    draft.apply(Dealt())
    for seat, move in moves:
        draft.game.events.clear()
        draft.play(seat, move, by_bot=True)
    table, _ = draft.seal(TableSettings(), by_person=False)
    record = record_heading(table.setup, table.game)
    for seat, move in moves:
        record.moves.add(seat=seat, text=str(move), by_bot=True)
    return record


def _setup(game: Game, seats: Sequence[StoredSeat]) -> StoredSetup:
    options = options_message(type(game), game.options.plain())
    return StoredSetup(game=game.id, rules_version=game.began_under, options=options, seats=seats)
