"""A guest who played under format 1 signs in after the upgrade."""

from cardtable.identity.caller import Caller
from cardtable.runtime.clock import Clock
from cardtable.v1.players_pb2 import LinkGuestRequest
from tests.compatibility.stored import FIXTURES, filled, read_json
from tests.players.helpers import latest, play_out
from tests.support.in_process import ADA, nodes_on

STORIES = FIXTURES / "format-1" / "stories"
HOST, GUEST = "user:person-0", "guest:guest-0"
"""The two have as many bytes, and the same place in SQLite's indexes."""


async def test_a_table_in_play_goes_to_the_user_and_a_finished_one_keeps_what_its_digest_covers(tmp_path):
    url, stories = filled("sqlite", STORIES, tmp_path, None), read_json(STORIES / "sqlite-seen.json")
    path = tmp_path / "tables.sqlite"
    path.write_bytes(path.read_bytes().replace(HOST.encode(), GUEST.encode()))
    async with nodes_on(url, Clock()) as nodes:
        node = await nodes.start()
        await node.linking.link(Caller(ADA.player_id, backend=True), LinkGuestRequest(guest_id=GUEST))
        finished = await node.repository.read(stories["ended in play"]["tableId"])
        assert (finished.setup.seat_of[GUEST], finished.setup.stored.erased) == (0, False)
        table = await node.repository.read(stories["left and come back to"]["tableId"])
        assert (table.setup.seat_of[ADA.player_id], table.setup.host_id) == (0, ADA.player_id)
        await play_out(node, table)
        assert (await latest(node, "ada")).table_id == table.setup.id
