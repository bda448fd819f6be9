import assert from "node:assert/strict";
import { test } from "node:test";
import { highestToFit } from "../../src/barpoint/web/static/js/widgets/ui/scale.js";

test("one wild game does not set the scale", () => {
  assert.equal(highestToFit([6, 184, 9, 4, 12]), 12);
  assert.equal(highestToFit([184, 5]), 5);
});

test("a bad day, a beginner's games and ratings all fit", () => {
  for (const values of [[2, 3, 2, 25], [40, 90, 35], [184], [1500, 1210, 1900], [0, 0]])
    assert.equal(highestToFit(values), Math.max(...values));
});
