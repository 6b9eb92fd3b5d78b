"""gRPC's threads and the blocking client's do not survive a fork, so a call in the child would wait for ever."""

import os

_connected_in: int | None = None


def spare_children() -> None:
    """gRPC's own fork handlers can't work beside its asyncio API, and now and then abort the child. Call this first."""
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")


def note_connection() -> None:
    global _connected_in
    _connected_in = os.getpid()


def is_forked() -> bool:
    """Whether this process is a copy of one that had connected."""
    return _connected_in not in (None, os.getpid())


def refuse_if_forked() -> None:
    if is_forked():
        raise RuntimeError(
            "This process was forked from one that had already called Cardtable, and gRPC does not survive a fork. "
            "Make the first call after the fork (in gunicorn's post_fork, or Celery's worker_process_init), "
            'or start processes with multiprocessing\'s "spawn".'
        )
