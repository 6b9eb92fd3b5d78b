"""What linking does at one table. The renaming is from the guest to their user."""

from cardtable.identity.caller import BACKEND_ID, Caller
from cardtable.tables import commands
from cardtable.tables.draft import Draft
from cardtable.tables.naming import Renaming
from cardtable.texts.reasons import UNAVAILABLE
from cardtable.v1.service_pb2 import LeaveTableRequest
from cardtable.v1.storage_pb2 import StoredSeat


class StaysWithGuest(Exception):
    """The table can't be renamed: the user would see two hands or one deal twice, or a record would lose its digest."""


def take_over(renaming: Renaming, no_gain: list[str], draft: Draft) -> None:
    """Runs on the renamed draft. In the games of `no_gain`, the guest's seat can't raise the user's rating."""
    before = draft.before.setup
    guests, own = before.seat_of.get(renaming.old), before.seat_of.get(renaming.new)
    if before.stored.moving_to and draft.before.waiting:  # the seeker may have a seat at the other table already
        raise UNAVAILABLE()
    if draft.setup.stored.erased and not before.stored.erased:
        raise StaysWithGuest
    if guests is not None and own is not None:
        if not draft.before.waiting:
            raise StaysWithGuest
        draft.set_seats({own if before.stored.seats[own].unconfirmed else guests: StoredSeat()})
    with draft.editing() as stored:
        if renaming.new in draft.setup.seat_of and renaming.new in stored.removed:
            stored.removed.remove(renaming.new)
        if guests is not None and stored.rated and draft.game.in_play and stored.game in no_gain:
            stored.no_gain.append(guests)


def give_up(renaming: Renaming, draft: Draft) -> None:
    """The guest leaves as any player does. Where both play, the user keeps their own seat and gets any hosting."""
    setup, own = draft.setup, draft.setup.seat_of.get(renaming.new)
    if draft.before.finished:
        return
    if setup.host_id == renaming.old:
        draft.set_controls(host_id=BACKEND_ID if own is None else renaming.new)
    if own is not None and own not in setup.stored.no_gain and setup.stored.rated:
        with draft.editing() as stored:
            stored.no_gain.append(own)
    if renaming.old in setup.present:
        commands.leave(Caller(renaming.old), LeaveTableRequest(), draft)
