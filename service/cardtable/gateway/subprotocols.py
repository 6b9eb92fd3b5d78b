"""The two ways to write Play's messages on a WebSocket."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from google.protobuf.message import DecodeError, Message

from cardtable.gateway.json_in import read_commands
from cardtable.gateway.json_out import to_json, to_spectators_json
from cardtable.runtime.wire import frame, framed
from cardtable.texts import Refusal
from cardtable.texts.reasons import UNREADABLE_MESSAGE
from cardtable.v1.service_pb2 import Command, PlayRequest, PlayResponse, Reply
from cardtable.v1.views_pb2 import View

_FIELD_OF = {field.message_type: field for field in Reply.DESCRIPTOR.fields if field.message_type}
_REPLIES = PlayResponse.REPLIES_FIELD_NUMBER


class Subprotocol(NamedTuple):
    is_text: bool
    read: Callable[[bytes], Sequence[Command | tuple[int, Refusal]]]
    """Gives each command, or the id of one that can't be read and the cause. Raises if the whole message can't."""
    reply: Callable[[int, Message | int], bytes]
    """Encodes a command's view, notice or error, or the version at which its move was accepted."""
    spectators_reply: Callable[[int, View], bytes]
    join: Callable[[list[bytes]], bytes]
    """Makes one message of encoded replies."""


def _json_reply(command_id: int, answer: Message | int) -> bytes:
    if isinstance(answer, int):
        return b'{"id":%d,"accepted":%d}' % (command_id, answer)
    return b'{"id":%d,"%b":%b}' % (command_id, _FIELD_OF[answer.DESCRIPTOR].name.encode(), to_json(answer))


def _json_spectators_reply(command_id: int, view: View) -> bytes:
    return b'{"id":%d,"view":%b}' % (command_id, to_spectators_json(view))


def _json_join(replies: list[bytes]) -> bytes:
    return b'{"replies":[%b]}' % b",".join(replies)


def _proto_read(message: bytes) -> Sequence[Command]:
    try:
        return PlayRequest.FromString(message).commands[:]
    except DecodeError:
        raise UNREADABLE_MESSAGE(message=PlayRequest.__name__) from None


def _proto_reply(command_id: int, answer: Message | int) -> bytes:
    if isinstance(answer, int):
        return framed(_REPLIES, Reply(id=command_id, accepted=answer).SerializeToString())
    body = answer.SerializeToString()
    return _proto_head(command_id, _FIELD_OF[answer.DESCRIPTOR].number, len(body)) + body


@lru_cache(4096)
def _proto_head(command_id: int, field_number: int, size: int) -> bytes:
    """What makes so many bytes a reply in a PlayResponse. Most clients number their watches alike."""
    head = Reply(id=command_id).SerializeToString() + frame(field_number, size)
    return frame(_REPLIES, len(head) + size) + head


JSON = Subprotocol(True, read_commands, _json_reply, _json_spectators_reply, _json_join)
SUBPROTOCOLS = {
    "cardtable.v1.json": JSON,
    "cardtable.v1.proto": Subprotocol(False, _proto_read, _proto_reply, _proto_reply, b"".join),
}
