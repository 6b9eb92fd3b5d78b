"""The two kinds of stream as the wire wants them: encoded messages, built only when the connection can take them."""

from cardtable.identity.caller import Caller
from cardtable.live.player_stream import PlayerStream
from cardtable.live.table_stream import TableStream
from cardtable.v1 import service_pb2 as pb
from cardtable.views.builder import ViewBuilder
from cardtable.views.compact import Compactor
from cardtable.views.summaries import notice

HEARTBEAT_SECONDS = 15


class TableWatch:
    __slots__ = ("_caller", "_sent", "_viewer", "_views", "stream")

    def __init__(self, stream: TableStream, caller: Caller, views: ViewBuilder, compact: bool) -> None:
        self.stream = stream
        self._sent = Compactor() if compact else None
        self._caller = caller
        self._views = views
        self._viewer = views.viewer(stream.table, caller)

    def take(self, heartbeat: bool = False) -> list[bytes]:
        update = self.stream.take(heartbeat)
        self._viewer = self._views.viewer(update.table, self._caller, self._viewer)  # they may have left their seat
        view = self._views.seen_by(update, self._viewer, self.stream.room, self._sent)
        return [view + self._sent.next_sequence() if self._sent else view]


class PlayerWatch:
    """It begins with a heartbeat, which tells the client that the stream is open."""

    def __init__(self, stream: PlayerStream, caller: Caller, views: ViewBuilder) -> None:
        self.stream = stream
        self._caller = caller
        self._views = views
        self._greeted = False

    def take(self, heartbeat: bool = False) -> list[bytes]:
        notices = [pb.Notice(kind=pb.NOTICE_KIND_HEARTBEAT)] if heartbeat or not self._greeted else []
        self._greeted, before = True, self.stream.cursor
        notices += [
            notice(stage, table, self._views.summary_viewer(table, self._caller)) for stage, table in self.stream.take()
        ]
        for each in notices:  # a client that gets only some of them must resume from before them all
            each.cursor = self.stream.cursor if each is notices[-1] else before
        return [each.SerializeToString() for each in notices]


Watch = TableWatch | PlayerWatch
