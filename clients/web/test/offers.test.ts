import assert from "node:assert/strict";
import { test } from "node:test";
import { buttonOffers, meant, type Offer, offersWith } from "../src/table/offers";
import { cards, play, zone } from "./samples";

const picked = (names: string) => cards(names).map((card) => ({ zone: "hand-0", card }));
const texts = (offers: Offer[]) => offers.map(({ text }) => text);

test("picked cards narrow the sets on offer", () => {
  const offers = [play("7C"), play("7C 7D"), play("7C 7D 2H"), play("8C 2H")];
  assert.deepEqual(texts(offersWith(offers, picked("7D 7C"))), ["play 7C 7D", "play 7C 7D 2H"]);
  assert.deepEqual(texts(offersWith(offers, picked("7C 8C"))), []);
});

test("two picked jokers need a move with both", () => {
  assert.deepEqual(texts(offersWith([play("JOKER 3C"), play("JOKER JOKER")], picked("JOKER JOKER"))), [
    "play JOKER JOKER",
  ]);
});

test("a tap announces the last card only if the player said so", () => {
  const offers = [play("7C", { last: true }), play("7C")];
  assert.deepEqual([texts(meant(offers, false)), texts(meant(offers, true))], [["play 7C"], ["play 7C last"]]);
});

test("a move whose cards are nowhere to be tapped gets a button", () => {
  assert.deepEqual(texts(buttonOffers([play("7C"), play("8C")], [zone("hand-0", "7C")])), ["play 8C"]);
});
