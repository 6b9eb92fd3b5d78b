from tests.faults.deployment import deployed
from tests.faults.outage import measure
from tests.support.redis import wait_until
from tests.support.rest import Player


def test_with_redis_down_or_frozen_every_call_gets_503_and_afterwards_the_nodes_recover():
    with deployed("single") as deployment:
        anyone = [Player(gateway.url) for gateway in deployment.gateways]
        for outage in ("killed", "frozen"):
            answers = measure(deployment, outage, rounds=1)
            assert {name: status for name, status, _ in answers} == {name: 503 for name, _, _ in answers}
            wait_until(
                lambda: all(each.send("GET", "/v1/tables").is_success for each in anyone), "the nodes to recover"
            )
