"""What people may do to a table, and when. Each command changes a draft or raises a refusal, and touches no store."""

import hmac
import re

from cardtable.engine import EndReason, Move
from cardtable.engine.actions import from_action
from cardtable.engine.game import cards_by_number
from cardtable.engine.moves import NotAMove
from cardtable.engine.reasons import ALREADY_FINISHED, NOT_STARTED, UNREADABLE_MOVE
from cardtable.identity.caller import Caller
from cardtable.tables import reasons
from cardtable.tables.draft import Draft
from cardtable.tables.log import Ended, RematchMade
from cardtable.tables.setup import Setup
from cardtable.tables.table import Table
from cardtable.texts.fields import within
from cardtable.texts.reasons import TOO_LARGE, UNAVAILABLE
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.events_pb2 import STATUS_PLAYING
from cardtable.v1.storage_pb2 import StoredSeat

MAX_ENTROPY, ENTROPY_PER_PLAYER = 128, 4


def open_table(planned: Setup, draft: Draft) -> None:
    """The first version: the planned seats, and the deal if they are all filled."""
    draft.set_seats(dict(enumerate(planned.stored.seats)))
    draft.start_if_full()
    draft.forced = True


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
    if table.setup.stored.seats[seat].away:
        back = draft.setup.seat(seat)
        back.away = False
        draft.set_seats({seat: back})


def seat_in_play(caller: Caller, table: Table) -> int:
    seat = table.setup.seat_of.get(caller.player_id)
    if seat is None:
        raise reasons.NOT_SEATED()
    if table.status != STATUS_PLAYING:
        raise NOT_STARTED() if table.waiting else ALREADY_FINISHED()
    table.setup.check_playable()
    if caller.player_id not in table.setup.present:
        raise reasons.SEAT_FORFEITED() if seat in table.setup.stored.forfeits else reasons.NOT_SEATED()
    return seat


def check_join(caller: Caller, request: pb.JoinTableRequest, table: Table) -> int:
    """The seat that a caller gets."""
    setup, stored = table.setup, table.setup.stored
    own = setup.seat_of.get(caller.player_id)
    code = re.sub(r"[\s-]", "", request.invite_code).upper().encode()
    welcome = stored.public or caller.backend or caller.player_id in (*setup.people, *stored.invited)
    if not welcome and not hmac.compare_digest(code, stored.invite_code.encode()):
        raise reasons.WRONG_INVITE_CODE()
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
    if own in table.setup.stored.forfeits:
        raise reasons.SEAT_FORFEITED()
    _add_entropy(caller, request.entropy, draft)
    if not caller.backend and caller.player_id not in table.setup.people:
        with draft.editing() as stored:
            stored.counted_for.append(caller.player_id)
    name = caller.display_name if own is None else table.setup.stored.seats[own].display_name or caller.display_name
    vacated = {} if own is None else {own: StoredSeat()}
    draft.set_seats(vacated | {number: StoredSeat(player_id=caller.player_id, display_name=name)})
    if table.waiting:
        draft.start_if_full()


def join_match(caller: Caller, fill_at: int, draft: Draft) -> None:
    """Join as a stranger. At a table that FindTable made, bots come as soon as the least patient player wants them."""
    if fill_at and draft.before.waiting and draft.setup.stored.matched:
        with draft.editing() as stored:
            stored.fill_at = min(stored.fill_at or fill_at, fill_at)
    if draft.before.waiting and caller.player_id not in draft.setup.seat_of:
        with draft.editing() as stored:
            stored.seekers[:] = [*sorted(draft.setup.seat_of.keys() & stored.seekers), caller.player_id]
    join(caller, pb.JoinTableRequest(), draft)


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
    if table.finished:
        raise ALREADY_FINISHED()
    seat = draft.setup.copy().seats[number]
    if not table.waiting:
        seat.left = True
        draft.set_seats({number: seat})
        if number in draft.game.out and number not in table.setup.bots:
            with draft.editing() as stored:
                stored.left_when_out.append(number)
        return
    draft.set_seats({number: StoredSeat()})
    with draft.editing() as stored:
        if number != own and seat.player_id in stored.invited:
            stored.invited.remove(seat.player_id)
        if seat.player_id in set(stored.counted_for) - draft.setup.people:
            stored.counted_for.remove(seat.player_id)
        if not draft.setup.seat_of:
            stored.fill_at = 0


def start(caller: Caller, request: pb.StartTableRequest, draft: Draft) -> None:
    _check_host(caller, draft)
    if not draft.before.waiting:
        raise reasons.ALREADY_STARTED()
    if draft.setup.matched_by_rating:
        raise reasons.SEATED_BY_RATING()
    _add_entropy(caller, request.entropy, draft)
    draft.start()


def end(caller: Caller, draft: Draft) -> None:
    _check_host(caller, draft)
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


def _check_host(caller: Caller, draft: Draft) -> None:
    if caller.player_id != draft.setup.host_id:
        raise reasons.NOT_HOST()
    if draft.before.finished:
        raise ALREADY_FINISHED()


def _add_entropy(caller: Caller, entropy: str, draft: Draft) -> None:
    known = draft.setup.stored
    if len(entropy) > MAX_ENTROPY:
        raise TOO_LARGE(field="entropy", limit=MAX_ENTROPY)
    if not entropy or (caller.player_id, entropy) in zip(known.entropy_from, known.entropy, strict=True):
        return
    if not draft.before.waiting:
        raise reasons.ALREADY_STARTED()
    crowded = len(known.entropy) >= 2 * ENTROPY_PER_PLAYER * len(known.seats) and caller.player_id != known.host_id
    if crowded or list(known.entropy_from).count(caller.player_id) >= ENTROPY_PER_PLAYER:
        raise TOO_LARGE(field="entropy", limit=f"{ENTROPY_PER_PLAYER} × {MAX_ENTROPY}")
    with draft.editing() as stored:
        stored.entropy.append(entropy)
        stored.entropy_from.append(caller.player_id)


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
