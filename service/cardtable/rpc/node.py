"""Assembles the parts of one service node, and hands each the narrow interfaces of the store that it needs."""

from collections.abc import Sequence
from typing import Any

from cardtable.admin.bans import Bans
from cardtable.admin.interventions import Interventions
from cardtable.admin.search import Search
from cardtable.admin.substitutes import Substitutes
from cardtable.bots import BotPool
from cardtable.identity import Identity
from cardtable.live.chat import Chat
from cardtable.live.rooms import Rooms
from cardtable.live.subscriptions import Subscriptions
from cardtable.lobby.deals import Deals
from cardtable.lobby.listing import Listing
from cardtable.lobby.player_lists import PlayerLists
from cardtable.lobby.quick_match import QuickMatch
from cardtable.lobby.seating import Seating
from cardtable.lobby.table_limit import TableLimit
from cardtable.lobby.widening import Widening
from cardtable.players.erasure import Erasures
from cardtable.players.export import Exports
from cardtable.players.linking import Linking
from cardtable.players.pages import PlayerPages
from cardtable.players.profiles import Profiles
from cardtable.players.results import Results
from cardtable.players.retention import Retention
from cardtable.players.tombstones import Tombstones
from cardtable.rpc.abandon import note_commit
from cardtable.runtime.clock import Clock
from cardtable.runtime.load import CallQueue
from cardtable.runtime.tasks import Tasks
from cardtable.store import Store
from cardtable.tables.mentions import TableMentions
from cardtable.tables.outbox import Consumer
from cardtable.tables.packing import Packer
from cardtable.tables.repository import Repository
from cardtable.tables.roll_calls import RollCalls
from cardtable.tables.scheduler import Scheduler
from cardtable.tables.settings import TableSettings
from cardtable.tables.uptime import Uptime
from cardtable.views.builder import ViewBuilder


class ServiceNode:
    """Open the store with `subscriptions.wake`, and then `start` the work in the background."""

    def __init__(
        self,
        store: Store,
        settings: TableSettings,
        clock: Clock,
        identity: Identity,
        consumers: Sequence[Consumer[Any]],
    ) -> None:
        ids = identity.opaque_ids
        self.identity = identity
        self.store = store
        self.clock = clock
        self.tasks = Tasks()
        self.calls = CallQueue(moves_per_round=128)
        self.bots = BotPool()
        self.views = ViewBuilder(clock, ids)
        self.uptime = Uptime(store.heartbeats, clock)
        self.repository = repository = Repository(store.tables, store.lobby, self.uptime, settings, clock)
        self.rooms = Rooms(store.rooms, store.pubsub, self.tasks, clock)
        self.chat = Chat(repository, store.rooms, clock)
        self.mentions = TableMentions(
            repository, store.tables, store.rooms, store.mentions, store.lists, store.values, self.tasks
        )
        self.subscriptions = Subscriptions(repository, store.tables, store.pubsub, self.rooms, self.tasks, clock)
        self.packer = Packer(repository, store.tables, store.lists, clock)
        self.scheduler = Scheduler(
            repository,
            store.due,
            self.packer,
            self.bots,
            self.tasks,
            clock,
            self.subscriptions.count,
            lambda: self.calls.busy,
        )
        self.profiles = Profiles(store.players, store.leaderboards, identity.gate, clock)
        deals = Deals(repository, store.values, ids, clock)
        self.linking = Linking(
            identity, self.profiles, repository, self.mentions, deals.seat, self.rooms.note_call, clock
        )
        self.retention = Retention(self.profiles, self.linking, store.players, clock, settings.result_ttl)
        tombstones = Tombstones(store.values, ids)
        self.results = Results(self.profiles, self.retention, tombstones, store.outbox, self.tasks, clock)
        self.player_pages = PlayerPages(self.profiles, store.players, store.leaderboards, ids)
        self.exports = Exports(identity, self.profiles, self.player_pages, repository, self.mentions, store.rooms)
        self.erasures = Erasures(
            store, identity, repository, self.mentions, self.profiles, tombstones, self.tasks, clock
        )
        self.player_lists = PlayerLists(repository, store.lists, store.outbox, clock)
        limit = TableLimit(store.lists, self.player_lists, settings.max_open_tables)
        self.listing = Listing(repository, store.lobby, store.lists, self.player_lists, self.views)
        self.seating = Seating(repository, limit, deals, store.values, ids, clock)
        self.quick_match = QuickMatch(repository, self.seating, limit, self.profiles, store.lobby, store.values, clock)
        self.widening = Widening(repository, store.lobby, store.outbox, clock)
        self.roll_calls = RollCalls(repository, store.rooms, store.outbox, clock)
        self.search = Search(self.listing, self.views, ids, clock)
        self.interventions = Interventions(identity.audit, store.outbox, clock)
        self.substitutes = Substitutes(repository, deals, self.interventions, self.profiles, ids)
        self.bans = Bans(identity, repository, store.lists, self.profiles)
        repository.before_commit += self.views.prepare, note_commit
        own = self.results, self.widening, self.player_lists, self.roll_calls, self.interventions, self.erasures
        repository.consumers = {consumer.name: consumer for consumer in (*consumers, *own)}

    def start(self) -> None:
        self.subscriptions.sweeping.start()
        self.rooms.renewing.start()
        self.mentions.start()
        self.scheduler.claiming.start()
        self.retention.sweeping.start()
        for consumer in self.repository.consumers.values():
            consumer.start()

    async def stop(self) -> None:
        await self.retention.sweeping.stop()
        await self.scheduler.claiming.stop()
        await self.subscriptions.sweeping.stop()
        await self.rooms.renewing.stop()
        await self.tasks.stop()
        await self.bots.close()
        for consumer in self.repository.consumers.values():
            await consumer.stop()
