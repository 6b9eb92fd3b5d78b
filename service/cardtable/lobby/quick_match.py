"""FindTable: seats a player with strangers who want the same game.

Seekers wait at tables, and tables in the lobby's queues. A table and its place in the queue change in one commit. Two
small values settle what that commit can't:

- For each queue, its newest table, so that seekers who find it empty on several nodes make only one.
- For each seeker, the table that they chose last, so that a second tap gives the same.

If the shard of such a value is down, seekers go without it.
"""

import asyncio
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import NamedTuple, Self

from cardtable.identity.caller import Caller
from cardtable.lobby import queues, skill
from cardtable.lobby.seating import Seating
from cardtable.lobby.seeker import Seeker
from cardtable.lobby.table_limit import TableLimit
from cardtable.players.profiles import Profiles
from cardtable.runtime.clock import Clock
from cardtable.runtime.locks import KeyedLock
from cardtable.store import Lobby, ShardDown, StoreUnavailable, Values
from cardtable.tables import reasons
from cardtable.tables.repository import Repository, idempotency_key
from cardtable.tables.table import Table, Update
from cardtable.texts import Refusal
from cardtable.texts.reasons import UNAVAILABLE
from cardtable.v1.service_pb2 import FindTableRequest

HEAD = 5
"""How many tables of a queue are looked at. One that is full or has begun is no longer in it."""
MOST_PASSED_OVER = 200
"""How far down the public tables a seeker looks before making a table. Those at the head may not suit them."""
PATIENCE = 5
"""Seekers wait so many times longer for their turn than other calls: they wait for a game anyway, and a crowd that
arrives together, as when a club night begins, is served one by one however idle the node is."""
SECOND_TAP_MS = 2000
"""For so long after a call has started a game, a call without a request id is taken for a repeat of it."""
_NEWEST_TTL_MS, _CHOICE_TTL_MS = 60_000, 3600_000
_MADE = b"!"
"""Follows the newest table's id once it has been made, so that the id is not used again if the table is lost."""
_MOST_TRIES = 50
_NO_ROOM = (reasons.TABLE_FULL, reasons.TABLE_NOT_FOUND, reasons.GAME_UNAVAILABLE)


class _Choice(NamedTuple):
    """The table at which a seeker sits, or is about to."""

    table_id: str = ""
    started_at: int = 0
    """When they chose it, if theirs was the seat that started the game."""

    def encode(self) -> bytes:
        return f"{self.table_id} {self.started_at}".encode()

    @classmethod
    def decode(cls, value: bytes) -> Self:
        table_id, started_at = value.decode().split(" ")
        return cls(table_id, int(started_at))


