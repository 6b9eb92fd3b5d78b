"""What people may do to a table, and when. Each command changes a draft or raises a refusal, and touches no store."""

import hmac
import re

from cardtable.engine import EndReason, Move
from cardtable.engine.actions import from_action
from cardtable.engine.game import cards_by_number
from cardtable.engine.moves import NotAMove
from cardtable.engine.reasons import ALREADY_FINISHED, NOT_STARTED, OUT_OF_THE_GAME, UNREADABLE_MOVE
from cardtable.identity.caller import Caller
from cardtable.tables import hosting, reasons
from cardtable.tables.absence import own_name, taken_up
from cardtable.tables.draft import Draft
from cardtable.tables.entropy import add_entropy
from cardtable.tables.log import Ended, RematchMade
from cardtable.tables.setup import Setup
from cardtable.tables.table import Table
from cardtable.texts.fields import within
from cardtable.texts.reasons import UNAVAILABLE
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.events_pb2 import STATUS_PLAYING
from cardtable.v1.storage_pb2 import StoredSeat
from cardtable.v1.views_pb2 import ORIGIN_MATCH, ORIGIN_PLAYER

NAMED_BY_PLAYERS = (ORIGIN_PLAYER, ORIGIN_MATCH)
"""At these tables no name is the backend's choice, so until the start a player may join again under a new one."""
REMOVALS_KEPT = 100
"""A table remembers so many players whom its host removed, since the list is stored again with every move."""


def open_table(planned: Setup, draft: Draft) -> None:
    """The first version: the planned seats, and the deal if they are all filled."""
    draft.apply(planned.controls)
    draft.set_seats(dict(enumerate(planned.stored.seats)))
    draft.start_if_full()


def move(caller: Caller, request: pb.MakeMoveRequest, draft: Draft) -> None:
    table = draft.before
    seat = seat_in_play(caller, table)
    wanted = _read_move(table, request)
    if request.HasField("expected_version") and request.expected_version != table.version:
        raise reasons.STALE_VERSION(version=table.version, expected_version=request.expected_version)
    if request.HasField("prompt") and request.prompt != table.prompts[seat]:
        if draft.game.race:
            draft.play(seat, wanted)  # raises for whoever lost a race, which says more than that their prompt is old
        raise reasons.STALE_PROMPT(prompt=table.prompts[seat])
    draft.play(seat, wanted)
    if seat in table.setup.to_take_up:
        draft.set_seats({seat: taken_up(table.setup.stored.seats[seat], caller)})
        hosting.hand_on(draft)


def seat_in_play(caller: Caller, table: Table) -> int:
    """The seat for which the caller may move now."""
    seat = _seat_in_game(caller, table)
    if caller.player_id not in table.setup.present:
        _check_not_forfeited(table.setup, seat)
        raise reasons.NOT_SEATED()
    if table.setup.paused:
        raise reasons.TABLE_PAUSED()
    return seat


def _seat_in_game(caller: Caller, table: Table) -> int:
    seat = table.setup.seat_of.get(caller.player_id)
    if seat is None:
        raise reasons.NOT_SEATED()
    if table.status != STATUS_PLAYING:
        raise NOT_STARTED() if table.waiting else ALREADY_FINISHED()
    table.setup.check_playable()
    return seat


def check_join(caller: Caller, request: pb.JoinTableRequest, table: Table) -> int:
    """The seat that a caller gets."""
    setup, stored = table.setup, table.setup.stored
    own = setup.seat_of.get(caller.player_id)
    code = re.sub(r"[\s-]", "", request.invite_code).upper().encode()
    welcome = stored.public or caller.backend or caller.player_id in (*setup.people, *stored.invited)
    if not welcome and not hmac.compare_digest(code, stored.invite_code.encode()):
        raise reasons.WRONG_INVITE_CODE()
    if caller.player_id in stored.removed:
        raise reasons.REMOVED_BY_HOST()
    wanted = within("seat", request.seat, 0, len(setup.player_ids) - 1) if request.HasField("seat") else own
    if own is not None and wanted == own:
        return own
    if table.finished:
        raise ALREADY_FINISHED()
    if own is not None and not table.waiting:
        raise reasons.ALREADY_STARTED()
    if own is None and not setup.free_seats:
        raise reasons.TABLE_FULL()
    if wanted is not None and wanted not in setup.free_seats:
        raise reasons.SEAT_TAKEN(seat=wanted)
    return setup.free_seats[0] if wanted is None else wanted


def join(caller: Caller, request: pb.JoinTableRequest, draft: Draft) -> None:
    table = draft.before
    number, own = check_join(caller, request, table), table.setup.seat_of.get(caller.player_id)
    if table.finished:
        return
    _check_not_forfeited(table.setup, own)
    if not caller.backend and caller.player_id not in table.setup.people:
        with draft.editing() as stored:
            stored.counted_for.append(caller.player_id)
    seat = StoredSeat(player_id=caller.player_id) if own is None else table.setup.seat(own)
    if table.waiting and table.setup.stored.origin in NAMED_BY_PLAYERS:
        seat.provisional_name = True
    vacated = {} if own is None else {own: StoredSeat()}
    draft.set_seats(vacated | {number: taken_up(seat, caller)})
    hosting.hand_on(draft)
    add_entropy(caller.player_id, request.entropy, draft)
    if table.waiting:
        draft.start_if_full()


