from tests.faults.deployment import deployed
from tests.faults.outage import OUTAGES, measure


def test_with_redis_down_or_frozen_every_call_gets_503_and_afterwards_the_nodes_recover():
    with deployed("single") as deployment:
        for outage in OUTAGES:
            answers = measure(deployment, outage, rounds=1)
            assert {name: status for name, status, _ in answers} == {name: 503 for name, _, _ in answers}
