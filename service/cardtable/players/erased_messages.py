"""Takes a player out of the messages that wait in the outbox. Their table may be gone, so they are searched for."""

from collections.abc import Container, Iterable
from typing import Any

import msgspec

from cardtable.players.outcome import Outcome
from cardtable.players.results import Results
from cardtable.store import Outbox, OutboxMessage
from cardtable.tables.naming import Renaming

WEBHOOKS = "webhooks"
"""This queue may have messages although this node sends none."""


async def erase_from_outbox(
    outbox: Outbox, consumers: Iterable[str], renaming: Renaming, tables: Container[str] | None = None
) -> None:
    for consumer in {WEBHOOKS, *consumers}:
        while not await _erase_from_queue(outbox, consumer, renaming, tables):
            pass


async def _erase_from_queue(outbox: Outbox, consumer: str, renaming: Renaming, tables: Container[str] | None) -> bool:
    """False if a message went meanwhile. Another erasure may have replaced it by one that names this player."""
    undisturbed = True
    async for message in outbox.containing(consumer, msgspec.json.encode(renaming.old)[1:]):
        if tables is None or message.table_id in tables:
            body = _without(message, Renaming.erasing(renaming.old, renaming.other_spellings))
            if body is None:
                await outbox.settle(message)
            elif body != message.body:
                undisturbed &= await outbox.replace(message, body)
    return undisturbed


def _without(message: OutboxMessage, renaming: Renaming) -> bytes | None:
    """None if the message is of no use without the player, as when it tells of their turn."""
    try:
        if message.consumer == Results.name:
            return msgspec.json.encode(msgspec.json.decode(message.body, type=Outcome).without({renaming.old}))
        fields = msgspec.json.decode(message.body)
    except (msgspec.DecodeError, UnicodeError):  # its consumer would drop it too
        return None
    if message.consumer == WEBHOOKS and fields["data"].get("playerId") == renaming.old:
        return None
    return msgspec.json.encode(_renamed(fields, renaming))


def _renamed(value: Any, renaming: Renaming) -> Any:
    """A key that is the name of one of the player's lists is left out."""
    match value:
        case str():
            return renaming.text(value)
        case list():
            return [_renamed(each, renaming) for each in value]
        case dict():
            kept = (key for key in value if not f"/{key}".endswith(f"/{renaming.old}"))
            return {key: _renamed(value[key], renaming) for key in kept}
    return value
