from random import Random

import pytest

from cardtable.testing import examples
from tests.support.sampling import sized

SECRECY_CHECKED = sized(0.2, whole=1)


@pytest.fixture(autouse=True)
def sampled_secrecy(monkeypatch):
    """An `Example` checks secrecy for each viewer at each move, which is nine tenths of what a test of a rule costs."""
    rng = Random(0)

    def now_and_then(check):
        return lambda *arguments: rng.random() < SECRECY_CHECKED and check(*arguments)

    for name in "check_step", "check_snapshot":
        monkeypatch.setattr(examples, name, now_and_then(getattr(examples, name)))
