"""Turning the messages of a `compact` watch back into whole views."""

from copy import copy

from cardtable.v1.views_pb2 import LegalMove, View

_FIELDS = View.DESCRIPTOR.fields_by_camelcase_name
_OF_ONE_MESSAGE = ("events", "reset", "heartbeat")
_DATED = ("move_made", "table_changed")


class WrongBase(Exception):
    """The update does not follow from the last view. A new watch begins with a whole one."""


def is_update(message: View) -> bool:
    return not message.table_id and message.HasField("sequence")


class Expander:
    """Follows one watch. Each view that it gives is the caller's own, and is what a plain watch would have sent."""

    def __init__(self) -> None:
        self._base = View()
        self._next: int | None = None
        self._moves: dict[str, LegalMove] = {}

    def expand(self, message: View) -> View:
        if not is_update(message):
            self._base, self._moves = copy(message), {}
        elif message.sequence == self._next:
            self._apply(message)
        else:
            raise WrongBase
        self._next = message.sequence + 1
        for name in ("sequence", "cleared", "elapsed"):
            self._base.ClearField(name)
        return copy(self._base)

    def _apply(self, update: View) -> None:
        # A copy, since a message frees nothing that it once held for as long as it lives.
        view = self._base = copy(self._base)
        replaced = [field.name for field, _ in update.ListFields() if field.name != "zones"]
        cleared = [_FIELDS[name].name for name in update.cleared if name in _FIELDS]  # a newer server has more fields
        for name in (*_OF_ONE_MESSAGE, *replaced, *cleared):
            view.ClearField(name)
        zones = {zone.id: zone for zone in view.zones}
        view.MergeFrom(update)
        del view.zones[len(zones) :]
        view.server_time.FromMilliseconds(view.server_time.ToMilliseconds() + update.elapsed)
        for change in update.zones:
            for name in ("count", "cards", "positions", "played_by"):
                zones[change.id].ClearField(name)
            zones[change.id].MergeFrom(change)
        for event in view.events:
            if not event.version:
                event.version = view.version
                if event.WhichOneof("kind") in _DATED:
                    event.time.seconds = view.server_time.seconds
        for name in ("legal_moves", "fouls"):
            for move in getattr(view, name) if name in replaced else ():
                if move.HasField("action"):
                    self._moves[move.text] = copy(move)
                else:
                    move.CopyFrom(self._moves[move.text])
