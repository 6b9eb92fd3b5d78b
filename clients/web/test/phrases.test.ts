import assert from "node:assert/strict";
import { test } from "node:test";
import { INTERFACE, t } from "../src/i18n/interface";
import { setLanguage } from "../src/i18n/language";

const PHRASES = Object.values(INTERFACE);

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
  assert.equal(t("remove", { name: "{name} $&" }), "Remove {name} $&");
});
