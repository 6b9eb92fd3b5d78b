import json
import logging
from collections import Counter

import grpc
import pytest

from cardtable.runtime import logs, tracing
from cardtable.v1.service_pb2 import Command, GetViewRequest, ListGamesRequest
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.support.nodes import Node
from tests.support.rest import at
from tests.support.sockets import PlayClient
from tests.support.tables import two_people


def traceparent(number, flags="01"):
    return f"00-{number:032x}-00f067aa0ba902b7-{flags}"


VALID = traceparent(0xABC)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (VALID, VALID),
        (f"01{VALID[2:]}-more", f"01{VALID[2:]}"),
        *((bad, "") for bad in ("", VALID[:-1], VALID.upper(), f"{VALID}-more", f"{VALID}\n", f"{VALID}, {VALID}")),
        *((bad, "") for bad in (f"ff{VALID[2:]}", traceparent(0), VALID.replace("f067aa0ba902b7", "0" * 14))),
    ],
)
def test_a_malformed_traceparent_is_ignored(text, expected):
    assert tracing.read_traceparent(text) == expected


def test_sampled_calls_cannot_fill_the_log(monkeypatch):
    monkeypatch.setattr(logs, "monotonic", lambda: -1)
    levels = Counter(tracing.level_for(VALID) for _ in range(tracing.LINES_PER_SECOND + 5))
    assert levels == {logging.INFO: tracing.LINES_PER_SECOND, logging.DEBUG: 5}


async def test_a_traceparent_reaches_the_logs_of_both_tiers(tmp_path):
    move, call, command, direct = map(traceparent, (1, 2, 3, 4))
    with (
        Node(tmp_path, tier="service") as service,
        Node(tmp_path, "--service", service.target, tier="gateway") as gateway,
    ):
        ada, _, view = two_people(gateway)
        ada.ok("POST", at(view, "moves"), {"text": "play 5H"}, headers={"traceparent": move, "X-Request-Id": "r-1"})
        ada.ok("GET", "/v1/games", headers={"traceparent": call})
        for unlogged in traceparent(5, flags="00"), "00-nonsense":
            ada.ok("GET", at(view), headers={"traceparent": unlogged})
        client = await PlayClient.open(gateway.url)
        await client.send(Command(id=1, traceparent=command, get_view=GetViewRequest(table_id=view["tableId"])))
        assert (await client.reply()).view.version
        await client.socket.close()
        with grpc.insecure_channel(service.target, [("grpc.enable_http_proxy", 0)]) as channel:
            TableServiceStub(channel).ListGames(ListGamesRequest(), metadata=[("traceparent", direct)])

    def traced(node):
        lines = [line for line in map(json.loads, node.log.splitlines()) if "traceparent" in line]
        assert lines[0]["request_id"] == "r-1" and view["tableId"] not in node.log
        return {line["traceparent"]: line["method"] for line in lines}

    assert traced(gateway) == {move: "MakeMove", call: "ListGames", command: "GetView"}
    assert traced(service) == traced(gateway) | {direct: "ListGames"}
