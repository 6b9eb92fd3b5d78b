import assert from "node:assert/strict";
import { test } from "node:test";
import { NOTES } from "../src/i18n/details";
import { FACTS } from "../src/i18n/facts";
import { GAMES, ZONES } from "../src/i18n/games";
import { INTERFACE, t } from "../src/i18n/interface";
import { type Phrase, setLanguage } from "../src/i18n/language";
import { MOVES } from "../src/i18n/moves";
import { OPTIONS } from "../src/i18n/options";

function phrasesIn(table: object): Phrase[] {
  return Array.isArray(table) && typeof table[0] === "string"
    ? [table as never]
    : Object.values(table).flatMap(phrasesIn);
}

const PHRASES = phrasesIn([INTERFACE, NOTES, FACTS, GAMES, ZONES, MOVES, OPTIONS]);

test("each translation shows the same values as the English", () => {
  const values = (text: string) => [...new Set(text.match(/\{\w+\}/g))].sort();
  for (const [en, ...others] of PHRASES) {
    for (const other of others) assert.deepEqual(values(other), values(en), other);
  }
});

test("no Russian text is left in Latin letters", () => {
  const latin = PHRASES.map(([, , ru]) => ru.replace(/\{\w+|API|QR|View/g, "")).filter((ru) => /[a-z]/i.test(ru));
  assert.deepEqual(latin, []);
});

test("counts take the right form in each language", () => {
  const counted = () => [1, 2, 5, 21].map((count) => t("cardCount", { count })).join(", ");
  setLanguage("ru");
  assert.equal(counted(), "1 карта, 2 карты, 5 карт, 21 карта");
  setLanguage("nl");
  assert.equal(counted(), "1 kaart, 2 kaarten, 5 kaarten, 21 kaarten");
});

test("a name that looks like a placeholder stays as it is", () => {
  setLanguage("en");
  assert.equal(t("loses", { name: "{name} $&" }), "{name} $& loses");
});
