import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CARDS, checkEntropy, commitmentOf, firstDeal, shuffle, shuffleKey } from "@cardtable/client";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const SPECIFICATION = read("../../../docs/fair-deals.md");
const SEED = Buffer.from(Array.from({ length: 32 }, (_, byte) => byte)).toString("hex");
const quoted = (cell) => [...cell.matchAll(/`(.+?)`/g)].map((match) => match[1]);

test("the commitment is the manual's", () => {
  assert.equal(commitmentOf(SEED), /whose commitment is `(\w+)`/.exec(SPECIFICATION)[1]);
});

test("keys and shuffles agree with every test vector in the manual", () => {
  const rows = [...SPECIFICATION.matchAll(/^\| (.+) \| `(\w{64})` \| (\d+) \| `([\d ]+)` \|$/gm)];
  assert.ok(rows.length >= 3);
  for (const [, entropy, key, number, result] of rows) {
    assert.equal(shuffleKey(SEED, quoted(entropy)), key);
    assert.equal(shuffle([..."0123456789"], key, Number(number)).join(" "), result);
  }
});

for (const vector of JSON.parse(read("../../../tests/records/entropy.json"))) {
  test(`entropy: ${vector.case}`, () => {
    const { format = 2, people, entropy, givers, given, unconfirmed } = vector;
    const seats = [0, 1, 2, 3].map((seat) => ({ bot: !people.includes(seat) }));
    const found = checkEntropy({ format, seats, entropy, entropyGivers: givers }, given);
    if (vector.fails) assert.ok(found.fault);
    else assert.deepEqual(found, { fault: undefined, unconfirmed, lastWord: givers?.at(-1) });
  });
}

test("cards are ordered as the schema numbers them", () => {
  const names = read("../../../proto/cardtable/v1/cards.proto").match(/CARD_\w+(?= = [1-9])/g);
  assert.deepEqual(CARDS, names);
});

test("a deal that can't be worked out is an error, not a wrong answer", () => {
  const record = { game: "toepen", seed: SEED, entropy: [], seats: [{}, {}] };
  assert.throws(() => firstDeal(record), /pack and the hand size of toepen/);
  const arranged = { ...record, practice: { hands: ["7H"] } };
  assert.throws(() => firstDeal(arranged, { pack: CARDS, handSize: 4 }), /arranged/);
});

test("entropy is judged by who sat at the deal, and a shared deal takes none", () => {
  const record = { format: 2, seats: [{ bot: true }], entropy: ["mine"], entropyGivers: [{ seat: 0 }] };
  assert.ok(checkEntropy(record, ["mine"]).fault);
  assert.equal(checkEntropy({ ...record, replaced: [{ seat: 0, playerId: "guest:a" }] }, ["mine"]).fault, undefined);
  const shared = { ...record, entropy: [], entropyGivers: [], revealTime: "2031-05-09T21:00:00Z" };
  assert.match(checkEntropy(shared, ["mine"]).fault, /shared deal/);
});
