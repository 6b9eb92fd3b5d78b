"""What every call passes before it is served: who is calling, how fast, and with how many streams open."""

import asyncio
import math
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing, contextmanager, nullcontext, suppress
from typing import Any, Self
from urllib.parse import unquote
from weakref import WeakValueDictionary

import msgspec
from prometheus_client import Gauge

from cardtable.client.long_polls import is_long_poll
from cardtable.identity import Identity, reasons
from cardtable.identity.caller import ANYONE, Caller
from cardtable.identity.seals import TICKET_PREFIX
from cardtable.rpc.play_budget import AddressUse, PlayBudget
from cardtable.rpc.quotas import TOO_MANY_NEW_GUESTS, TOO_MANY_NEW_TABLES, HourlyQuota
from cardtable.rpc.rates import RateLimiter
from cardtable.rpc.settings import ServiceSettings
from cardtable.runtime.addresses import Proxies, subscriber
from cardtable.runtime.clock import Clock
from cardtable.runtime.tracing import read_traceparent
from cardtable.store import Values
from cardtable.texts import Kind, Reason, Refusal, pick_language
from cardtable.v1.service_pb2 import GetViewRequest

BURST_SECONDS = 4
HINT_BURST_SECONDS = 6
_PEOPLE_BEHIND_AN_ADDRESS = 10
_LONGEST_HEADER = 200

WATCHERS = Gauge("cardtable_watchers", "Open watches and long polls")
TOO_MANY_STREAMS = Reason(
    "TOO_MANY_STREAMS", Kind.TOO_MANY, en="You have {limit} streams open, which is the limit. Close one first."
)


class Origin(msgspec.Struct, frozen=True, gc=False):
    """What a call's metadata says about it."""

    token: str | None
    """Empty if the header is there but unreadable, which must not pass for a spectator."""
    player: str
    language: str
    address: str
    trace_id: str
    traceparent: str = ""
    from_gateway: bool = False
    """Whether its commands may say whose they are. A balancer passes on its caller's commands, which may not."""

    @classmethod
    def of(cls, context: Any, proxies: Proxies) -> Self:
        headers = {key: value for key, value in context.invocation_metadata() or () if isinstance(value, str)}
        token = None
        if "authorization" in headers:
            scheme, _, rest = headers["authorization"].strip().partition(" ")
            token = rest.strip() if scheme.lower() == "bearer" else ""
        peer, forwarded_for = unquote(context.peer().partition(":")[2]), headers.get("x-forwarded-for", "")
        return cls(
            token,
            headers.get("cardtable-player", ""),
            headers.get("accept-language", "")[:_LONGEST_HEADER],
            proxies.client(peer, forwarded_for),
            headers.get("x-request-id", "")[:_LONGEST_HEADER],
            read_traceparent(headers.get("traceparent", "")),
            from_gateway=not forwarded_for and proxies.trusts(peer),
        )

    def asking(self, caller: Caller, request: Any) -> Caller:
        """The caller, with their language if the request asks for `texts`.

        The field is taken out, since a retry is the same request with or without it.
        """
        if not getattr(request, "texts", False):
            return caller
        request.texts = False
        return caller._replace(language=pick_language(self.language))

    def account(self, caller: Caller) -> str:
        """Whom the call is charged to."""
        return caller.player_id or f"@{subscriber(self.address)}"