def join_match(caller: Caller, fill_at: int, draft: Draft) -> None:
    """Join as a stranger. At a table that FindTable made, bots come as soon as the least patient player wants them."""
    if draft.before.waiting and caller.player_id not in draft.setup.seat_of:
        with draft.editing() as stored:
            stored.seekers.append(caller.player_id)
    join(caller, pb.JoinTableRequest(), draft)
    if fill_at and draft.setup.stored.matched and not draft.game.round:
        number = draft.setup.seat_of[caller.player_id]
        seat = draft.setup.seat(number)
        seat.fill_at = min(seat.fill_at or fill_at, fill_at)
        draft.set_seats({number: seat})
        _plan_filling(draft)


def _plan_filling(draft: Draft) -> None:
    with draft.editing() as stored:
        stored.fill_at = min((seat.fill_at for seat in stored.seats if seat.fill_at), default=0)


def leave(caller: Caller, request: pb.LeaveTableRequest, draft: Draft) -> None:
    table, own = draft.before, draft.setup.seat_of.get(caller.player_id)
    if draft.setup.stored.moving_to:  # the seeker may have a seat at the other table already
        raise UNAVAILABLE()
    number = within("seat", request.seat, 0, len(draft.game.seats) - 1) if request.HasField("seat") else own
    if number is None:
        raise reasons.NOT_SEATED()
    if number in draft.setup.free_seats:
        return
    if number != own and not (table.waiting and caller.player_id == draft.setup.host_id):
        raise reasons.NOT_YOUR_SEAT(seat=number)
    if number != own and draft.setup.matched_by_rating:  # or the first seeker could pick their opponents
        raise reasons.SEATED_BY_RATING()
    if table.finished:
        raise ALREADY_FINISHED()
    seat = draft.setup.seat(number)
    if table.waiting:
        vacate(number, draft)
        if number != own and seat.player_id:
            keep_out(seat.player_id, draft)
    elif seat.unconfirmed:
        draft.abandon()
    elif not seat.left:
        seat.left, seat.away = True, False
        draft.set_seats({number: seat})
        hosting.after_going(seat.player_id, draft)


def vacate(seat: int, draft: Draft) -> None:
    """Free a seat before the start."""
    player_id = draft.setup.player_ids[seat]
    draft.set_seats({seat: StoredSeat()})
    hosting.after_going(player_id, draft)
    draft.uncount_leavers()
    with draft.editing() as stored:
        stored.seekers[:] = [each for each in stored.seekers if each != player_id]
    _plan_filling(draft)


def keep_out(player_id: str, draft: Draft) -> None:
    with draft.editing() as stored:
        if player_id in stored.invited:
            stored.invited.remove(player_id)
        stored.removed[:] = [*stored.removed, player_id][-REMOVALS_KEPT:]


def resign(caller: Caller, draft: Draft) -> None:
    """Someone who never took up their seat only declines it. Resigning again changes nothing."""
    setup = draft.setup
    if setup.seat_of.get(caller.player_id) in setup.stored.resigned:
        return
    seat = _seat_in_game(caller, draft.before)
    _check_not_forfeited(setup, seat)
    if seat in draft.game.out:
        raise OUT_OF_THE_GAME()
    if setup.stored.seats[seat].unconfirmed:
        draft.abandon()
    else:
        named = setup.seat(seat)
        named.display_name = own_name(named, caller)
        draft.set_seats({seat: named})
        draft.forfeit([seat], EndReason.RESIGNED)
        hosting.after_going(caller.player_id, draft)


def start(caller: Caller, request: pb.StartTableRequest, draft: Draft) -> None:
    if not hosting.starts_for_host(caller, draft.before):
        hosting.check_host(caller, draft)
    if not draft.before.waiting:
        raise reasons.ALREADY_STARTED()
    if draft.setup.matched_by_rating:
        raise reasons.SEATED_BY_RATING()
    add_entropy(caller.player_id, request.entropy, draft)
    draft.start()


def end(caller: Caller, draft: Draft) -> None:
    hosting.check_host(caller, draft)
    if draft.setup.stored.public and draft.setup.playable:
        raise reasons.TABLE_IS_PUBLIC()
    if draft.setup.rated and draft.before.dealt and draft.setup.playable and not caller.backend:
        raise reasons.TABLE_IS_RATED()
    draft.apply(Ended(EndReason.ENDED_BY_HOST))


def link_rematch(next_table_id: str, draft: Draft) -> None:
    if not draft.setup.stored.next_table_id:
        draft.apply(RematchMade(next_table_id))


def check_finished_for(caller: Caller, table: Table) -> None:
    """A record and a rematch are for a finished table's players and host."""
    if caller.player_id not in table.setup.people and not caller.backend:
        raise reasons.NOT_SEATED()
    if not table.finished:
        raise reasons.NOT_FINISHED()


def _check_not_forfeited(setup: Setup, seat: int | None) -> None:
    if seat in setup.stored.forfeits:
        raise reasons.SEAT_RESIGNED() if seat in setup.stored.resigned else reasons.SEAT_FORFEITED()


def _read_move(table: Table, request: pb.MakeMoveRequest) -> Move:
    rules = table.setup.rules
    if request.HasField("text"):
        return rules.read_move(request.text)
    if not request.HasField("action"):
        raise reasons.MISSING_FIELD(field="text / action")
    try:
        return from_action(request.action, cards_by_number(rules))
    except NotAMove:
        raise UNREADABLE_MOVE(text="action", examples=rules.forms) from None
