"""A duplicate Manillen evening for 16: three rounds at four tables, where all tables of a round get the same cards.

    CARDTABLE_BACKEND_KEY=… python club_evening.py 2031-05-09T23:00+02:00 ann ben … --reserves quin

It keeps nothing of its own. After a crash, run the same command: request ids lead it back to the same tables.
"""

import argparse
import os
import time
from collections import Counter
from datetime import datetime

from cardtable.client import Bot, Client, Conflict, Table

ROUNDS, TABLES, SEATS = 3, 4, 4
STEPS = 0, 2, 1, 3  # how many tables each seat's player moves on, so that nobody has the same partner twice


def open_round(club: Client, evening: argparse.Namespace, number: int) -> list[tuple[Table, list[str]]]:
    key, opened = f"evening/{evening.end.isoformat()}/{number}", []
    for place in range(TABLES):
        plan = [evening.players[(place + number * STEPS[seat]) % TABLES * SEATS + seat] for seat in range(SEATS)]
        table = club.create_table(
            "manillen",
            seat_plan=plan,
            options={"max_rounds": evening.deals, "target": 1000},
            deal={"key": key, "reveal_time": evening.end},
            start_mode="host",
            turn_timeout=60,
            bot_delay=evening.bot_delay,
            request_id=f"{key}/{place}",
        )
        opened.append((table, plan))
    return opened


def start(table: Table, plan: list[str], reserves: list[str], deadline: float) -> None:
    """Wait for the players to connect. At the deadline a reserve takes each missing one's seat, or else a bot."""
    while not table.refresh().round and not table.finished:
        seats = table.view.seats
        missing = [n for n, seat in enumerate(seats) if seat.player_id == f"user:{plan[n]}" and not seat.connected]
        if missing and time.monotonic() < deadline:
            time.sleep(0.2)
        elif missing:
            next(each for each in [*reserves, Bot()] if takes_seat(table, missing[0], each))
        else:
            table.start()


def takes_seat(table: Table, seat: int, substitute: str | Bot) -> bool:
    try:
        table.substitute(seat, substitute)
    except Conflict as refusal:  # the service knows which reserves have these cards already
        if refusal.reason not in ("DEAL_ALREADY_PLAYED", "HAS_ANOTHER_SEAT"):
            raise
        return False
    return True


def match_points(tables: list[Table]) -> Counter[str]:
    """Each player is compared with those who held the same cards: 2 for each one beaten, and 1 for a tie."""
    points: Counter[str] = Counter()
    for seat in range(SEATS):
        margins = [table.view.seats[seat].score - table.view.seats[seat - 1].score for table in tables]
        for table, own in zip(tables, margins, strict=True):
            if player := table.view.seats[seat].player_id.removeprefix("user:"):
                points[player] += sum((own > other) + (own >= other) for other in margins) - 1
    return points


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("end", type=datetime.fromisoformat, help="when the deals are revealed")
parser.add_argument("players", nargs=TABLES * SEATS)
parser.add_argument("--reserves", nargs="*", default=[])
parser.add_argument("--deals", type=int, default=4, help="in each round")
parser.add_argument("--grace", type=float, default=300, help="seconds to wait for a missing player")
parser.add_argument("--bot-delay", type=float, default=1)
parser.add_argument("--server", default="localhost:50051")
evening = parser.parse_args()

with Client(evening.server, token=os.environ["CARDTABLE_BACKEND_KEY"]) as club:
    standings: Counter[str] = Counter()
    for number in range(ROUNDS):
        opened, deadline = open_round(club, evening, number), time.monotonic() + evening.grace
        for table, plan in opened:
            start(table, plan, evening.reserves, deadline)
        print(f"Round {number + 1} has begun.", flush=True)
        for table, _ in opened:
            for _ in table.updates():  # the loop ends with the game
                pass
        standings.update(match_points([table for table, _ in opened]))
    for player, points in sorted(standings.items(), key=lambda row: (-row[1], row[0])):
        print(f"{points:3} {player}")
