"""A copy is what the target would hold if the same had been written to it, or else it is plainly no copy."""

import asyncio
import signal
import sqlite3
import subprocess
from contextlib import closing
from itertools import permutations
from typing import get_args

import pytest
from click.testing import CliRunner

from cardtable.cli.store import command
from cardtable.store import IdempotencyKey, Period, StoreUnavailable, copying, open_store
from cardtable.store.items import Item, Message, WholeTable
from cardtable.store.redis.keys import ALL_PARTITIONS, partition_of
from tests.store.copying.helpers import Place, copied, stock
from tests.store.helpers import change, committed, format_1_webhook, new_table
from tests.support.nodes import COMMAND
from tests.support.redis import RedisServer, wait_until

KINDS = "sqlite", "redis", "cluster"


@pytest.fixture
def stocked(place, connect):
    async def stocked(kind):
        await stock(store := await connect((found := place(kind)).url))
        await store.close()
        return found

    return stocked


async def test_a_copy_is_what_the_target_would_hold_by_itself(stocked, place, subtests):
    places = {kind: await stocked(kind) for kind in KINDS}
    own = {kind: each.contents() for kind, each in places.items()}
    for source, target in permutations(KINDS, 2):
        with subtests.test(f"{source} to {target}"):
            places[target].empty()
            counts = await copied(places[source], places[target])
            assert places[target].contents() == own[target]
            assert set(counts) == set(get_args(Item))
    await copied(places["sqlite"], backup := place("backup"))
    assert backup.contents() == places["sqlite"].contents() == own["sqlite"]


async def test_the_stock_has_every_kind_of_stored_data(stocked):
    """If this fails, a kind was added. Add it to `stock`, and the test above holds the copy to it."""
    assert [name for name, rows in (await stocked("sqlite")).contents().items() if not rows] == []

    first = ALL_PARTITIONS[0]
    names = [name for each in vars(first).values() for name in (each if isinstance(each, list) else [each])]
    no_data = {first.prefix, first.probe, first.copying, first.copy, first.channel, first.format_1_outbox}
    kinds = {name.split(":")[2] for name in names if isinstance(name, str) and name not in no_data}
    assert {key.split(":")[2] for key in (await stocked("redis")).contents()} == kinds


@pytest.mark.parametrize(
    ("kind", "addition"),
    [
        ("sqlite", "CREATE TABLE novelty (x)"),
        ("sqlite", "INSERT INTO shared VALUES ('novelty', '', '', NULL)"),
        ("redis", f"SET {ALL_PARTITIONS[0].prefix}novelty:1 x"),
        ("redis", f"HSET {partition_of('plain').table}plain novelty x"),
    ],
)
async def test_data_of_an_unknown_kind_fails_the_copy(kind, addition, stocked, place):
    source, target = await stocked(kind), place("target")
    if source.path:
        with closing(sqlite3.connect(source.path, isolation_level=None)) as db:
            db.execute(addition)
    else:
        source.clients[0].execute_command(*addition.split())
    with pytest.raises(StoreUnavailable, match=r"can't copy .*novelty"):
        await copied(source, target)
    assert not list(target.path.parent.glob("target*"))


