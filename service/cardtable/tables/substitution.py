"""The backend gives a seat to another person or to a bot. In play, the seat keeps a note of who held it until when."""

from cardtable.engine.reasons import ALREADY_FINISHED, OUT_OF_THE_GAME
from cardtable.identity.caller import BACKEND_ID
from cardtable.records.replay import replaced_at
from cardtable.records.seals import new_seals
from cardtable.runtime.clock import timestamp
from cardtable.tables import commands, hosting, reasons
from cardtable.tables.draft import Draft
from cardtable.texts.reasons import TOO_LARGE, UNAVAILABLE
from cardtable.v1.storage_pb2 import StoredSeat

MOST_PER_SEAT = 10
"""Those who were replaced are stored again with every move."""


def substitute(number: int, newcomer: StoredSeat, moves_made: int, draft: Draft) -> None:
    setup, old = draft.setup, draft.setup.stored.seats[number]
    if draft.before.finished:
        raise ALREADY_FINISHED()
    setup.check_playable()
    if setup.stored.moving_to:  # the seeker may have a seat at the other table already
        raise UNAVAILABLE()
    if (old.player_id, old.bot_level) == (newcomer.player_id, newcomer.bot_level):
        _let_in(newcomer.player_id, draft)
        return
    seats_had = {each.seat for each in replaced_at(setup.stored) if each.player_id == newcomer.player_id}
    if newcomer.player_id in setup.seat_of or (newcomer.player_id and seats_had - {number}):
        raise reasons.HAS_ANOTHER_SEAT()
    if draft.before.waiting:
        commands.vacate(number, draft)
        draft.set_seats({number: newcomer})
    else:
        _hand_over(number, newcomer, moves_made, draft)
    if old.player_id:
        _send_away(old.player_id, draft)
    _let_in(newcomer.player_id, draft)
    draft.uncount_leavers()
    if draft.before.waiting:
        draft.start_if_full()


def _hand_over(number: int, newcomer: StoredSeat, moves_made: int, draft: Draft) -> None:
    setup, old = draft.setup, draft.setup.stored.seats[number]
    if number in setup.stored.forfeits or number in draft.game.out:
        raise OUT_OF_THE_GAME()
    if len(old.replaced) >= MOST_PER_SEAT:
        raise TOO_LARGE(field="substitutes", limit=MOST_PER_SEAT)
    seat = StoredSeat(replaced=old.replaced)
    seat.MergeFrom(newcomer)
    seat.replaced.add(
        seat=number,
        player_id=old.player_id,
        display_name=setup.seat_name(number),
        bot_level=old.bot_level or None,
        until_move=moves_made,
        time=timestamp(draft.now),
        seals=new_seals(1)[0],
    )
    draft.set_seats({number: seat})
    with draft.editing() as stored:
        stored.no_gain[:] = [each for each in stored.no_gain if each != number]
        if stored.waited_ms:
            stored.waited_ms[number] = 0
    if draft.before.asked_at[number]:  # a full clock, and a new prompt so that notices and webhooks call the newcomer
        waited = [0 if other == number else draft.now - since for other, since in enumerate(draft.before.asked_at)]
        draft.set_clocks(waited, ask_anew=True)


def _let_in(player_id: str, draft: Draft) -> None:
    """Someone whose seat was cleared may join again once they are given one."""
    if player_id in draft.setup.stored.removed:
        with draft.editing() as stored:
            stored.removed.remove(player_id)


def _send_away(player_id: str, draft: Draft) -> None:
    """A host would still get the record, and with it the hand. So if no player can take over, the backend does."""
    if player_id == BACKEND_ID:
        return
    commands.keep_out(player_id, draft)
    hosting.after_going(player_id, draft)
    if draft.setup.host_id == player_id:
        draft.set_controls(host_id=BACKEND_ID)
        with draft.editing() as stored:
            stored.host_left = False
