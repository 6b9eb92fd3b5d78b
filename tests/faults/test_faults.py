"""The short run: the quick faults, on two stores. CARDTABLE_WHOLE=1 takes every fault and every store."""

import sys
from pathlib import Path

import pytest

from cardtable.games.registry import all_games
from tests.faults.checker import LOST, MISSED
from tests.faults.deployment import deployed
from tests.faults.faults import (
    OWN_FAULTS,
    SHARED_FAULTS,
    drain_service,
    kill_gateway,
    overload,
    pause_redis,
    pause_service,
    set_clock_wrong,
)
from tests.faults.leftovers import check_leftovers
from tests.faults.trial import Trial
from tests.support.sampling import sized

SMALL = {"seed": 1, "moves": 500, "tables_at_once": 10}
# Each of these takes seconds, in which the crowd plays flat out, and each has a test of its own besides.
LEFT_OUT = sized({pause_redis, pause_service, overload, set_clock_wrong, drain_service, kill_gateway}, whole=set())
KINDS = [pytest.param(kind, marks=[pytest.mark.tools] * (kind == "tls-cluster")) for kind in OWN_FAULTS]


@pytest.mark.sampled("single", "tls-cluster")
@pytest.mark.parametrize("kind", KINDS)
def test_no_fault_loses_or_doubles_a_move_or_a_result_or_stalls_a_table(kind):
    own, shared = list(dict.fromkeys(OWN_FAULTS[kind])), SHARED_FAULTS if kind == "single" else []
    faults = [fault for fault in (*own, *shared) if fault not in LEFT_OUT]
    with deployed(kind) as deployment:
        # A killed shard may hold no table where a person is to move, so one kill can pass unnoticed.
        outcome = Trial(faults, encores=(own[-1],) * 8, **SMALL).run(deployment)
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
