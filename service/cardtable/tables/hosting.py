"""Who has the host's say. A host who sat down and then goes hands it on, so that the others are not stranded."""

from cardtable.engine.reasons import ALREADY_FINISHED
from cardtable.identity.caller import BACKEND_ID, Caller
from cardtable.tables.draft import Draft
from cardtable.tables.reasons import NOT_HOST
from cardtable.tables.table import Table


def check_host(caller: Caller, draft: Draft) -> None:
    if caller.player_id != draft.setup.host_id:
        raise NOT_HOST()
    if draft.before.finished:
        raise ALREADY_FINISHED()


def starts_for_host(caller: Caller, table: Table) -> bool:
    """A host who has not taken up their seat, as in a rematch, may never come. So whoever has may start the game."""
    seats, seat_of = table.setup.stored.seats, table.setup.seat_of
    host, own = seat_of.get(table.setup.host_id), seat_of.get(caller.player_id)
    if host is None or own is None:
        return False
    return table.waiting and seats[host].unconfirmed and not seats[own].unconfirmed


def after_going(player_id: str, draft: Draft) -> None:
    """Call it when a person has left their seat, resigned or forfeited."""
    if player_id != draft.setup.host_id or player_id == BACKEND_ID or draft.game.outcome:
        return
    with draft.editing() as stored:
        stored.host_left = True
    if stored.matched and draft.before.waiting:  # a seeker is the host only by chance, so keeps nothing of the table
        draft.set_controls(host_id="")
    hand_on(draft)


def hand_on(draft: Draft) -> None:
    """If the host has gone, the first person at the table takes over: by preference one who is playing.

    Someone who has not taken up their seat may never come, so they are the host only until somebody does.
    """
    setup, seats = draft.setup, draft.setup.stored.seats
    if setup.stored.host_left and setup.present and not draft.game.outcome:
        heir = min(setup.present.values(), key=lambda seat: (seats[seat].unconfirmed, seats[seat].away))
        draft.set_controls(host_id=setup.player_ids[heir])
        with draft.editing() as stored:
            stored.host_left = seats[heir].unconfirmed
        draft.uncount_leavers()
