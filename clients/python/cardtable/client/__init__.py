"""The Python client of Cardtable: `Client` blocks, and `AsyncClient` has the same methods for asyncio."""

from cardtable.client.aio import AsyncClient
from cardtable.client.blocking import Client, Table
from cardtable.client.errors import (
    AgainstTheRules,
    CardtableError,
    Conflict,
    Forbidden,
    LimitExceeded,
    NotFound,
    Unauthenticated,
    Unavailable,
    Unreadable,
)
from cardtable.client.values import Bot, card_name, with_cards, with_number
from cardtable.v1.structs import as_plain

__all__ = [
    "AgainstTheRules",
    "AsyncClient",
    "Bot",
    "CardtableError",
    "Client",
    "Conflict",
    "Forbidden",
    "LimitExceeded",
    "NotFound",
    "Table",
    "Unauthenticated",
    "Unavailable",
    "Unreadable",
    "as_plain",
    "card_name",
    "with_cards",
    "with_number",
]
