import assert from "node:assert/strict";
import { test } from "node:test";
import { Editor } from "../../src/barpoint/web/static/js/record/editor.js";

const refusal = (code) => Object.assign(new Error(code), { code });

/** Make an editor whose server keeps any entry, and finds every roll forced. */
function setUp() {
  const server = { seq: 0, entries: [], losesReply: false };
  const moment = { due: "white", possible: ["roll", "double"] };
  const view = () => ({
    id: "a",
    seq: server.seq,
    game: 0,
    games: [{ lines: server.entries.length }],
    lines: server.entries.map((entry) => ({ entry, before: moment, steps: [] })),
    end: moment,
  });
  async function request(_, __, edit) {
    if (!edit) return view();
    if (edit.seq !== server.seq) throw refusal("stale_seq");
    server.entries.splice(edit.at, edit.remove, ...edit.entries);
    server.seq++;
    if (!server.losesReply) return view();
    server.losesReply = false;
    throw refusal("unreachable");
  }
  const told = [];
  const editor = new Editor(view(), { request, pause: async () => {}, tell: (text) => told.push(text), changed() {} });
  const type = (keys) => Promise.all([...keys].map((key) => editor.enqueue(() => editor.enterDie(Number(key)))));
  return { server, told, type, rolls: () => server.entries.map(({ dice }) => dice.join("")) };
}

test("a roll whose reply was lost is entered once, and the keys after it are kept", async () => {
  const { server, told, type, rolls } = setUp();
  server.losesReply = true;
  await type("316542");
  assert.deepEqual([rolls(), told], [["31", "65", "42"], []]);
});

test("after a change in another window the waiting keys are dropped, and the next ones follow it", async () => {
  const { server, told, type, rolls } = setUp();
  Object.assign(server, { seq: 1, entries: [{ type: "roll", dice: [2, 1] }] });
  await type("3165");
  assert.deepEqual([rolls(), told], [["21"], ["stale_seq"]]);
  await type("42");
  assert.deepEqual(rolls(), ["21", "42"]);
});

test("only an opening throw can be a tie", async () => {
  const { type, rolls } = setUp();
  await type("333144");
  assert.deepEqual(rolls(), ["31", "44"]);
});
