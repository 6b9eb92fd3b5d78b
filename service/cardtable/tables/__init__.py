"""The operations on tables: seat, start, move, time out, leave, record."""

from cardtable.tables.caller import ANYONE, Caller
from cardtable.tables.operations import Tables
from cardtable.tables.settings import TableSettings

__all__ = ["ANYONE", "Caller", "TableSettings", "Tables"]
