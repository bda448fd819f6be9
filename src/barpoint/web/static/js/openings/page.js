// The opening deck: the best plays of the first rolls and of the replies, at a chosen score.

import { diceOf, sidesOf } from "../board/sides.js";
import { ensureMe, get, Refusal } from "../lib/api.js";
import { button, byId, fill, h, inputById, set } from "../lib/dom.js";
import { isolated, tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { signed } from "../lib/words.js";
import { OPENING_SCORES } from "../widgets/analysis/opening-scores.js";
import { playsTable } from "../widgets/analysis/verdicts.js";
import { myBoard, UPRIGHT } from "../widgets/site/my-board.js";
import { openDialog } from "../widgets/ui/dialog.js";

/** @typedef {Api["OpeningRoll"]} Roll */

/** A play that loses less than this is listed beside the best. It is also what a drill counts as right. */
const CLOSE = 0.02;
const PLAYS_LISTED = 3;

const asked = new URLSearchParams(location.search);
const chosen = asked.get("score") ?? "";
const score = /** @type {keyof typeof OPENING_SCORES} */ (Object.hasOwn(OPENING_SCORES, chosen) ? chosen : "money");
const after = asked.get("after");

/** @param {string} roll */
const rollText = (roll) => isolated([...roll].join("-"));

/** Show a roll on a board, with all that the engine says of it. @param {Roll} roll @param {RatedPlay} first */
async function open({ xgid, roll, plays }, first) {
  const id = encodeURIComponent(xgid);
  /** @type {Api["PositionView"]} */
  const { board, cube, dice, turn } = await get(`/position?id=${id}`);
  const host = h("div", { class: "board-host" });
  /** @param {RatedPlay} play */
  const pick = ({ steps }) =>
    drawn.show({
      sides: sidesOf(board),
      mover: turn,
      cube,
      dice: dice ? diceOf(turn, dice) : [],
      arrows: [{ steps, style: "best" }],
    });
  const link = h("a", { href: `/position?id=${id}` }, tr("Open this position"));
  openDialog(rollText(roll), host, playsTable(plays ?? [], pick), link).classList.add("opening");
  const drawn = myBoard(host, { numbers: turn, ...UPRIGHT });
  pick(first);
}

/** @param {Roll} roll @param {RatedPlay} play @param {number} index */
function line(roll, play, index) {
  const name = roll.replies[index];
  // Whoever replies has the other side of the score.
  const query = new URLSearchParams({ score: OPENING_SCORES[score].opposite, after: name });
  const label = tr("Replies to {play}", { play: play.notation });
  return h(
    "li",
    {},
    button(isolated(play.notation), () => attempt(() => open(roll, play)), { class: "link" }),
    h("small", {}, index > 0 && signed(-play.loss, 3)),
    name && h("a", { href: `?${query}`, "aria-label": label }, tr("Replies")),
  );
}

/** @param {Roll} roll */
function entry(roll) {
  const close = roll.plays?.slice(0, PLAYS_LISTED).filter(({ loss }) => loss < CLOSE);
  const lines = close?.map((play, index) => line(roll, play, index));
  return h(
    "li",
    { class: "panel" },
    h("h3", {}, rollText(roll.roll)),
    lines ? h("ol", {}, lines) : h("p", { class: "muted" }, tr("Working it out…")),
  );
}

async function load() {
  await ensureMe();
  const list = byId("rolls");
  const query = new URLSearchParams({ score, ...(after && { after }) });
  const finished = new Set();
  /** @type {Api["Openings"]} */
  let reply;
  do {
    reply = await get(`/openings?${query}`);
    if (!list.children.length) fill(list, reply.rolls.map(entry));
    for (const [index, roll] of reply.rolls.entries()) {
      if (!roll.plays || finished.has(index)) continue;
      finished.add(index);
      list.children[index].replaceWith(entry(roll));
    }
    if (after && reply.after)
      fill(byId("which"), tr("Replies to {roll}: {play}", { roll: rollText(after.slice(0, 2)), play: reply.after }));
  } while (finished.size < reply.rolls.length);
}

const select = inputById("score");
fill(
  select,
  Object.entries(OPENING_SCORES).map(([value, { name }]) => h("option", { value, selected: value === score }, name)),
);
select.addEventListener("change", () => {
  asked.set("score", select.value);
  location.replace(`?${asked}`);
});
byId("score-about").textContent = OPENING_SCORES[score].about;
byId("which").textContent = after ? tr("Replies") : tr("First rolls");
set(byId("back"), { hidden: !after, href: `?score=${OPENING_SCORES[score].opposite}` });
fill(
  set(byId("drill"), { href: `/drills?${new URLSearchParams({ openings: score, ...(after && { after }) })}` }),
  after ? tr("Drill these replies") : tr("Drill this deck"),
);
try {
  await load();
} catch (refusal) {
  if (!(refusal instanceof Refusal)) throw refusal;
  fill(byId("rolls"));
  fill(byId("failure"), refusal.message).hidden = false;
}
