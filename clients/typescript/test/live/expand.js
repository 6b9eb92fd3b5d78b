// Reads viewers' messages, each paired with the whole view that it must give, and prints how many it checked.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { Expander } from "../../dist/compact.js";

/** As a careless app might. No later view may suffer. */
function wreck(value) {
  if (typeof value !== "object" || !value) return;
  Object.values(value).forEach(wreck);
  for (const key of Object.keys(value)) delete value[key];
}

let checked = 0;
for (const heard of await json(process.stdin)) {
  const expander = new Expander();
  for (const [message, whole] of heard) {
    const view = expander.expand(message);
    assert.deepEqual(view, whole);
    wreck(view);
    checked++;
  }
}
console.log(checked);
