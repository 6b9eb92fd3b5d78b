"""Records as JSON, and ways to alter them."""

from copy import deepcopy
from functools import cache
from random import Random

from google.protobuf import json_format

from cardtable.engine import EndReason
from cardtable.engine.shuffle import deal_key
from cardtable.records.digest import chained, digest_of
from cardtable.records.replay import impose_end
from cardtable.records.seals import hash_of
from cardtable.testing.suite import random_move, record_of
from cardtable.v1.records_pb2 import Record

SEED = bytes(range(32))


@cache
def recorded(rules, most_moves=10_000):
    return json_format.MessageToDict(played(rules, most_moves))


def played(rules, most_moves=10_000, *, people=(), entropy=(), givers=(), seed=SEED):
    """A random game's record, with people in these seats. The host ends it if it goes on longer than that."""
    game, rng, moves = rules.set_up(rules.default_seats()), Random(1), []
    game.start(deal_key(seed, entropy))
    while game.in_play and len(moves) < most_moves:
        moves.append(random_move(game, rng))
        game.play(*moves[-1])
    if game.in_play:
        impose_end(game, EndReason.ENDED_BY_HOST)
    record = record_of(game, seed, moves)
    record.MergeFrom(Record(entropy=entropy, entropy_givers=givers))
    for place in record.result.ranking:
        if place.seat in people:
            seat = record.seats[place.seat]
            place.player_id = seat.player_id = f"user:{place.seat}@example.org"
            seat.bot, seat.display_name = False, f"Person {place.seat}"
    return with_new_digest(rules, record)


def with_new_digest(rules, record):
    """What a server can do to any record that it writes."""
    chain = b""
    for move in record.moves:
        chain = chained(chain, move.seat, move.text, move.by_bot)
    record.digest = digest_of(rules, record, chain)
    return record


def as_format_1(rules, record):
    record.format = 1
    for name in ("entropy_givers", "seals", "label_seals", "shuffle_seats", "start_time", "end_time", "replaced"):
        record.ClearField(name)
    record.result.notes[:] = [note for note in record.result.notes if note != "substituted"]
    for move in record.moves:
        move.ClearField("time")
    return with_new_digest(rules, record)


def altered(record, path, value):
    """A copy with the value at this path of keys and indexes replaced."""
    place = whole = deepcopy(record)
    for step in path[:-1]:
        place = place[step]
    place[path[-1]] = value
    return whole


def paths(value, path=()):
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [found for step, part in parts for found in ((*path, step), *paths(part, (*path, step)))]


def erase_name(record, seat):
    """As an erasure leaves the record."""
    seal = record.seals[seat].display_name
    seal.hash = hash_of(seal, record.seats[seat].display_name)
    record.seats[seat].display_name = ""
