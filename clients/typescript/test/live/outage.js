// Plays a game, and halts before its third move so that the test can kill the server: outage.js URL TRANSPORT
import assert from "node:assert/strict";
import { once } from "node:events";
import { Cardtable } from "@cardtable/client";

const [url, transport] = process.argv.slice(2);
const client = new Cardtable(url, { transport, retryForMs: 180_000 });
await client.createPlayer("Ada");
const table = await client.createTable({
  game: "manillen",
  bots: 3,
  botDelay: "0s",
  options: { manillen: { maxRounds: 1 } },
});
const { tableId } = table;
const chosen = [];

async function choose({ legalMoves: [move] }) {
  if (chosen.push(move.text) === 3) {
    console.log("about to move");
    await once(process.stdin, "data");
  }
  return move;
}

async function overhear() {
  const events = [];
  const onConnection = (online) => online || console.log("offline");
  for await (const view of client.watch(tableId, { after: table, onConnection })) {
    events.push(...view.events);
    if (view.result) return events;
  }
}

const [, heard] = await Promise.all([client.play(tableId, choose), overhear()]);
const history = [];
for await (const event of client.events(tableId, { after: table.version, pageSize: 10 })) history.push(event);
assert.deepEqual(heard, history, "an event was missed or repeated");
const { moves } = await client.getRecord(tableId);
assert.deepEqual(
  moves.filter(({ seat }) => seat === 0).map(({ text }) => text),
  chosen,
  "a move was lost or made twice",
);
console.log("finished");
