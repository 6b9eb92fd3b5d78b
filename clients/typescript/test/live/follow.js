// Plays a whole game at random, and follows the table from its events alone: follow.js URL GAME OPTIONS
import assert from "node:assert/strict";
import { applyEvents, Cardtable } from "@cardtable/client";

const [url, game, options] = process.argv.slice(2);
const client = new Cardtable(url);
await client.createPlayer("Ada");
const { defaultSeats: seats } = await client.getGame(game);
const table = await client.createTable({
  game,
  seats,
  bots: seats - 1,
  botDelay: "0s",
  options: { [game]: JSON.parse(options) },
  practice: { seed: game },
});

/** Events tell what the viewer sees, and not whether everyone else does too. */
const asSeen = (zones) => zones.map(({ open, ...zone }) => zone);

async function follow() {
  let { zones } = table;
  for await (const view of client.watch(table.tableId, { after: table })) {
    zones = applyEvents(zones, view.events);
    assert.deepEqual(asSeen(zones), asSeen(view.zones), `version ${view.version}`);
    if (view.result) return;
  }
}

function choose({ legalMoves, version }) {
  const moves = legalMoves.filter(({ action }) => !action.resign);
  return moves[(version * 7919) % moves.length];
}

const [end] = await Promise.all([client.play(table.tableId, choose), follow()]);
console.log(end.status);
