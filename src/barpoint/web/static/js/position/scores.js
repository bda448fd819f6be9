// The grid of cube actions by score. It is worked out a row at a time, and only while its tab is open.

import { other } from "../board/sides.js";
import { ensureMe, post } from "../lib/api.js";
import { button, byId, fill, h, inputById, set, swatch } from "../lib/dom.js";
import { tr, trc } from "../lib/messages.js";
import { dotted, SIDE_NAMES, signed } from "../lib/words.js";
import { cubeAdvice } from "../widgets/analysis/verdicts.js";
import { answer, PAUSES_MS } from "./answer.js";
import { current, goTo } from "./current.js";
import { Questions } from "./questions.js";
import { atScore, xgidOf } from "./setup.js";

/** @typedef {Api["ScoreCell"]} Cell */

const LEAST_AWAY = 2;
const SHORT_NAMES = {
  no_double: trc("short for no double", "ND"),
  double_take: trc("short for double, take", "D/T"),
  double_pass: trc("short for double, pass", "D/P"),
  too_good: trc("short for too good to double", "TG"),
};
const LEGEND = tr(
  "{nd} no double, {dt} double and take, {dp} double and pass, {tg} too good. The figure is what a double gains.",
  {
    nd: SHORT_NAMES.no_double,
    dt: SHORT_NAMES.double_take,
    dp: SHORT_NAMES.double_pass,
    tg: SHORT_NAMES.too_good,
  },
);

/** The position and the size of the grid on show. */
let shown = "";
/** The rows still to be worked out, by the mover's points away. @type {number[]} */
let missing = [];

/** @type {Questions<Api["ScoreGrid"]>} */
const questions = new Questions(
  (key) => ensureMe().then(() => post("/analysis/scores", JSON.parse(key))),
  ({ answer: row, failure }) => {
    if (!row)
      return say(
        failure?.message ?? "",
        " ",
        button(tr("Try again"), () => askNext(0)),
      );
    for (const cell of row.cells) fill(placeOf(cell.away) ?? h("td"), cellButton(cell));
    missing.shift();
    askNext(0);
  },
);

/** @param {(Node | string)[]} content */
function say(...content) {
  fill(byId("scores-note"), content);
  set(byId("scores"), { "aria-busy": null });
}

const most = () => Number(inputById("scores-most").value);
/** The position without what the grid ignores, so that a change of dice or score keeps the grid. */
const subject = () => xgidOf(atScore({ ...current.setup, length: 0 }, [LEAST_AWAY, LEAST_AWAY]));

/** @param {number[]} away */
const placeOf = (away) => byId("scores").querySelector(`[data-away="${away}"]`);

function presentScore() {
  const { length, score, turn } = current.setup;
  return [turn, other(turn)].map((seat) => length - score[seat]);
}

/** @param {Cell} cell */
function cellButton({ away, cube }) {
  const { turn } = current.setup;
  const score = tr("{mover} {mine}-away, {opponent} {theirs}-away", {
    mover: SIDE_NAMES[turn],
    mine: away[0],
    opponent: SIDE_NAMES[other(turn)],
    theirs: away[1],
  });
  const title = dotted(score, cube ? cubeAdvice(cube) : tr("The cube is dead."));
  const onclick = () => goTo(atScore(current.setup, away));
  return h(
    "button",
    { type: "button", class: `link ${cube?.action ?? ""}`, title, onclick },
    cube ? SHORT_NAMES[cube.action] : "–",
    cube && h("small", {}, signed(Math.min(cube.double_take, cube.double_pass) - cube.no_double, 2)),
  );
}

/** @param {number[]} aways */
function emptyGrid(aways) {
  const { turn } = current.setup;
  const heads = aways.map((away) => h("th", { scope: "col" }, swatch(other(turn)), away));
  const rows = aways.map((mine) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, swatch(turn), mine),
      aways.map((theirs) => h("td", { "data-away": String([mine, theirs]) })),
    ),
  );
  return h("table", {}, h("thead", {}, h("tr", {}, h("td", {}, tr("Away")), heads)), h("tbody", {}, rows));
}

/** @param {number} pauseMs */
function askNext(pauseMs) {
  say(LEGEND);
  if (!missing.length) return;
  set(byId("scores"), { "aria-busy": true });
  questions.ask(JSON.stringify({ id: subject(), most: most(), row: missing[0] }), pauseMs);
}

/** @param {string} why */
function showNoGrid(why) {
  shown = "";
  fill(byId("scores"));
  say(why);
}

function follow() {
  const { owner, turn } = current.setup;
  const wanted = String([subject(), most(), SIDE_NAMES[turn]]);
  if (byId("scores-panel").hidden) return questions.withdraw();
  if (!answer.wanted || owner === other(turn)) {
    questions.withdraw();
    return showNoGrid(
      answer.wanted
        ? tr("{name} owns the cube, so there is nothing to decide at any score.", { name: SIDE_NAMES[other(turn)] })
        : tr("The grid appears with the answer."),
    );
  }
  if (wanted !== shown) {
    const aways = Array.from({ length: most() - LEAST_AWAY + 1 }, (_, index) => LEAST_AWAY + index);
    fill(byId("scores"), emptyGrid(aways));
    const [mine] = presentScore();
    missing = aways.sort((one, another) => Math.abs(one - mine) - Math.abs(another - mine));
    shown = wanted;
  }
  for (const place of byId("scores").querySelectorAll("[data-away]"))
    set(place, { "aria-current": place === placeOf(presentScore()) || null });
  askNext(PAUSES_MS[current.change]);
}

for (const change of ["answer", "tab", "prefs"]) document.addEventListener(change, follow);
byId("scores-most").addEventListener("change", follow);
