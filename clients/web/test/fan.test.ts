import assert from "node:assert/strict";
import { test } from "node:test";
import { fan, NARROWEST_STRIP_PX } from "../src/table/fan";

test("a hand of any size stays inside its width, and shows enough of each card to tap", () => {
  for (const [width, fullCard] of [
    [308, 60],
    [348, 79],
    [900, 112],
  ] as const) {
    for (let count = 1; count <= 108; count++) {
      const { card, places } = fan(count, width, fullCard);
      places.forEach(({ x }, index) => {
        const strip = (places[index + 1]?.x ?? Infinity) - x;
        assert.ok(x > -0.01 && x + card < width + 0.01, `card ${index} of ${count} sticks out of ${width}`);
        assert.ok(strip <= 0 || strip > NARROWEST_STRIP_PX - 0.01, `card ${index} of ${count} shows ${strip} px`);
      });
    }
  }
});
