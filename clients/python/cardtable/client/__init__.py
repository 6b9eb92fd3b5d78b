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
from cardtable.client.table import AsyncTable
from cardtable.client.values import Bot, card_name
from cardtable.v1.views_pb2 import View

__all__ = [
    "AgainstTheRules",
    "AsyncClient",
    "AsyncTable",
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
    "View",
    "card_name",
]
