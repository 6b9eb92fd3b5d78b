import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { HOLD_MS } from "../src/table/beats";
import { type Scene, Stage } from "../src/table/stage";
import { cards, moved, view, zone } from "./samples";

const BEFORE = view(1, [zone("hand-0", "AS"), zone("trick", "KS"), zone("taken", "")]);
const TRICK_TAKEN = view(
  2,
  [zone("hand-0", ""), zone("trick", ""), zone("taken", "")],
  [
    moved(2, "hand-0", "trick", "AS"),
    { version: 2, trickWon: { seat: 0, cards: [], playedBy: [] } },
    moved(2, "trick", "taken", "KS AS", true),
  ],
);

function staged(t: TestContext, pace = (holdMs: number) => holdMs) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const scenes: Scene[] = [];
  const stage = new Stage((scene) => scenes.push(scene), pace);
  stage.push(BEFORE);
  return { stage, scenes, shown: () => scenes.at(-1)!.view };
}

test("a finished trick stays in sight, and nothing can be played until it is gone", (t) => {
  const { stage, shown } = staged(t);
  stage.push(TRICK_TAKEN);
  t.mock.timers.tick(HOLD_MS.trick - 1);
  assert.deepEqual([shown().zones[1]!.cards, shown().legalMoves], [cards("KS AS"), []]);
  t.mock.timers.tick(1);
  assert.equal(shown(), TRICK_TAKEN);
});

test("a change that comes both as a reply and on the stream is shown once", (t) => {
  const { stage, scenes } = staged(t, () => 0);
  stage.push(TRICK_TAKEN);
  stage.push({ ...TRICK_TAKEN });
  stage.push({ ...TRICK_TAKEN, version: 3 });
  assert.deepEqual(
    scenes.map(({ events }) => events.length),
    [0, 3, 0],
  );
});

test("a rollback is drawn at once, although its version is lower", (t) => {
  const { stage, shown } = staged(t);
  stage.push(TRICK_TAKEN);
  stage.push({ ...BEFORE, reset: true });
  t.mock.timers.tick(HOLD_MS.round);
  assert.equal(shown().version, 1);
});

test("a phone that slept through a hundred moves jumps to the present", (t) => {
  const { stage, shown } = staged(t);
  const present = view(
    101,
    BEFORE.zones,
    Array.from({ length: 100 }, (_, step) => ({ version: step + 2 })),
  );
  stage.push(present);
  assert.equal(shown(), present);
});

test("between a round and the next, no badge has the figures of either", (t) => {
  const { stage, shown } = staged(t);
  const badges = (...texts: string[]) => texts.map((text) => ({ text, urgent: false }));
  const scored = { version: 2, roundScored: { round: 1, points: [], totals: [], winners: [] } };
  stage.jumpTo({ ...BEFORE, badges: badges("Tricks: 0 of 1", "Trump") });
  stage.push({ ...view(2, BEFORE.zones, [scored, moved(2, "trick", "taken", "KS")]), badges: badges("Round 2") });
  assert.deepEqual(shown().badges, badges("Trump"));
  t.mock.timers.tick(HOLD_MS.round);
  assert.deepEqual(shown().badges, badges("Round 2"));
});