@pytest.mark.parametrize("kind", KINDS)
async def test_each_table_is_whole_although_it_changes_during_the_copy(kind, place, connect, monkeypatch):
    """Version n has n entries and n request ids, a message for each version, and its own due time and lobby entry."""
    monkeypatch.setattr(copying, "BATCH_ROWS", 1)
    source, target, ids = place(kind), place("target"), [f"table{n}" for n in range(8)]
    store, versions = await connect(source.url), dict.fromkeys(ids, 0)

    async def step(table_id):
        n = versions[table_id] = versions[table_id] + 1
        now, before = b"%d" % n, b"%d" % (n - 1) if n > 1 else b""
        fields = {"stamp": now, "state": now, "entry": now, "due": n, "idempotency_key": IdempotencyKey(now, now)}
        lobby = {"lobby_add": f"{n}/{table_id}", "lobby_remove": f"{n - 1}/{table_id}"}
        await committed(store, change(table_id, before, [now], **fields, **lobby))

    class Busy:
        async def dump(self):
            async for item in open_store(source.url).dump():
                yield item
                if isinstance(item, WholeTable):
                    await asyncio.gather(*map(step, ids))

    await asyncio.gather(*map(step, ids))
    await copying.copy(Busy(), open_store(target.url))
    found = target.contents()
    assert len(found["tables"]) == len(found["lobby"]) == len(ids)
    for table_id, _, n, due, stamp, state in found["tables"]:
        steps = {b"%d" % each for each in range(1, n + 1)}
        assert (due, stamp, state) == (n, b"%d" % n, b"%d" % n)
        assert n < versions[table_id]
        for rows in found["log"], found["idempotency_keys"]:
            assert {value for whose, _, value in rows if whose == table_id} == steps
        assert {body for _, whose, body, _ in found["outbox"] if whose == table_id} >= steps
        assert (f"{n}/{table_id}",) in found["lobby"]


@pytest.mark.parametrize("kind", ["target", "redis"])
async def test_an_item_that_a_scan_gives_twice_is_there_once(kind, stocked, place):
    source, target = await stocked("sqlite"), place(kind)

    class Repeating:
        async def dump(self):
            async for item in open_store(source.url).dump():
                yield item
                yield item

    await copied(source, target)
    once = target.contents()
    target.empty()
    await copying.copy(Repeating(), open_store(target.url))
    assert target.contents() == once


async def test_an_outage_of_one_shard_stays_an_outage(place, connect):
    store = await connect((source := place("cluster")).url)
    for partition, beats in enumerate([(10, 15, 20, 25, 30), (11, 14, 26, 31)]):
        for now in beats:
            await store.heartbeats.beat(partition, now, 5, 0, 10)
    assert [item async for item in open_store(source.url).dump()] == [Period(11, 14), Period(26, 30)]


async def test_a_full_redis_of_format_1_is_read_with_the_manuals_acl_and_not_changed(tmp_path):
    with RedisServer(tmp_path, "--appendonly", "no") as server:
        source, client, webhook = Place(server), server.client(), format_1_webhook("old", 1)
        client.zadd(partition_of("old").format_1_outbox, {webhook: 5, b"unreadable": 6})
        client.set(partition_of("request").value + "request", "id", pxat=4_000_000_000_000)
        client.execute_command(
            *["ACL", "SETUSER", "app", "on", ">pw", "~ct:*", "&ct:*", "+@all", "-@dangerous", "+info"]
        )
        client.config_set("maxmemory", 1)
        before = source.contents()
        found = [item async for item in open_store(server.url.replace("//", "//app:pw@")).dump()]
        assert found == [("request", b"id", 4_000_000_000_000), Message("webhooks", "old", webhook, 5)]
        assert source.contents() == before


@pytest.mark.parametrize("kind", KINDS)
async def test_a_store_that_holds_anything_is_not_overwritten(kind, stocked, place, connect):
    source, target = await stocked("source"), place(kind)
    await new_table(await connect(target.url))
    before = target.contents()
    for origin in source, target:
        with pytest.raises(StoreUnavailable, match="overwrites nothing"):
            await copied(origin, target)
    assert target.contents() == before


async def test_a_file_is_private_and_takes_no_name_that_was_taken_meanwhile(stocked, place):
    source, target = await stocked("source"), place("target")
    await copied(source, target)
    assert [(file.name, file.stat().st_mode & 0o777) for file in target.path.parent.glob("target*")] == [
        ("target.db", 0o600)
    ]
    target.empty()
    with pytest.raises(StoreUnavailable, match="File exists"):
        await copying.copy(open_store(source.url), open_store(target.url), lambda _: target.path.write_text("mine"))
    assert target.path.read_text() == "mine"


