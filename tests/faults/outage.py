"""How soon callers get 503 while Redis is down or frozen: `python -m tests.faults.outage`."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import grpc

from cardtable.v1 import service_pb2 as pb
from cardtable.v1.service_pb2_grpc import TableServiceStub
from tests.benchmarks.measure import print_table
from tests.faults.deployment import REDIS_STORES, deployed
from tests.support.redis import wait_until
from tests.support.rest import Player, at
from tests.support.tables import two_people

ROUNDS = 3
"""Of calls. The first meets nodes that know nothing yet, and the later ones nodes that are not ready."""
HANG_SECONDS = 60
OUTAGES = {"frozen": ("freeze", "thaw"), "killed": ("kill", "start")}


def measure(deployment, outage, rounds=ROUNDS):
    """For each call, made all at once in each round: its name, its HTTP status, and the seconds that it took."""
    with grpc.insecure_channel(deployment.services[0].target) as channel:
        calls = _calls(deployment.gateways[0], TableServiceStub(channel))
        with _redis_out(deployment, outage), ThreadPoolExecutor(len(calls)) as pool:
            return [answer for _ in range(rounds) for answer in pool.map(_timed, calls.items())]


@contextmanager
def _redis_out(deployment, outage):
    begin, end = OUTAGES[outage]
    for server in deployment.redis_servers:
        getattr(server, begin)()
    yield
    for server in deployment.redis_servers:
        getattr(server, end)()
    anyone = Player(deployment.gateways[0].url)
    wait_until(lambda: anyone.send("POST", "/v1/tables", {"game": "pesten"}).is_success, "the nodes to recover")


def _calls(gateway, stub):
    ada, bob, table = two_people(gateway)
    move, signed = {"text": "play 5H", "requestId": "once"}, [("authorization", f"Bearer {ada.token}")]
    over_rest = {
        "REST move": partial(ada.send, "POST", at(table, "moves"), move),
        "REST view": partial(ada.send, "GET", at(table)),
        "REST long poll": partial(bob.send, "GET", at(table), after=table["version"]),
        "REST stream": partial(bob.send, "GET", at(table, "updates")),
        "REST new table": partial(ada.send, "POST", "/v1/tables", {"game": "pesten", "requestId": "table"}),
        "REST quick match": partial(Player(gateway.url).send, "POST", "/v1/matches", {"game": "toepen"}),
        "REST list": partial(ada.send, "GET", "/v1/tables"),
    }
    request = pb.MakeMoveRequest(table_id=table["tableId"], text=move["text"], request_id=move["requestId"])

    def unary():
        code = stub.MakeMove.future(request, metadata=signed, timeout=HANG_SECONDS).code()
        return 503 if code is grpc.StatusCode.UNAVAILABLE else code

    def play():
        commands = iter([pb.PlayRequest(commands=[pb.Command(id=1, make_move=request)])])
        responses = stub.Play(commands, metadata=signed, timeout=HANG_SECONDS)
        return next(reply.error.code for response in responses for reply in response.replies)

    statuses = {name: lambda send=send: send().status_code for name, send in over_rest.items()}
    return statuses | {"gRPC move": unary, "Play move": play}


def _timed(named_call):
    name, call = named_call
    began = time.monotonic()
    return name, call(), time.monotonic() - began


def main():
    rows = []
    for kind in REDIS_STORES:
        with deployed(kind) as deployment:
            measured = {outage: measure(deployment, outage) for outage in OUTAGES}
        for outage, answers in measured.items():
            name, _, seconds = max(answers, key=lambda answer: answer[2])
            rows.append([kind, outage, len(answers), sum(status == 503 for _, status, _ in answers), seconds, name])
    print_table(["Store", "Redis is", "Calls", "503s", "Slowest, s", "Which"], rows)


if __name__ == "__main__":
    main()
