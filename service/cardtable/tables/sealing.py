"""What a table keeps to itself while its deal is sealed. `lobby/deals.py` decides who may sit there."""

from cardtable.identity.caller import Caller
from cardtable.runtime.clock import time_text
from cardtable.tables import reasons
from cardtable.tables.setup import Setup
from cardtable.tables.table import Table


def check_revealed(setup: Setup, now: int) -> None:
    """For all that gives the seed away or follows from it, whoever asks."""
    if setup.is_sealed(now):
        raise reasons.DEAL_IS_SEALED(reveal_time=time_text(setup.reveal_at))


def check_may_watch(caller: Caller, table: Table, now: int) -> None:
    """Before the deal there is no card to see, and someone who was invited may look before they join."""
    if (
        table.dealt
        and table.setup.is_sealed(now)
        and not (caller.is_operator or caller.player_id in table.setup.people)
    ):
        raise reasons.NO_SPECTATORS(reveal_time=time_text(table.setup.reveal_at))
