"""What becomes of a seat whose person does not act."""

from cardtable.tables.draft import Draft


def mark_away(seat: int, draft: Draft) -> None:
    """Let a bot play for a person until they act again. Does nothing unless the table minds absence and waits for them.

    No bot plays for a person who has not taken up their seat: their clock runs on, and then the table is abandoned.
    """
    setup = draft.setup
    waited_for = draft.before.asked_at[seat] and seat in setup.attended
    if setup.minds_absence and waited_for and not setup.stored.seats[seat].unconfirmed:
        away = setup.seat(seat)
        away.away = True
        draft.set_seats({seat: away})
