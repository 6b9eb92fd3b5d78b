import asyncio
import base64
import json
import time
import uuid
from datetime import UTC, datetime

import pytest
from prometheus_client import REGISTRY
from standardwebhooks import Webhook, WebhookVerificationError

from cardtable.runtime.clock import Clock
from cardtable.store import Commit, OutboxMessage, StoreUnavailable
from cardtable.tables import outbox as consumers
from cardtable.webhooks import delivery as webhooks
from cardtable.webhooks.delivery import Webhooks, retry_delay
from tests.support.peers import MockServer, sqlite_store, until

SECRET, NEXT_SECRET = ("whsec_" + base64.b64encode(letter * 32).decode() for letter in (b"a", b"\xff"))
FAR_FUTURE = 2**45


@pytest.fixture
async def store(tmp_path):
    async with sqlite_store(tmp_path / "outbox.db") as opened:
        yield opened


@pytest.fixture
async def receiver():
    async with MockServer() as server:
        yield server


@pytest.fixture
async def start(store, receiver, monkeypatch):
    started = []

    def start(secret=SECRET, **constants):
        quick = {"POLL_SECONDS": 0.03, "SHORTEST_DELAY_SECONDS": 0.05, "STOP_SECONDS": 0.01}
        for name, value in (quick | constants).items():
            monkeypatch.setattr(
                next(each for each in (consumers, webhooks, Webhooks) if hasattr(each, name)), name, value
            )
        started.append(sender := Webhooks(store.outbox, store.tables, store.rooms, Clock(), receiver.url, secret))
        sender.start()
        return sender

    yield start
    for sender in started:
        await sender.stop()


@pytest.fixture
def counted():
    def now(outcome):
        return REGISTRY.get_sample_value("cardtable_webhooks_total", {"outcome": outcome}) or 0

    before = {outcome: now(outcome) for outcome in ("delivered", "retried", "dropped")}
    return lambda outcome: now(outcome) - before[outcome]


def message(age=0, table_id="atablethatisgone"):
    timestamp = datetime.fromtimestamp(time.time() - age, UTC).isoformat()
    data = {"tableId": table_id, "labels": {"я": "é"}}
    fields = {"id": f"msg_{table_id}_{uuid.uuid4().hex}", "type": "table.started", "timestamp": timestamp, "data": data}
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode()


async def post(store, *messages):
    table_id = uuid.uuid4().hex
    queued = [(OutboxMessage(Webhooks.name, table_id, body), 0) for body in messages]
    assert await store.tables.commit(Commit(table_id, b"", b"stamp", b"state", b"entry", FAR_FUTURE, outbox=queued))
    return list(messages)


async def outbox(store, due_by=FAR_FUTURE):
    return [each.body for each in await store.outbox.claim(Webhooks.name, due_by, FAR_FUTURE, 1000)]


async def test_a_message_arrives_as_it_is_and_the_conventions_library_accepts_it(store, receiver, start, counted):
    sent = await post(store, message())
    start(f"{SECRET} {NEXT_SECRET.rstrip('=')}")
    await until(lambda: counted("delivered"))
    [call] = receiver.calls
    assert [call.body] == sent
    for secret in SECRET, NEXT_SECRET:
        assert Webhook(secret).verify(call.body, call.headers)["id"] == call.headers["webhook-id"]
    with pytest.raises(WebhookVerificationError):
        Webhook(SECRET).verify(call.body + b" ", call.headers)
    assert await outbox(store) == []


async def test_a_commit_works_off_a_backlog_without_waiting_for_a_poll(store, receiver, start, counted):
    await post(store, message())
    sender = start(POLL_SECONDS=1000, CONCURRENCY=2)
    await until(lambda: counted("delivered") == 1)
    await post(store, *(message() for _ in range(9)))
    await sender.committed(None)
    await until(lambda: counted("delivered") == 10)


async def test_two_nodes_deliver_each_message_once_when_nothing_fails(store, receiver, start, counted):
    sent = await post(store, *(message() for _ in range(50)))
    start(), start()
    await until(lambda: counted("delivered") == 50)
    assert sorted(call.body for call in receiver.calls) == sorted(sent)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("status", [0, 307, 400, 500])
