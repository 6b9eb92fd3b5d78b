"""Every registered game goes through the suite. CARDTABLE_WHOLE=1 runs all of it instead of a sample."""

import pytest

from cardtable.games.registry import all_games
from cardtable.testing.suite import cases, check_case
from tests.support.sampling import WHOLE


def traits(rules, case):
    """What a case tries: options, a version of the rules, and the fewest or the most seats."""
    seats = {("seats", case.seats)} if case.seats in (rules.min_seats, rules.max_seats) else set()
    return seats | {("rules", case.began_under), *((name, repr(value)) for name, value in case.options.items())}


def sample(rules):
    """The usual rules, and few cases more that between them have every trait."""
    pool = cases(rules)
    chosen = pool[:1]
    missing = set().union(*(traits(rules, case) for case in pool))
    while missing := missing - traits(rules, chosen[-1]):
        chosen.append(max(pool, key=lambda case: (len(traits(rules, case) & missing), -case.seats)))
    return chosen


CASES = [(rules, case) for rules in all_games() for case in (cases(rules, whole=True) if WHOLE else sample(rules))]


@pytest.mark.parametrize(("rules", "case"), CASES, ids=[f"{rules.id}-{case.seed}" for rules, case in CASES])
def test_a_random_game_keeps_every_promise(rules, case):
    check_case(rules, case, looks=30 if WHOLE else 4)
