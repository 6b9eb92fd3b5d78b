"""A finished table as a `Record`."""

from cardtable.engine import Game
from cardtable.engine.shuffle import commitment
from cardtable.records.digest import RECORD_FORMAT
from cardtable.records.replay import replaced_at
from cardtable.runtime.clock import timestamp
from cardtable.tables.setup import Setup
from cardtable.v1.records_pb2 import EntropyGiver, Record


def record_heading(setup: Setup, game: Game) -> Record:
    """The record without its moves."""
    stored = setup.stored
    record = Record(
        format=RECORD_FORMAT if stored.seals else 1,
        table_id=stored.id,
        game=stored.game,
        rules_version=stored.rules_version,
        options=stored.options,
        seed=stored.seed.hex(),
        commitment=commitment(stored.seed),
        entropy=stored.entropy,
        practice=stored.practice if stored.HasField("practice") else None,
        seats=setup.seats(game),
        forfeits=stored.forfeits,
        result=setup.result,
        digest=stored.digest,
        labels=stored.labels,
        erased=stored.erased,
        label_seals=stored.label_seals,
        reveal_time=timestamp(stored.reveal_at or None),
        replaced=replaced_at(stored),
        start_time=timestamp(stored.started_at or None),
        end_time=timestamp(stored.ended_at or None),
    )
    for listed, seat in zip(record.seats, stored.seats, strict=True):
        listed.display_name = seat.display_name or listed.display_name  # as stored, since the digest covers it
    if stored.seals:
        record.entropy_givers.extend(_giver(setup, player_id) for player_id in stored.entropy_from)
        record.seals.extend(stored.seals)
        for listed, seals in zip(record.seats, record.seals, strict=True):
            if seals.display_name.HasField("hash"):
                listed.display_name = ""
        record.shuffle_seats = stored.shuffle_seats
        record.tied_forfeits.extend(stored.tied_forfeits)
        record.forbids_help = stored.forbids_help
        if stored.HasField("first_dealer"):
            record.first_dealer = stored.first_dealer
    return record


def _giver(setup: Setup, player_id: str) -> EntropyGiver:
    """Someone who left has entropy in the shuffle only at a table that an earlier release dealt."""
    seat_of = {old.player_id: old.seat for old in replaced_at(setup.stored)} | setup.seat_of
    if player_id in seat_of:
        return EntropyGiver(seat=seat_of[player_id])
    return EntropyGiver(host=True) if player_id == setup.host_id else EntropyGiver()
