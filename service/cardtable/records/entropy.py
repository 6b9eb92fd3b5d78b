"""What a record's entropy shows to someone who knows which of it they gave.

A server knows its seed, so it can pick the deal with any piece that it writes after seeing the others. It also writes
the record, so it can put that piece anywhere in the list, under any giver. Only the caller's own knowledge of a piece
clears it. clients/typescript/src/fairness.ts has the same check, and both are held to tests/records/entropy.json.
"""

from collections.abc import Sequence

from cardtable.records.replay import BadRecord
from cardtable.v1.records_pb2 import Record

_COULD_PICK = "so the server could have picked the deal"


def unconfirmed_entropy(record: Record, given: Sequence[str]) -> list[int]:
    """The indexes of the pieces that someone else may have given. Raises `BadRecord` for one that nobody could have."""
    pieces, given = list(record.entropy), list(dict.fromkeys(given))
    if given and record.HasField("reveal_time"):
        raise BadRecord("entropy: the record is of a shared deal, which takes none.")
    for text in given:
        if text not in pieces:
            raise BadRecord(f"entropy: {text!r} was not mixed into the shuffle.")
    _check_givers(record)
    if not given:
        return list(range(len(pieces)))
    own = [pieces.index(text) for text in given if pieces.count(text) == 1]  # of two copies, either may be another's
    if own != sorted(own):
        raise BadRecord("entropy: the record has your pieces in another order than you named them.")
    others = [index for index in range(len(pieces)) if index not in own]
    if others and len(people_in(record)) < 2:
        raise BadRecord(
            f"entropy[{others[0]}]: no other person played, and it is more than you named, {_COULD_PICK}. "
            "Name each piece that you gave."
        )
    if record.format > 1:
        _check_others(record, own, [index for index in others if pieces[index] not in given])
    return others


def giver_of(record: Record, index: int) -> str:
    if record.format == 1:
        return "someone whom format 1 does not name"
    giver = record.entropy_givers[index]
    if giver.HasField("seat"):
        return f"seat {giver.seat}"
    return "the host, who had no seat" if giver.host else "someone who left before the deal"


def people_in(record: Record) -> list[int]:
    """The seats that were not a bot's at the deal."""
    first = {old.seat: not old.player_id for old in reversed(record.replaced)}
    return [number for number, seat in enumerate(record.seats) if not first.get(number, seat.bot)]


def _check_givers(record: Record) -> None:
    if record.format == 1:
        return
    if len(record.entropy_givers) != len(record.entropy):
        raise BadRecord("entropyGivers: each piece of entropy must have one.")
    people = people_in(record)
    for index, giver in enumerate(record.entropy_givers):
        if giver.HasField("seat") and giver.seat not in people:
            raise BadRecord(f"entropyGivers[{index}]: no person sat in seat {giver.seat}, {_COULD_PICK}.")


def _check_others(record: Record, own: list[int], others: list[int]) -> None:
    for index in others:
        giver = record.entropy_givers[index]
        if not (giver.HasField("seat") or giver.host):
            if index > max(own, default=index):
                raise BadRecord(f"entropy[{index}]: it came after yours from nobody at the table, {_COULD_PICK}.")
        elif any(giver == record.entropy_givers[mine] for mine in own):
            raise BadRecord(
                f"entropy[{index}]: the record says that you gave it, but you did not name it, {_COULD_PICK}. "
                "Name each piece that you gave."
            )
