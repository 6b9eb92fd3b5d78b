"""The floor of the transport: a Play server with no rules, tokens or store, which only passes the turn round.

It answers each move with four views of a real one's size, by gRPC or WebSocket. `moves` runs it beside the product.
"""

import asyncio
import gc
import itertools
import socket
from collections import defaultdict

import grpc
import uvicorn
import uvloop

from cardtable.rpc.server import GRPC_OPTIONS
from cardtable.runtime.wire import framed
from cardtable.v1 import service_pb2 as pb
from cardtable.v1.views_pb2 import View

PADDING = View(preset="x" * 700, legal_moves=[{"text": "pass"}]).SerializeToString()
ids, versions, watchers = itertools.count(), defaultdict(int), defaultdict(list)


def tell(table_id, listeners):
    version = versions[table_id]
    view = framed(
        2,
        View(version=version + 1, waiting_for=[version % 4], events=[{"version": version + 1}]).SerializeToString()
        + PADDING,
    )
    for head, queue in listeners:
        queue.put_nowait(framed(1, head + view))


async def play(receive, send):
    queue = asyncio.Queue()

    async def read():
        while isinstance(data := await receive(), bytes):
            for command in pb.PlayRequest.FromString(data).commands:
                if table_id := command.watch_table.table_id:
                    watchers[table_id].append((pb.Reply(id=command.id).SerializeToString(), queue))
                    tell(table_id, watchers[table_id][-1:])
                else:
                    versions[command.make_move.table_id] += 1
                    tell(command.make_move.table_id, watchers[command.make_move.table_id])

    async with asyncio.TaskGroup() as group:
        group.create_task(read())
        while True:
            await send(await queue.get())


async def play_by_grpc(requests, context):
    await play(context.read, context.write)


async def play_by_websocket(scope, receive, send):
    async def receive_bytes():
        return (await receive()).get("bytes")

    await receive()
    await send({"type": "websocket.accept", "subprotocol": scope["subprotocols"][0]})
    await play(receive_bytes, lambda data: send({"type": "websocket.send", "bytes": data}))


async def create_player(request, context):
    return pb.Player(player_id="x", token="x" * 120).SerializeToString()


async def create_table(request, context):
    return View(table_id=f"{next(ids):024}").SerializeToString()


async def serve():
    handlers = {
        "Play": grpc.stream_stream_rpc_method_handler(play_by_grpc),
        "CreatePlayer": grpc.unary_unary_rpc_method_handler(create_player),
        "CreateTable": grpc.unary_unary_rpc_method_handler(create_table),
    }
    service = grpc.method_handlers_generic_handler("cardtable.v1.TableService", handlers)
    server = grpc.aio.server(handlers=[service], options=list(GRPC_OPTIONS.items()))
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    gc.disable()
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"Cardtable serves http://127.0.0.1:{listener.getsockname()[1]} and gRPC on 127.0.0.1:{port}", flush=True)
    config = uvicorn.Config(play_by_websocket, ws="websockets-sansio", lifespan="off", timeout_graceful_shutdown=0)
    await uvicorn.Server(config).serve([listener])


if __name__ == "__main__":
    uvloop.run(serve())
