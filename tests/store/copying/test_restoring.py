"""The manual's steps for backing up and restoring, as they are written there, with real nodes."""

import asyncio
import json
import os
import shlex
import shutil
import subprocess
import sys
from itertools import permutations
from pathlib import Path

from tests.compatibility.guests import TEN_YEARS
from tests.compatibility.stored import FIXTURES, read_json
from tests.compatibility.stories import WEBHOOK_SECRET
from tests.store.copying.helpers import copied, stock
from tests.support.in_process import DEAL
from tests.support.manual import tokens
from tests.support.nodes import BACKEND_KEY, Node
from tests.support.peers import MockServer, until
from tests.support.programs import ROOT
from tests.support.redis import RedisServer, redis_binary, wait_until
from tests.support.rest import Player, at

GUESTS = FIXTURES / "format-1" / "guests"


def blocks(page, language):
    return [token.content for token in tokens(ROOT / "docs" / page) if token.info == language]


def step(words):
    """The one command of the manual that has these words."""
    [line] = (line for block in blocks("storage.md", "console") for line in block.splitlines() if words in line)
    return line.removeprefix("$ ")


def follow(words, folder, **variables):
    variables["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["bash", "-c", step(words)], cwd=folder, env=os.environ | variables, check=True)


async def test_a_file_of_release_0_1_goes_to_redis_and_back_and_its_guests_play_to_the_end(place, tmp_path):
    released, redis, back = place("released"), place("redis"), place("back")
    shutil.copy(GUESTS / "tables.sqlite", released.path)
    await copied(released, redis)
    await copied(redis, back)
    assert released.path.read_bytes() == (GUESTS / "tables.sqlite").read_bytes()
    guests = read_json(GUESTS / "seen.json")
    for each, playing in (redis, guests[-1:]), (back, guests):
        with Node(tmp_path, *TEN_YEARS, "--rate-limit", 0, store=each.url) as node:
            for seen in playing:
                guest = Player(node.url, token=seen["token"])
                view = guest.view(seen, at=seen["version"])
                assert [zone["cards"] for zone in view["zones"]] == [zone["cards"] for zone in seen["zones"]]
                assert guest.move(seen, **seen["request"])["events"] == []
                assert [row["tableId"] for row in guest.ok("GET", "/v1/tables", mine=True)["tables"]] == [
                    seen["tableId"]
                ]
                assert guest.play_out(view)["result"]["winners"]


async def test_the_manuals_backend_keeps_the_true_result_of_a_table_that_finishes_again(place, tmp_path, monkeypatch):
    def serving(store):
        flags = "--backend-key", BACKEND_KEY, "--webhook-url", receiver.url, "--webhook-secret", WEBHOOK_SECRET
        return Node(tmp_path, *flags, store=store)

    def finishes():
        return [call for call in receiver.calls if b"table.finished" in call.body]

    def acting_for(node, name):
        return Player(node.url, token=BACKEND_KEY, acting_for=name)

    async with MockServer() as receiver:
        with serving(place("lost").url) as node:
            plan = [{"playerId": "ada"}, {"playerId": "bob"}]
            table = Player(node.url, token=BACKEND_KEY).create(seatPlan=plan, practice=DEAL)
            await asyncio.to_thread(follow, "$CARDTABLE_STORE", tmp_path, CARDTABLE_STORE=node.store)
            acting_for(node, "ada").move(table, "play 5H")
            lost = acting_for(node, "ada").ok("POST", at(table, "resign"), {})
            await until(finishes)
        follow("copy sqlite:///backups", tmp_path, NEW_STORE=(restored := place("redis").url))
        with serving(restored) as node:
            true = acting_for(node, "bob").ok("POST", at(table, "resign"), {})
            await until(lambda: len({call.headers["webhook-id"] for call in finishes()}) == 2)

    assert (lost["result"]["winners"], true["result"]["winners"]) == ([1], [0])
    assert json.loads(finishes()[-1].body)["data"]["version"] < json.loads(finishes()[0].body)["data"]["version"]
    monkeypatch.setenv("CARDTABLE_WEBHOOK_SECRET", WEBHOOK_SECRET)
    for calls in permutations(finishes()):
        exec(blocks("webhooks.md", "python")[0], backend := {"__name__": "backend"})
        for call in calls:
            reply = backend["app"].test_client().post("/hooks/cardtable", data=call.body, headers=dict(call.headers))
            assert reply.status_code == 204
        assert backend["results"][table["tableId"]]["result"]["winners"] == [0]


async def test_a_snapshot_is_ignored_beside_an_append_only_file_but_the_manuals_steps_restore_it(
    place, connect, tmp_path_factory, scratch_redis
):
    redis, folder = place("redis"), tmp_path_factory.mktemp("rdb")
    await stock(await connect(redis.url))
    before = redis.contents()
    scratch_redis.client().save()
    shutil.move(scratch_redis.folder / "dump.rdb", folder)
    redis.empty()

    with RedisServer(folder, "--appendonly", "yes") as as_usual:
        assert as_usual.client().dbsize() == 0
    _, *arguments = shlex.split(step("redis-server"))
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen([redis_binary(), *arguments], cwd=folder, stdout=log) as own,
    ):
        try:
            wait_until(lambda: "ready to accept" in (folder / "log").read_text().lower(), "the snapshot")
            follow("unix://", folder, NEW_STORE=redis.url)
        finally:
            own.terminate()
    assert redis.contents() == before
