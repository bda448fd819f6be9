// What the core does by itself, and what it leaves to the player.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startClub } from "./support/club.js";
import { PREFS, Tab } from "./support/tab.js";

const club = startClub();
after(club.stop);

const RACE = { white: { 6: 5, 8: 3 }, orange: { 6: 5, 8: 3 } };

/** White's tab, caught up and connected, at a table in a chosen position. */
async function seated(options, position = {}, prefs = {}) {
  await club.call("open", options, 1);
  await club.call("start");
  await club.call("arrange", position);
  const tab = new Tab(club, "white", { ...PREFS, ...prefs });
  await tab.load();
  await tab.connect();
  tab.deliver();
  tab.dispatch({ type: "catchUp" });
  return tab;
}

const sent = (tab) => tab.unsent.map(({ type }) => type);

/** Tell the tab of its table again, with other terms or fields. */
function pretend(tab, { terms, ...fields }) {
  const { truth } = tab.state;
  tab.receive({ ...truth, table: { ...truth.table, ...fields, terms: { ...truth.table.terms, ...terms } } });
}

function playAll(tab) {
  for (let { turn } = tab.state.hand; !turn.complete; { turn } = tab.state.hand)
    tab.gesture({ type: "set", turn: turn.play([turn.node.steps[0]]) });
}

test("the dice wait for a possible double in all but a single game, unless a preference says otherwise", async () => {
  const tables = [{ wager: 5 }, { kind: "match", length: 5 }, { wager: 5, turn_days: 1 }, { one_device: true }];
  const counted = { auto: [3, null, null, null], always: [null, null, null, null], never: [3, 3, 3, 3] };
  for (const [diceWait, wanted] of Object.entries(counted))
    for (const [index, options] of tables.entries())
      assert.equal((await seated(options, {}, { diceWait })).view.countdown, wanted[index], `${diceWait} ${index}`);
});

test("the countdown rolls, starts over while it cannot be seen, and stays stopped after a reload", async () => {
  let tab = await seated({ wager: 5 });
  for (const covered of [false, false, true, false, false]) tab.tick("decision", covered);
  assert.deepEqual([tab.view.countdown, sent(tab)], [1, []]);
  tab.tick("decision");
  assert.deepEqual(sent(tab), ["roll"]);
  tab = await seated({ wager: 5 });
  tab.dispatch({ type: "wait" });
  await tab.load();
  assert.deepEqual([tab.view.countdown, tab.view.choices], [null, ["double", "roll"]]);
});

test("a race plays itself, but never rolls past a cube decision, whatever the preference", async () => {
  const tab = await seated({ wager: 5 }, RACE, { diceWait: "never" });
  tab.dispatch({ type: "toggleRace" });
  for (let ticks = 0; ticks < 5; ticks++) tab.tick("decision");
  assert.deepEqual([tab.view.countdown, sent(tab)], [null, []]);
  tab.dispatch({ type: "answer", answer: "roll" });
  await tab.flush();
  tab.deliver();
  tab.tick("beat");
  tab.tick("decision");
  assert.deepEqual(sent(tab), ["move_in_race"]);
});

test("a race that begins after a whole play sends that play", async () => {
  const tab = await seated({}, { ...RACE, dice: [2, 1] });
  tab.gesture({ type: "drop", from: 8, to: 5 });
  tab.dispatch({ type: "toggleRace" });
  tab.tick("decision");
  assert.deepEqual(tab.unsent[0].steps.flat(), [8, 6, 6, 5]);
});

test("moving a checker takes a race back into my hands, and with contact it cannot begin", async () => {
  let tab = await seated({}, { ...RACE, dice: [2, 1] });
  tab.dispatch({ type: "toggleRace" });
  tab.gesture({ type: "drop", from: 8, to: 6 });
  tab.tick("decision");
  assert.deepEqual([tab.view.racing, sent(tab)], [false, []]);
  tab = await seated({}, { dice: [2, 1] });
  tab.dispatch({ type: "toggleRace" });
  assert.deepEqual([tab.view.mayRace, tab.view.racing], [false, false]);
});

test("the tutor's verdict counts only for the play that it saw", async () => {
  const tab = await seated({}, { dice: [6, 5] }, { tutor: true });
  pretend(tab, { terms: { computer: 3 } });
  const verdict = (approved) => tab.dispatch({ type: "tutor", seq: tab.state.truth.table.seq, approved });
  playAll(tab);
  tab.dispatch({ type: "ok" });
  verdict(false);
  tab.dispatch({ type: "ok" });
  tab.gesture({ type: "undo" });
  verdict(true);
  assert.deepEqual(sent(tab), []);
  playAll(tab);
  tab.dispatch({ type: "ok" });
  verdict(true);
  assert.deepEqual(sent(tab), ["move"]);
});

test("a command that may have counted is sent again, and one that cannot count gives the decision back", async () => {
  const tab = await seated({ wager: 5 });
  tab.dispatch({ type: "answer", answer: "double" });
  const [{ command_id }] = tab.unsent;
  tab.receive({ type: "error", code: "database_away", detail: "Away.", command_id });
  tab.tick("resend");
  assert.deepEqual([tab.unsent.map((each) => each.command_id), tab.view.action], [[command_id, command_id], null]);
  tab.receive({ type: "error", code: "disk_full", detail: "Full.", command_id });
  assert.deepEqual([tab.notes.at(-1).text, tab.view.action], ["Full.", "double_or_roll"]);
});

test("a new tab is told that the server moved for me, and shown the last play", async () => {
  await seated({}, { dice: [6, 5] });
  await club.call("run_out");
  for (const [who, told, marked] of [
    ["white", /You ran out of time.*The server played/, false],
    ["orange", /^$/, true],
  ]) {
    const tab = new Tab(club, who, PREFS);
    await tab.load();
    await tab.connect();
    tab.deliver();
    assert.match(tab.notes.map(({ text }) => text).join(), told);
    assert.equal(Boolean(tab.view.scene.lastPlay), marked);
  }
});

test("a table that has gone back, as after a restore, is followed", async () => {
  const tab = await seated({}, { dice: [6, 5] });
  const earlier = tab.state.truth;
  playAll(tab);
  tab.dispatch({ type: "ok" });
  await tab.flush();
  tab.deliver();
  tab.receive(earlier);
  assert.equal(tab.state.truth.table.seq, earlier.table.seq + 1);
  tab.receive({ ...earlier, missed: [] });
  assert.deepEqual([tab.view.action, tab.view.scene.moved], ["move", []]);
});

test("an answer from before a restore is not sent after it, although the seq is the same", async () => {
  const tab = await seated({ wager: 5 });
  const { truth } = tab.state;
  await tab.cut();
  tab.dispatch({ type: "answer", answer: "double" });
  tab.receive({ ...truth, table: { ...truth.table, restored_at: 1 }, missed: [] });
  assert.deepEqual([sent(tab), tab.view.action], [[], "double_or_roll"]);
});
