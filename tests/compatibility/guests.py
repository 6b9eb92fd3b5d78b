"""Guests amid their games, on a node with no --secret: python -m tests.compatibility.guests PATH/TO/cardtable FOLDER"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.compatibility.stored import write_json
from tests.support.nodes import Node
from tests.support.rest import Player, required

GAMES = "pesten", "toepen", "zwartepieten"
TEN_YEARS = [word for name in ("guest", "idle", "finished") for word in (f"--{name}-ttl", "3650d")]
"""As long as a token can last. Make the fixture again by then."""


def one_move_in(node, game):
    guest = Player(node.url)
    view = guest.until(guest.create(game, seatPlan=[{"playerId": guest.id}, {"botLevel": "easy"}]), required)
    request = {"text": required(view)[0], "requestId": "before-the-copy"}
    view = guest.until(guest.move(view, **request), required)
    return {"token": guest.token, "request": request} | {name: view[name] for name in ("tableId", "version", "zones")}


def main(command, folder):
    with TemporaryDirectory() as scratch, Node(scratch, *TEN_YEARS, command=[command]) as node:
        write_json(Path(folder, "seen.json"), [one_move_in(node, game) for game in GAMES])
        node.stop()
        shutil.copy(Path(scratch, "cardtable.db"), Path(folder, "tables.sqlite"))


if __name__ == "__main__":
    main(*sys.argv[1:])
