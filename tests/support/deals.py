"""In the test's own process, new tables get their ids and shuffles from the test's name, so that a failure repeats.

CARDTABLE_TEST_SEED=anything gives every test other ones. Nodes in other processes shuffle as they always do.
"""

import os
from random import Random
from types import SimpleNamespace

from cardtable.lobby import requests


def seed_deals(name):
    rng = Random(name + os.environ.get("CARDTABLE_TEST_SEED", ""))
    requests.os = SimpleNamespace(urandom=rng.randbytes)
