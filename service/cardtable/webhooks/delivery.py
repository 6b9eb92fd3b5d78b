"""Delivers webhooks to the operator's URL, at least once, signed by the Standard Webhooks convention."""

import asyncio
import logging
import random
import re
from contextlib import suppress
from datetime import UTC, datetime
from http import HTTPStatus

import httpx
import msgspec
from prometheus_client import Counter
from standardwebhooks import Webhook
from werkzeug.http import parse_date

from cardtable.runtime.clock import Clock
from cardtable.runtime.logs import short_id
from cardtable.runtime.outbound import CALL_FAILURES, check_url, new_client, read_body
from cardtable.store import Outbox, RoomStore, TableStore
from cardtable.tables.marks import mark
from cardtable.tables.outbox import CONCURRENCY, Consumer
from cardtable.tables.room import connected
from cardtable.tables.table import TABLE_FORMAT, Table
from cardtable.v1.storage_pb2 import StoredTable
from cardtable.webhooks.payloads import WAITING, Payload, payloads

CALL_SECONDS = 10.0
SHORTEST_DELAY_SECONDS = 1.0
LONGEST_DELAY_SECONDS = 3600.0
GONE_PAUSE_SECONDS = 60.0
LATE_SECONDS = 10.0
"""From this age a `table.waiting` is sent only if the turn is not over. No other message is ever dropped."""
_OVERLOADED = (429, 502, 503, 504)
_FAILURE_PAUSE_SECONDS = 0.5  # a receiver that refuses at once must not turn a backlog into a busy loop
_WARN_EVERY_MS = 60_000
_LARGEST_REPLY = 1 << 16
_SECRET = re.compile(r"whsec_[A-Za-z0-9+/]+=*")

log = logging.getLogger(__name__)
_outcomes = Counter("cardtable_webhooks", "Webhook deliveries: delivered, retried or dropped.", ["outcome"])
_DELIVERED, _RETRIED, _DROPPED = map(_outcomes.labels, ("delivered", "retried", "dropped"))


def retry_delay(age: float) -> float:
    """Seconds until the next try. It follows from the message's age, so no node has to count attempts."""
    return min(max(age * random.uniform(0.4, 0.6), SHORTEST_DELAY_SECONDS), LONGEST_DELAY_SECONDS)


class Webhooks(Consumer[Payload]):
    name = "webhooks"
    message_type = Payload
    lease_ms = 30_000

    def __init__(
        self, outbox: Outbox, tables: TableStore, rooms: RoomStore, clock: Clock, url: str, secrets: str
    ) -> None:
        check_url(url, "--webhook-url")
        super().__init__(outbox, clock)
        self._tables = tables
        self._rooms = rooms
        self._url = url
        self._signers = _signers(secrets.split())
        self._client = new_client(url, CONCURRENCY)
        self._quiet_until = 0

    async def stop(self) -> None:
        await super().stop()
        await self._client.aclose()

    def messages(self, before: Table, table: Table | None, now: int) -> list[Payload]:
        return payloads(before, table, now) if table else []

    async def handle(self, message: Payload) -> int | None:
        age = self._clock.now_ms() / 1000 - datetime.fromisoformat(message.timestamp).timestamp()
        if age >= LATE_SECONDS and await self._is_out_of_date(message):
            _DROPPED.inc()
            return None
        if message.type == WAITING:  # as it is now, and not at the commit, which would have had to read it
            room = await self._rooms.read(message.data["tableId"])
            message.data["connected"] = mark(message.data["playerId"]) in connected(room, self._clock.now_ms())
        answer = await self._post(message)
        if isinstance(answer, httpx.Response) and answer.is_success:
            self.speed_up()
            _DELIVERED.inc()
            return None
        now, pause = self._clock.now_ms(), _pause_asked(answer, self._clock.now_ms() / 1000)
        if pause:
            self.slow_down(pause_until=now + int(pause * 1000))
        elif isinstance(answer, Exception) or answer.status_code in _OVERLOADED:
            self.slow_down()
        await self._clock.sleep(_FAILURE_PAUSE_SECONDS)
        if now >= self._quiet_until:
            self._quiet_until = now + _WARN_EVERY_MS
            cause = type(answer).__name__ if isinstance(answer, Exception) else f"HTTP {answer.status_code}"
            details = {"type": message.type, "table": short_id(message.data["tableId"]), "cause": cause}
            log.warning("A webhook failed and will be sent again", extra=details)
        _RETRIED.inc()
        return now + int(max(retry_delay(age), pause) * 1000)

    async def _is_out_of_date(self, message: Payload) -> bool:
        """Whether it tells of a turn that is over. The table is not opened, so this node need not have its game."""
        if message.type != WAITING:
            return False
        loaded = await self._tables.load(message.data["tableId"])
        if loaded is None or not loaded.state:
            return True
        table, seat = StoredTable.FromString(loaded.state), message.data["seat"]
        if table.format > TABLE_FORMAT:
            return False
        return bool(table.packed) or not table.asked_at[seat] or table.prompts[seat] > int(message.data["version"])

    async def _post(self, message: Payload) -> httpx.Response | Exception:
        """The status decides, even if the call then fails: the body is read only to keep the connection."""
        body, seconds = msgspec.json.encode(message).decode(), self._clock.now_ms() // 1000
        signatures = (signer.sign(message.id, datetime.fromtimestamp(seconds, UTC), body) for signer in self._signers)
        headers = {
            "content-type": "application/json",
            "webhook-id": message.id,
            "webhook-timestamp": str(seconds),
            "webhook-signature": " ".join(signatures),
        }
        response = None
        try:
            call = self._client.stream("POST", self._url, content=body, headers=headers)
            async with asyncio.timeout(CALL_SECONDS), call as response:
                await read_body(response, _LARGEST_REPLY)
        except CALL_FAILURES as failure:
            return response or failure
        return response


def _pause_asked(answer: httpx.Response | Exception, now: float) -> float:
    """Seconds for which the receiver wants no calls at all."""
    if isinstance(answer, Exception):
        return 0
    text, seconds = answer.headers.get("retry-after", ""), 0.0
    if text.isdecimal():
        seconds = float(text)
    elif date := parse_date(text):
        seconds = date.timestamp() - now
    least = GONE_PAUSE_SECONDS if answer.status_code == HTTPStatus.GONE else 0
    return min(max(seconds, least), LONGEST_DELAY_SECONDS)


def _signers(secrets: list[str]) -> list[Webhook]:
    """Several secrets all sign, which lets a receiver change over."""
    if secrets and all(map(_SECRET.fullmatch, secrets)):
        with suppress(ValueError):
            return list(map(Webhook, secrets))
    raise ValueError(
        '--webhook-secret must be whsec_ and then base64, as from: echo "whsec_$(openssl rand -base64 32)"'
    )
