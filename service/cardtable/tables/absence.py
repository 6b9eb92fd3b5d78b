"""What becomes of a seat whose person does not act, and when they do again.

No clock decides a game for or against someone who has not taken up their seat: the table is abandoned instead.
"""

from cardtable.engine import Move
from cardtable.identity.caller import Caller
from cardtable.tables import hosting
from cardtable.tables.draft import Draft
from cardtable.v1.storage_pb2 import StoredSeat

TIMEOUTS_UNTIL_AWAY = 3


def own_name(seat: StoredSeat, caller: Caller) -> str:
    """The name under which a seat's person acts: their own, in place of a provisional or missing one."""
    own, given = caller.display_name, seat.display_name
    return own if own and (seat.provisional_name or not given) else given


def taken_up(seat: StoredSeat, caller: Caller) -> StoredSeat:
    """A seat once its person has acted: confirmed, theirs to play, and under their own name if it was not yet."""
    name = own_name(seat, caller)
    return StoredSeat(
        player_id=seat.player_id,
        display_name=name,
        bot_played=seat.bot_played,
        fill_at=seat.fill_at,
        replaced=seat.replaced,
    )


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


def play_by_bot(seat: int, move: Move, draft: Draft) -> None:
    """Make a bot's move, and note it if the seat is a person's whose result it could change."""
    draft.play(seat, move, by_bot=True)
    stored = draft.setup.stored
    if draft.setup.player_ids[seat] and not stored.seats[seat].bot_played and seat not in stored.forfeits:
        helped = draft.setup.seat(seat)
        helped.bot_played = True
        draft.set_seats({seat: helped})


def time_out(seat: int, move: Move, draft: Draft) -> None:
    """A bot makes this one move for a person who ran out of time. If that keeps happening, they are away."""
    if draft.setup.stored.seats[seat].unconfirmed:
        draft.abandon()
        return
    play_by_bot(seat, move, draft)
    if draft.setup.minds_absence:
        late = draft.setup.seat(seat)
        late.timeouts += 1
        late.away = late.timeouts >= TIMEOUTS_UNTIL_AWAY
        draft.set_seats({seat: late})


def forfeit_on_time(seats: list[int], draft: Draft) -> None:
    if any(seat.unconfirmed for seat in draft.setup.stored.seats):
        draft.abandon()
        return
    draft.forfeit(seats)
    for seat in seats:
        hosting.after_going(draft.setup.player_ids[seat], draft)
