"""Tables that a backend makes on a node in this process."""

from cardtable.games.registry import find_game
from cardtable.identity.caller import Caller
from cardtable.records.verification import Kept, verify
from cardtable.runtime.clock import timestamp
from tests.players.helpers import counted, play_until, user
from tests.support.in_process import BACKEND
from tests.support.node_calls import NodeCalls

ADA, BOB, CY, DEE, EVE = map(user, ("ada", "bob", "cy", "dee", "eve"))
KEY, HOUR = "the club's Friday key", 3600


class Club(NodeCalls):
    def __init__(self, node):
        super().__init__(node)
        self.reveal_at = node.clock.now_ms() + HOUR * 1000

    async def table(self, *names, caller=BACKEND, game="pesten", **fields):
        """The id of a new table. An empty name is a free seat, and `bot` a bot."""
        plan = [{"bot_level": 2} if name == "bot" else {"player_id": name} for name in names]
        return (await self.CreateTable(caller, game=game, seat_plan=plan, **fields)).table_id

    def sealed(self, *names, key=KEY, reveal_at=None, **fields):
        return self.table(*names, deal={"key": key, "reveal_time": timestamp(reveal_at or self.reveal_at)}, **fields)

    def read(self, table_id):
        return self.node.repository.read(table_id)

    async def play(self, table_id, moves):
        table = await self.read(table_id)
        return await play_until(self.node, table, lambda now: now.version == table.version + moves)

    async def finish(self, table_id):
        """Seat 1 resigns, and the table is counted."""
        await self.Resign(Caller((await self.read(table_id)).setup.player_ids[1]), table_id=table_id)
        await counted(self.node)
        return await self.read(table_id)

    def substitute(self, table_id, seat, name, **fields):
        who = {"bot_level": 2} if name == "bot" else {"player_id": name}
        return self.Substitute(BACKEND, table_id=table_id, seat=seat, **who, **fields)

    async def verified(self, caller, table_id, **kept):
        """A record that holds, with the digest of the finished view."""
        record = await self.GetRecord(caller, table_id=table_id)
        digest = (await self.GetView(caller, table_id=table_id)).digest
        verify(find_game(record.game), record, Kept(digest=digest, **kept))
        return record


def hands(view):
    return {zone.seat: list(zone.cards) for zone in view.zones if zone.name == "hand" and zone.cards}
