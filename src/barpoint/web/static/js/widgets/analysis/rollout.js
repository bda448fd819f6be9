// One rollout: its progress, its figures so far, and Stop.

import { get, Refusal, request } from "../../lib/api.js";
import { button, fill, h, redraw, set } from "../../lib/dom.js";
import { isolated, tr, trc, trn } from "../../lib/messages.js";
import { attempt } from "../../lib/tell.js";
import { decimal, sentences, signed } from "../../lib/words.js";
import { chancesHeading, chancesTable, cubeAdvice, group, MARKS, sixChances } from "./verdicts.js";

/** @typedef {Api["RolloutView"]} Rollout */
/** @typedef {import("../../lib/dom.js").Child} Child */

const POLL_MS = 1000;
const OUTDATED = tr("This race was rolled out by an older, less accurate method. Roll it out again.");

/** @param {Rollout} rollout */
export const isPending = ({ status }) => status === "queued" || status === "running";

/** @param {number | null} error */
const errorText = (error) => (error === null ? "–" : isolated(`±${decimal(error, 3)}`));

/** @param {Child[]} names @param {(Child | Child[])[][]} rows @param {string} [caption] */
const figures = (names, rows, caption) =>
  h(
    "table",
    { class: "verdicts" },
    caption && h("caption", {}, caption),
    h("thead", {}, h("tr", {}, ...names.map((name) => h("th", { scope: "col" }, name)))),
    h(
      "tbody",
      {},
      rows.map(([name, ...cells]) =>
        h("tr", {}, h("th", { scope: "row" }, name), ...cells.map((cell) => h("td", {}, cell))),
      ),
    ),
  );

/** @param {NonNullable<Rollout["result"]>} result @param {boolean} outdated */
function resultTable({ plays, cube, equity, standard_error, chances }, outdated) {
  /** @param {number} mean @param {number | null} spread */
  const estimate = (mean, spread) => [signed(mean, 3), errorText(outdated ? null : spread)];
  const error = tr("Std. error");
  if (cube) {
    const rows = [
      [tr("No double"), ...estimate(cube.no_double, cube.no_double_standard_error)],
      [tr("Double, take"), ...estimate(cube.double_take, cube.double_take_standard_error)],
      [tr("Double, pass"), signed(cube.double_pass, 3), ""],
    ];
    const names = [tr("Cube"), tr("Doubler's equity"), error];
    const table = figures(names, rows, cubeAdvice(cube));
    return h("div", { class: "cube-verdict" }, table, chancesTable(tr("Doubler"), chances));
  }
  if (!plays.length) {
    const table = figures([tr("Side"), tr("Equity"), error], [[tr("On roll"), ...estimate(equity, standard_error)]]);
    return h("div", { class: "cube-verdict" }, table, chancesTable(tr("On roll"), chances));
  }
  const rows = plays.map((play) => [
    [
      h("bdi", { dir: "ltr" }, play.notation),
      play.played && h("small", {}, ` ${tr("played")} ${MARKS[play.verdict] ?? ""}`),
    ],
    sixChances(play.chances),
    group("two", estimate(play.equity, play.standard_error)),
    play.loss ? signed(-play.loss, 3) : "",
  ]);
  const names = [
    trc("a way to move", "Play"),
    chancesHeading(),
    group("two", [tr("Equity"), error]),
    trc("of equity", "Loss"),
  ];
  return h("div", { class: "plays" }, figures(names, rows));
}

/** @param {Rollout} rollout */
function progressText({ status, done, total, failure }) {
  if (status === "queued") return tr("Waiting for the computer…");
  if (status === "done") return trn("{count} trial.", "{count} trials.", total);
  if (status === "running") return trn("{done} of {count} trial…", "{done} of {count} trials…", total, { done });
  return (
    failure ?? trn("Stopped after {done} of {count} trial.", "Stopped after {done} of {count} trials.", total, { done })
  );
}

/**
 * Make the element that shows a rollout. It polls for progress for as long as it is on the page.
 * @param {Rollout} rollout
 * @param {(rollout: Rollout) => void} [changed]
 */
export function rolloutView(rollout, changed = () => {}) {
  const path = `/rollouts/${rollout.id}`;
  const [text, result] = [h("p", { class: "muted" }), h("div", { class: "rolled" })];
  const bar = h("progress", { max: rollout.total, "aria-label": tr("Trials done") });
  const stop = button(tr("Stop"), () => attempt(() => request("DELETE", path).then(look)));
  const running = h("div", { class: "joined rolling" }, bar, stop);
  const view = h("div", { class: "stack" }, running, text, result);

  function draw() {
    set(bar, { value: rollout.done });
    running.hidden = !isPending(rollout);
    fill(text, sentences(progressText(rollout), rollout.outdated && OUTDATED));
    redraw(result, rollout.result, () => rollout.result && resultTable(rollout.result, rollout.outdated));
    changed(rollout);
  }

  async function look() {
    try {
      const latest = await get(path);
      if (isPending(rollout)) rollout = latest; // an older reply may arrive last
      draw();
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      fill(text, refusal.message);
    }
  }

  const follow = () => isPending(rollout) && setTimeout(() => view.isConnected && look().then(follow), POLL_MS);
  draw();
  follow();
  return view;
}
