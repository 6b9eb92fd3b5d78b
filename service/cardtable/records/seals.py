"""A record's digest covers each id, name and label through a salted hash, so one can be taken out of the record."""

import secrets
from hashlib import sha256

from cardtable.v1.records_pb2 import Record, Replaced, Seal, SeatSeals

_SALT_BYTES = 16


def new_seals(seats: int) -> list[SeatSeals]:
    """Each salt is random, since a name or an id can be guessed from its hash by anyone who can work out the salt."""
    return [SeatSeals(player_id=new_seal(), display_name=new_seal()) for _ in range(seats)]


def hash_of(seal: Seal, text: str) -> str:
    """What the digest covers in place of the text. The salt is hashed first, so none of it can pass for text."""
    if seal.HasField("hash"):
        return seal.hash
    return sha256(sha256(seal.salt.encode()).digest() + text.encode()).hexdigest()


def withhold_id(record: Record, seat: int, shown_as: str) -> None:
    """Put a stand-in, which is not empty, in place of a person's id. A record of format 1 keeps its real ids."""
    if record.format == 1 or record.seats[seat].bot:
        return
    seal = record.seals[seat].player_id
    seal.hash = hash_of(seal, record.seats[seat].player_id)
    record.seats[seat].player_id = shown_as
    for place in record.result.ranking:
        if place.seat == seat:
            place.player_id = shown_as


def rename_replaced(old: Replaced, shown_as: str, *, nameless: bool = False) -> None:
    """Put another id in place of that of a person who was replaced."""
    old.seals.player_id.hash, old.player_id = hash_of(old.seals.player_id, old.player_id), shown_as
    if nameless:
        old.seals.display_name.hash, old.display_name = hash_of(old.seals.display_name, old.display_name), ""


def new_seal() -> Seal:
    return Seal(salt=secrets.token_hex(_SALT_BYTES))
