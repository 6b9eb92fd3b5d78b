"""Bans, sign-outs and the audit log. The rules of `interfaces` hold.

A subject stands for a player, and a key for one act: both are hex digits. Each write gets a position, which is the
time in microseconds or else one more than the last. So positions go on rising after a store has lost writes.
"""

from typing import NamedTuple, Protocol


class RestrictionChange(NamedTuple):
    subject: str
    expected: bytes
    """The record that was read. Empty if there must be none yet."""
    record: bytes
    kept_until: int


class AuditRow(NamedTuple):
    key: str
    subject: str
    """Empty for an act that concerns no player."""
    body: bytes


class Moderation(Protocol):
    async def commit(self, now: int, change: RestrictionChange | None, row: AuditRow | None) -> bool:
        """Write both or neither, even in a full Redis. False if the record differs or the row's key was used."""

    async def load(self, subject: str, key: str = "") -> tuple[bytes, bytes]:
        """A subject's record and the body of one row, as they were at one instant. What is not there is empty."""

    async def changes(self, after: int, limit: int, *, spare: bool = False) -> list[tuple[int, str, bytes]]:
        """(position, subject, record) of the records that were last written after a position, oldest first.

        While their shard is down, a `spare` copy can be read. It has positions of its own, and may lack a write.
        """

    async def rows(self, subject: str, before: int | None, limit: int) -> list[tuple[int, AuditRow]]:
        """Rows with their positions, newest first: those of one subject, or else all. Costs by the page."""

    async def rewrite(self, key: str, body: bytes) -> None:
        """Replace a row's body, if the row is still there."""

    async def tidy(self, now: int, rows_since: int, most_rows: int, limit: int) -> bool:
        """Drop up to `limit` records that have run out, and as many rows that are too old or too many. True if any."""
