// Drills: my mistakes, and positions that I added, as the server's schedule brings them back.

import { boot, ensureMe, post, Refusal, request } from "../lib/api.js";
import { byId, fill, h, inputById, set } from "../lib/dom.js";
import { locale, tr, trn } from "../lib/messages.js";
import { attempt, note } from "../lib/tell.js";
import { dotted, sentences } from "../lib/words.js";
import { POSITION_TYPES } from "../widgets/analysis/mistake-names.js";
import { pose, standingText, wirePuzzleBoard } from "../widgets/analysis/puzzle-board.js";
import { onClick } from "../widgets/site/controls.js";
import { confirmed, openDialog } from "../widgets/ui/dialog.js";
import { onSubmit } from "../widgets/ui/forms.js";
import { Queue } from "./queue.js";

/** @typedef {Api["Drill"]} Drill */

const REMEMBERED = 20;
const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const TYPES = {
  "": tr("All types"),
  checker: tr("Checker play"),
  cube: tr("Cube"),
  ...POSITION_TYPES,
};

const linked = new URLSearchParams(location.search).get("type") ?? "";
let queue = new Queue(Object.hasOwn(TYPES, linked) ? linked : "");
/** The drills of this sitting, and my place among them. They are kept in the history, for Back. @type {Drill[]} */
let sitting = [];
let at = -1;
/** The next drill is not fetched until an answer has been counted, or it could be the same one. */
let answering = Promise.resolve();
let advancing = false;
let wakeUp = 0;

/** "in 3 days" @param {number} ms */
function fromNow(ms) {
  const format = new Intl.RelativeTimeFormat(locale);
  if (ms >= DAY - HOUR) return format.format(Math.round(ms / DAY), "day");
  if (ms >= HOUR) return format.format(Math.round(ms / HOUR), "hour");
  return format.format(Math.max(1, Math.round(ms / MINUTE)), "minute");
}

function drawCounts() {
  const { due, new: fresh } = queue.latest;
  byId("left").textContent = dotted(
    due && trn("{count} due", "{count} due", due),
    fresh && trn("{count} new", "{count} new", fresh),
  );
}

/** If the server is away, the next answer will say so. */
const refresh = () => queue.refresh().then(drawCounts, () => {});

/** @param {boolean} playing */
function showBoard(playing) {
  clearTimeout(wakeUp);
  if (byId(playing ? "table" : "nothing").hidden) {
    byId("table").hidden = !playing;
    byId("nothing").hidden = playing;
    if (playing) byId("terms").before(byId("drill-bar"));
    else byId("resting").before(byId("drill-bar"));
  }
  const place = playing ? { player: boot.me?.id, sitting, at } : null;
  history.replaceState(place, "", queue.type ? `?type=${queue.type}` : location.pathname);
  drawCounts();
}

/** @param {number} index */
function show(index) {
  at = index;
  const drill = sitting[at];
  const { position, answers, origin } = drill;
  showBoard(true);
  queue.markSet(drill);
  set(byId("previous"), { disabled: at === 0 });
  byId("terms").textContent = standingText(drill);
  pose({
    ...drill,
    task: origin ? tr("You went wrong here. Find a better play.") : tr("Find the best play."),
    link: origin && `/reviews/${origin.review}#${origin.game + 1}.${origin.move + 1}`,
    async judge(answer) {
      /** @type {Promise<Api["DrillResult"]>} */
      const sent = post("/drills/answers", { id: position.xgid, answers, ...answer });
      answering = sent.then(
        () => {},
        () => {},
      );
      const result = await sent;
      const back = result.due_in_ms && tr("comes back {when}", { when: fromNow(result.due_in_ms) });
      if (drill === sitting[at]) byId("terms").textContent = dotted(standingText(drill), back);
      if (result.counted) refresh();
      return result;
    },
  });
}

/** @param {Drill} drill */
function append(drill) {
  sitting = [...sitting, drill].slice(-REMEMBERED);
  show(sitting.length - 1);
}

/** @param {string} why */
function rest(why) {
  at = sitting.length;
  byId("why").textContent = why;
  showBoard(false);
}

function finish() {
  const wait = queue.latest.next_in_ms;
  if (wait !== null) {
    rest(sentences(tr("That is all for now."), tr("The next drill comes back {when}.", { when: fromNow(wait) })));
    if (wait < DAY) wakeUp = setTimeout(next, wait);
  } else if (queue.type) rest(tr("You have no drills of this type."));
  else rest(tr("Your mistakes in reviewed matches come back here until you know them, as does any position you add."));
}

/** @param {() => Promise<void>} work */
async function orRest(work) {
  try {
    await work();
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    if (refusal.code === "unreachable" && !byId("table").hidden) note(refusal.message);
    else rest(refusal.message);
  }
}

async function next() {
  if (at + 1 < sitting.length) return show(at + 1);
  if (advancing) return;
  advancing = true;
  await orRest(async () => {
    await answering;
    let asked, drill;
    do {
      asked = queue;
      drill = await asked.next();
    } while (asked !== queue);
    if (drill) append(drill);
    else finish();
  }).finally(() => {
    advancing = false;
  });
}

function startAfresh() {
  queue = new Queue(inputById("type").value);
  [sitting, at] = [[], -1];
  return next();
}

function askForPosition() {
  const text = h("textarea", { name: "id", rows: 3, dir: "ltr", spellcheck: "false" });
  const form = h(
    "form",
    { class: "stack" },
    h("label", { class: "field" }, h("span", {}, tr("Paste a position or its ID")), text),
    h("p", { class: "muted" }, tr("With dice it asks for the play, and without them for the cube action.")),
    h("button", { class: "primary" }, tr("Add to my drills")),
  );
  const dialog = openDialog(tr("Add a position"), form);
  text.focus();
  onSubmit(form, async ({ id }) => {
    await ensureMe();
    append(await post("/drills", { id }));
    dialog.close();
    refresh();
  });
}

async function remove() {
  const { xgid } = sitting[at].position;
  const warning = tr("It will not come back unless you add it again.");
  if (!(await confirmed(tr("Remove this drill?"), warning, tr("Remove")))) return;
  await request("DELETE", `/drills?id=${encodeURIComponent(xgid)}`);
  /** @param {Drill} drill */
  const stays = (drill) => drill.position.xgid !== xgid;
  [sitting, at] = [sitting.filter(stays), sitting.slice(0, at).filter(stays).length - 1];
  await refresh();
  await next();
}

fill(
  byId("type"),
  Object.entries(TYPES).map(([value, name]) => h("option", { value, selected: value === queue.type }, name)),
);
byId("type").addEventListener("change", startAfresh);
onClick("add", askForPosition);
onClick("remove", () => attempt(remove));
wirePuzzleBoard({ next, previous: () => at > 0 && show(at - 1) });
// Another device may have been used meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || (byId("table").hidden ? next() : refresh()));

await orRest(async () => {
  const { state } = history;
  await queue.refresh();
  if (!state?.sitting || state.player !== boot.me?.id) return next();
  sitting = state.sitting;
  for (const drill of sitting) queue.markSet(drill);
  show(state.at);
});
