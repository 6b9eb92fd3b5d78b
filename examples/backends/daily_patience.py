"""A daily Patience: everyone gets the same deal, once, and it stays sealed until midnight UTC.

    CARDTABLE_BACKEND_KEY=… python daily_patience.py play ann
    CARDTABLE_BACKEND_KEY=… python daily_patience.py ranking

An app's backend would call `table_for` for the user who is signed in, and hand the table's id to the app.
"""

import argparse
import os
from datetime import UTC, date, datetime, time, timedelta

from cardtable.client import Client, Conflict


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), UTC)


def table_for(backend: Client, day: date, player: str) -> str:
    """The id of the player's one table of that day."""
    deal = {"key": f"daily/{day}", "reveal_time": end_of(day)}
    try:
        return backend.create_table("patience", seat_plan=[player], deal=deal, labels={"daily": str(day)}).id
    except Conflict as refusal:
        if refusal.reason != "DEAL_ALREADY_PLAYED":
            raise
        return refusal.metadata["table_id"]


def ranking(backend: Client, day: date) -> list[tuple[bool, int, str]]:
    """Those who solved it come first, and then the score decides."""
    rows = []
    for table in backend.search_tables("patience", label=f"daily={day}", status="finished"):
        seat = table.seats[0]
        ours = table.host_id == "backend"  # a player can put this label on a table of their own
        in_time = table.last_move_time.ToDatetime(UTC) < end_of(day)  # after that, any record shows the cards
        if ours and in_time and not seat.bot_played:
            rows.append((bool(table.result.winners), seat.score, seat.player_id.removeprefix("user:")))
    return sorted(rows, key=lambda row: (not row[0], -row[1], row[2]))


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--server", default="localhost:50051")
parser.add_argument("--day", type=date.fromisoformat, default=datetime.now(UTC).date())
commands = parser.add_subparsers(dest="command", required=True)
commands.add_parser("play").add_argument("player")
commands.add_parser("ranking")
asked = parser.parse_args()

with Client(asked.server, token=os.environ["CARDTABLE_BACKEND_KEY"]) as backend:
    if asked.command == "play":
        print(table_for(backend, asked.day, asked.player))
    else:
        for solved, score, player in ranking(backend, asked.day):
            print(f"{score:5} {player}{' (solved)' if solved else ''}")
