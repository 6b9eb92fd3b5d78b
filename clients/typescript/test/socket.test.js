// What a real gateway's WebSocket can't be made to do on cue. test/live plays against the real one.
import assert from "node:assert/strict";
import { setImmediate as turn } from "node:timers/promises";
import { test } from "node:test";
import { Cardtable } from "@cardtable/client";

const view = (version) => ({ tableId: "t", version, stamp: `s${version}`, waitingFor: [], seats: [] });
const refusal = (code, reason) => ({ error: { code, reason, message: "No.", metadata: {} } });

async function until(found) {
  while (!found()) await turn();
  return found();
}

/** A client whose sockets the test answers. Its HTTP requests get `body`. */
function staged(t, options, body = "") {
  const sockets = [];
  const requests = [];
  class Staged {
    commands = [];
    constructor(url, protocol) {
      sockets.push(Object.assign(this, { url, protocol }));
    }
    send = (text) => this.commands.push(...JSON.parse(text).commands);
    close = () => (this.closed = true);
    reply = (...replies) => this.onmessage({ data: JSON.stringify({ replies }) });
    command = (index) => until(() => this.commands[index]);
  }
  const before = globalThis.WebSocket;
  globalThis.WebSocket = Staged;
  t.after(() => (globalThis.WebSocket = before));
  t.mock.method(globalThis, "fetch", async (url, init) => (requests.push({ url, ...init }), new Response(body)));
  const client = new Cardtable("https://cards.example/api/", options);
  const socket = (index) => until(() => sockets[index]);

  /** A watch that has had version 1 on the first socket. */
  async function watching() {
    const views = client.watch("t");
    t.after(() => views.return());
    const first = views.next();
    (await socket(0)).reply();
    const { id } = await sockets[0].command(0);
    sockets[0].reply({ id, view: view(1) });
    assert.equal((await first).value.version, 1);
    return views;
  }
  return { client, sockets, socket, requests, watching };
}

test("a watch and a move share a socket, which closes with the watch", async (t) => {
  const options = { token: async () => "secret", language: "nl", texts: true, headers: { "Cardtable-Player": "ada" } };
  const { client, sockets, requests, watching } = staged(t, options);
  const views = await watching();
  const [socket] = sockets;
  const moved = client.makeMove("t", "draw");
  const { id, token, player, language, makeMove } = await socket.command(1);
  assert.deepEqual([token, player, language, makeMove.text, makeMove.texts], ["secret", "ada", "nl", "draw", true]);
  socket.reply({ id, view: view(2) });
  assert.equal((await moved).version, 2);
  assert.deepEqual([socket.url, socket.closed, requests], ["wss://cards.example/api/v1/play", undefined, []]);
  await views.return();
  assert.ok(socket.closed);
});

for (const [fault, happen] of Object.entries({ closes: (socket) => socket.onclose({ code: 1006 }), hangs: () => {} })) {
  test(`when a socket ${fault}, its move is sent again over HTTP and its watch resumes`, async (t) => {
    const { client, socket, requests, watching } = staged(t, {}, JSON.stringify(view(2)));
    const next = (await watching()).next();
    client.options.timeoutMs = 20;
    const moved = client.makeMove("t", "draw");
    client.options.timeoutMs = undefined;
    const { makeMove } = await (await socket(0)).command(1);
    happen(await socket(0));
    assert.equal((await moved).version, 2);
    assert.equal(JSON.parse(requests[0].body).requestId, makeMove.requestId);
    const again = await socket(1);
    again.reply();
    const { id, watchTable } = await again.command(0);
    assert.deepEqual([watchTable.after, watchTable.stamp], [1, "s1"]);
    again.reply({ id, view: view(2) });
    assert.equal((await next).value.version, 2);
  });
}

test("a watch whose token expires asks for a new one, and throws only if that is refused too", async (t) => {
  const tokens = ["old", "new"];
  const { socket, watching } = staged(t, { token: () => tokens.shift() });
  const next = (await watching()).next();
  (await socket(0)).reply({ id: 1, ...refusal(401, "TOKEN_EXPIRED") });
  const again = await socket(1);
  again.reply();
  assert.equal((await again.command(0)).token, "new");
  again.reply({ id: 1, ...refusal(403, "BANNED") });
  await assert.rejects(next, { reason: "BANNED" });
});

test("a reader that falls far behind gets what was kept, and then resumes", async (t) => {
  const { sockets, socket, watching } = staged(t);
  const views = await watching();
  sockets[0].reply(...Array.from({ length: 1500 }, (_, index) => ({ id: 1, view: view(index + 2) })));
  assert.ok(sockets[0].closed);
  for (let version = 2; version <= 1001; version++) assert.equal((await views.next()).value.version, version);
  const next = views.next();
  (await socket(1)).reply();
  assert.equal((await sockets[1].command(0)).watchTable.after, 1001);
  sockets[1].reply({ id: 1, view: view(1501) });
  await next;
});

test("where a socket does not get through, an event stream does, and the next watch goes straight to that", async (t) => {
  const { client, sockets, socket } = staged(t, {}, `data: ${JSON.stringify(view(1))}\n\n`);
  socket(0).then((blocked) => blocked.onerror());
  for (const views of [client.watch("t"), client.watch("t")]) {
    assert.equal((await views.next()).value.version, 1);
    await views.return();
  }
  assert.equal(sockets.length, 1);
});

test("headers that a socket can't carry keep the client on HTTP", async (t) => {
  const { client, sockets } = staged(t, { headers: { "X-Proxy-Key": "k" } }, `data: ${JSON.stringify(view(1))}\n\n`);
  for await (const _ of client.watch("t")) break;
  assert.deepEqual(sockets, []);
});

test("an aborted watch ends without an error, also while its socket opens", async (t) => {
  const { client, socket, requests } = staged(t);
  const stop = new AbortController();
  const next = client.watch("t", { signal: stop.signal }).next();
  const opening = await socket(0);
  stop.abort();
  assert.ok((await next).done);
  assert.deepEqual([opening.closed, requests], [true, []]);
});
