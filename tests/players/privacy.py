"""A player whose id and name are easy to search for, and each way in which a table can come to name them."""

import asyncio
from functools import partial

from cardtable.identity.caller import Caller
from cardtable.tables import commands
from cardtable.v1.players_pb2 import LinkGuestRequest
from cardtable.v1.privacy_pb2 import ErasePlayerRequest, ExportPlayerRequest
from cardtable.v1.service_pb2 import SendMessageRequest
from cardtable.webhooks.delivery import Webhooks
from tests.compatibility.stories import WEBHOOK_SECRET
from tests.players.helpers import change, counted, play_out, play_until, table_for, user
from tests.support.in_process import BACKEND
from tests.support.node_calls import NodeCalls
from tests.support.ports import HOST, free_port

SUBJECT, NAME, WORDS = "quirinus[*]@example.org", "Zébulon Xylander", "I live at Quince Lane"
ZEB = Caller(f"user:{SUBJECT}", NAME)
SEAT = {"playerId": SUBJECT, "displayName": NAME}
GUEST = Caller("guest:vagabondo", "Wandering Yorick")
ADA, BOB = user("ada"), user("bob")


async def start(nodes, **settings):
    """A node whose webhooks pile up in the outbox, since nothing sends them."""
    node = await nodes.start(**settings)
    await node.identity.start()
    await node.identity.stop()  # its keys are all that is needed, and its periodic work would outlast the store
    store, url = node.store, f"http://{HOST}:{free_port()}"
    webhooks = Webhooks(store.outbox, store.tables, store.rooms, node.clock, url, WEBHOOK_SECRET)
    node.repository.consumers[webhooks.name] = webhooks
    return node


async def erase(node, player_id=ZEB.player_id, caller=BACKEND):
    """The reply waits for the next whole second, so the clock is moved on once the work is done."""
    erasing = asyncio.create_task(node.erasures.erase(caller, ErasePlayerRequest(player_id=player_id)))
    while not (await asyncio.wait([erasing], timeout=0.01))[0]:
        if not node.erasures._erasing and any(wait <= 1 for wait in node.clock.waits):
            node.clock.advance(1)
    return erasing.result().done


async def export(node, caller=ZEB, player_id="me"):
    pages = [await node.exports.page(caller, ExportPlayerRequest(player_id=player_id))]
    while token := pages[-1].next_page_token:
        pages.append(await node.exports.page(caller, ExportPlayerRequest(player_id=player_id, page_token=token)))
    return pages


def with_ada(node, **fields):
    usual = {"seatPlan": [SEAT, {"playerId": "ada", "displayName": "Ada"}], "chat": "CHAT_TEXT", "botDelay": "30s"}
    return table_for(node, **usual | fields)


async def play_as_guest(node):
    """Zeb's games before he signed in. The one against himself goes on naming the guest."""
    seat = {"playerId": GUEST.player_id, "displayName": GUEST.display_name}
    taken_over = await play_out(node, await with_ada(node, seatPlan=[seat, {"playerId": "bob"}], rated=True))
    both = await with_ada(node, seatPlan=[seat, SEAT, {"playerId": "bob"}])
    await node.linking.link(ZEB._replace(backend=True), LinkGuestRequest(guest_id=GUEST.player_id))
    return taken_over.setup.id, both.setup.id


async def live_a_life(node):
    """Returns the ids of the tables, by story."""
    api, tables = NodeCalls(node), {}

    async def joined(host, **fields):
        view = await api.CreateTable(host, game="pesten", seats=3, **fields)
        await api.JoinTable(ZEB, table_id=view.table_id, invite_code=view.invite_code, entropy="dice")
        return view.table_id

    async def say(table_id):
        await node.chat.send(ZEB, SendMessageRequest(table_id=table_id, text=WORDS, request_id="said"))

    labels = {"owner": ZEB.player_id, "account": SUBJECT, "league": "north"}
    tables["finished"] = (await play_out(node, await with_ada(node, rated=True, labels=labels))).setup.id
    tables["rematch"] = (await api.Rematch(ADA, table_id=tables["finished"])).table_id
    tables["removed since"] = (removed := await play_out(node, await with_ada(node))).setup.id
    await node.repository.delete(removed)

    four = [SEAT, *({"playerId": name} for name in ("ada", "bob", "cas"))]
    long = await with_ada(node, game="manillen", seatPlan=four, options={"manillen": {"target": 1000}})
    tables["in play"] = (await play_until(node, long, lambda table: table.version > 66)).setup.id
    await say(tables["in play"])
    visit = node.rooms.visit(long.setup, ZEB.player_id)
    await visit.arrived()

    resigned = await with_ada(node, seatPlan=[SEAT, {"playerId": "ada"}, {"playerId": "bob"}])
    tables["resigned"] = (await change(node, resigned, partial(commands.resign, ZEB))).setup.id

    tables["left"] = await joined(ADA)
    await api.LeaveTable(ZEB, table_id=tables["left"])
    tables["removed from"] = await joined(ADA)
    await api.LeaveTable(ADA, table_id=tables["removed from"], seat=1)
    tables["waiting"] = await joined(ADA, public=True)
    tables["planned into"] = (await with_ada(node, caller=ADA)).setup.id
    tables["hosted"] = (await table_for(node, "ada", "bob", caller=ZEB, requestId="made")).setup.id
    tables["seeking"] = (await api.FindTable(ZEB, game="toepen", rated=True, request_id="found")).table_id
    tables["watched"] = (await table_for(node, "ada", "bob", chat="CHAT_TEXT")).setup.id
    await say(tables["watched"])
    tables["labelled"] = (await table_for(node, "ada", "bob", labels={"referee": ZEB.player_id})).setup.id
    await node.identity.ticket(ZEB)
    await counted(node)
    return tables
