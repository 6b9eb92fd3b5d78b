"""More calls than a node can take."""

import time

import grpc

from cardtable.v1 import service_pb2 as pb
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.faults.routes import PATIENCE_SECONDS
from tests.support.nodes import BACKEND_KEY

STREAMS, COMMANDS = 8, 1000


def flood(node):
    """Makes many thousand moves at once at tables that don't exist, until the node answers some with `OVERLOADED`."""
    commands = [pb.Command(id=n, make_move={"table_id": f"t{n}", "text": "draw"}) for n in range(1, COMMANDS + 1)]
    batch, give_up = pb.PlayRequest(commands=commands), time.monotonic() + PATIENCE_SECONDS
    with grpc.insecure_channel(node.target, [("grpc.enable_http_proxy", 0)]) as channel:
        play, streams = TableServiceStub(channel).Play, STREAMS
        while time.monotonic() < give_up:
            calls = [play(iter([batch]), metadata=_as_player(n), timeout=PATIENCE_SECONDS) for n in range(streams)]
            reasons = {reply.error.reason for call in calls for response in call for reply in response.replies}
            if "OVERLOADED" in reasons:
                return
            streams *= 2
    raise TimeoutError("The node never said that it was overloaded")


def _as_player(number):
    """Each stream has its own player, so that no limit on one's rate stops the flood first."""
    return [("authorization", f"Bearer {BACKEND_KEY}"), ("cardtable-player", f"flood-{number}")]
