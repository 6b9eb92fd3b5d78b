"""Both SDKs follow a guest from their first game to their erasure, while every call's first reply is lost."""

import json

import pytest

from cardtable.client import Client, Unavailable
from cardtable.client.over_grpc import GrpcTransport
from cardtable.v1.admin_pb2 import AuditAction
from tests.clients.test_typescript import run
from tests.support.nodes import BACKEND_KEY

STORY = {
    "moves": 1,
    "found": 1,
    "exported": 1,
    "banned": [True, False],
    "audit": ["SIGN_OUT", "UNBAN", "BAN", "LINK"],
    "erased": 0,
}


class Lossy(GrpcTransport):
    loses = False

    async def call(self, method, request, headers):
        reply = await super().call(method, request, headers)
        self.loses = not self.loses
        if self.loses:
            raise Unavailable("NO_ANSWER", "The reply was lost.")
        return reply


def in_python(node, subject):
    with Client(Lossy(node.target), token=BACKEND_KEY) as backend:
        guest, user, other = backend.guest("Ada"), backend.acting_for(subject), backend.guest("Bob")
        table = guest.create_table("patience")
        table.move("draw")
        story = {"moves": sum(event.HasField("move_made") for event in table.events())}
        user.link_guest(guest.token)
        story["found"] = len(list(backend.search_tables(player_id=subject)))
        story["exported"] = len(user.export_player().tables)
        accesses = backend.ban_player(subject, duration=60), backend.unban_player(subject)
        story["banned"] = [access.HasField("ban") for access in accesses]
        backend.sign_out_player(subject)
        story["audit"] = [AuditAction.Name(entry.action) for entry in backend.audit_entries(subject)]
        other.erase_player("me")
        backend.erase_player(subject)
        return story | {"erased": len(list(backend.search_tables(player_id=subject)))}


def in_typescript(node, subject):
    return json.loads(run("test/live/lossy.js", node.url, BACKEND_KEY, subject))


@pytest.mark.parametrize("tell", [in_python, pytest.param(in_typescript, marks=pytest.mark.node)])
def test_each_call_acts_once(node, tell):
    story = tell(node, tell.__name__)
    actions = [action.removeprefix("AUDIT_ACTION_") for action in story["audit"]]
    assert story | {"audit": [action for action in actions if action != "EXPORT"]} == STORY
