"""A signed-in user takes over a guest.

One commit, of the guest's profile, decides whose they become. It also makes that profile due for tidying, which does
all the rest again: for a node that crashed halfway, and for a table that the guest joined before their token stopped.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from cardtable.identity import Identity
from cardtable.identity.caller import Caller, as_player_id, is_guest
from cardtable.identity.gate import FOREVER
from cardtable.identity.reasons import NOT_A_BACKEND
from cardtable.players import linked_seats, reasons
from cardtable.players.merging import merge
from cardtable.players.model import Profile
from cardtable.players.profiles import Profiles
from cardtable.runtime.clock import Clock
from cardtable.tables.mentions import TableMentions
from cardtable.tables.naming import Renaming
from cardtable.tables.reasons import DEAL_ALREADY_PLAYED, FIELDS_CONFLICT, MISSING_FIELD
from cardtable.tables.repository import Command, Repository
from cardtable.tables.table import Table
from cardtable.texts import Refusal
from cardtable.texts.reasons import INVALID_FIELD, UNAVAILABLE
from cardtable.v1.admin_pb2 import AUDIT_ACTION_LINK
from cardtable.v1.players_pb2 import LinkGuestRequest

MOST_GUESTS = 100
CHECK_AFTER_MS = 30_000
RETRY_MS = 600_000
"""For a table that this node can't change, such as one whose rules it lacks."""
_TABLES_AT_ONCE = 16

Seat = Callable[[Table, str, Command, Callable[[Command], Awaitable[None]]], Awaitable[None]]
"""`Deals.seat`, which refuses a player a second table with a sealed deal."""


class Linking:
    def __init__(
        self,
        identity: Identity,
        profiles: Profiles,
        repository: Repository,
        mentions: TableMentions,
        seat: Seat,
        note_call: Callable[[Table, str], None],
        clock: Clock,
    ) -> None:
        self._identity = identity
        self._profiles = profiles
        self._repository = repository
        self._mentions = mentions
        self._seat = seat
        self._note_call = note_call
        self._clock = clock

    async def link(self, caller: Caller, request: LinkGuestRequest) -> None:
        if not caller.player_id.startswith("user:"):
            raise reasons.NOT_A_USER()
        guest_id = self._named(caller, request)
        if (owner := await self._profiles.successor(guest_id)) == guest_id:
            await self._check_access(guest_id, by_token=bool(request.guest_token))
            owner = await self._claim(guest_id, caller)
        if owner != caller.player_id:
            raise reasons.GUEST_ALREADY_LINKED()
        once = self._identity.opaque_ids.hash_of(guest_id)
        for player_id in guest_id, owner:
            await self._identity.audit.note(caller, AUDIT_ACTION_LINK, player_id, once)
        if any(refusal.reason is UNAVAILABLE for refusal in await self._carry_out(guest_id)):
            raise UNAVAILABLE()

    async def check(self, guest_id: str) -> None:
        """For a linked guest who is due for tidying. Once all is done, they stay for as long as their user."""
        refusals = await self._carry_out(guest_id)
        guest = await self._profiles.load(guest_id)
        if guest.profile.linked_to:
            guest.profile.tidy_at = self._clock.now_ms() + RETRY_MS if refusals else FOREVER
            await self._profiles.commit(guest)

    def _named(self, caller: Caller, request: LinkGuestRequest) -> str:
        if request.guest_token and request.guest_id:
            raise FIELDS_CONFLICT(fields=["guestId", "guestToken"])
        if request.guest_token:
            try:
                return self._identity.guest_behind(request.guest_token.strip())
            except Refusal:  # its own 401 would tell a client that the user's sign-in had failed
                raise reasons.GUEST_TOKEN_INVALID() from None
        if not request.guest_id:
            raise MISSING_FIELD(field="guestToken")
        if not caller.backend:
            raise NOT_A_BACKEND()
        if not is_guest(guest_id := request.guest_id.strip()):
            raise INVALID_FIELD(field="guestId", value=request.guest_id, expected="guest:ID")
        return as_player_id(guest_id)

    async def _check_access(self, guest_id: str, by_token: bool) -> None:
        """A backend may link a guest whom it has signed out, as after the loss of their phone."""
        access = await self._identity.restrictions.access(guest_id)
        if by_token and access.HasField("sign_out_time") and await self._profiles.successor(guest_id) == guest_id:
            raise reasons.GUEST_TOKEN_INVALID()
        if access.HasField("ban"):
            raise reasons.GUEST_IS_BANNED()

    async def _claim(self, guest_id: str, caller: Caller) -> str:
        """Returns the user whose guest this now is."""
        user = await self._announce(guest_id, caller)
        while not (guest := await self._profiles.load(guest_id)).profile.linked_to:
            guest.profile.linked_to, guest.profile.tidy_at = caller.player_id, self._clock.now_ms() + CHECK_AFTER_MS
            guest.profile.no_gain = [game for game in user.rated_games if not user.rating(game).provisional]
            await self._profiles.commit(guest)
        if guest.profile.linked_to != caller.player_id:
            await self._profiles.drop_guest(caller.player_id, guest_id)
        return guest.profile.linked_to

    async def _announce(self, guest_id: str, caller: Caller) -> Profile:
        """The user's profile names the guest first, so that an erasure finds the guest from the moment of the link."""
        while guest_id not in (user := await self._profiles.load(caller.player_id)).profile.guests:
            if len(user.profile.guests) >= MOST_GUESTS:
                raise reasons.TOO_MANY_LINKS(limit=MOST_GUESTS)
            user.profile.guests.append(guest_id)
            user.profile.name, user.profile.linked_at = caller.display_name or user.profile.name, self._clock.now_ms()
            await self._profiles.commit(user)
        return user.profile

    async def _carry_out(self, guest_id: str) -> list[Refusal]:
        """Returns why some tables could not be changed."""
        await self._identity.restrictions.sign_out(guest_id)
        await merge(self._profiles, guest_id)
        guest, refusals = await self._profiles.find(guest_id), list[Refusal]()
        if guest is None or not guest.linked_to:  # the user has been erased
            return []
        slots = asyncio.Semaphore(_TABLES_AT_ONCE)

        async def move(table_id: str) -> None:
            async with slots:
                try:
                    await self._move(table_id, Renaming(guest_id, guest.linked_to), guest.no_gain)
                except Refusal as refusal:
                    refusals.append(refusal)

        async for table_ids in self._mentions.pages(guest_id):
            await asyncio.gather(*map(move, table_ids))
        return refusals

    async def _move(self, table_id: str, renaming: Renaming, no_gain: list[str]) -> None:
        try:
            await self._rename(table_id, renaming, partial(linked_seats.take_over, renaming, no_gain))
        except linked_seats.StaysWithGuest:
            await self._repository.change(table_id, partial(linked_seats.give_up, renaming))
        if table := await self._repository.find(table_id):
            self._note_call(table, renaming.new)  # or the user would seem to have been gone since their turn began

    async def _rename(self, table_id: str, renaming: Renaming, then: Command) -> None:
        """The user has had each sealed deal that their guest had, and can't take over a second table with one."""
        rename, table = partial(self._mentions.rename, table_id, renaming), await self._repository.find(table_id)
        if table is None or renaming.old not in table.setup.people_ever:
            return await rename(then)
        try:
            await self._seat(table, renaming.new, then, rename)
        except Refusal as refusal:
            raise linked_seats.StaysWithGuest if refusal.reason is DEAL_ALREADY_PLAYED else refusal from None
