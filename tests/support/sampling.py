"""The tests run a sample of their longer work, the same in every run. CARDTABLE_WHOLE=1 runs all of it.

`@pytest.mark.sampled(2)` keeps two of a test's cases, and `@pytest.mark.sampled("pesten", "toepen")` those with these
ids. Inside a test, `sized` chooses a count and `some` thins a list.
"""

import os
import zlib
from collections import defaultdict

WHOLE = bool(os.environ.get("CARDTABLE_WHOLE"))


def sized(usual, *, whole):
    return whole if WHOLE else usual


def some(items, count):
    """So many of the items, evenly spread from the first to the last."""
    items = list(items)
    if WHOLE or len(items) <= count:
        return items
    return [items[step * (len(items) - 1) // max(count - 1, 1)] for step in range(count)]


def left_out(items):
    """Those of pytest's items that are not in the sample of a test that is marked `sampled`."""
    tests = defaultdict(list)
    for item in items:
        if not WHOLE and (mark := item.get_closest_marker("sampled")):
            tests[item.path, item.originalname, mark.args].append(item)
    return [case for (*_, wish), cases in tests.items() for case in _others(cases, wish)]


def _others(cases, wish):
    """A test of which no named case is there, as after `-k`, keeps the cases that it has."""
    kept = _varied(cases, *wish) if isinstance(wish[0], int) else [case for case in cases if case.callspec.id in wish]
    return [case for case in cases if kept and case not in kept]


def _varied(cases, count):
    """Each next case has the most values that none before it had. A hash breaks ties, so that tests differ."""

    def values(case):
        return {(name, id(value)) for name, value in case.callspec.params.items()}

    rest, kept, seen = sorted(cases, key=lambda case: zlib.crc32(case.name.encode())), [], set()
    while rest and len(kept) < count:
        kept.append(case := max(rest, key=lambda case: len(values(case) - seen)))
        rest.remove(case)
        seen |= values(case)
    return kept
