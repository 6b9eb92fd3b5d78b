"""The limit on file descriptors. When they run out, the event loop would only drop new connections, and say nothing."""

import logging
import os
import resource
from contextlib import suppress

from prometheus_client import Gauge

_RESERVE = 64
_OPEN_MAX = 10240
"""What macOS grants. Its hard limit is "unlimited", which it refuses as a soft one."""

log = logging.getLogger(__name__)
RUN_OUT = Gauge("cardtable_process_out_of_descriptors", "Whether connections are refused for lack of file descriptors")
_run_out = False


def raise_limit() -> None:
    """As far as the system allows, since each watcher holds a socket."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _finite(hard), min(_finite(hard), _OPEN_MAX):
        with suppress(ValueError, OSError):
            if wanted > _finite(soft):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return


def for_clients() -> int:
    """How many descriptors clients may bring the process to. The rest is kept for the store, probes and metrics."""
    limit = _limit()
    return limit - min(_RESERVE, limit // 4)


def have_run_out() -> bool:
    """As of the last check."""
    return _run_out


async def check() -> None:
    """A new descriptor takes the lowest free number, so one tells whether all below it are in use."""
    global _run_out
    before = _run_out
    try:
        os.close(lowest_free := os.open(os.devnull, os.O_RDONLY))
        _run_out = lowest_free >= for_clients()
    except OSError:
        _run_out = True
    RUN_OUT.set(_run_out)
    if _run_out and not before:
        log.error("Too many open files: new connections are refused. Raise the limit of %d (ulimit -n).", _limit())
    elif before and not _run_out:
        log.info("There are file descriptors again")


def _limit() -> int:
    return _finite(resource.getrlimit(resource.RLIMIT_NOFILE)[0])


def _finite(limit: int) -> int:
    return _OPEN_MAX if limit == resource.RLIM_INFINITY else limit
