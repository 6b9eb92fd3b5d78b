import pytest

from cardtable.runtime import load


@pytest.fixture(autouse=True)
def patient_locks(monkeypatch):
    """A burst takes turns at a lock, which on a busy machine would refuse those who wait too long in real time."""
    monkeypatch.setattr(load, "BACKLOG_SECONDS", 60)
    monkeypatch.setattr(load, "LONGEST_WAIT", 60)
