"""What an erasure does at one table, once a stand-in has the player's place."""

from cardtable.tables import commands, hosting
from cardtable.tables.draft import Draft


def give_up(stand_in: str, draft: Draft) -> None:
    """Before the start the seat comes free, and after it a bot plays on. Somebody else becomes the host."""
    setup, seat = draft.setup, draft.setup.seat_of.get(stand_in)
    if not (setup.playable or draft.before.finished):  # ending it is the one change that such a table takes
        draft.abandon()
    if draft.game.outcome:
        with draft.editing() as stored:
            stored.host_left |= stored.host_id == stand_in  # for a rematch
        return
    if seat is not None and draft.before.waiting:
        commands.vacate(seat, draft)
    else:
        if seat is not None and seat not in setup.stored.forfeits:
            gone = setup.seat(seat)
            gone.left, gone.away = True, False
            draft.set_seats({seat: gone})
        hosting.after_going(stand_in, draft)
    if draft.before.waiting:
        draft.drop_leavers_entropy()
