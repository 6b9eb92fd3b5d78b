"""What waits to be written to one event stream, and how it is kept small while the client does not read."""

import re
from abc import ABC, abstractmethod
from typing import Any

from cardtable.gateway.json_out import to_json
from cardtable.gateway.scalars import Words, invalid
from cardtable.v1.service_pb2 import NOTICE_KIND_HEARTBEAT, Reply, WatchPlayerRequest, WatchTableRequest
from cardtable.v1.views_pb2 import View

MOST_MISSED_EVENTS = 2000
MOST_MISSED_NOTICES = 500

_EVENT_ID = re.compile(r"(\d{1,9})(?:-([!-~]{0,64}))?", re.ASCII)
_AN_EVENT_ID = Words("VERSION-STAMP, or a version", "VERSION-STAMP, of een versie", "VERSION-STAMP или номер версии")


class Feed(ABC):
    table_id = ""

    def __init__(self) -> None:
        self._frames: list[bytes] = []
        self._started = False

    @abstractmethod
    def command(self) -> dict[str, Any]:
        """The kind of Command that starts this feed, or goes on from what it has had."""

    @abstractmethod
    def add(self, reply: Reply, blocked: bool) -> None:
        """`blocked` says that the client has not yet taken what was written before."""

    @property
    @abstractmethod
    def overflowing(self) -> bool: ...

    def take(self) -> bytes:
        frames, self._frames = self._frames, []
        return b"".join(frames)


class ViewFeed(Feed):
    """A client that falls behind gets the newest view, with all the events that it missed."""

    def __init__(self, request: WatchTableRequest, last_event_id: str) -> None:
        super().__init__()
        self.table_id = request.table_id
        self._after = request.after if request.HasField("after") else None
        self._stamp = request.stamp
        self._held: View | None = None
        if last_event_id:
            if not (found := _EVENT_ID.fullmatch(last_event_id)):
                raise invalid("Last-Event-ID", last_event_id, _AN_EVENT_ID)
            self._after, self._stamp = int(found[1]), found[2] or ""

    def command(self) -> dict[str, Any]:
        return {"watch_table": WatchTableRequest(table_id=self.table_id, after=self._after, stamp=self._stamp)}

    def add(self, reply: Reply, blocked: bool) -> None:
        view = reply.view
        if self._started and (view.version, view.stamp) == (self._after, self._stamp) and not view.reset:
            return  # a resumed watch begins with the present view, which the client has
        self._started, self._after, self._stamp = True, view.version, view.stamp
        if blocked or self._held:
            self._hold(view)
        else:
            self._frames.append(_frame(view))

    @property
    def overflowing(self) -> bool:
        return self._held is not None and len(self._held.events) > MOST_MISSED_EVENTS

    def take(self) -> bytes:
        if self._held:
            self._frames.append(_frame(self._held))
            self._held = None
        return super().take()

    def _hold(self, view: View) -> None:
        held = View()  # a copy, since `view` keeps alive the whole batch that it came in
        if self._held and not view.reset:
            held = View(events=self._held.events, reset=self._held.reset)
        held.MergeFrom(view)
        self._held = held


class NoticeFeed(Feed):
    def command(self) -> dict[str, Any]:
        return {"watch_player": WatchPlayerRequest()}

    def add(self, reply: Reply, blocked: bool) -> None:
        if not self._started or reply.notice.kind != NOTICE_KIND_HEARTBEAT:
            self._frames.append(b"data: %b\n\n" % to_json(reply.notice))
        self._started = True

    @property
    def overflowing(self) -> bool:
        return len(self._frames) > MOST_MISSED_NOTICES


def _frame(view: View) -> bytes:
    return b"id: %d-%b\ndata: %b\n\n" % (view.version, view.stamp.encode(), to_json(view))
