"""Gives a player all that is stored about them, in pages: profile, results, audit entries, and then tables."""

from cardtable.engine.events import SeatChanged
from cardtable.identity import Identity
from cardtable.identity.caller import Caller
from cardtable.players.pages import ME, MOST_ROWS, PlayerPages
from cardtable.players.profiles import Profiles
from cardtable.players.subjects import subject_of
from cardtable.records.replay import holder, replaced_at
from cardtable.runtime.clock import timestamp
from cardtable.store import RoomStore
from cardtable.tables import history
from cardtable.tables.mentions import TableMentions
from cardtable.tables.repository import Repository
from cardtable.tables.room import Conversation, last_seen
from cardtable.tables.table import Table
from cardtable.texts import Refusal
from cardtable.texts.fields import read_page_token
from cardtable.texts.reasons import UNAVAILABLE
from cardtable.v1.admin_pb2 import AUDIT_ACTION_EXPORT
from cardtable.v1.players_pb2 import GetPlayerRequest, ListResultsRequest
from cardtable.v1.privacy_pb2 import ExportedTable, ExportPlayerRequest, PlayerExport

TABLES_PER_PAGE = 25
VERSIONS_PER_PAGE = 10_000
"""Of finished tables' logs, which are read for the moves."""
_NAMES_KEPT = 100
_TOKEN = r"r(?P<results>.+)|a(?P<audit>.+)|t(?P<table>[a-z0-9]{1,40})-(?P<version>[0-9]{1,10})"


class Exports:
    def __init__(
        self,
        identity: Identity,
        profiles: Profiles,
        pages: PlayerPages,
        repository: Repository,
        mentions: TableMentions,
        rooms: RoomStore,
    ) -> None:
        self._identity = identity
        self._profiles = profiles
        self._pages = pages
        self._repository = repository
        self._mentions = mentions
        self._rooms = rooms

    async def page(self, caller: Caller, request: ExportPlayerRequest) -> PlayerExport:
        """A page goes on with the next part until one has more than fits, so a small export is one page."""
        player_id = subject_of(caller, request.player_id, self._identity.opaque_ids)
        page, token = PlayerExport(), read_page_token(request.page_token, _TOKEN)
        # Even a backend gets what the player would, since it hands the export on: no other user's subject.
        player = Caller(player_id, caller.display_name if caller.player_id == player_id else "")
        guest_ids = await self._profiles.linked_guests(player_id)
        if not token:
            page.guest_ids.extend(guest_ids)
            await self._identity.audit.note(caller, AUDIT_ACTION_EXPORT, player_id)
            await self._add_profile(page, player)
        if not token or token["results"]:
            await self._add_results(page, player, token["results"] if token else "")
        if not page.next_page_token and not (token and token["version"]):
            await self._add_audit_entries(page, player_id, (token and token["audit"]) or "")
        if not page.next_page_token:
            after, version = (token["table"], int(token["version"])) if token and token["version"] else ("", 0)
            await self._add_tables(page, [player_id, *guest_ids], after, version)
        return page

    async def _add_profile(self, page: PlayerExport, player: Caller) -> None:
        page.profile.CopyFrom(await self._pages.profile(player, GetPlayerRequest(player_id=ME)))
        page.access.CopyFrom(await self._identity.restrictions.access(player.player_id))
        if profile := await self._profiles.find(player.player_id):
            page.desertions.extend(filter(None, map(timestamp, profile.desertions)))

    async def _add_results(self, page: PlayerExport, player: Caller, token: str) -> None:
        found = await self._pages.results(
            player, ListResultsRequest(player_id=ME, page_token=token, page_size=MOST_ROWS)
        )
        page.results.extend(found.results)
        page.next_page_token = found.next_page_token and f"r{found.next_page_token}"

    async def _add_audit_entries(self, page: PlayerExport, player_id: str, token: str) -> None:
        found = await self._identity.audit.page(player_id, token, MOST_ROWS)
        for entry in found.entries:
            entry.ClearField("key_id")  # it would confirm a guess at a backend key
        page.audit_entries.extend(found.entries)
        page.next_page_token = found.next_page_token and f"a{found.next_page_token}"

    async def _add_tables(self, page: PlayerExport, ids: list[str], after: str, version: int) -> None:
        """With a `version`, the table `after` has moves still to come, from that version on."""
        named = {table_id for each in ids for table_id in await self._mentions.page(each, after, TABLES_PER_PAGE + 1)}
        table_ids, versions_left = sorted(named | {after} if version else named), VERSIONS_PER_PAGE
        for table_id in table_ids[:TABLES_PER_PAGE]:
            start = version if table_id == after else 0
            if (table := await self._repository.find(table_id, cards=False)) is None:
                continue
            page.tables.append(await self._exported(table, ids))
            players = {*table.setup.seat_of, *(old.player_id for old in replaced_at(table.setup.stored))}
            if table.finished and not players.isdisjoint(ids):
                end = min(table.version, start + versions_left)
                await self._add_moves(page.tables[-1], table, ids, start, end)
                versions_left -= max(end - start, 0)
                if not versions_left:
                    page.next_page_token = f"t{table_id}-{end if end < table.version else 0}"
                    return
        if table_ids[TABLES_PER_PAGE:]:
            page.next_page_token = f"t{table_ids[TABLES_PER_PAGE - 1]}-0"

    async def _exported(self, table: Table, ids: list[str]) -> ExportedTable:
        """It starts empty and gets what is the player's own, so it has no card, invite code or other person."""
        setup, stored = table.setup, table.setup.stored
        host = setup.host_id in ids
        exported = ExportedTable(
            table_id=setup.id,
            game=stored.game,
            status=table.status,
            create_time=timestamp(stored.created_at),
            seat=next((setup.seat_of[each] for each in ids if each in setup.seat_of), None),
            host=host,
            removed=any(each in stored.removed for each in ids),
            display_names=await self._names(table, ids),
            entropy=[text for text, giver in zip(stored.entropy, stored.entropy_from, strict=False) if giver in ids],
            labels={key: value for key, value in stored.labels.items() if host or value in ids},
        )
        room = await self._rooms.read(setup.id)
        if seen := max(last_seen(room, each) for each in ids):
            exported.last_seen_time.FromMilliseconds(seen)
        conversation = Conversation.decode(room.chat)
        for message in conversation.insiders.messages + conversation.spectators.messages:
            if message.player_id in ids:
                exported.messages.append(message.shown_as(message.player_id))
        return exported

    async def _names(self, table: Table, ids: list[str]) -> list[str]:
        names: dict[str, None] = {}
        for player_id in ids:
            for entry in await self._mentions.entries_naming(player_id, table, 0):
                own = (e for e in entry.events if isinstance(e, SeatChanged) and e.player_id == player_id)
                names.update(dict.fromkeys(event.display_name for event in own))
        return list(names)[-_NAMES_KEPT:]

    async def _add_moves(self, exported: ExportedTable, table: Table, ids: list[str], after: int, until: int) -> None:
        stored = table.setup.stored
        try:
            index = await history.count_moves(self._repository, table, after) if replaced_at(stored) else 0
            async for move in history.moves(self._repository, table, after, until):
                if holder(stored, move.seat, index) in ids:
                    exported.moves.append(move)
                index += 1
        except Refusal as refusal:  # a log that the store has lost is not held any more
            if refusal.reason is UNAVAILABLE:
                raise
