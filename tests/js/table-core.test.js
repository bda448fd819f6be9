// The table's core against a real server: whole games, with every kind of trouble at any moment.
// RUNS and SEED in the environment make a longer or another search.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import fc from "fast-check";
import { occupantOf, sidesOf } from "../../src/barpoint/web/static/js/board/sides.js";
import { stepsText } from "../../src/barpoint/web/static/js/lib/words.js";
import { concessionKey } from "../../src/barpoint/web/static/js/table/core/subjects.js";
import { startClub } from "./support/club.js";
import { Tab } from "./support/tab.js";

const club = startClub();
after(club.stop);

const TABLES = [
  {},
  { wager: 5, beavers: true },
  { kind: "match", length: 2 },
  { kind: "match", length: 3, clock: { delay_seconds: 12, reserve_seconds: 600 } },
  { wager: 5, turn_days: 2 },
  { one_device: true, turn_seconds: 60 },
  { variant: "hypergammon", wager: 5 },
  { variant: "tavli", kind: "match", length: 5 },
  { variant: "plakoto", turn_days: 2 },
  { variant: "long_nardy", one_device: true },
  { variant: "fevga", wager: 5 },
];
const ANSWERS = ["roll", "double", "take", "beaver", "pass", "accept", "deny"];
const MOST_STEPS = 3000;
/** How often each thing has happened, so that a run which meets none of it cannot pass. */
const met = {};
const meet = (name) => Object.assign(met, { [name]: (met[name] ?? 0) + 1 });

const pick = (items, n) => items[n % items.length];

function touchAt(tab, point) {
  const occupant = occupantOf(tab.view.scene.sides, { point, side: null });
  return { point, side: null, occupant, near: true, slot: 0, ghost: occupant ? null : 0, keyboard: false };
}

/** What may happen to a tab, each with its weight. */
const TROUBLES = {
  tap: [12, (tab, n, now) => tab.gesture({ type: "tap", touch: touchAt(tab, 1 + (n % 24)), at: now })],
  drag: [
    6,
    (tab, n) => tab.gesture({ type: "drop", from: 1 + (n % 25), to: Math.max(0, 1 + (n % 25) - 1 - (n % 11)) }),
  ],
  edit: [4, (tab, n) => tab.gesture(pick([{ type: "undo" }, { type: "reset" }, { type: "route", index: n % 2 }], n))],
  type: [2, (tab, n) => tab.dispatch({ type: "typed", text: pick(["13/8", "24/18", "6/off", "8/5 6/5", "what"], n) })],
  press: [
    14,
    (tab, n) => tab.dispatch({ type: pick(["ok", "ok", "dice", "catchUp", "wait", "otherTabWaits", "toggleRace"], n) }),
  ],
  answer: [
    6,
    (tab, n) => tab.dispatch({ type: "answer", answer: pick(["roll", "roll", "take", "deny", "double"], n) }),
  ],
  decide: [20, decide],
  tick: [14, (tab, n) => tab.tick(pick(["beat", "decision"], n), n % 7 === 0)],
  deliver: [14, (tab, n) => tab.deliver(1 + (n % 3), n % 2 === 0)],
  flush: [6, (tab) => tab.flush()],
  replay: [3, (tab) => tab.lastFrame && tab.receive(tab.lastFrame)],
  cut: [5, (tab, n) => (n % 2 ? tab.flush().then(() => tab.cut()) : tab.cut())],
  connect: [3, (tab) => tab.connect()],
  reload: [3, (tab) => tab.load()],
  hide: [3, (tab) => tab.dispatch({ type: "visibility", hidden: !tab.state.hidden })],
  rare: [4, rareTrouble],
  quiet: [2, (_tab, _n, _now, tabs) => checkWhenQuiet(tabs)],
};

async function rareTrouble(tab, n, _now, tabs) {
  if (n % 4 === 0) return tab.dispatch({ type: "answer", answer: pick(ANSWERS, n >> 2) });
  if (n % 4 === 1) {
    if (n % 8 === 1) await checkWhenQuiet(tabs);
    const order = n % 60 === 1 ? { type: "resign_match" } : { type: "give_up", kind: "normal" };
    tab.dispatch({ type: "concede", order, subject: concessionKey(tab.view.frame.table) });
    return tab.flush();
  }
  // The one who is due answers with no connection, and their time runs out.
  await checkWhenQuiet(tabs);
  const due = tabs.find(({ view }) => view.action);
  if (due && n % 16 !== 3) {
    await due.cut();
    decide(due, n);
  }
  if (due) await club.call("run_out");
  if (due && n % 8 < 4) await due.load();
}

/** Make the decision on show, as a player would. */
function decide(tab, n) {
  for (let turn = tab.state.hand?.turn; tab.view.action === "move" && !turn.complete; turn = tab.state.hand.turn)
    tab.gesture({ type: "set", turn: turn.play([pick(turn.node.steps, n % 5 ? 0 : n)]) });
  const { action, choices } = tab.view;
  if (action === "move") return tab.dispatch({ type: "ok" });
  const usual = { double_or_roll: "roll", take_or_pass: "take", accept_or_deny: pick(["accept", "deny"], n >> 4) }[
    action
  ];
  if (action) tab.dispatch({ type: "answer", answer: n % 6 ? usual : pick(choices, n >> 3) });
}

