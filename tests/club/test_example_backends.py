"""The two example backends, as processes of their own, with players who use the SDK and REST."""

import asyncio
import os
import sys
from collections import Counter
from datetime import UTC, datetime, timedelta

import httpx
import pytest

from cardtable.client import AsyncClient, Forbidden
from cardtable.v1.service_pb2 import NOTICE_KIND_STARTED
from tests.support.nodes import BACKEND_KEY, Node
from tests.support.programs import ROOT

EXAMPLES = ROOT / "examples/backends"
MEMBERS = [f"member{number}" for number in range(16)]
NO_SHOW, RESERVE = MEMBERS[1], "reserve"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Node(tmp_path_factory.mktemp("club"), "--backend-key", BACKEND_KEY) as node:
        yield node


def launch(server, program, *arguments):
    command = sys.executable, EXAMPLES / program, "--server", server.target, *arguments
    settings = os.environ | {"CARDTABLE_BACKEND_KEY": BACKEND_KEY}
    return asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE, env=settings)


async def output(launching):
    process = await launching
    printed, _ = await process.communicate()
    assert process.returncode == 0
    return printed.decode().splitlines()


async def attend(member, style):
    async for notice in member.notices():
        if notice.kind == NOTICE_KIND_STARTED:
            table = await member.table(notice.table_id)
            async for view in table.turns():
                await table.move(view.legal_moves[style % len(view.legal_moves)])


def test_each_is_under_a_hundred_lines():
    assert [len(path.read_text().splitlines()) < 100 for path in EXAMPLES.glob("*.py")] == [True, True]


async def test_a_duplicate_evening_with_a_no_show_survives_its_backend_being_killed(server):
    end = (datetime.now(UTC) + timedelta(hours=3)).isoformat()
    evening = (
        "club_evening.py",
        end,
        *MEMBERS,
        "--reserves",
        RESERVE,
        "--deals",
        "1",
        "--grace",
        "1",
        "--bot-delay",
        "0",
    )
    async with AsyncClient(server.target, token=BACKEND_KEY) as backend, asyncio.TaskGroup() as hall:
        present = [name for name in (*MEMBERS, RESERVE) if name != NO_SHOW]
        people = [hall.create_task(attend(backend.acting_for(name), n)) for n, name in enumerate(present)]
        first = await launch(server, *evening)
        try:
            assert [await first.stdout.readline() for _ in range(2)][-1] == b"Round 2 has begun.\n"
        finally:
            first.kill()
            await first.wait()
        lines = await output(launch(server, *evening))
        for person in people:
            person.cancel()
        views = [(await backend.table(row.table_id)).view async for row in backend.my_tables("manillen")]

    assert sorted(Counter(view.commitment for view in views).values()) == [4, 4, 4]
    assert all(view.result.ranking and not view.result.notes for view in views)
    seated = Counter(seat.player_id for view in views for seat in view.seats)
    assert (seated[f"user:{NO_SHOW}"], seated[f"user:{RESERVE}"]) == (0, 3)
    expected = Counter()
    for view in views:
        for number, seat in enumerate(view.seats):
            rivals = [other for other in views if other.commitment == view.commitment and other is not view]
            own, *theirs = (each.seats[number].score - each.seats[number ^ 1].score for each in (view, *rivals))
            expected[seat.player_id] += sum(2 if own > margin else own == margin for margin in theirs)
    del expected[""]
    standings = [(int(points), f"user:{name}") for points, name in map(str.split, lines[3:])]
    assert standings == sorted(((points, name) for name, points in expected.items()), key=lambda r: (-r[0], r[1]))


async def test_a_daily_patience_gives_each_player_one_try_at_the_same_cards_and_ranks_them(server):
    day = "--day", str(datetime.now(UTC).date() + timedelta(days=1))  # so that midnight can't fall in the test
    asked = [output(launch(server, "daily_patience.py", *day, "play", name)) for name in ("ann", "ben")]
    [anns], [bens] = await asyncio.gather(*asked)
    assert await output(launch(server, "daily_patience.py", *day, "play", "ann")) == [anns]
    async with AsyncClient(server.target, token=BACKEND_KEY) as backend:
        ann, ben = await backend.acting_for("ann").table(anns), await backend.acting_for("ben").table(bens)
        assert ann.view.zones == ben.view.zones
        for _ in range(30):
            useful = [move for move in ben.view.legal_moves if move.text != "resign"]
            if not ben.finished:
                await ben.move(next((move for move in useful if move.to.startswith("foundation")), useful[-1]))
        cheat = await (await backend.guest()).create_table("patience", labels={"daily": day[1]})
        for table in ann, ben, cheat:
            if not table.finished:
                await table.move("resign")
        with pytest.raises(Forbidden, match="Others may still play"):
            await ann.record()
    rows = [line.split() for line in await output(launch(server, "daily_patience.py", *day, "ranking"))]
    scores = {"ann": ann.view.seats[0].score, "ben": ben.view.seats[0].score}
    assert rows == [[str(scores[name]), name] for name in sorted(scores, key=lambda name: -scores[name])]


async def test_over_rest_a_ticket_opens_no_more_than_its_owners_token(server):
    async with httpx.AsyncClient(base_url=f"{server.url}/v1", trust_env=False) as http:

        def post(path, token, **fields):
            return http.post(path, json=fields, headers={"Authorization": f"Bearer {token}"} if token else {})

        ada, eve = [(await post("/players", "")).json() for _ in range(2)]
        deal = {"key": "over REST", "revealTime": (datetime.now(UTC) + timedelta(hours=1)).isoformat()}
        plan = [{"playerId": ada["playerId"]}, {"playerId": "bob"}]
        made = (await post("/tables", BACKEND_KEY, game="pesten", seatPlan=plan, deal=deal)).json()
        table = f"/tables/{made['tableId']}"

        async def stream_status(player):
            ticket = (await post("/tickets", player["token"])).json()["ticket"]
            async with http.stream("GET", f"{table}/updates", params={"ticket": ticket}) as reply:
                return reply.status_code

        assert [await stream_status(ada), await stream_status(eve), (await http.get(table)).status_code] == [
            200,
            403,
            403,
        ]
        assert (await post(f"{table}/seats/0/substitute", BACKEND_KEY, playerId=eve["playerId"])).status_code == 200
        assert [await stream_status(ada), await stream_status(eve)] == [403, 200]
        assert (await post(f"{table}/seats/0/substitute", BACKEND_KEY, botLevel="easy")).json()["seats"][0]["bot"]
