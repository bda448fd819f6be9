import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { counts, NO_TAPS, recordTap } from "../../src/barpoint/web/static/js/widgets/presses/press-rule.js";

const SEEDED = { seed: 19, numRuns: 500 };
const SPOT = { x: 200, y: 600, on: "page" };
const TAKE = { shownAt: 0, endsTurn: false };

const between = (min, max) => fc.integer({ min, max });
const surfaces = fc.constantFrom("board", "dialog", "page");
const anyTaps = fc.array(
  fc.record({ gap: between(0, 1000), x: between(150, 250), y: between(550, 650), on: surfaces }),
);
const check = (...property) => fc.assert(fc.property(...property), SEEDED);

/** The hand after these taps, the last of which lands at `end`. Each has the gap before it. */
function handAfter(taps, end) {
  let at = end - taps.reduce((sum, { gap }) => sum + gap, 0);
  return taps.reduce((hand, { gap, ...place }) => {
    at += gap;
    return recordTap(hand, { ...place, at });
  }, NO_TAPS);
}

test("no tap counts in a control's first 400 ms, or before it is drawn", () => {
  check(anyTaps, between(-5000, 399), (taps, end) => !counts(handAfter(taps, end), TAKE));
  check(anyTaps, between(0, 5000), (taps, end) => !counts(handAfter(taps, end), { ...TAKE, shownAt: Infinity }));
});

test("any later, separate tap counts, whatever went before", () => {
  check(anyTaps, between(300, 2000), between(400, 5000), fc.boolean(), (taps, gap, end, endsTurn) =>
    counts(handAfter([...taps, { ...SPOT, gap }], end), { ...TAKE, endsTurn }),
  );
});

test("after one early tap, the next counts 0.8 s later", () => {
  check(between(-400, 399), (at) => {
    const early = recordTap(NO_TAPS, { ...SPOT, at });
    return !counts(early, TAKE) && counts(recordTap(early, { ...SPOT, at: at + 800 }), TAKE);
  });
});

test("a finger that was drumming before a control appeared never presses it, whatever the other thumb does", () => {
  const beats = fc.array(
    fc.record({ gap: between(2, 299), dx: between(-15, 15), dy: between(-15, 15), other: fc.boolean() }),
  );
  check(between(-2000, 0), beats, (begun, beats) => {
    let [at, hand] = [begun, recordTap(NO_TAPS, { ...SPOT, at: begun })];
    for (const { gap, dx, dy, other } of beats) {
      if (other) hand = recordTap(hand, { at: at + 1, x: 20, y: 20, on: "board" });
      at += gap;
      hand = recordTap(hand, { ...SPOT, at, x: SPOT.x + dx, y: SPOT.y + dy });
      assert.equal(counts(hand, TAKE), false);
    }
  });
});

test("quick taps count once the 400 ms are over, if they began after the control appeared", () => {
  check(between(1, 1000), fc.array(between(0, 299), { minLength: 1 }), (begun, gaps) => {
    const end = gaps.reduce((sum, gap) => sum + gap, begun);
    const taps = [0, ...gaps].map((gap) => ({ ...SPOT, gap }));
    return counts(handAfter(taps, end), TAKE) === end >= 400;
  });
});

test("drumming on another spot does not hold a tap back", () => {
  const drumming = Array.from({ length: 20 }, () => ({ ...SPOT, x: SPOT.x + 44, gap: 100 }));
  assert.ok(counts(handAfter([...drumming, { ...SPOT, gap: 100 }], 400), TAKE));
});

test("a turn can be ended at once by a finger from the board, also by way of a question", () => {
  const answers = fc.array(fc.record({ gap: between(0, 2000), x: between(0, 150), y: between(0, 800) }));
  check(anyTaps, answers, between(0, 2000), between(-500, 500), surfaces, (taps, answers, gap, end, on) => {
    const move = { gap: 300, x: SPOT.x, y: SPOT.y - 30, on: "board" };
    const asked = answers.map((answer) => ({ ...answer, on: "dialog" }));
    const hand = handAfter([...taps, move, ...asked, { ...SPOT, gap, on }], end);
    return on === "dialog" || counts(hand, { shownAt: 0, endsTurn: true });
  });
});

test("a finger that closes a dialog does not also end the turn behind it, however long it drums", () => {
  check(fc.array(between(0, 299)), fc.constantFrom("board", "page"), (gaps, on) => {
    const taps = [
      { gap: 0, x: 20, y: 20, on: "board" },
      { ...SPOT, gap: 1000, on: "dialog" },
    ];
    const end = gaps.reduce((sum, gap) => sum + gap, -1);
    const hand = handAfter([...taps, ...gaps.map((gap) => ({ ...SPOT, gap, on }))], end);
    return !counts(hand, { shownAt: 0, endsTurn: true });
  });
});