async def test_anything_but_success_is_tried_again_with_the_same_id(store, receiver, start, counted, status):
    receiver.status = status
    await post(store, message())
    start()
    await until(lambda: counted("retried") >= 2)
    receiver.status = 204
    await until(lambda: counted("delivered"))
    assert len({(call.path, call.headers["webhook-id"], call.body) for call in receiver.calls}) == 1


async def test_an_old_message_waits_long_and_is_kept_even_when_its_table_is_gone(store, receiver, start, counted):
    receiver.status = 500
    *old, _ = await post(store, message(age=1000), message(age=30 * 86400), b"unreadable")
    start()
    await until(lambda: (counted("retried"), counted("dropped")) == (2, 0))
    await asyncio.sleep(0.1)
    assert len(receiver.calls) == 2
    assert await outbox(store, due_by=int((time.time() + 300) * 1000)) == []
    assert sorted(await outbox(store)) == sorted(old)


async def test_a_message_is_tried_for_as_long_as_its_table_is_kept(store, receiver, start, counted, caplog):
    receiver.status, table_id = 500, "atablethatisstillkept"
    assert await store.tables.commit(Commit(table_id, b"", b"stamp", b"state", b"entry", FAR_FUTURE))
    sent = await post(store, message(age=6 * 86400, table_id=table_id))
    sender = start()
    await until(lambda: counted("retried"))
    await sender.stop()
    assert await outbox(store) == sent
    [logged] = (vars(record) for record in caplog.records if record.name == webhooks.__name__)
    assert logged["table"] == table_id[:8] and table_id not in str(logged)


@pytest.mark.parametrize(("age", "least", "most"), [(-5, 1, 1), (0, 1, 1), (100, 40, 60), (80000, 3600, 3600)])
def test_the_wait_is_about_half_the_age_between_a_second_and_an_hour(age, least, most):
    assert least <= retry_delay(age) <= most


async def test_a_stalled_call_times_out_and_is_made_again(store, receiver, start, counted):
    receiver.answering.clear()
    await post(store, message())
    start(CALL_SECONDS=0.3)
    await until(lambda: counted("retried"))
    receiver.answering.set()
    await until(lambda: counted("delivered"))


async def test_a_stalled_receiver_gets_few_calls_holds_up_no_commit_and_loses_nothing_at_stop(store, receiver, start):
    receiver.answering.clear()
    sent = await post(store, *(message() for _ in range(10)))
    sender = start(CONCURRENCY=3, CALL_SECONDS=500, lease_ms=1_000_000)
    await until(lambda: len(receiver.calls) == 3)
    for _ in range(10):
        sent += await post(store, message())
        await sender.committed(None)
    await sender.stop()
    assert len(receiver.calls) == 3
    assert sorted(await outbox(store, due_by=int(time.time() * 1000) + 1)) == sorted(sent)


async def test_a_dead_nodes_message_is_sent_when_its_lease_ends(store, receiver, start):
    await post(store, message())
    lease_until = int(time.time() * 1000) + 300
    assert await store.outbox.claim(Webhooks.name, lease_until - 1, lease_until, 1)
    start()
    await until(lambda: receiver.calls)
    assert receiver.calls[0].at * 1000 >= lease_until


async def test_delivery_resumes_after_the_store_was_down(store, receiver, start, monkeypatch):
    async def down_once(*_):
        del store.outbox.claim
        raise StoreUnavailable("down")

    sent = await post(store, message())
    store.outbox.claim = down_once
    start()
    await until(lambda: [call.body for call in receiver.calls] == sent)


@pytest.mark.parametrize("url", ["", "example.org/hook", "ftp://a", "http://a:99999", "http://a b"])
def test_a_bad_url_is_refused(url):
    with pytest.raises(ValueError, match="--webhook-url"):
        Webhooks(None, None, None, None, url, SECRET)


@pytest.mark.parametrize("secret", ["", "password", "whsec_", "whsec_a", "whsec_no!!", "whsec_ключ", f"{SECRET} x"])
def test_a_bad_secret_is_refused(secret):
    with pytest.raises(ValueError, match="--webhook-secret"):
        Webhooks(None, None, None, None, "https://app.example/hook", secret)
