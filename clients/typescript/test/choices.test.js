import assert from "node:assert/strict";
import { test } from "node:test";
import { withCards, withNumber } from "@cardtable/client";

const made = ({ text, action }) => [text, action];

test("another number goes into the text and the action, whatever the verb calls it", () => {
  const raise = { text: "raise 7H -5 blind", action: { custom: { verb: "raise", number: -5 } } };
  assert.deepEqual(made(withNumber(raise, 40)), ["raise 7H 40 blind", { custom: { verb: "raise", number: 40 } }]);
  const bid = { text: "bid 0", action: { bid: { tricks: 0 } } };
  assert.deepEqual(made(withNumber(bid, 250)), ["bid 250", { bid: { tricks: 250 } }]);
  assert.equal(bid.action.bid.tricks, 0);
});

test("the label of a range gets the chosen number", () => {
  assert.equal(withNumber({ text: "bid 0", action: { bid: { tricks: 0 } }, label: "Bied 0–300" }, 7).label, "Bied 7");
});

test("other cards take the place of the first choice's", () => {
  const action = { play: { cards: ["CARD_3C", "CARD_3D"], last: true } };
  const play = { text: "play 3C 3D last", action, cardChoice: { count: 2 } };
  assert.deepEqual(made(withCards(play, [200, "CARD_JAN_RIT"], [{ card: 200, name: "WIZARD" }])), [
    "play WIZARD JAN-RIT last",
    { play: { cards: [200, "CARD_JAN_RIT"], last: true } },
  ]);
});
