"""A record's digest. docs/fair-deals.md states it for other languages; stored records depend on it never changing."""

from functools import reduce
from hashlib import sha256
from typing import Any

import msgspec
from google.protobuf.json_format import MessageToDict

from cardtable.engine.game import Game
from cardtable.engine.schema import plain_options
from cardtable.records.seals import hash_of
from cardtable.v1.records_pb2 import Record, Replaced, SeatSeals
from cardtable.v1.structs import as_plain
from cardtable.v1.views_pb2 import Seat

RECORD_FORMAT = 2


def chained(chain: bytes, seat: int, text: str, by_bot: bool) -> bytes:
    """The hash of a list of moves, from that of the list without its last."""
    return sha256(chain + f"{seat} {by_bot:d} {text}".encode()).digest()


def chained_time(chain: bytes, time_ms: int) -> bytes:
    """The same for the moves' times. It stays empty up to the first move that has one."""
    return sha256(chain + b"%d" % time_ms).digest() if chain or time_ms else b""


def time_chain_of(record: Record) -> bytes:
    return reduce(chained_time, (move.time.ToMilliseconds() for move in record.moves), b"")


def digest_of(rules: type[Game], record: Record, chain: bytes, time_chain: bytes | None = None) -> str:
    """The chains stand for the moves, so a table that finishes need not read its log."""
    covered = _covered_in_format_1(rules, record, chain) if record.format == 1 else _covered(record, chain)
    if record.format > 1 and (times := time_chain_of(record) if time_chain is None else time_chain):
        covered["moveTimes"] = times.hex()
    return sha256(msgspec.json.encode(covered, order="sorted")).hexdigest()


def _covered(record: Record, chain: bytes) -> Any:
    """All fields that are set. One that is added later is covered too, and changes no digest of a record without it."""
    copy = Record()
    copy.CopyFrom(record)
    for name in ("digest", "moves", "seals", "label_seals"):
        copy.ClearField(name)
    for seat, seals in zip(copy.seats, record.seals, strict=True):
        _hash_texts(seat, seals)
    for old in copy.replaced:
        _hash_texts(old, old.seals)
        old.ClearField("seals")
    for key, seal in record.label_seals.items():
        copy.labels[key] = hash_of(seal, copy.labels[key])
    for place in copy.result.ranking:
        place.ClearField("player_id")  # a replay checks that it is the seat's
    covered = MessageToDict(copy)
    if copy.options.HasField("custom"):
        covered["options"] = as_plain(copy.options)
    return covered | {"moves": chain.hex()}


def _hash_texts(person: Seat | Replaced, seals: SeatSeals) -> None:
    person.player_id = hash_of(seals.player_id, person.player_id)
    person.display_name = hash_of(seals.display_name, person.display_name)


def _covered_in_format_1(rules: type[Game], record: Record, chain: bytes) -> Any:
    practice, result = record.practice, record.result
    return [
        [record.table_id, record.game, record.rules_version, plain_options(rules, record.options), dict(record.labels)],
        [record.seed, list(record.entropy), record.HasField("practice"), list(practice.hands), practice.stock],
        [[seat.player_id, seat.display_name, seat.bot, seat.score] for seat in record.seats],
        [chain.hex(), list(record.forfeits), result.reason, list(result.winners), list(result.notes)],
        [[place.seat, place.player_id, place.rank, place.score] for place in result.ranking],
    ]
