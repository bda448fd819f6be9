import assert from "node:assert/strict";
import { test } from "node:test";
import { Questions } from "../../src/barpoint/web/static/js/position/questions.js";
import {
  afterPlay,
  atScore,
  changed,
  EMPTY,
  isOver,
  looksHalfMade,
  setupOf,
  stacked,
  xgidOf,
} from "../../src/barpoint/web/static/js/position/setup.js";

const OPENING = "XGID=-b----E-C---eE---c-e----B-";
const fields = (setup) => xgidOf(setup).slice(OPENING.length + 1);
const edited = (terms, ...changes) => fields(changes.reduce(changed, setupOf(`${OPENING}:${terms}`)));

test("an XGID is written as it was read", () => {
  for (const xgid of [
    `${OPENING}:0:0:1:00:0:0:3:0:10`,
    "XGID=b-a--BC-C---dD---c-d----AB:2:-1:-1:D:3:5:0:9:3",
    "XGID=-O----------------------o-:0:0:-1:64:6:2:1:7:0",
  ])
    assert.equal(xgidOf(setupOf(xgid)), xgid);
});

test("a change brings the cube, the score and the Crawford rule into line", () => {
  const money = "0:0:1:00:0:0:3:0:10";
  const leading = [{ length: 5 }, { score: { white: 4, orange: 1 } }];
  assert.equal(edited(money, { owner: "orange" }), "1:-1:1:00:0:0:3:0:10");
  assert.equal(edited(money, { cube: 4 }), "2:1:1:00:0:0:3:0:10");
  assert.equal(edited(money, { cube: 4 }, { owner: null }), money);
  assert.equal(edited(money, ...leading), "0:0:1:00:4:1:1:5:10");
  assert.equal(edited(money, ...leading, { crawford: false }, { turn: "orange" }), "0:0:-1:00:4:1:0:5:10");
  assert.equal(edited(money, ...leading, { cube: 2 }), "1:1:1:00:4:1:0:5:10");
  assert.equal(edited(money, ...leading, { cube: 2 }, { crawford: true }), "0:0:1:00:4:1:1:5:10");
  assert.equal(edited(money, ...leading, { length: 7 }), "0:0:1:00:4:1:0:7:10");
  assert.equal(edited(money, ...leading, { length: 2 }), "0:0:1:00:1:1:0:2:10");
  assert.equal(edited("0:0:1:00:0:0:0:1:0", { length: 7 }), "0:0:1:00:0:0:0:7:10");
});

test("a play hits and passes the turn, and a cell sets the mover's score first", () => {
  const blot = setupOf("XGID=-a---aE-C---eE---c-e----B-:0:0:1:31:0:0:3:0:10");
  const hit = afterPlay(blot, [
    [8, 5],
    [6, 5],
  ]);
  assert.equal(xgidOf(hit), "XGID=aa---BD-B---eE---c-e----B-:0:0:-1:00:0:0:3:0:10");
  assert.equal(fields(atScore(hit, [2, 4])), "0:0:-1:00:0:2:0:4:10");
});

test("a stack takes only what is in the tray, and sends opposing checkers to theirs", () => {
  const white = stacked(EMPTY, { colour: "white", point: 13 }, 20);
  assert.deepEqual([white.white[13], isOver(white)], [15, true]);
  const both = stacked(white, { colour: "orange", point: 6 }, 2);
  assert.deepEqual([isOver(both), looksHalfMade(both)], [false, false]);
  assert.ok(looksHalfMade(stacked(both, { colour: "orange", point: 7 }, 1)));
  assert.equal(stacked(both, { colour: "orange", point: 12 }, 1).white[0], 15);
});

test("only the latest question is sent, one at a time and never twice", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const [sent, reported, replies] = [[], [], []];
  const questions = new Questions(
    (key) => new Promise((resolve, reject) => sent.push(key) && replies.push({ resolve, reject })),
    ({ answer, failure }) => reported.push(answer ?? failure),
  );
  const ask = (key, thenMs) => {
    questions.ask(key, 100);
    context.mock.timers.tick(thenMs);
  };
  const reply = (how, value) => {
    replies.shift()[how](value);
    return new Promise(setImmediate);
  };
  ask("half-made", 99);
  for (const key of ["a", "b", "c"]) ask(key, 100);
  assert.deepEqual(sent, ["a"]);
  await reply("resolve", "A");
  await reply("reject", "closed");
  ask("a", 100);
  ask("c", 100);
  await reply("resolve", "C");
  assert.deepEqual(
    [sent, reported],
    [
      ["a", "c", "c"],
      ["closed", "A", "C"],
    ],
  );
});
