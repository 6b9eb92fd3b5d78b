from tests.faults.deaf import DEAF, measure

PAST_EVERY_BUFFER = 3000


def test_a_watcher_gets_every_event_while_others_never_read(two_nodes):
    (last,) = measure(two_nodes[0], DEAF.values(), marks=[PAST_EVERY_BUFFER])
    assert last.version >= PAST_EVERY_BUFFER