class QuickMatch:
    def __init__(
        self,
        repository: Repository,
        seating: Seating,
        limit: TableLimit,
        profiles: Profiles,
        lobby: Lobby,
        values: Values,
        clock: Clock,
    ) -> None:
        self._repository = repository
        self._seating = seating
        self._limit = limit
        self._profiles = profiles
        self._lobby = lobby
        self._values = values
        self._clock = clock
        self._locks = KeyedLock(PATIENCE)

    async def find(self, caller: Caller, request: FindTableRequest) -> Update:
        seeker = Seeker(caller, request, self._clock.now_ms(), self._seating.ids)
        if earlier := await self._found_by_request_id(seeker):
            return Update(earlier)
        if request.rated:
            reputation = await self._profiles.reputation(caller.player_id, seeker.planned.rules.id)
            skill.check_desertions(reputation, seeker.arrived)
            seeker.rating = reputation.rating.shown
        choice = await self._last_choice(seeker)
        match = partial(self._locks.run, seeker.queue, self._match, seeker, choice)
        return await self._limit.one_more(caller, match, partial(self._found_already, seeker))

    async def _match(self, seeker: Seeker, choice: _Choice) -> Update:
        """Choose a table, note the choice, and sit down. If somebody was quicker, choose again."""
        reserved = ""
        for _ in range(_MOST_TRIES):
            table = await self._chosen_table(seeker, choice)
            if table and _is_second_tap(seeker, choice, table):
                return Update(table)
            if table and seeker.fits(table):
                table_id = table.setup.id
            else:
                table_id, table = await self._first_in_line(seeker) or await self._newest(seeker)
            wanted = _Choice(table_id, self._clock.now_ms() if table and seeker.would_start(table) else 0)
            choice = await self._choose(seeker, wanted, instead_of=choice)
            if choice != wanted:  # another call of this player has chosen meanwhile
                continue
            if seeker.key:
                reserved, earlier = await self._seating.reserve(seeker.key, table_id, instead_of=reserved)
                if earlier and reserved != table_id and seeker.sits_at(earlier):
                    return Update(earlier)
                if reserved != table_id:
                    continue
            if seated := await (self._sit(seeker, table_id) if table else self._open(seeker, table_id)):
                return seated
        raise UNAVAILABLE()

    async def _found_already(self, seeker: Seeker) -> Table | None:
        """What an earlier call found that this one repeats."""
        if table := await self._found_by_request_id(seeker):
            return table
        choice = await self._last_choice(seeker)
        table = await self._chosen_table(seeker, choice)
        if table and ((table.waiting and seeker.sits_at(table)) or _is_second_tap(seeker, choice, table)):
            return table
        return None

    async def _found_by_request_id(self, seeker: Seeker) -> Table | None:
        table = await self._follow_moves(seeker, await self._seating.reserved_table(seeker.key))
        return table if table and seeker.sits_at(table) else None

    async def _follow_moves(self, seeker: Seeker, table: Table | None) -> Table | None:
        """Each move leads to an older table, so they end."""
        while table and (table_id := table.setup.moved_to(seeker.caller.player_id)):
            table = await self._find(table_id)
        return table

    # Choosing a table

    async def _first_in_line(self, seeker: Seeker) -> tuple[str, Table] | None:
        """The first table that fits: of the queues' heads, or else of the public tables behind them."""
        heads = await self._heads(seeker)
        for entry in heads:
            if found := await self._if_it_fits(seeker, entry):
                return found
        public = [entry for entry in heads if seeker.public_queue and entry.startswith(seeker.public_queue)]
        if len(public) < HEAD:
            return None
        behind = await self._lobby.page(seeker.public_queue, public[-1], MOST_PASSED_OVER - HEAD)
        return next(filter(None, await asyncio.gather(*(self._if_it_fits(seeker, each) for each in behind))), None)

    async def _if_it_fits(self, seeker: Seeker, entry: str) -> tuple[str, Table] | None:
        """An entry whose table the store has lost is removed."""
        table = await self._repository.find(table_id := queues.table_of(entry))
        if table is None:
            await self._repository.clear_if_lost(table_id, entry)
        return (table_id, table) if table and seeker.fits(table) else None

    async def _heads(self, seeker: Seeker) -> list[str]:
        """The oldest entries, or for a rated game the nearest."""
        if seeker.rating is None:
            names = filter(None, (seeker.queue, seeker.public_queue))
            heads = await asyncio.gather(*(self._lobby.page(queue, "", HEAD) for queue in names))
            return sorted(chain(*heads), key=queues.place_in_line)
        pace_ms, now = seeker.planned.turn_timeout, self._clock.now_ms()
        return (await skill.tables_in_range(self._lobby, seeker.queue, seeker.rating, pace_ms, now))[:HEAD]

    async def _newest(self, seeker: Seeker) -> tuple[str, Table | None]:
        """The table that another node has just made, or else the id under which all nodes will make the next."""
        newest = None
        with suppress(ShardDown):
            for _ in range(_MOST_TRIES):
                fresh = self._seating.new_table_id().encode()
                newest = await self._values.reserve(_newest_name(seeker), fresh, _NEWEST_TTL_MS, replacing=newest)
                table_id = newest.removesuffix(_MADE).decode()
                if newest == fresh:
                    return table_id, None
                if self._repository.uptime.is_up(table_id):
                    table = await self._find(table_id)
                    if seeker.fits(table) if table else not newest.endswith(_MADE):
                        return table_id, table
        return self._seating.new_table_id(), None

    async def _find(self, table_id: str) -> Table | None:
        with suppress(ShardDown):
            return await self._repository.find(table_id)
        return None

    # A seeker's last choice

    async def _last_choice(self, seeker: Seeker) -> _Choice:
        with suppress(ShardDown):
            if value := await self._values.read(_choice_name(seeker)):
                return _Choice.decode(value)
        return _Choice()

    async def _chosen_table(self, seeker: Seeker, choice: _Choice) -> Table | None:
        return await self._follow_moves(seeker, await self._find(choice.table_id))

    async def _choose(self, seeker: Seeker, choice: _Choice, instead_of: _Choice) -> _Choice:
        """Returns the choice that stands."""
        with suppress(ShardDown):
            standing = await self._values.reserve(
                _choice_name(seeker), choice.encode(), _CHOICE_TTL_MS, replacing=instead_of.encode()
            )
            return _Choice.decode(standing)
        return choice

    # Sitting down. None if the seat has gone.

    async def _open(self, seeker: Seeker, table_id: str) -> Update | None:
        opened = await self._seating.open(seeker.own_table(table_id))
        with suppress(StoreUnavailable):
            await self._values.reserve(
                _newest_name(seeker), table_id.encode() + _MADE, _NEWEST_TTL_MS, replacing=table_id.encode()
            )
        return opened if opened.entries else await self._sit(seeker, table_id)

    async def _sit(self, seeker: Seeker, table_id: str) -> Update | None:
        try:
            return await self._repository.change(table_id, seeker.sit_down, idempotency_key(seeker.caller.player_id))
        except Refusal as refusal:
            if refusal.reason in _NO_ROOM:
                return None
            raise


def _is_second_tap(seeker: Seeker, choice: _Choice, table: Table) -> bool:
    """Whether a call is about a game that has just begun. With a request id of its own, it must have come before."""
    until = choice.started_at + (0 if seeker.key else SECOND_TAP_MS)
    return seeker.arrived < until and seeker.caller.player_id in table.setup.present and not table.finished


def _newest_name(seeker: Seeker) -> str:
    return f"match/{seeker.peers}"


def _choice_name(seeker: Seeker) -> str:
    return f"seeker/{seeker.name}"
