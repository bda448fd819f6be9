// Taps and typed plays, on the server's own step graphs.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { after as afterSteps, occupantOf, positionText } from "../../src/barpoint/web/static/js/board/sides.js";
import { stepsText } from "../../src/barpoint/web/static/js/lib/words.js";
import { handFor, handle, swapsDice } from "../../src/barpoint/web/static/js/widgets/moving/hand.js";
import { Turn } from "../../src/barpoint/web/static/js/widgets/moving/turn.js";
import { progressText, whyNot } from "../../src/barpoint/web/static/js/widgets/moving/turn-words.js";
import { beginsPlay, typePlay } from "../../src/barpoint/web/static/js/widgets/moving/typed.js";
import { startClub } from "./support/club.js";

const club = startClub();
after(club.stop);

const START = { 24: 2, 13: 5, 8: 3, 6: 5 };
const CLICK = { moveStyle: "click", oneClick: false };
const ONE_CLICK_STYLES = ["drag", "click"].map((moveStyle) => ({ moveStyle, oneClick: true }));

const turnOf = ({ sides, graph }, dice) => new Turn(sides, "white", dice, graph);
const rolled = async (dice, white = START, orange = START, game = "standard") =>
  turnOf(await club.call("graph", white, orange, dice, game), dice);

/** A finger that taps the top of each stack as it stood at first, or the foot of an empty point, `ms` apart. */
function tapped(start, style, points, ms = 250) {
  let [hand, said] = [handFor(start), ""];
  points.forEach((point, index) => {
    const { sides, journeys } = hand.turn;
    const slot = Math.max(0, start.start.white[point] - 1);
    const ghosts = journeys.filter(([[from]]) => from === point).length;
    const occupant = occupantOf(sides, { point, side: point ? null : "white" });
    const ghost = ghosts && slot >= sides.white[point] ? slot - sides.white[point] : null;
    const touch = { point, side: null, occupant, near: true, slot, ghost, keyboard: false };
    const outcome = handle(hand, { type: "tap", touch, at: index * ms }, style);
    hand = outcome.hand;
    said = outcome.effects.find(({ type }) => type === "explain")?.text ?? "";
  });
  return { play: stepsText(hand.turn.steps), said, complete: hand.turn.complete };
}

test("quick taps on one stack go on playing, and a later one takes the step back", async () => {
  const turn = await rolled([3, 3]);
  assert.equal(tapped(turn, CLICK, Array(8).fill(13)).play, "13/10 13/10 13/10 13/10");
  assert.equal(tapped(turn, CLICK, Array(6).fill(24)).play, "24/21 24/21");
  assert.equal(tapped(turn, CLICK, [13, 13, 13], 1500).play, "");
  assert.equal(tapped(turn, CLICK, [13, 10, 13]).play, "");
});

for (const style of ONE_CLICK_STYLES) {
  test(`one click plays the first die that it can, in the ${style.moveStyle} style`, async () => {
    assert.deepEqual(tapped(await rolled([1, 3]), style, [8, 6]), { play: "8/5 6/5", said: "", complete: true });
    assert.equal(tapped(await rolled([5, 2]), style, [24]).play, "24/22");
    assert.equal(tapped(await rolled([4, 4]), style, [13, 13, 13, 13, 13]).play, "13/9 13/9 13/9 13/9");
    assert.equal(tapped((await rolled([3, 1])).withDiceSwapped(), style, [6, 8]).play, "6/5 8/5");
    assert.match(tapped(await rolled([6, 6]), style, [6]).said, /cannot move/);
    assert.equal(tapped(await rolled([4, 4]), style, [13, 13, 13, 13], 1500).play, "13/9 13/9 13/9 13/9");
    assert.equal(tapped(await rolled([3, 1]), style, [8, 6, 8]).play, "6/5");
  });

  test(`one click makes a point, in the ${style.moveStyle} style`, async () => {
    assert.equal(tapped(await rolled([3, 1]), style, [5]).play, "8/5 6/5");
    assert.equal(tapped(await rolled([3, 3]), style, [5, 3]).play, "8/5 8/5 6/3 6/3");
    assert.equal(tapped(await rolled([2, 2]), style, [9]).play, "13/11 11/9 13/11 11/9");
    assert.equal(tapped(await rolled([6, 1], START, { 18: 1, 6: 5 }), style, [7]).play, "13/7 8/7");
    assert.equal(tapped(await rolled([6, 5], { 6: 2, 5: 2 }, { 1: 2 }), style, [0]).play, "6/off 5/off");
    assert.equal(tapped(await rolled([6, 6], { 6: 3 }, { 1: 2 }), style, [0, 0, 0]).play, "6/off 6/off 6/off");
    for (const point of [10, 1]) {
      const { play, said } = tapped(await rolled([3, 1]), style, [point]);
      assert.deepEqual([play, /cannot both go there/.test(said)], ["", true]);
    }
  });
}

test("a click on the dice swaps them only with one-click moves, and before any step", async () => {
  const [turn, [style]] = [await rolled([3, 1]), ONE_CLICK_STYLES];
  const swaps = (each, given) => swapsDice(handFor(each), given);
  assert.ok(swaps(turn, style));
  assert.ok(
    !swaps(turn, CLICK) && !swaps(turn.play([turn.node.steps[0]]), style) && !swaps(await rolled([2, 2]), style),
  );
  assert.deepEqual(
    handle(handFor(turn), { type: "swap" }, style).hand.turn.diceView.map(({ face }) => face),
    [1, 3],
  );
});

const GAMES = { standard: 4, hypergammon: 2, plakoto: 1, fevga: 1, long_nardy: 1 };

