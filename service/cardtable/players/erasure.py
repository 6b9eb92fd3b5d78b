"""Erases a player from the whole store.

No commit spans all that names a player. So an erasure is first written to the outbox, from which any node takes it up
after a crash, and each step can be done again. When all is done, a second message brings a last look a little later,
for a table that some node was making or joining at that very moment.
"""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import msgspec

from cardtable.games.registry import all_games
from cardtable.identity import Identity
from cardtable.identity.caller import ANYONE, Caller
from cardtable.players.erased_messages import erase_from_outbox
from cardtable.players.erased_seats import give_up
from cardtable.players.model import DAY_MS
from cardtable.players.profiles import Profiles
from cardtable.players.subjects import subject_of
from cardtable.players.tombstones import Tombstones
from cardtable.runtime.clock import Clock
from cardtable.runtime.logs import short_id
from cardtable.runtime.outage import Outage
from cardtable.runtime.tasks import Tasks
from cardtable.store import OutboxMessage, Store
from cardtable.tables import list_names
from cardtable.tables.mentions import TableMentions
from cardtable.tables.naming import Renaming
from cardtable.tables.outbox import Consumer
from cardtable.tables.repository import Repository
from cardtable.tables.table import Table
from cardtable.texts import Refusal
from cardtable.v1.admin_pb2 import AUDIT_ACTION_ERASE
from cardtable.v1.privacy_pb2 import ErasePlayerRequest, ErasePlayerResponse

REPLY_SECONDS = 5
LAST_LOOK_MS = 10_000
RETRY_MS = 10_000
SHORTEST_SUBJECT = 8
"""A shorter subject, such as 42, may be a label's value by chance."""
_TABLES_AT_ONCE, _LISTED_AT_ONCE = 16, 200

log = logging.getLogger(__name__)


class Erasure(msgspec.Struct, frozen=True):
    sealed_id: str
    time: int
    last_look: bool = False
    """All was erased at `time`. Tables made since are left alone, as a user may have come back."""


