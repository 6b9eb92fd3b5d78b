"""Fetches what really happened: each table's log straight from the store, and its events and record from a node."""

import asyncio
from contextlib import suppress
from functools import partial

import grpc

from cardtable.engine.events import MoveMade
from cardtable.store import StoreUnavailable, open_store
from cardtable.tables.log import read_entries
from cardtable.v1 import service_pb2 as pb
from tests.faults.notes import History, fingerprints
from tests.faults.routes import PATIENCE_SECONDS, RETRY_SECONDS, Patient, channel_to, each_of

WHOLE_LOG = 1_000_000


async def fetch_histories(deployment, tables):
    store = await patiently(partial(opened, deployment.store.url))
    try:
        async with channel_to(deployment.services[0].target) as channel:
            histories = await each_of(partial(_history, store, Patient(channel)), tables)
            return {table.table_id: history for table, history in zip(tables, histories, strict=True)}
    finally:
        await store.close()


async def _history(store, stub, table):
    log = list(read_entries(0, await patiently(partial(store.tables.log, table.table_id, 0, WHOLE_LOG))))
    made = ((entry.version, event) for entry in log for event in entry.events if isinstance(event, MoveMade))
    history = History(
        stamps={entry.version: entry.stamp.hex() for entry in log},
        moves={version: (move.seat, move.text, move.by_bot) for version, move in made},
        events={notes.seat: await _events(stub, table.table_id, notes) for notes in table.seats},
        record=None,
    )
    with suppress(grpc.RpcError):  # the checker tells of a missing record
        request = pb.GetRecordRequest(table_id=table.table_id)
        history.record = await stub.GetRecord(request, metadata=_as(table.seats[0]))
    return history


async def opened(url):
    store = open_store(url, wait_replicas=0)
    await store.open(lambda topic, stamp: None)
    return store


async def patiently(call):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            with suppress(StoreUnavailable):  # a busy machine must not cost a long run its verdict
                return await call()
            await asyncio.sleep(RETRY_SECONDS)


async def _events(stub, table_id, notes):
    request, events = pb.ListEventsRequest(table_id=table_id, page_size=1000), ()
    with suppress(grpc.RpcError):  # a damaged log is refused, and the checker tells of the events that are missing
        while True:
            page = await stub.ListEvents(request, metadata=_as(notes))
            events += fingerprints(page.events)
            if not page.next_page_token:
                break
            request.page_token = page.next_page_token
    return events


def _as(notes):
    return [("authorization", f"Bearer {notes.token}")]