for (const [game, games] of Object.entries(GAMES))
  test(`every printed play of ${game} can be typed, and leads where the rules say`, async () => {
    let count = 0;
    for (const { dice, plays, ...position } of await club.call("printed", 1, games, game))
      for (const { text, steps, after } of plays)
        for (const typed of [text, stepsText(steps)]) {
          const { turn, problem } = typePlay(turnOf(position, dice), typed);
          assert.deepEqual(
            [problem, turn.complete, turn.sides, afterSteps(turn.start, "white", steps)],
            [undefined, true, after, after],
            `${dice}: ${typed}`,
          );
          assert.ok(
            [...typed].every((_, index) => beginsPlay(typed.slice(0, index + 1))),
            typed,
          );
          count++;
        }
    assert.ok(count > 100 * games);
  });

test("two checkers that enter and go on can be typed as one word", async () => {
  const { turn } = typePlay(await rolled([1, 1], { 25: 2, 6: 5 }, { 6: 5 }), "bar/23(2)");
  assert.equal(stepsText(turn.steps), "bar/24 bar/24 24/23 24/23");
});

test("a play is read whatever the keyboard, and whatever was copied with it", async () => {
  const turn = await rolled([5, 1]);
  const spellings = [
    "１３・８　６・５",
    "１３ー８　６ー５",
    "13–8 6−5",
    "۱۳/۸\u200c ۶/۵",
    "\u206813/8 6/5\u2069",
    "13 → 8, 6 → 5",
  ];
  for (const text of [...spellings, "13/8 (hit) 6/5.", "13/8（ヒット） 6/5", "51: 13/8 6/5?!", "13/8\u2060(1) 6/5"]) {
    assert.equal(stepsText(typePlay(turn, text).turn.steps), "13/8 6/5", text);
    assert.ok(beginsPlay(text), text);
  }
  for (const text of ["1 more game?", "bad luck", "13/8 is best"]) assert.ok(!beginsPlay(text), text);
});

test("a play that cannot be made changes nothing, and says why", async () => {
  const turn = await rolled([5, 2], { 13: 2 }, { 14: 1, 17: 1 });
  const problems = {
    "13/6": /Say where it stops, as in 13\/8\/6/,
    "9/4": /no checker there/,
    "13/8 13/9": /13\/9: From 13 to 9/,
    "13/x": /not a move/,
  };
  for (const [text, why] of Object.entries(problems)) {
    assert.match(typePlay(turn, text).problem, why);
    assert.equal(typePlay(turn, text).turn, turn);
  }
});

test("the status names the roll, and then what is left of it", async () => {
  const turn = await rolled([2, 6]);
  assert.equal(progressText(turn), "You rolled 6 and 2.");
  assert.equal(progressText(typePlay(turn, "24/18").turn), "Left to play: 2.");
  assert.equal(progressText(typePlay(await rolled([4, 4]), "13/9(2)").turn), "Left to play: 4 and 4.");
  const sixesBlocked = await rolled([6, 2], { 24: 1, 3: 2 }, { 7: 2, 9: 2, 24: 2 });
  assert.equal(progressText(sixesBlocked), "You rolled 6 and 2. Left to play: 2.");
});

const HEAD = { 24: 15 };

test("a refused step names the rule that forbids it", async () => {
  const nardy = typePlay(await rolled([6, 5], HEAD, HEAD, "long_nardy"), "24/18").turn;
  for (const to of [19, 20, null]) assert.match(whyNot(nardy, 24, to), /leave the head/);
  assert.match(whyNot(nardy, 18, 14), /^From 18 to 14/);
  assert.match(typePlay(nardy, "24/18 24/19").problem, /leave the head/);

  const fevga = await rolled([2, 1], { 24: 14, 18: 1 }, HEAD, "fevga");
  assert.match(tapped(fevga, CLICK, [24]).said, /the runner/);
  const sixes = typePlay(await rolled([6, 6], HEAD, HEAD, "fevga"), "24/18").turn;
  assert.match(whyNot(sixes, 24, 18), /rest of your roll cannot be played/);

  const wall = await rolled([1, 1], { 24: 8, 11: 1, 10: 1, 9: 1, 8: 1, 7: 3 }, HEAD, "long_nardy");
  for (const to of [6, 3]) assert.match(whyNot(wall, 7, to), /wall of six/);
  assert.match(whyNot(wall, 11, 2), /^From 11 to 2/);

  const pinned = await rolled([6, 1], { 6: "pinned", 3: 4, 2: 5, 1: 5 }, { 19: 1, 5: 14 }, "plakoto");
  for (const style of [CLICK, ...ONE_CLICK_STYLES]) assert.match(tapped(pinned, style, [6]).said, /is pinned/);
  assert.match(whyNot(pinned, 1, 0), /cannot bear off while/);
});

test("a pin is announced and described, and passing over a lone checker asks no question", async () => {
  const turn = await rolled([6, 5], HEAD, { 24: 14, 7: 1 }, "plakoto");
  const drop = (hand, from, to) => handle(hand, { type: "drop", from, to }, CLICK);
  const said = ({ effects }) => effects.find(({ type }) => type === "announce").text;
  const pin = drop(handFor(turn), 24, 18);
  assert.match(said(pin), /A checker is pinned/);
  assert.match(positionText(pin.hand.turn.sides, "white", { white: "A", orange: "B" }), /B: 1 pinned on 18/);
  assert.match(said(drop(pin.hand, 18, 13)), /A pinned checker is freed/);
  const { hand } = drop(handFor(turn), 24, 13);
  assert.deepEqual([hand.fork, hand.turn.complete, hand.turn.sides.pinned], [null, true, undefined]);
});