function raceOn(tab) {
  if (!tab.view.racing) tab.dispatch({ type: "toggleRace" });
  tab.tick("decision");
}

/** Let the game go on in one tab, whose network and playback catch up. */
async function goOn(tab, n) {
  if (n % 3 === 0) await tab.connect();
  tab.deliver();
  if (n % 2) tab.dispatch({ type: "catchUp" });
  for (let beats = n % 12; beats; beats--) tab.tick("beat");
  if (n % 5 === 0) tab.dispatch({ type: "visibility", hidden: false });
  if (n % 7 < 5) decide(tab, n);
  else if (tab.view.mayRace && n % 7 === 5) raceOn(tab);
  if (n % 4) await tab.flush();
}

async function checkWhenQuiet(tabs) {
  for (const tab of tabs) await tab.connect();
  for (const tab of tabs) tab.dispatch({ type: "visibility", hidden: false });
  while (tabs.some((tab) => tab.inbox.length || tab.unsent.length || tab.timers.has("beat")))
    for (const tab of tabs) {
      tab.deliver();
      tab.tick("beat");
      await tab.flush();
    }
  const record = await club.call("record");
  for (const tab of tabs) {
    showsTheServersPosition(tab, record.table);
    eachCommandActedOnceOrWasToldOf(tab, record.changes);
    whatWasMissedWasTold(tab, record.changes);
  }
  return record;
}

function showsTheServersPosition(tab, table) {
  const { scene, action, frame, caughtUp, banner } = tab.view;
  assert.ok(caughtUp && !banner);
  assert.deepEqual(tab.state.outbox, []);
  assert.equal(frame.table.seq, table.seq);
  assert.deepEqual(tab.state.hand?.turn.start ?? scene.sides, sidesOf(table.board, table));
  meet(`showed ${table.variant}`);
  const mine = table.terms.one_device ? tab.who !== "watcher" : table.awaiting?.seat === tab.who;
  assert.equal(action, (mine && table.awaiting?.action) || null);
  assert.equal(
    scene.cube?.value,
    table.cube ? table.cube.value * (table.awaiting?.action === "take_or_pass" ? 2 : 1) : undefined,
  );
  if (table.dice) assert.deepEqual(new Set(scene.dice.map(({ face }) => face)), new Set(table.dice));
  if (action === "move") assert.ok(scene.movable.length || scene.selected !== null || tab.view.playComplete);
}

const EVENTS = {
  move: "moved",
  move_in_race: "moved",
  roll: "rolled",
  double: "doubled",
  take: "took",
  beaver: "beavered",
  pass: "passed",
  accept: "accepted",
  deny: "denied",
  give_up: "give_up",
  resign_match: "forfeited",
};
const FATE =
  /^(Your play, .*?(first|It played [^.]*)|You played [^.]* on another page|Your answer did not[^.]*|The table changed before[^.]*)\./;

function eachCommandActedOnceOrWasToldOf(tab, changes) {
  const due = [];
  for (const { command, seat, automatic } of tab.commands) {
    const made = changes.filter(({ id }) => id === command.command_id);
    if (made.length) {
      assert.deepEqual(
        made.map(({ seq }) => seq),
        [command.seq + 1],
      );
      const deed = made[0].events.find(({ type }) => type !== "reserve");
      assert.deepEqual([deed.type, command.steps && deed.steps], [EVENTS[command.type], command.steps]);
      meet(`done: ${command.type}`);
    } else if (!automatic && !["give_up", "resign_match"].includes(command.type)) {
      due.push(truthAbout(command, seat, changes));
    }
  }
  // Each note is about a command that did not count, and true of it. None that needs a note goes without.
  for (const { text, seq } of tab.notes) {
    const fate = text.match(FATE)?.[0];
    const index = fate ? due.findIndex((truth) => truth(seq) === fate) : null;
    assert.notEqual(index, -1, `A false note: ${text}`);
    if (fate) due.splice(index, 1);
    if (fate) meet(fate.replace(/(bar|\d+)\/(off|\d+) ?/g, ""));
  }
  assert.deepEqual(due.map((truth) => truth(Infinity)).filter(Boolean), [], "a command that did not count went untold");
}

