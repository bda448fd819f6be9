// Each player's PR and luck on the result card. The row keeps its height, so nothing moves when they arrive.

import { SEATS } from "../board/sides.js";
import { ensureMe, post } from "../lib/api.js";
import { h, icon, redraw } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { grade, luckText, prText } from "../widgets/analysis/verdicts.js";
import { namesAt } from "../widgets/tables/seats.js";

export const accuracyRow = h("div", { class: "accuracy", "aria-live": "polite" });

/** @param {Table} table */
export function drawAccuracy(table) {
  const { id, review } = table;
  const { players, status, hinted } = review ?? {};
  const underWay = status === "queued" || status === "running";
  redraw(accuracyRow, [players, underWay, status === "failed"], () => {
    if (players) return SEATS.map((seat) => figures(namesAt(table)[seat], players[seat], hinted && seat === "white"));
    if (underWay) return h("p", { class: "working" }, icon("chart-line"), tr("Working out PR and luck…"));
    const onclick = () => attempt(() => ensureMe().then(() => post(`/tables/${id}/review`)));
    const label = status === "failed" ? tr("PR and luck could not be worked out. Try again") : tr("Show PR and luck");
    return h("button", { type: "button", class: "quiet", onclick }, icon("chart-line"), label);
  });
}

/** @param {string} name @param {{pr: number | null, luck: number}} player @param {boolean} [hinted] */
function figures(name, { pr, luck }, hinted) {
  return h(
    "p",
    {},
    h("span", { class: "sr-only" }, name),
    h("span", {}, tr("PR {pr}", { pr: h("b", {}, prText(pr)) }), " ", pr !== null && h("small", {}, grade(pr, hinted))),
    h("small", {}, tr("Luck {luck}", { luck: luckText(luck) })),
  );
}
