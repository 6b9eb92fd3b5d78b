"""As `wrong_clock.py`, but the node does not go by the store's clock, so for the node that time has really passed."""

import runpy
from pathlib import Path

from cardtable.runtime.clock import Clock


async def keep_own_time(clock, store_time):
    pass


Clock.follow = keep_own_time
runpy.run_path(str(Path(__file__).with_name("wrong_clock.py")))
