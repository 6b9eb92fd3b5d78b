"""Named people at arranged tables of Pesten, on a node in this process."""

from functools import partial

import msgspec

from cardtable.identity.caller import Caller
from cardtable.records.verification import Kept, verify
from cardtable.tables.scheduler import HEAD_START_MS
from cardtable.v1.views_pb2 import EndReason
from cardtable.webhooks.payloads import payloads
from tests.support.in_process import BACKEND, DEAL

ADA, BOB, CAS = (Caller(f"user:{name.lower()}", name) for name in ("Ada", "Bob", "Cas"))
ONE_CARD = {"hands": ["5H", "6H"], "stock": "3H"}
"""Whoever moves first wins."""
THREE_HANDS = {"hands": [*DEAL["hands"], "9S 9D 6S 6D"], "stock": DEAL["stock"]}
TIMER = {"turn_timeout": {"seconds": 60}}
FORFEIT = TIMER | {"on_timeout": "ON_TIMEOUT_FORFEIT"}


def plan(*people):
    return [{"player_id": person.player_id} for person in people]


async def dealt(api, by=BACKEND, **fields):
    """The id of a new table, by default with Ada on turn and Bob."""
    usual = {"game": "pesten", "seat_plan": plan(ADA, BOB), "practice": DEAL}
    return (await api.CreateTable(by, **usual | fields)).table_id


async def among_friends(api, *friends, **fields):
    """As `dealt`, but Ada is the host, and her friends have accepted."""
    table_id = await dealt(api, ADA, seat_plan=plan(ADA, *friends), **fields)
    for friend in friends:
        await api.JoinTable(friend, table_id=table_id)
    return table_id


async def after(api, seconds, table_id, viewer=BACKEND):
    """The view once a moment more than this time has passed, and all that came due is done."""
    api.node.clock.advance(seconds + (HEAD_START_MS + 1) / 1000)
    await api.attend()
    return await api.GetView(viewer, table_id=table_id)


async def ending(api, table_id):
    """The reason, the winners, each seat's rank and the notes of a finished table, whose record must verify."""
    view, record = await api.GetView(BACKEND, table_id=table_id), await api.GetRecord(BACKEND, table_id=table_id)
    verdict = verify((await api.node.repository.read(table_id)).setup.rules, record, Kept(digest=view.digest))
    assert not any("ranks it otherwise" in line for line in verdict.unchecked)
    result = view.result
    ranks = [place.rank for place in sorted(result.ranking, key=lambda place: place.seat)]
    return EndReason.Name(result.reason).removeprefix("END_REASON_"), result.winners, ranks, result.notes


def webhooks_of(api):
    """A list that gets the body of each webhook from now on."""
    bodies = []
    api.node.repository.on_commit.append(partial(_note_webhooks, bodies))
    return bodies


def _note_webhooks(bodies, before, table, entry):
    bodies.extend(msgspec.to_builtins(payloads(before, table, now=1)))
