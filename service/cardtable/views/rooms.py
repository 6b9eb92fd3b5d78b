"""What a viewer sees of a table's room."""

from msgspec.structs import replace

from cardtable.identity.caller import ANYONE
from cardtable.tables.marks import mark
from cardtable.tables.room import Room
from cardtable.v1.chat_pb2 import CHAT_EMOTES
from cardtable.v1.views_pb2 import View
from cardtable.views.viewer import Viewer


def show_room(view: View, room: Room, viewer: Viewer) -> None:
    """Adds to a view that has its seats."""
    setup = viewer.setup
    view.chat, view.cursor = setup.stored.chat or CHAT_EMOTES, room.cursor(setup, viewer.insider)
    for seat, player_id in zip(view.seats, setup.player_ids, strict=True):
        seat.connected = mark(player_id) in room.connected
    if not (viewer.insider or viewer.caller.backend):  # all spectators share this view, so none may see their own id
        viewer = replace(viewer, caller=ANYONE)
    for message in room.conversation.channel(viewer.insider).messages:
        view.messages.append(message.shown_as(viewer.player_id(message.player_id)))
