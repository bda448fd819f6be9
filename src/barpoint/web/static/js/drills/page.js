// Drills: my mistakes, and positions that I added, as the server's schedule brings them back.

import { boot, ensureMe, post, Refusal, request } from "../lib/api.js";
import { byId, fill, h, inputById, named, set } from "../lib/dom.js";
import { locale, tr, trn } from "../lib/messages.js";
import { attempt, note } from "../lib/tell.js";
import { dotted, sentences, VARIANT_NAMES } from "../lib/words.js";
import { MISTAKE_KINDS, positionTypes } from "../widgets/analysis/mistake-names.js";
import { presentPuzzle, standingText, wirePuzzleBoard } from "../widgets/analysis/puzzle-board.js";
import { noteBehind } from "../widgets/notes/note.js";
import { onClick } from "../widgets/site/controls.js";
import { confirmed, openDialog } from "../widgets/ui/dialog.js";
import { onSubmit } from "../widgets/ui/forms.js";
import { deckIn } from "./deck.js";
import { Queue } from "./queue.js";

/** @typedef {Api["Drill"]} Drill */

const REMEMBERED = 20;
const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const linkedVariant = new URLSearchParams(location.search).get("variant") ?? "";
const variant = Object.hasOwn(VARIANT_NAMES, linkedVariant) ? linkedVariant : "";
const TYPES = {
  "": tr("All types"),
  checker: tr("Checker play"),
  cube: tr("Cube"),
  ...MISTAKE_KINDS,
  ...positionTypes(variant),
};

const linked = new URLSearchParams(location.search).get("type") ?? "";
const deck = deckIn(new URLSearchParams(location.search));
const myNote = noteBehind(byId("my-note"));
let queue = new Queue(Object.hasOwn(TYPES, linked) ? linked : "", variant, deck?.query);
/**
 * The drills shown since the page was opened; `at` is the current one. The history keeps them for Back.
 * @type {Drill[]}
 */
let session = [];
let at = -1;
/** The answer that is being sent. The next drill waits for it, or it could be the same drill again. */
let answering = Promise.resolve();
let advancing = false;
let wakeUp = 0;

/** Format a time from now, as in "in 3 days". @param {number} ms */
function fromNow(ms) {
  const format = new Intl.RelativeTimeFormat(locale);
  if (ms >= DAY - HOUR) return format.format(Math.round(ms / DAY), "day");
  if (ms >= HOUR) return format.format(Math.round(ms / HOUR), "hour");
  return format.format(Math.max(1, Math.round(ms / MINUTE)), "minute");
}

function drawCounts() {
  const { due, new: fresh, collection_name } = queue.latest;
  if (collection_name) fill(byId("deck"), named(collection_name));
  byId("left").textContent = dotted(
    due && trn("{count} due", "{count} due", due),
    fresh && trn("{count} new", "{count} new", fresh),
  );
}

/** Fetch the counts again. A failure is ignored, since the next answer will report it. */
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
  const place = playing ? { player: boot.me?.id, session, at } : null;
  history.replaceState(place, "", queue.query ? `?${queue.query}` : location.pathname);
  drawCounts();
}

/** @param {number} index */
function show(index) {
  at = index;
  const drill = session[at];
  const { position, answers, origin, title, question } = drill;
  showBoard(true);
  queue.markShown(drill);
  myNote.show(position.position_id);
  set(byId("previous"), { disabled: at === 0 });
  byId("terms").textContent = standingText(drill);
  fill(
    set(byId("asked"), { hidden: !title && !question }),
    title && h("b", {}, named(title)),
    " ",
    question && named(question),
  );
  presentPuzzle({
    ...drill,
    task: origin ? tr("There was a better play here. Find it.") : tr("Find the best play."),
    link: origin && `/reviews/${origin.review}#${origin.game + 1}.${origin.move + 1}`,
    async judge(answer) {
      /** @type {Promise<Api["DrillResult"]>} */
      const sent = post("/drills/answers", { id: position.position_id, answers, deck: deck?.kind, ...answer });
      answering = sent.then(
        () => {},
        () => {},
      );
      const result = await sent;
      const back = result.due_in_ms && tr("comes back {when}", { when: fromNow(result.due_in_ms) });
      if (drill === session[at]) byId("terms").textContent = dotted(standingText(drill), back);
      if (result.counted) refresh();
      return result;
    },
  });
}

/** @param {Drill} drill */
function append(drill) {
  session = [...session, drill].slice(-REMEMBERED);
  show(session.length - 1);
}

/** @param {string} why */
function showEmpty(why) {
  at = session.length;
  byId("why").textContent = why;
  showBoard(false);
}

function finish() {
  const wait = queue.latest.next_in_ms;
  if (wait !== null) {
    showEmpty(sentences(tr("That is all for now."), tr("The next drill comes back {when}.", { when: fromNow(wait) })));
    if (wait < DAY) wakeUp = setTimeout(next, wait);
  } else if (deck) showEmpty(tr("There is nothing to drill here just now."));
  else if (queue.type) showEmpty(tr("You have no drills of this type."));
  else
    showEmpty(
      tr("Your mistakes in reviewed matches come back here until you know them, as does any position you add."),
    );
}

/** @param {() => Promise<void>} work */
async function showingRefusal(work) {
  try {
    await work();
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    if (refusal.code === "unreachable" && !byId("table").hidden) note(refusal.message);
    else showEmpty(refusal.message);
  }
}

async function next() {
  if (at + 1 < session.length) return show(at + 1);
  if (advancing) return;
  advancing = true;
  await showingRefusal(async () => {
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
  queue = new Queue(inputById("type").value, variant);
  [session, at] = [[], -1];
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
  const id = session[at].position.position_id;
  const warning = tr("It will not come back unless you add it again.");
  if (!(await confirmed(tr("Remove this drill?"), warning, tr("Remove")))) return;
  await request("DELETE", `/drills?id=${encodeURIComponent(id)}`);
  /** @param {Drill} drill */
  const stays = (drill) => drill.position.position_id !== id;
  [session, at] = [session.filter(stays), session.slice(0, at).filter(stays).length - 1];
  await refresh();
  await next();
}

fill(
  byId("type"),
  Object.entries(TYPES).map(([value, name]) => h("option", { value, selected: value === queue.type }, name)),
);
byId("type").addEventListener("change", startAfresh);
if (deck) {
  fill(set(byId("deck"), { href: deck.href, hidden: false }), deck.name);
  for (const id of ["type", "add", "remove"]) byId(id).hidden = true;
}
onClick("add", askForPosition);
onClick("remove", () => attempt(remove));
wirePuzzleBoard({ next, previous: () => at > 0 && show(at - 1) });
// Another device may have been used meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || (byId("table").hidden ? next() : refresh()));

await showingRefusal(async () => {
  const { state } = history;
  if (deck?.kind === "openings") {
    // A node that has just started needs a few seconds to work the first rolls out.
    byId("why").textContent = tr("Working it out…");
    byId("nothing").hidden = false;
    await ensureMe();
  }
  await queue.refresh();
  if (!state?.session || state.player !== boot.me?.id) return next();
  session = state.session;
  for (const drill of session) queue.markShown(drill);
  show(state.at);
});
