import resource

import pytest

from cardtable.runtime import descriptors

UNLIMITED = resource.RLIM_INFINITY


@pytest.mark.parametrize(
    ("soft", "hard", "most_granted", "expected"),
    [
        pytest.param(1024, 524288, 524288, 524288, id="Linux"),
        pytest.param(256, UNLIMITED, 10240, 10240, id="macOS"),
        pytest.param(256, 524288, 10240, 10240, id="macOS with a hard limit that its kernel does not grant"),
        pytest.param(50000, UNLIMITED, 60000, 50000, id="raised already"),
        pytest.param(UNLIMITED, UNLIMITED, 0, UNLIMITED, id="no limit"),
        pytest.param(256, UNLIMITED, 0, 256, id="nothing granted"),
    ],
)
def test_the_limit_on_open_files_rises_as_far_as_the_system_allows(monkeypatch, soft, hard, most_granted, expected):
    limits = [soft, hard]

    def setrlimit(kind, wanted):
        if wanted[0] == UNLIMITED or wanted[0] > most_granted:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda kind: tuple(limits))
    monkeypatch.setattr(resource, "setrlimit", setrlimit)
    descriptors.raise_limit()
    assert limits == [expected, hard]
    assert 100 < descriptors.for_clients() < 2**31, "gRPC takes it as a C int"