class Admission:
    def __init__(self, settings: ServiceSettings, identity: Identity, values: Values, clock: Clock) -> None:
        self.identity = identity
        self._clock = clock
        self.hints = RateLimiter(
            values, clock, "hints", settings.hint_rate_limit, settings.hint_rate_limit * HINT_BURST_SECONDS
        )
        self._calls = RateLimiter(values, clock, "calls", settings.rate_limit, settings.rate_limit * BURST_SECONDS)
        self.new_guests = HourlyQuota(values, clock, TOO_MANY_NEW_GUESTS, settings.guests_per_hour)
        self.new_tables = HourlyQuota(values, clock, TOO_MANY_NEW_TABLES, settings.tables_per_hour)
        self._max_streams = settings.max_streams
        self._playing: WeakValueDictionary[str, AddressUse] = WeakValueDictionary()
        self._streams: Counter[str] = Counter()

    async def start(self) -> None:
        await self.identity.start()
        self.hints.start()
        self._calls.start()
        self.new_guests.sharing.start()
        self.new_tables.sharing.start()

    async def stop(self) -> None:
        await self.new_tables.sharing.stop()
        await self.new_guests.sharing.stop()
        await self._calls.stop()
        await self.hints.stop()
        await self.identity.stop()

    def admit(self, origin: Origin, *, needs_token: bool = True) -> Caller:
        if origin.token is None and not needs_token and not origin.player:
            self._calls.take(origin.account(ANYONE))
            return ANYONE
        if self.identity.could_be_a_guess(origin.token or ""):
            self._calls.check(_refused_tokens(origin))  # before the verdict, or a right guess would still show
        try:
            if origin.token == "":
                raise reasons.TOKEN_INVALID()
            caller = self.identity.authenticate(origin.token or "", origin.player)
        except Refusal:
            self._calls.take(_refused_tokens(origin))
            raise
        self._calls.take(caller.player_id)
        self.identity.gate.check(caller)  # after the above, so that a ban is not charged to others at the address
        return caller

    async def admit_watcher(self, origin: Origin, *, needs_token: bool) -> Caller:
        """For a call that only watches, where a ticket will do."""
        if not (origin.token and origin.token.startswith(TICKET_PREFIX)):
            return self.admit(origin, needs_token=needs_token)
        try:
            caller = await self.identity.redeem(origin.token, origin.player)
        except Refusal:
            self._calls.take(_refused_tokens(origin))
            raise
        self._calls.take(caller.player_id)
        self.identity.gate.check(caller)
        return caller

    def read(self, caller: Caller, origin: Origin, request: GetViewRequest) -> AbstractAsyncContextManager[None]:
        """A GetView counts as a stream only if it may wait."""
        return self.stream(caller, origin) if is_long_poll(request) else nullcontext()

    @asynccontextmanager
    async def stream(self, caller: Caller, origin: Origin) -> AsyncIterator[None]:
        """Counts an open watch or long poll, and ends it at a ban, a sign-out or the token's expiry.

        A backend has no limit.
        """
        address, many = subscriber(origin.address), self._max_streams * _PEOPLE_BEHIND_AN_ADDRESS
        if caller.backend:
            limits = {}
        elif caller.player_id:  # by address too, since guests cost nothing to make
            limits = {caller.player_id: self._max_streams, f"players@{address}": many}
        else:
            limits = {f"spectators@{address}": many}
        ending, timer, cause = asyncio.timeout(None), None, None

        def close(refusal: Refusal) -> None:
            nonlocal cause
            if cause is None:
                cause = refusal
                ending.reschedule(0)

        try:
            with self._counted(limits), WATCHERS.track_inprogress(), self.identity.gate.watching(caller, close):
                async with ending:
                    if caller.expires_ms < math.inf:
                        seconds = (caller.expires_ms - self._clock.now_ms()) / 1000
                        timer = self._clock.call_later(seconds, lambda: close(reasons.TOKEN_EXPIRED()))
                    yield
        except TimeoutError:
            if cause and ending.expired():
                raise cause from None
            raise
        finally:
            if timer:
                timer.cancel()

    @contextmanager
    def play_stream(self, origin: Origin) -> Iterator[PlayBudget]:
        """Counts an open Play stream, by address and by connection. Gateways and backends have no limit."""
        address = subscriber(origin.address)
        limits = {f"play@{address}": self._max_streams * 2, f"play/{origin.address}": math.ceil(self._max_streams / 2)}
        with suppress(Refusal):  # a bad token fails the commands that rely on it, and not the stream
            if origin.from_gateway or (origin.token and self.admit(origin).backend):
                limits = {}
        budget = PlayBudget(self._playing.setdefault(address, AddressUse()), paced=bool(limits))
        with self._counted(limits), closing(budget):
            yield budget

    @contextmanager
    def _counted(self, limits: dict[str, int]) -> Iterator[None]:
        for key, limit in limits.items():
            if self._streams[key] >= limit:
                raise TOO_MANY_STREAMS(limit=limit, retry_after=5)
        self._streams.update(limits.keys())
        try:
            yield
        finally:
            for key in limits:
                self._streams[key] -= 1
                if not self._streams[key]:
                    del self._streams[key]


def _refused_tokens(origin: Origin) -> str:
    """A count of its own, so that busy spectators at an address don't keep its users from signing in."""
    return f"refused@{subscriber(origin.address)}"
