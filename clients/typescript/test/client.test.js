// What a real gateway can't be made to do on cue. tests/clients/test_typescript.py plays against the real one.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { Cardtable } from "@cardtable/client";

/** A server that answers the nth request with the nth step, and a client of it. */
async function scripted(t, steps, options) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    requests.push({ url: request.url, headers: request.headers, body: body && JSON.parse(body), time: Date.now() });
    steps[requests.length - 1]?.(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { requests, client: new Cardtable(`127.0.0.1:${server.address().port}/`, options) };
}

const json = (body) => (response) => response.end(JSON.stringify(body));
const refuse =
  (code, reason, metadata = {}) =>
  (response) =>
    json({ error: { code, reason, message: "No.", metadata } })(response.writeHead(code));
const hangUp = (response) => response.destroy();
const silence = () => {};
const view = (version, more) => ({ tableId: "t", version, stamp: `s${version}`, waitingFor: [], ...more });
const frames = (...views) => views.map((each) => `: heartbeat\n\ndata: ${JSON.stringify(each)}\n\n`).join("");
const stream =
  (...views) =>
  (response) =>
    response.end(frames(...views));

async function versions(views, last) {
  const seen = [];
  for await (const { version } of views) if (seen.push(version) && version === last) break;
  return seen;
}

test("a move whose reply is lost is sent again with the same request id, and the next move has a new one", async (t) => {
  const proxyPage = (response) => response.writeHead(502).end("<h1>Bad gateway</h1>");
  const { client, requests } = await scripted(t, [
    hangUp,
    proxyPage,
    refuse(503, "UNAVAILABLE"),
    json(view(2)),
    json(view(3)),
  ]);
  assert.equal((await client.makeMove("t", "draw")).version, 2);
  await client.makeMove("t", "draw");
  const ids = requests.map(({ body }) => body.requestId);
  assert.deepEqual(
    ids.map((id) => ids.indexOf(id)),
    [0, 0, 0, 0, 4],
  );
});

test("an attempt that gets no answer is given up and made again", async (t) => {
  const { client } = await scripted(t, [silence, ...Array(20).fill(json(view(1)))], { timeoutMs: 300 });
  assert.equal((await client.getView("t")).version, 1);
});

test("a refusal carries its reason and is not retried", async (t) => {
  const { client, requests } = await scripted(t, [refuse(400, "MUST_FOLLOW_SUIT", { suit: "hearts" })]);
  await assert.rejects(client.makeMove("t", "play 2S"), {
    code: 400,
    reason: "MUST_FOLLOW_SUIT",
    metadata: { suit: "hearts" },
  });
  assert.equal(requests.length, 1);
});

test("a rate limit's waiting time is kept", async (t) => {
  const { client, requests } = await scripted(t, [refuse(429, "TOO_FAST", { retry_after: "0.4" }), json(view(1))]);
  await client.getView("t");
  assert.ok(requests[1].time - requests[0].time >= 390);
});

test("an overloaded service's waiting time is kept, and its refusal is no lost reply", async (t) => {
  const steps = [refuse(503, "OVERLOADED", { retry_after: "0.2" }), refuse(400, "NOT_YOUR_TURN")];
  const { client, requests } = await scripted(t, steps);
  await assert.rejects(client.makeMove(view(1), "draw"), { reason: "NOT_YOUR_TURN", afterLostReply: false });
  assert.ok(requests[1].time - requests[0].time >= 190);
});

test("when the time for retries is up, the error names the address", async (t) => {
  const { client } = await scripted(t, [hangUp], { retryForMs: 0 });
  await assert.rejects(client.getView("t"), { reason: "UNREACHABLE", message: /127\.0\.0\.1/ });
});

test("a move made on a view carries its prompt, the token and the language", async (t) => {
  const { client, requests } = await scripted(t, [json(view(2))], { token: async () => "abc", language: "nl" });
  await client.makeMove(
    view(1, { prompt: 7 }),
    { text: "stay", action: { stay: {} }, optional: false },
    { requestId: "r" },
  );
  const [{ body, headers }] = requests;
  assert.deepEqual(body, { text: "stay", prompt: 7, requestId: "r" });
  assert.deepEqual([headers.authorization, headers["accept-language"]], ["Bearer abc", "nl"]);
});

test("a broken stream resumes from the last view, and repeats none", async (t) => {
  const cutShort = (response) => response.end(frames(view(1), view(2)) + 'data: {"vers');
  const { client, requests } = await scripted(t, [cutShort, hangUp, stream(view(2), view(3))]);
  const connection = [];
  assert.deepEqual(
    await versions(client.watch("t", { onConnection: (online) => connection.push(online) }), 3),
    [1, 2, 3],
  );
  assert.equal(requests[2].url, "/v1/tables/t/updates?after=2&stamp=s2&cursor=none&compact=true");
  assert.deepEqual(connection, [true, false, true]);
});

test("a rollback to the same version with another stamp is passed on", async (t) => {
  const { client } = await scripted(t, [stream(view(2)), stream(view(2, { stamp: "other", reset: true }), view(3))]);
  assert.deepEqual(await versions(client.watch("t"), 3), [2, 2, 3]);
});

