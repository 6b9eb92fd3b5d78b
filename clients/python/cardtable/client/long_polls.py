"""Which requests are long polls, and how long they wait, as the schema states. Both tiers go by this."""

from typing import TypeGuard

from cardtable.v1.service_pb2 import GetViewRequest

USUAL_WAIT, LONGEST_WAIT = 25, 60


def is_long_poll(request: object) -> TypeGuard[GetViewRequest]:
    """Whether the reply may be held back until there is news."""
    return isinstance(request, GetViewRequest) and request.HasField("after") and wait_of(request) != 0


def wait_of(request: GetViewRequest) -> float:
    """The seconds that were asked for, which may be out of range."""
    return request.wait if request.HasField("wait") else USUAL_WAIT