/** From the server's record alone: what is true of a command that did not count, for a page that knows up to some `seq`. */
function truthAbout({ type, steps, seq }, seat, changes) {
  return (known) => {
    const later = changes.filter((change) => change.seq > seq && change.seq <= known);
    if (!steps) {
      const { id, events } = later[0] ?? { events: [] };
      const deed = events.find((event) => event.type !== "reserve");
      if (deed?.type !== "give_up" && deed?.type !== "forfeited" && !id)
        return "Your answer did not reach the server in time.";
      return deed?.type === EVENTS[type] ? null : "The table changed before your answer arrived, so it did not count.";
    }
    const ending = later.find(({ events }) => events.some((event) => ["moved", "game_ended"].includes(event.type)));
    const played = ending?.events.find((event) => ["moved", "game_ended"].includes(event.type));
    if (played?.seat !== seat) return `Your play, ${stepsText(steps)}, was not made: the table changed first.`;
    if (ending.events.some((event) => event.type === "missed"))
      return `Your play, ${stepsText(steps)}, did not reach the server in time. It played ${stepsText(played.steps)}.`;
    return String(played.steps) === String(steps) ? null : `You played ${stepsText(played.steps)} on another page.`;
  };
}

const SILENT = ["opened", "joined", "ready", "timer", "reserve", "finished", "game_started"];

function whatWasMissedWasTold(tab, changes) {
  const eventsIn = (from, to) => changes.flatMap(({ seq, events }) => (seq > from && seq <= to ? events : []));
  const spoken = (events) => events.filter(({ type }) => !SILENT.includes(type));
  const logged = spoken(tab.log.map(({ event }) => event));
  // A page that has just loaded has the last 200 changes.
  const from = changes.length > 200 ? tab.log[0].seq - 1 : 0;
  assert.deepEqual(logged, spoken(eventsIn(from, Infinity)), "the log has every event, once and in order");
  if (tab.who === "watcher" || tab.state.truth.table.terms.one_device) return;
  for (const { from, to, text } of tab.gaps.splice(0)) {
    const news = spoken(eventsIn(from, to)).filter(({ type }) => !["rolled", "opening"].includes(type));
    const myMiss = news.findLast(({ type, seat }) => type === "missed" && seat === tab.who);
    if (myMiss) assert.ok(text.includes(`You ran out of time (miss ${myMiss.misses} of 3)`), `A miss untold: ${text}`);
    if (myMiss) meet("told of a miss");
    for (const { type, seat, steps } of news.slice(-4)) {
      if (type !== "moved" || seat === tab.who) continue;
      assert.ok(
        text.replace(/ \((hit|pin|release)[a-z ]*\)/g, "").includes(stepsText(steps)),
        `A play untold: ${text}`,
      );
      meet(text.includes("(hit)") ? "told of a hit" : "told of a play");
    }
  }
}

const prefs = fc.record({
  moveStyle: fc.constantFrom("drag", "click"),
  oneClick: fc.boolean(),
  diceWait: fc.constantFrom("auto", "always", "never"),
  playForced: fc.boolean(),
  tutor: fc.constant(false),
  speed: fc.constantFrom("normal", "normal", "instant"),
});
const number = fc.noBias(fc.nat(100_000));
const trouble = fc.oneof(
  ...Object.entries(TROUBLES).map(([name, [weight]]) => ({ weight, arbitrary: fc.constant(name) })),
);
const steps = fc.infiniteStream(fc.noBias(fc.tuple(trouble, number, number, number)));

async function playOut(options, seed, preferences, stream) {
  await club.call("open", options, seed);
  const seats = options.one_device ? ["white", "white", "watcher"] : ["white", "orange", "white", "watcher"];
  const tabs = seats.map((who, index) => new Tab(club, who, preferences[index]));
  for (const tab of tabs) await tab.load();
  if (seed % 2) await checkWhenQuiet(tabs);
  await club.call("start");
  for (let step = 0; !tabs.some((tab) => tab.state.truth.table.result); step++) {
    assert.ok(step < MOST_STEPS, "the game is stuck");
    const [name, which, n, m] = stream.next().value;
    await TROUBLES[name][1](pick(tabs, which), n, step * 300, tabs);
    await goOn(pick([tabs[0], tabs[1], tabs[0], tabs[1], tabs[2]], m), m >> 3);
  }
  meet(`ended by ${(await checkWhenQuiet(tabs)).table.result.how}`);
}

for (const options of TABLES)
  test(`whole tables with ${JSON.stringify(options)}`, () =>
    fc.assert(
      fc.asyncProperty(number, fc.tuple(prefs, prefs, prefs, prefs), steps, (...given) => playOut(options, ...given)),
      {
        seed: Number(process.env.SEED ?? TABLES.indexOf(options)),
        numRuns: Number(process.env.RUNS ?? (options.variant ? 1 : 2)),
        endOnFailure: true,
        includeErrorInReport: true,
      },
    ));

test("those tables met every kind of trouble", (context) => {
  context.diagnostic(JSON.stringify(met));
  const wanted = [
    ...["move", "move_in_race", "roll", "double", "take", "accept", "deny", "give_up"].map((type) => `done: ${type}`),
    ...["a miss", "a play", "a hit"].map((what) => `told of ${what}`),
    ...["hypergammon", "tavla", "plakoto", "fevga", "long_nardy"].map((game) => `showed ${game}`),
    "ended by bear_off",
    "Your play, , did not reach the server in time. It played .",
    "You played on another page.",
    "Your answer did not reach the server in time.",
  ];
  assert.deepEqual(
    wanted.filter((name) => !met[name]),
    [],
  );
});