@pytest.mark.parametrize("kind", ["redis", "cluster"])
async def test_a_redis_whose_copy_was_cut_short_is_neither_served_nor_copied(kind, stocked, place, connect):
    source, target = await stocked("source"), place(kind)

    def cut(_):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        await copying.copy(open_store(source.url), open_store(target.url), cut)
    for use in connect(target.url), copied(target, place("backup")), copied(source, target):
        with pytest.raises(StoreUnavailable, match="cut short"):
            await use


async def test_a_copy_fails_while_a_slot_is_moving(stocked, place, cluster):
    source, slot = await stocked("cluster"), ALL_PARTITIONS[5].slot
    owner = cluster.owner(slot).client()
    other = next(client for client in source.clients if client is not owner).execute_command("CLUSTER", "MYID")

    def begin_move(_):
        owner.execute_command("CLUSTER", "SETSLOT", slot, "MIGRATING", other)

    try:
        with pytest.MonkeyPatch.context() as patch, pytest.raises(StoreUnavailable, match="moving a slot"):
            patch.setattr(copying, "BATCH_ROWS", 1)
            await copying.copy(open_store(source.url), open_store((target := place("target")).url), begin_move)
    finally:
        owner.execute_command("CLUSTER", "SETSLOT", slot, "STABLE")
    assert not target.path.exists()


@pytest.mark.sampled("SIGKILL")
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=lambda how: how.name)
async def test_a_file_whose_copy_was_cut_short_never_has_its_name(how, place, connect, tmp_path):
    """The source has a view in place of its lobby, with rows without end."""
    source, target = place("source"), place("target")
    await (await connect(source.url)).close()
    with closing(sqlite3.connect(source.path)) as db:
        endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i || '/id' FROM n"
        db.executescript(f"DROP TABLE lobby; CREATE VIEW lobby AS {endless}")
    with subprocess.Popen([*COMMAND, "store", "copy", source.url, target.url]) as process:
        try:
            wait_until(lambda: any(file.stat().st_size > 500_000 for file in tmp_path.glob("target*")), "a part")
        finally:
            process.send_signal(how)
    assert process.returncode != 0
    left = list(tmp_path.glob("target*"))
    assert [file.suffix for file in left] == [".partial"] * (how == signal.SIGKILL)
    for file in left:
        with pytest.raises(StoreUnavailable, match=r"cut short|malformed"):
            await connect(f"sqlite:///{file}")


@pytest.fixture
async def good(place, connect):
    await new_table(store := await connect((file := place("good")).url))
    await store.close()
    return file.path.read_bytes()


@pytest.mark.parametrize(
    ("source", "target", "complaint"),
    [
        ("good.db", "sqlite:///new.db", "Invalid value for FROM: A store URL starts with"),
        ("sqlite:///good.db", "", "Invalid value for TO"),
        ("sqlite:///missing.db", "sqlite:///new.db", "There is no file"),
        ("sqlite:///empty.db", "sqlite:///new.db", "is empty"),
        ("sqlite:///text.db", "sqlite:///new.db", "not a database"),
        ("sqlite:///half.db", "sqlite:///new.db", "malformed"),
        ("sqlite:///good.db", "sqlite:///empty.db", "empty.db exists"),
        ("sqlite:///good.db", "sqlite:///crashed.db", "crashed.db-wal exists"),
        ("sqlite:///good.db", "sqlite:///text.db/new.db", "can't be used"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(source, target, complaint, good, tmp_path, monkeypatch):
    others = {"empty.db": b"", "text.db": b"words " * 99, "half.db": good[: len(good) // 2], "crashed.db-wal": b""}
    for name, data in others.items():
        (tmp_path / name).write_bytes(data)
    monkeypatch.chdir(tmp_path)
    done = CliRunner().invoke(command, ["copy", source, target])
    assert done.exit_code
    assert complaint in done.output
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == others | {"good.db": good}
