"""A TCP proxy on the loopback that breaks connections at the worst moment. It runs in a thread of its own."""

import asyncio
import threading

from tests.support.ports import HOST


class Proxy:
    """Listens on `.port`, which is at `.target`, and forwards to `target_port`. `.cuts` counts lost replies.

    While `.recording` is set, `.requests` collects what clients write. `.rewrite` holds some bytes to look for in
    replies, and what to put in their place. A new connection carries nothing for `.opening_seconds`.
    """

    def __init__(self, target_port, target_host=HOST):
        self.target_port, self._target_host = target_port, target_host
        self.cuts = 0
        self.requests = []
        self.recording = False
        self.opening_seconds = 0
        self.rewrite = (b"", b"")
        self._marker = None
        self._connections = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._serve, HOST, 0))
        self.port = self._server.sockets[0].getsockname()[1]
        self.target = f"{HOST}:{self.port}"
        return self

    def __exit__(self, *_):
        self._run(self._shut_down())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def lose_next_reply(self, marker=b""):
        """Deliver the next request that contains `marker`, and cut its connection when the reply comes."""
        self._marker = marker

    def silence_all(self):
        """Keep every open connection, and carry nothing more on it, as a firewall that forgot it does."""
        for connection in list(self._connections):
            connection.silent = True

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    async def _shut_down(self):
        self._server.close()
        for connection in list(self._connections):
            connection.cut()
        await asyncio.sleep(0)
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

    async def _serve(self, from_client, to_client):
        await asyncio.sleep(self.opening_seconds)
        try:
            from_server, to_server = await asyncio.open_connection(self._target_host, self.target_port)
        except OSError:
            to_client.close()
            return
        connection = _Connection(to_client, to_server)
        self._connections.add(connection)
        await asyncio.gather(
            connection.carry(from_client, to_server, self._see_request),
            connection.carry(from_server, to_client, self._see_reply),
        )
        self._connections.discard(connection)

    def _see_request(self, connection, data):
        if self.recording:
            self.requests.append(data)
        if self._marker is not None and self._marker in data:
            self._marker = None
            connection.doomed = True
        return data

    def _see_reply(self, connection, data):
        self.cuts += connection.doomed
        return b"" if connection.doomed else data.replace(*self.rewrite)


class _Connection:
    def __init__(self, *writers):
        self.writers = writers
        self.doomed = False
        self.silent = False

    async def carry(self, reader, writer, see):
        """`see` gives what to pass on, or nothing to cut the connection."""
        try:
            while (data := await reader.read(65536)) and (data := see(self, data)):
                if not self.silent:
                    writer.write(data)
                    await writer.drain()
        except OSError:
            pass
        self.cut()

    def cut(self):
        for writer in self.writers:
            writer.close()
