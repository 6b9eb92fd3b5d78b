"""The long suites run a sample, unless CARDTABLE_WHOLE is set."""

import os

WHOLE = bool(os.environ.get("CARDTABLE_WHOLE"))
