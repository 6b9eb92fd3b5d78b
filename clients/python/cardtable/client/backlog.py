"""The views of a watch that its reader has not taken yet."""

from cardtable.v1.service_pb2 import WatchTableRequest
from cardtable.v1.views_pb2 import View


class Backlog:
    """Folds unread views into the newest, so that a slow reader misses no event.

    It keeps `request` at the newest view, so that sending it again resumes the watch.
    """

    def __init__(self, request: WatchTableRequest) -> None:
        self.request = request
        self.unread: View | None = None
        """The newest view, until it is taken. It says `reset` if one that it replaced did."""
        self._skipped: View | None = None  # holds only the events of the views that `unread` replaced
        self._opened = False

    @property
    def skipped_events(self) -> int:
        return len(self._skipped.events) if self._skipped else 0

    def add(self, view: View) -> None:
        request = self.request
        place = view.version, view.stamp, request.cursor and view.cursor
        if self._opened and not view.reset and place == (request.after, request.stamp, request.cursor):
            return  # a resumed watch opens with the present view, which the reader has
        if view.reset:
            self._skipped = None
        elif self.unread:
            self._skipped = self._skipped or View()
            self._skipped.events.extend(self.unread.events)
            view.reset = self.unread.reset
        request.after, request.stamp, request.cursor = place
        self.unread, self._opened = view, True

    def take(self) -> View | None:
        """The unread view, with all events since the last one taken."""
        view, skipped = self.unread, self._skipped
        self.unread = self._skipped = None
        if view and skipped:
            skipped.MergeFrom(view)
        return skipped or view
