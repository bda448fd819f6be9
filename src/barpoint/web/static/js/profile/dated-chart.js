// A chart of one figure over a player's tables, with their dates along the bottom.

import { fill, h } from "../lib/dom.js";
import { figure } from "../lib/messages.js";
import { dateOf, decimal, dotted } from "../lib/words.js";
import { lineChart } from "../widgets/ui/chart.js";
import { highestToFit } from "../widgets/ui/scale.js";

/** @param {number[][]} series times and values @param {(latest: string) => string} label @param {number} digits */
export function datedChart(series, label, digits) {
  const values = series.map(([, value]) => value);
  const last = values.length - 1;
  const [least, most] = [Math.min(...values), highestToFit(values)];
  const margin = Math.max(1, (most - least) / 8);
  const [low, high] = [Math.max(0, Math.floor(least - margin)), Math.ceil(most + margin)];
  const chart = lineChart(values, {
    label: label(decimal(values[last], digits)),
    low,
    high,
    axis: [figure(high), figure(low)],
  });
  for (const [index, value] of values.entries()) if (value > high) chart.mark("above", index);
  const caption = h("figcaption");

  /** @param {number} index */
  function readOut(index) {
    chart.point(index);
    fill(caption, dotted(dateOf(series[index][0]), decimal(values[index], digits)));
  }
  for (const type of /** @type {const} */ (["pointerdown", "pointermove"]))
    chart.element.addEventListener(type, (event) => readOut(chart.indexAt(event)));
  chart.element.addEventListener("mouseleave", () => readOut(last));
  readOut(last);

  const dates = new Set([0, Math.round(last / 2), last].map((index) => dateOf(series[index][0])));
  const ticks = [...dates].map((date) => h("span", {}, date));
  return h("figure", { class: "dated" }, caption, chart.element, h("div", { class: "dates" }, ticks));
}
