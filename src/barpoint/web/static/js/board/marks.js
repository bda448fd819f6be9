// What is drawn over the board to guide the eye: lit targets, and plays as arrows.

import { svg } from "../lib/dom.js";
import { COUNTED_FROM } from "./checkers.js";
import { RADIUS } from "./geometry.js";
import { after, applyStep, OFF } from "./sides.js";

/** @typedef {import("./geometry.js").Geometry} Geometry */

/** @param {Geometry} geometry @param {Scene} scene */
export function drawTargets(geometry, { sides, mover, targets = [], backTargets = [] }) {
  if (!mover) return [];
  /** @param {number} point @param {string} kind */
  const target = (point, kind) => {
    const place = { colour: mover, point };
    const count = sides[mover][point];
    const { x: cx, y: cy } = geometry.slot(sides, place, count, count + 1);
    const column = svg("rect", { ...geometry.box(geometry.spotOf(place)), rx: 9 });
    const landing = point !== OFF && svg("circle", { cx, cy, r: RADIUS - 4 });
    return svg("g", { class: kind, "data-point": point }, column, landing);
  };
  return [
    ...targets.map((point) => target(point, "target")),
    ...backTargets.map((point) => target(point, "target back")),
  ];
}

const SHAFT = 6;
const HEAD = 20;
const DASH = 22;
const CLEARANCE = 20;

/** Return the SVG path of an arrow that points along the x axis. @param {number} length @param {boolean} dashed */
function arrowPath(length, dashed) {
  const [neck, half] = [length - HEAD, SHAFT / 2];
  const dashes = dashed ? Math.max(0, Math.floor(neck / DASH - 0.5)) : 0;
  const tail = Array.from({ length: dashes }, (_, n) => `M${n * DASH} ${-half}h${DASH * 0.6}v${SHAFT}H${n * DASH}Z`);
  const start = dashes * DASH;
  return `${tail.join("")}M${start} ${-half}H${neck}V${-HEAD / 2}L${length} 0L${neck} ${HEAD / 2}V${half}H${start}Z`;
}

/**
 * Draw an arrow for each step of a play.
 * @param {Geometry} geometry
 * @param {Sides} sides before the play
 * @param {Seat} colour
 * @param {Step[]} steps
 * @param {{name: string, dashed: boolean, shift: number}} look
 */
function drawPlay(geometry, sides, colour, steps, { name, dashed, shift }) {
  let now = sides;
  return steps.map(([from, to]) => {
    const leaving = now[colour][from];
    const start = geometry.slot(now, { colour, point: from }, leaving - 1, Math.max(leaving, sides[colour][from]));
    now = after(now, colour, [[from, to]]);
    const end = geometry.slot(now, { colour, point: to }, now[colour][to] - 1, now[colour][to]);
    const whole = Math.hypot(end.x - start.x, end.y - start.y);
    // An arrow keeps clear of the number on a tall stack.
    const [tail, tip] = [leaving > COUNTED_FROM, to !== OFF && now[colour][to] >= COUNTED_FROM].map((tall) =>
      tall ? Math.min(CLEARANCE, whole / 4) : 0,
    );
    const angle = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
    const transform = `translate(${start.x} ${start.y}) rotate(${angle}) translate(${tail} ${shift})`;
    return svg("path", { d: arrowPath(whole - tail - tip, dashed), transform, class: name });
  });
}

/** @param {Geometry} geometry @param {Scene} scene */
export function drawArrows(geometry, { sides, mover, arrows = [], lastPlay }) {
  const drawn = arrows.flatMap(({ steps, style }, row) => {
    // Two plays that share a step must not hide each other.
    const shift = arrows.length > 1 ? (row ? 7 : -7) : 0;
    const look = { name: `play-arrow ${style}`, dashed: style === "made", shift };
    return mover ? drawPlay(geometry, sides, mover, steps, look) : [];
  });
  if (!lastPlay) return drawn;
  const { seat, steps } = lastPlay;
  const before = steps.reduceRight((now, [from, to]) => applyStep(now, seat, [to, from]), sides);
  return [...drawPlay(geometry, before, seat, steps, { name: "last-play", dashed: true, shift: 0 }), ...drawn];
}
