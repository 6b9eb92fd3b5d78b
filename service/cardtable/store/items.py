"""All that a store holds, in a form that belongs to no store. A copy is a stream of these items.

An item may come twice, and the later one then replaces the earlier. What a store can work out from them, such as the
size of a list, is no item.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.store.interfaces import Period, StoreUnavailable
from cardtable.store.players import ResultRow


class WholeTable(NamedTuple):
    """A table as it was at one instant."""

    table_id: str
    due: int
    stamp: bytes
    state: bytes
    log: Sequence[bytes]
    idempotency_keys: Sequence[tuple[bytes, bytes]]
    marks: Sequence[str]
    room: dict[str, bytes]
    """Those of `ROOM_PARTS` that it has."""


class LobbyEntry(NamedTuple):
    entry: str
    """It ends with a slash and its table's id."""


class Message(NamedTuple):
    consumer: str
    table_id: str
    body: bytes
    due: int


class ListEntry(NamedTuple):
    name: str
    table_id: str
    time: int


class WholePlayer(NamedTuple):
    """A profile and its results, as they were at one instant."""

    player_id: str
    due: int
    profile: bytes
    results: Sequence[ResultRow]


class Handle(NamedTuple):
    handle: bytes
    player_id: str


class Ranking(NamedTuple):
    game: str
    handle: bytes
    rating: int


class Restriction(NamedTuple):
    position: int
    subject: str
    kept_until: int
    record: bytes


class AuditEntry(NamedTuple):
    position: int
    key: str
    subject: str
    body: bytes


class LastPosition(NamedTuple):
    """Of the restrictions and the audit log."""

    position: int


class Value(NamedTuple):
    name: str
    value: bytes
    expires: int | None


class Count(NamedTuple):
    name: str
    total: int
    expires: int


Item = (
    WholeTable
    | LobbyEntry
    | Message
    | ListEntry
    | WholePlayer
    | Handle
    | Ranking
    | Restriction
    | AuditEntry
    | LastPosition
    | Value
    | Count
    | Period
)

ROOM_PARTS = ("leases", "chat_stamp", "chat")


def unknown_data(kind: str) -> StoreUnavailable:
    """A copy fails rather than leave something out."""
    return StoreUnavailable(f"The store has data that this release can't copy ({kind}). Use the release that wrote it.")
