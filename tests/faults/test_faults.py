"""The short run: each fault, on the store that it belongs to. CARDTABLE_WHOLE=1 takes every store instead of two."""

import sys
from pathlib import Path

import pytest

from cardtable.games.registry import all_games
from tests.faults.checker import LOST, MISSED
from tests.faults.deployment import deployed
from tests.faults.faults import OWN_FAULTS, SHARED_FAULTS, kill_redis
from tests.faults.leftovers import check_leftovers
from tests.faults.trial import Trial
from tests.support.sampling import WHOLE

SMALL = {"seed": 1, "moves": 500, "tables_at_once": 10}
# A killed shard may hold no table where a person is to move, so one kill can pass unnoticed.
MORE_FAULTS = {"single": SHARED_FAULTS, "sentinel": [], "cluster": [kill_redis] * 3, "tls-cluster": [], "sqlite": []}
STORES = OWN_FAULTS if WHOLE else ["single", "tls-cluster"]
KINDS = [pytest.param(kind, marks=[pytest.mark.tools] * (kind == "tls-cluster")) for kind in STORES]


@pytest.mark.parametrize("kind", KINDS)
def test_no_fault_loses_or_doubles_a_move_or_a_result_or_stalls_a_table(kind):
    faults = [*dict.fromkeys(OWN_FAULTS[kind]), *MORE_FAULTS[kind]]
    with deployed(kind) as deployment:
        outcome = Trial(faults, **SMALL).run(deployment)
        assert outcome.findings == []
        if kind in ("single", "sqlite"):
            assert check_leftovers(deployment) == []
    assert outcome.tally.acknowledged >= SMALL["moves"]
    assert outcome.tally.retried, "no client noticed a fault"
    assert any(result.rating_change for player in outcome.counts for result in player.results)
    assert {table.game for table in outcome.tables} == {rules.id for rules in all_games()}


def test_the_checker_catches_a_store_without_the_stamp_check():
    unstamped = [sys.executable, str(Path(__file__).with_name("unstamped.py"))]
    with deployed("single", unstamped) as deployment:
        outcome = Trial([], stall_seconds=3, **SMALL).run(deployment)
    assert {LOST, MISSED} <= {finding.kind for finding in outcome.findings}