test("a change of presence brings its version again, unless this client has moved on from it", async (t) => {
  const seen = (version, cursor) => view(version, { cursor });
  const { client } = await scripted(t, [stream(seen(1, "a"), seen(1, "b"), seen(1, "c"), seen(2, "c")), json(view(2))]);
  const views = client.watch("t");
  const next = () => views.next().then(({ value }) => value.version + value.cursor);
  assert.deepEqual([await next(), await next()], ["1a", "1b"]);
  await client.makeMove("t", "draw");
  assert.equal(await next(), "2c");
  await views.return();
});

test("notices resume from the last one's cursor", async (t) => {
  const { client, requests } = await scripted(t, [stream({ version: 1, cursor: "c1" }), stream({ version: 2 })]);
  assert.deepEqual(await versions(client.notices(), 2), [1, 2]);
  assert.equal(requests[1].url, "/v1/players/me/updates?cursor=c1");
});

test("play follows a seeker who is moved to another table", async (t) => {
  const moved = view(2, { rated: true, round: 0, nextTableId: "u", status: "STATUS_FINISHED" });
  const { client } = await scripted(t, [stream(moved), stream(view(9, { tableId: "u", status: "STATUS_FINISHED" }))]);
  assert.equal((await client.play("t", () => "draw")).tableId, "u");
});

test("where fetch can't stream, as in React Native, watching is a long poll", async (t) => {
  const { client, requests } = await scripted(t, [json(view(1)), json(view(1)), json(view(2))]);
  await fetch("data:,"); // Node loads its fetch on first use
  const { Response } = globalThis;
  globalThis.Response = class {};
  t.after(() => (globalThis.Response = Response));
  assert.deepEqual(await versions(client.watch("t"), 2), [1, 2]);
  assert.equal(requests[2].url, "/v1/tables/t?after=1&stamp=s1&cursor=none&wait=25");
});

test("where a proxy passes a stream's headers and holds its body back, watching is a long poll", async (t) => {
  const steps = [(response) => response.flushHeaders(), json(view(1))];
  const { client, requests } = await scripted(t, steps, { timeoutMs: 1500, fetch });
  assert.deepEqual(await versions(client.watch("t", { signal: AbortSignal.timeout(20_000) }), 1), [1]);
  assert.equal(requests[1].url, "/v1/tables/t");
});

test("watching a table that does not exist fails instead of trying for ever", async (t) => {
  const { client } = await scripted(t, [refuse(404, "TABLE_NOT_FOUND")]);
  await assert.rejects(versions(client.watch("t")), { reason: "TABLE_NOT_FOUND" });
});

test("a signal ends a quiet watch", async (t) => {
  const { client } = await scripted(t, [(response) => response.write(frames(view(1)))]);
  const stop = new AbortController();
  const views = client.watch("t", { signal: stop.signal });
  await views.next();
  const waiting = views.next();
  stop.abort();
  assert.equal((await waiting).done, true);
});

test("play does not answer views that its own move has overtaken, and chooses again after a lost race", async (t) => {
  const asked = (version) => view(version, { seat: 0, waitingFor: [0] });
  const updates = stream(asked(1), asked(2), asked(3), asked(4), view(5, { status: "STATUS_FINISHED" }));
  const { client } = await scripted(t, [updates, json(view(3)), refuse(409, "TOO_LATE"), json(view(5))]);
  const answered = [];
  const end = await client.play("t", ({ version }) => (answered.push(version), "flip"));
  assert.deepEqual([answered, end.version], [[1, 3, 4], 5]);
});

test("play chooses again if the rules refuse a move after the table has changed, and else throws", async (t) => {
  const asked = (version) => view(version, { seat: 0, waitingFor: [0] });
  const error = { code: 400, status: "FAILED_PRECONDITION", reason: "MUST_PLAY", message: "No." };
  const mustPlay = (response) => json({ error })(response.writeHead(400));
  const { client } = await scripted(t, [
    stream(asked(1), asked(2)),
    mustPlay,
    json(asked(2)),
    mustPlay,
    json(asked(2)),
  ]);
  const answered = [];
  const playing = client.play("t", ({ version }) => (answered.push(version), "draw"));
  await assert.rejects(playing, { reason: "MUST_PLAY" });
  assert.deepEqual(answered, [1, 2]);
});

test("play is asked again when a failover undoes a move that its watch never saw", { timeout: 20_000 }, async (t) => {
  const asked = (more) => view(1, { seat: 0, waitingFor: [0], ...more });
  const { client, requests } = await scripted(t, [
    (response) => response.write(frames(asked())),
    json(view(2)),
    stream(asked({ reset: true }), view(2, { stamp: "other", status: "STATUS_FINISHED" })),
    json(view(2, { stamp: "other" })),
  ]);
  const answered = [];
  await client.play("t", ({ version }) => (answered.push(version), "draw"), { signal: t.signal });
  assert.deepEqual(answered, [1, 1]);
  assert.equal(requests[2].url, "/v1/tables/t/updates?after=2&stamp=s2&compact=true");
});

