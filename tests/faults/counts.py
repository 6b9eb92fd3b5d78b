"""Whether each finished table was counted exactly once: in its players' results, totals and ratings."""

import asyncio
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from cardtable.players.ratings import FIRST_RATING
from cardtable.players.results import Results
from cardtable.v1 import players_pb2 as pb
from tests.faults.checker import MISCOUNTED, Finding
from tests.faults.histories import opened, patiently
from tests.faults.routes import Patient, channel_to, each_of

SETTLE_SECONDS = 4 * Results.lease_ms / 1000


@dataclass
class Counts:
    """What the service says of one player."""

    token: str
    profile: pb.Profile
    results: list[pb.PlayerResult]
    listed: dict[str, int]
    """Their rating on each leaderboard that has them."""


async def fetch_counts(deployment, tables):
    await _outbox_emptied(deployment.store.url)
    tokens = dict.fromkeys(notes.token for table in tables for notes in table.seats)
    async with channel_to(deployment.services[0].target) as channel:
        stub = Patient(channel)
        listed = await _leaderboards(stub, {table.game for table in tables if table.rated})
        return await each_of(partial(_counts, stub, listed), tokens)


async def _outbox_emptied(url):
    store = await patiently(partial(opened, url))
    try:
        with suppress(TimeoutError):  # the checker tells of what is missing
            async with asyncio.timeout(SETTLE_SECONDS):
                while await patiently(partial(store.outbox.count, Results.name)):
                    await asyncio.sleep(0.1)
    finally:
        await store.close()


async def _leaderboards(stub, games):
    listed = defaultdict(dict)
    for game in games:
        async for page in _pages(stub.GetLeaderboard, pb.GetLeaderboardRequest(game=game, page_size=100), ()):
            for entry in page.entries:
                listed[entry.player_id][game] = entry.rating.value
    return listed


async def _counts(stub, listed, token):
    metadata = [("authorization", f"Bearer {token}")]
    profile = await stub.GetPlayer(pb.GetPlayerRequest(player_id="me"), metadata=metadata)
    counts = Counts(token, profile, [], listed[profile.player_id])
    async for page in _pages(stub.ListResults, pb.ListResultsRequest(player_id="me"), metadata):
        counts.results += page.results
    return counts


async def _pages(call, request, metadata):
    while True:
        yield (page := await call(request, metadata=metadata))
        if not page.next_page_token:
            return
        request.page_token = page.next_page_token


def check_counts(counts, tables, histories):
    """Compares a player's counts with the records of their tables."""
    table_ids, played, won, rated = [], Counter(), Counter(), Counter()
    for table in tables:
        seat = next((notes.seat for notes in table.seats if notes.token == counts.token), None)
        record = histories[table.table_id].record
        if seat is not None and record and not record.seats[seat].unconfirmed:
            table_ids.append(table.table_id)
            played[table.game] += 1
            won[table.game] += seat in record.result.winners
            rated[table.game] += table.rated
    ratings = dict.fromkeys(+rated, FIRST_RATING)
    for result in counts.results:
        if result.game in ratings:
            ratings[result.game] += result.rating_change
    games = counts.profile.games
    comparisons = {
        "results": (sorted(result.table_id for result in counts.results), sorted(table_ids)),
        "played": (Counter({each.game: each.played for each in games}), played),
        "won": (Counter({each.game: each.won for each in games}), won),
        "rated games": (Counter({each.game: each.rating.games for each in games}), rated),
        "ratings": ({each.game: each.rating.value for each in games if each.HasField("rating")}, ratings),
        "leaderboards": (counts.listed, ratings),
    }
    return [
        Finding(MISCOUNTED, counts.profile.player_id, f"{name}: {found}, and not {expected}")
        for name, (found, expected) in comparisons.items()
        if found != expected
    ]
