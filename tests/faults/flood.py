"""More calls than a node can take."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import grpc

from cardtable.v1 import service_pb2 as pb
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.support.nodes import BACKEND_KEY

STREAMS, BATCH, PAUSE_SECONDS, PATIENCE_SECONDS = 4, 400, 0.1, 60


def flood(node):
    """Sends moves for tables that don't exist, faster and faster, until the node answers one with `OVERLOADED`."""
    refused = threading.Event()

    def batches():
        for number in itertools.count():
            time.sleep(PAUSE_SECONDS * 0.95**number)
            if refused.is_set():
                return
            ids = range(number * BATCH + 1, (number + 1) * BATCH + 1)
            yield pb.PlayRequest(commands=[{"id": n, "make_move": {"table_id": f"t{n}", "text": "draw"}} for n in ids])

    def stream(number):
        """Each has its own player, so that no limit on one's rate stops the flood first."""
        player = [("authorization", f"Bearer {BACKEND_KEY}"), ("cardtable-player", f"flood-{number}")]
        for response in TableServiceStub(channel).Play(batches(), metadata=player, timeout=PATIENCE_SECONDS):
            if any(reply.error.reason == "OVERLOADED" for reply in response.replies):
                refused.set()

    with grpc.insecure_channel(node.target, [("grpc.enable_http_proxy", 0)]) as channel, ThreadPoolExecutor() as pool:
        list(pool.map(stream, range(STREAMS)))
