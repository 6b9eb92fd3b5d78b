"""The moments in a table's life that people are told of. Notices, webhooks and players' lists all go by these."""

from enum import Enum, auto
from typing import NamedTuple

from cardtable.tables.table import Table


class Stage(Enum):
    STARTED = auto()
    WAITS_FOR_PERSON = auto()
    FINISHED = auto()
    REMATCH_MADE = auto()


class Milestone(NamedTuple):
    stage: Stage
    seat: int | None = None
    """The person who is waited for."""
    prompt: int = 0
    """The version at which they were asked."""


def milestones(table: Table) -> list[Milestone]:
    """Those that hold at this version, in the order in which they come."""
    found = [Milestone(Stage.STARTED)] if table.dealt else []
    asked = (seat for seat in table.setup.attended if table.asked_at[seat])
    found += [Milestone(Stage.WAITS_FOR_PERSON, seat, table.prompts[seat]) for seat in asked]
    if table.finished:
        found.append(Milestone(Stage.FINISHED))
        if table.setup.stored.next_table_id:
            found.append(Milestone(Stage.REMATCH_MADE))
    return found


def reached(before: Table, table: Table) -> list[Milestone]:
    """Those that one commit brought. A seat that is waited for again under its old prompt, as in a race, is no news."""
    old = milestones(before)
    return [each for each in milestones(table) if each not in old and each.prompt in (0, table.version)]