test("a view that tells nothing of presence keeps that of the last one", async (t) => {
  const seats = (connected) => [{ playerId: "ada", connected }];
  const known = view(1, { cursor: "a", seats: seats(true), messages: [{ text: "hi" }] });
  const { client } = await scripted(t, [stream(known, view(2, { cursor: "none", seats: seats(false), messages: [] }))]);
  const views = client.watch("t");
  await views.next();
  const { value } = await views.next();
  await views.return();
  assert.deepEqual([value.version, value.seats, value.messages], [2, known.seats, known.messages]);
});

test("a message over the limit is refused at once, and not sent late", async (t) => {
  const { client } = await scripted(t, [refuse(429, "TOO_MANY_MESSAGES", { retry_after: "0.1" }), json(view(1))]);
  await assert.rejects(client.sendMessage("t", { emote: "EMOTE_WOW" }), { reason: "TOO_MANY_MESSAGES" });
});

test("an export joins its pages", async (t) => {
  const pages = [
    { profile: { playerId: "ada" }, results: [1], auditEntries: [], tables: [], nextPageToken: "p2" },
    { results: [2], auditEntries: [4], tables: [3], nextPageToken: "" },
  ];
  const { client, requests } = await scripted(t, pages.map(json));
  const joined = { results: [1, 2], auditEntries: [4], tables: [3], nextPageToken: "" };
  assert.deepEqual(await client.exportPlayer(), { ...pages[0], ...joined });
  assert.equal(requests[1].url, "/v1/players/me/export?pageToken=p2");
});

test("erasing oneself is no error when only its reply was lost, and is one for a player who was signed out", async (t) => {
  const signedOut = refuse(401, "SIGNED_OUT");
  const { client } = await scripted(t, [hangUp, signedOut, signedOut]);
  assert.deepEqual(await client.erasePlayer("me"), { done: false });
  await assert.rejects(client.erasePlayer("me"), { reason: "SIGNED_OUT" });
});

const never = () => new Promise(() => {});
const failing = {
  throws: () => assert.fail("offline"),
  rejects: () => Promise.reject(new Error("offline")),
  hangs: never,
};
for (const [how, fail] of Object.entries(failing)) {
  for (const [transport, reply] of Object.entries({ sse: stream, poll: json })) {
    test(`a watch by ${transport} outlives a token function that ${how}`, { timeout: 20_000 }, async (t) => {
      let asked = 0;
      const options = { token: () => (++asked === 2 ? fail() : "abc"), timeoutMs: 500, transport };
      const { client } = await scripted(t, [reply(view(1)), ...Array(20).fill(reply(view(2)))], options);
      assert.deepEqual(await versions(client.watch("t", { signal: t.signal }), 2), [1, 2]);
    });
  }

  test(`a call ends within its limits if the token function or fetch ${how}`, async () => {
    const limited = (options) => new Cardtable("", { timeoutMs: 20, retryForMs: 200, ...options }).getView("t");
    await assert.rejects(limited({ token: fail }), { reason: "TOKEN_UNAVAILABLE", afterLostReply: false });
    await assert.rejects(limited({ fetch: fail }), { reason: "UNREACHABLE" });
  });
}

test("a signal ends a watch that waits for its token", async () => {
  const views = new Cardtable("", { token: never, timeoutMs: 1e9 }).watch("t", { signal: AbortSignal.timeout(10) });
  assert.equal((await views.next()).done, true);
});

test("a spectator who is told to come back later is offline until then", async (t) => {
  const later = (response) =>
    response.end('event: unavailable\ndata: {"error":{"code":503,"reason":"UNAVAILABLE"}}\n\n');
  const { client } = await scripted(t, [later, stream(view(1))]);
  const connection = [];
  await versions(client.watch("t", { onConnection: (online) => connection.push(online) }), 1);
  assert.deepEqual(connection, [false, true]);
});

test("polled notices tell of a turn once, though each poll has it", async (t) => {
  const turn = (version) => ({ kind: "NOTICE_KIND_YOUR_TURN", tableId: "t", version, cursor: `c${version}` });
  const polls = [stream(turn(1)), stream(turn(1)), stream(turn(1), turn(5))];
  const { client, requests } = await scripted(t, polls, { transport: "poll" });
  assert.deepEqual(await versions(client.notices(), 5), [1, 5]);
  assert.equal(requests[2].url, "/v1/players/me/updates?cursor=c1&wait=25&seen=t-1");
});

test("a compact update that does not follow from the last view leads to a whole one", async (t) => {
  const whole = (version, sequence) => view(version, { sequence, zones: [], serverTime: "2027-01-01T00:00:00Z" });
  const update = (version, sequence) => ({ version, stamp: `s${version}`, sequence });
  const steps = [stream(whole(1, 10), update(2, 11), update(4, 13)), stream(update(5, 12)), stream(whole(6, 50))];
  const { client, requests } = await scripted(t, steps);
  assert.deepEqual(await versions(client.watch("t"), 6), [1, 2, 6]);
  assert.match(requests[2].url, /after=2&stamp=s2&.*compact=true/);
});
