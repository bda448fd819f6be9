import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { Letters } from "../../src/barpoint/web/static/js/widgets/ui/letters.js";

/** A page whose keys only list what they did. F and U can be reversed, H cannot, and D and G are final. */
function pageIn(context) {
  context.mock.timers.reset();
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const page = { done: "", chat: null, subject: 1, wait: (ms) => context.mock.timers.tick(ms) };
  const snapshot = () => {
    const { done } = page;
    return () => Object.assign(page, { done });
  };
  const kinds = { f: { snapshot }, u: { snapshot }, h: {}, d: { final: true }, g: { final: true } };
  page.letters = new Letters({
    onSentence: (begun) => (page.chat = begun),
    subject: () => page.subject,
    showWaiting() {},
  });
  page.type = (text, gap = 0) => {
    for (const typed of text) {
      const key = typed.toLowerCase();
      if (page.chat === null)
        page.letters.add({ key: typed }, key, kinds[key] && { ...kinds[key], run: () => (page.done += key) });
      if (page.chat !== null) page.chat += typed;
      page.wait(gap);
    }
  };
  return page;
}

test("a sentence leaves no effect and arrives whole, in any case and at any pace", (context) => {
  const letters = fc.string({ unit: fc.constantFrom(..."fuhdgaFUHDGA") });
  const sentences = letters.filter((text) => new Set(text.toLowerCase()).size > 1);
  const property = fc.property(sentences, fc.integer({ min: 0, max: 599 }), (sentence, gap) => {
    const page = pageIn(context);
    page.type(sentence, gap);
    page.wait(5000);
    assert.deepEqual([page.done, page.chat], ["", sentence]);
  });
  fc.assert(property, { seed: 19, numRuns: 500 });
});

test("a key that can be reversed acts quickly, each time", (context) => {
  const page = pageIn(context);
  page.type("uuu", 150);
  assert.deepEqual([page.done, page.chat], ["uuu", null]);
  page.wait(1000);
  page.type("a");
  assert.deepEqual([page.done, page.chat], ["uuu", "a"]);
});

test("a final key acts after a second, unless its subject has passed", (context) => {
  const page = pageIn(context);
  page.type("dd", 999);
  assert.equal(page.done, "");
  page.wait(1);
  assert.equal(page.done, "dd");
  page.type("g");
  page.subject++;
  page.wait(1000);
  assert.equal(page.done, "dd");
});

test("other input hurries an ordinary key, and calls a final one off", (context) => {
  const page = pageIn(context);
  for (const key of "hd") {
    page.type(key);
    page.letters.end();
    assert.equal(page.done, "h");
  }
  page.wait(5000);
  assert.equal(page.done, "h");
});
