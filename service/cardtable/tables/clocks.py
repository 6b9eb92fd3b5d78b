"""The commands by which the host of a private table pauses it, resumes it and changes its timer."""

import math

from cardtable.engine.events import PauseChanged, TimerChanged
from cardtable.engine.reasons import NOT_STARTED
from cardtable.identity.caller import Caller
from cardtable.tables import reasons
from cardtable.tables.draft import Draft
from cardtable.tables.hosting import check_host
from cardtable.tables.settings import LONGEST_TIMEOUT
from cardtable.texts.fields import milliseconds
from cardtable.v1.service_pb2 import SetTimerRequest
from cardtable.v1.views_pb2 import ON_TIMEOUT_FORFEIT


def pause(caller: Caller, draft: Draft) -> None:
    """A paused table asks nobody, so no clock runs and no bot is due."""
    _check_private_host(caller, draft)
    if draft.before.waiting:
        raise NOT_STARTED()
    if draft.setup.paused:
        return
    draft.set_controls(paused=True)
    with draft.editing() as stored:
        stored.waited_ms[:] = [draft.now - since if since else 0 for since in draft.before.asked_at]
    draft.game.events.append(PauseChanged(True))


def resume(caller: Caller, draft: Draft) -> None:
    """Those who are waited for get a new prompt, so that notices and webhooks call them back."""
    _check_private_host(caller, draft)
    if not draft.setup.paused:
        return
    draft.set_controls(paused=False)
    draft.set_clocks(draft.setup.stored.waited_ms, ask_anew=True)
    with draft.editing() as stored:
        stored.ClearField("waited_ms")
    draft.game.events.append(PauseChanged(False))


def set_timer(caller: Caller, request: SetTimerRequest, draft: Draft) -> None:
    """The clocks start again, so that a shorter limit runs nobody out of time on the spot."""
    _check_private_host(caller, draft)
    if not request.HasField("turn_timeout"):
        raise reasons.MISSING_FIELD(field="turnTimeout")
    old, new = draft.setup.turn_timeout, milliseconds("turnTimeout", request.turn_timeout, LONGEST_TIMEOUT)
    if new == old:
        return
    shorter = (new or math.inf) < (old or math.inf)
    if shorter and draft.setup.stored.on_timeout == ON_TIMEOUT_FORFEIT and not caller.backend:
        raise reasons.TIMER_TOO_SHORT()  # or the host could win at will, by a limit that nobody can meet
    draft.set_controls(turn_timeout_ms=new)
    draft.set_clocks([0] * len(draft.game.seats))
    with draft.editing() as stored:
        stored.ClearField("waited_ms")
    draft.game.events.append(TimerChanged(new))


def _check_private_host(caller: Caller, draft: Draft) -> None:
    check_host(caller, draft)
    if draft.setup.stored.public or (draft.setup.rated and not caller.backend):
        raise reasons.CLOCKS_ARE_FIXED()