class Erasures(Consumer[Erasure]):
    name = "erasures"
    message_type = Erasure
    lease_ms = 15_000

    def __init__(
        self,
        store: Store,
        identity: Identity,
        repository: Repository,
        mentions: TableMentions,
        profiles: Profiles,
        tombstones: Tombstones,
        tasks: Tasks,
        clock: Clock,
    ) -> None:
        super().__init__(store.outbox, clock)
        self._lists = store.lists
        self._players = store.players
        self._purge = store.purge
        self._identity = identity
        self._ids = identity.opaque_ids
        self._repository = repository
        self._mentions = mentions
        self._profiles = profiles
        self._tombstones = tombstones
        self._tasks = tasks
        self._erasing: set[str] = set()

    async def erase(self, caller: Caller, request: ErasePlayerRequest) -> ErasePlayerResponse:
        player_id, restrictions = subject_of(caller, request.player_id, self._ids), self._identity.restrictions
        await self._identity.audit.note(caller, AUDIT_ACTION_ERASE, player_id)
        erasure = await self._begin(player_id)
        reply, ended = ErasePlayerResponse(), asyncio.Event()

        async def carry_out() -> None:
            try:
                reply.done = await self._carry_out(erasure)
            finally:
                ended.set()

        self._tasks.spawn(carry_out())  # it goes on if the caller hangs up
        with suppress(TimeoutError):
            await asyncio.wait_for(ended.wait(), REPLY_SECONDS)
        await restrictions.await_cutoff(await restrictions.access(player_id))
        return reply

    async def _begin(self, player_id: str) -> Erasure:
        """This node holds the first lease."""
        erasure = Erasure(self._ids.seal(player_id), self._clock.now_ms())
        await self._outbox.add(self._stored(erasure), erasure.time + self.lease_ms)
        return erasure

    async def _carry_out(self, erasure: Erasure) -> bool:
        retry_at = await self.handle(erasure)
        await self._outbox.settle(self._stored(erasure), retry_at)
        return retry_at is None

    def messages(self, before: Table, table: Table | None, now: int) -> tuple[()]:
        return ()

    async def handle(self, message: Erasure) -> int | None:
        player_id = self._ids.unseal(message.sealed_id)
        if player_id in self._erasing:  # it has outlasted its lease, or was asked for twice
            return self._clock.now_ms() + RETRY_MS
        self._erasing.add(player_id)
        try:
            done = await (self._look_again(player_id, message.time) if message.last_look else self._erase(player_id))
        except (Outage, Refusal):  # a refusal says that the tables of an earlier release are still being indexed
            return self._clock.now_ms() + RETRY_MS
        finally:
            self._erasing.remove(player_id)
        now = self._clock.now_ms()
        # A table that stays out of reach must not have a returning user erased again and again for ever.
        if not message.last_look and (done or now > message.time + DAY_MS):
            await self._outbox.add(self._stored(Erasure(message.sealed_id, now, last_look=True)), now + LAST_LOOK_MS)
            return None
        return None if done else now + RETRY_MS

    async def _erase(self, player_id: str) -> bool:
        """False if a table could not be changed. All else is erased even then."""
        await self._identity.restrictions.sign_out(player_id)
        await self._identity.restrictions.forget_reasons(player_id)
        done = True
        for guest_id in await self._profiles.linked_guests(player_id):
            done &= await self._carry_out(await self._begin(guest_id))  # its own message outlasts the user's profile
        async for table_ids in self._mentions.pages(player_id):
            done &= await self._erase_at(table_ids, player_id)
        await self._tombstones.place(player_id, self._clock.now_ms())  # no table that ends later has their result
        await erase_from_outbox(self._outbox, self._repository.consumers, self._renaming(player_id))
        for name in list_names.of_player(player_id, [rules.id for rules in all_games()]):
            while table_ids := [table_id for table_id, _ in await self._lists.oldest(name, _LISTED_AT_ONCE)]:
                if name == player_id:  # an earlier release's node may have stored one that is not in the index
                    done &= await self._erase_at(table_ids, player_id)
                await asyncio.gather(*(self._lists.remove(name, table_id) for table_id in table_ids))
        await self._profiles.erase(player_id)
        await self._purge(player_id)
        return done

    async def _look_again(self, player_id: str, erased_at: int) -> bool:
        older: list[str] = []
        async for table_ids in self._mentions.pages(player_id):
            for table_id in table_ids:
                table = await self._repository.find(table_id)
                if table is None or table.setup.stored.created_at <= erased_at:
                    older.append(table_id)
        done = await self._erase_at(older, player_id)
        if older:
            await erase_from_outbox(self._outbox, self._repository.consumers, self._renaming(player_id), set(older))
        if any(time <= erased_at for _, time in await self._players.oldest(player_id, 1)):
            await self._profiles.erase(player_id)  # a node counted a table, and died before it saw the tombstone
        await self._purge(player_id)
        return done

    async def _erase_at(self, table_ids: list[str], player_id: str) -> bool:
        slots = asyncio.Semaphore(_TABLES_AT_ONCE)

        async def erase_at(table_id: str) -> bool:
            async with slots:
                renaming = self._renaming(player_id)
                try:
                    await self._mentions.rename(table_id, renaming, partial(give_up, renaming.new))
                except Refusal as refusal:
                    details = {"table": short_id(table_id), "reason": refusal.reason.name}
                    log.warning("A player can't be erased at a table yet", extra=details)
                    return False
                return True

        return all(await asyncio.gather(*map(erase_at, table_ids)))

    def _renaming(self, player_id: str) -> Renaming:
        subject = player_id.partition(":")[2]
        spellings = {self._ids.shown_to(ANYONE, player_id), *[subject] * (len(subject) >= SHORTEST_SUBJECT)}
        return Renaming.erasing(player_id, frozenset(spellings))

    def _stored(self, erasure: Erasure) -> OutboxMessage:
        """It has no table, so a part of the sealed id says where it lies."""
        return OutboxMessage(self.name, erasure.sealed_id[:16], msgspec.json.encode(erasure))
