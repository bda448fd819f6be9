// What is drawn over the board to guide the eye: lit targets, and plays as arrows.

import { svg } from "../lib/dom.js";
import { RADIUS, spotOf } from "./geometry.js";
import { after, OFF } from "./sides.js";

/** @typedef {import("./geometry.js").Geometry} Geometry */

/** @param {Geometry} geometry @param {Scene} scene */
export function drawTargets(geometry, { sides, mover, targets = [], backTargets = [] }) {
  if (!mover) return [];
  /** @param {number} point @param {string} kind */
  const target = (point, kind) => {
    const place = { colour: mover, point };
    const count = sides[mover][point];
    const { x: cx, y: cy } = geometry.slot(place, count, count + 1);
    const column = svg("rect", { ...geometry.box(spotOf(place)), rx: 9 });
    const landing = point !== OFF && svg("circle", { cx, cy, r: RADIUS - 4 });
    return svg("g", { class: kind, "data-point": point }, column, landing);
  };
  return [
    ...targets.map((point) => target(point, "target")),
    ...backTargets.map((point) => target(point, "target back")),
  ];
}

/** @param {Geometry} geometry @param {Scene} scene */
export function drawArrows(geometry, { sides, mover, arrows = [] }) {
  if (!mover) return [];
  return arrows.flatMap(({ steps, style }, row) => {
    let now = sides;
    // Two plays that share a step must not hide each other.
    const shift = arrows.length > 1 ? (row ? 9 : -9) : 0;
    return steps.map(([from, to]) => {
      const leaving = now[mover][from];
      const start = geometry.slot({ colour: mover, point: from }, leaving - 1, Math.max(leaving, sides[mover][from]));
      now = after(now, mover, [[from, to]]);
      const end = geometry.slot({ colour: mover, point: to }, now[mover][to] - 1, now[mover][to]);
      const length = Math.hypot(end.x - start.x, end.y - start.y);
      const angle = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
      const d = `M0 -5H${length - 26}V-15L${length} 0L${length - 26} 15V5H0a5 5 0 0 1 0 -10Z`;
      const transform = `translate(${start.x} ${start.y}) rotate(${angle}) translate(0 ${shift})`;
      return svg("path", { d, transform, class: `play-arrow ${style}` });
    });
  });
}
