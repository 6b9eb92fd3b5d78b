"""One viewer's stream of one table. A slow reader gets the newest version with the entries that it missed."""

from collections.abc import Callable, Sequence

from cardtable.live.rooms import Visit
from cardtable.live.subscriptions import Subscriptions
from cardtable.tables.log import Entry
from cardtable.tables.repository import Repository, check_table_id
from cardtable.tables.room import Room
from cardtable.tables.table import Table, Update
from cardtable.texts import Refusal

MOST_MISSED = 1000
"""Further behind than this many versions, a viewer is told to draw the table anew."""


class TableStream:
    """`notify` is called when there is news. The reader then calls `take` whenever it is ready, and `close` at last.

    The table's own people are notified at once, and spectators a few at a time. Presence and messages are news only
    to a stream that was opened with a cursor, since any other reader may take a view for a new version.
    """

    __slots__ = (
        "_cursor",
        "_lost",
        "_missed",
        "_notify",
        "_open",
        "_player_id",
        "_reset",
        "_subscriptions",
        "_table",
        "_table_id",
        "_visit",
    )
    _table: Table

    def __init__(
        self, subscriptions: Subscriptions, table_id: str, notify: Callable[[], None], player_id: str = ""
    ) -> None:
        check_table_id(table_id)
        self._subscriptions = subscriptions
        self._table_id = table_id
        self._notify = notify
        self._player_id = player_id
        self._missed: list[Entry] = []
        self._lost: Refusal | None = None
        self._reset = self._open = False
        self._cursor = ""
        self._visit: Visit | None = None

    async def open(self, repository: Repository, after: int | None, stamp: str, cursor: str = "") -> None:
        """Begin to follow. The first update brings the entries since `after`, if that version led to this one."""
        table = self._table = await self._subscriptions.subscribe(self._table_id, self)
        self._cursor, rooms = cursor, self._subscriptions.rooms
        self._visit = rooms.visit(table.setup, self._player_id, self._announce if cursor else None)
        await self._visit.arrived()
        if after is not None:
            missed = await _since(repository, table, after, stamp.lower())
            self._reset |= missed is None
            self._missed[:0] = missed or ()
        self._open = True

    @property
    def has_news(self) -> bool:
        if self._missed or self._reset or self._lost:
            return True
        return bool(self._cursor) and self._cursor != self._present_cursor()

    @property
    def table(self) -> Table:
        return self._table

    @property
    def room(self) -> Room:
        assert self._visit is not None
        return self._visit.followed.room

    def take(self, heartbeat: bool = False) -> Update:
        if self._lost:
            raise self._lost
        update = Update(self._table, () if self._reset else self._missed, self._reset, heartbeat)
        self._missed, self._reset = [], False
        self._cursor = self._cursor and self._present_cursor()
        return update

    def close(self) -> None:
        self._open = False
        self._notify = lambda: None  # Its owner refers to this stream, and that cycle would keep the table in memory.
        self._subscriptions.unsubscribe(self._table_id, self)
        if self._visit:
            self._visit.end()

    def advance(self, table: Table, entries: Sequence[Entry] | None) -> None:
        if self._visit and table.setup is not self._table.setup:
            self._visit.follow_seats(table.setup)
        self._table = table
        if entries is None or self._reset or len(self._missed) + len(entries) > MOST_MISSED:
            self._missed, self._reset = [], True
        else:
            self._missed += entries
        if self._player_id not in table.setup.people:
            self._subscriptions.spectators.call(self._table_id, self._notify_of_news)
        elif self._open and (self._missed or self._reset):  # a new deadline alone waits for the next heartbeat
            self._notify()

    def lose(self, why: Refusal) -> None:
        self._lost = why
        self._subscriptions.spectators.call(self._table_id, self._notify_of_news)

    def _present_cursor(self) -> str:
        setup = self._table.setup
        return self.room.cursor(setup, insider=self._player_id in setup.people)

    def _announce(self) -> None:
        if self._player_id in self._table.setup.people:
            self._notify_of_news()
        else:
            self._subscriptions.spectators.call(self._table_id, self._notify_of_news)

    def _notify_of_news(self) -> None:
        if self._open and self.has_news:
            self._notify()


async def _since(repository: Repository, table: Table, after: int, stamp: str) -> list[Entry] | None:
    """The entries from a client's version to this one. None if they are too many, or it does not lead here."""
    if after == table.version:
        return [] if stamp in ("", table.shown_stamp.hex()) else None
    if not 0 < table.version - after <= MOST_MISSED:
        return None
    try:
        entries = list(await repository.log(table, max(after - 1, 0), table.version) or ())
    except Refusal:  # the table is packed, and this node lacks its rules
        return None
    if not entries:
        return None
    known_stamp = entries.pop(0).stamp.hex() if after else stamp
    return entries if stamp in ("", known_stamp) else None
