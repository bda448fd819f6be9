// A small line chart. Its labels are HTML, so they keep their size however it is stretched.

import { h, svg } from "../../lib/dom.js";

/**
 * @param {number[]} values
 * @param {{label: string, low: number, high: number, axis: (string | (string | Node)[])[]}} options `axis` labels the top and the bottom
 */
export function lineChart(values, { label, low, high, axis }) {
  /** @param {number} index */
  const x = (index) => (values.length > 1 ? (100 * index) / (values.length - 1) : 50);
  /** @param {number} value */
  const y = (value) => 100 - (100 * (Math.min(value, high) - low)) / (high - low || 1);
  const line = values.map((value, index) => `${x(index).toFixed(2)},${y(value).toFixed(2)}`).join(" ");
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
    values.length > 1 && svg("polygon", { points: `0,100 ${line} 100,100`, class: "area" }),
    svg("path", { d: "M0 0H100M0 50H100M0 100H100", class: "rules" }),
    svg("polyline", { points: line, class: "line" }),
  );
  const element = h(
    "div",
    { class: "chart" },
    drawing,
    axis.map((text) => h("span", { class: "axis" }, text)),
  );

  /** @param {string} kind @param {number} index */
  function mark(kind, index) {
    const dot = element.appendChild(h("i", { class: kind }));
    Object.assign(dot.style, { left: `${x(index)}%`, top: `${y(values[index])}%` });
  }

  /** Move the cursor to a value. @param {number} index */
  function point(index) {
    element.querySelector(".cursor")?.remove();
    mark("cursor", index);
  }

  /** @param {MouseEvent} event */
  function indexAt(event) {
    const box = drawing.getBoundingClientRect();
    const share = Math.max(0, Math.min(1, (event.clientX - box.left) / box.width));
    return Math.round(share * (values.length - 1));
  }

  return { element, mark, point, indexAt };
}
