// What does not move: wood, cloth, points, their numbers, and the arrows of direction.

import { svg } from "../lib/dom.js";
import { BAR_X, HALF, LEFT, POINT, RAIL, RIGHT, WIDTH } from "./geometry.js";
import { OFF, renumber, SEATS } from "./sides.js";

/** @typedef {import("./geometry.js").Geometry} Geometry */

/** The room that the arrows of direction need outside the board. */
export const ARROW_MARGIN = 36;

const POINTS = Array.from({ length: 24 }, (_, index) => index + 1);

/**
 * @param {Geometry} geometry
 * @param {boolean} arrows
 * @param {boolean} textured grain and felt, which are slow to paint
 * @param {boolean} signs whether each side's way out of its start, and its home, are marked
 */
export function drawSurface(geometry, arrows, textured, signs) {
  const { height, reach, transform, overhang } = geometry;
  const span = { x: -overhang, width: WIDTH + overhang };
  const fields = [LEFT, RIGHT].map((x) => ({ x, y: RAIL, width: HALF, height: height - 2 * RAIL }));
  const trays = SEATS.map((seat) => ({
    x: geometry.trayX(seat) - 29,
    y: seat === "white" ? height - RAIL - reach : RAIL,
    width: 58,
    height: reach,
    rx: 5,
  }));
  const rails = [0, height - RAIL].map((y) => ({ ...span, y, height: RAIL, rx: 12 }));
  const whole = { ...span, height, rx: 14 };
  const wood = [
    svg("rect", { ...whole, class: "wood" }),
    textured && svg("rect", { ...span, y: RAIL, height: height - 2 * RAIL, fill: "url(#board-grain-down)" }),
    textured && rails.map((rail) => svg("rect", { ...rail, fill: "url(#board-grain-across)" })),
    svg("rect", { x: span.x + 1.5, y: 1.5, width: span.width - 3, height: height - 3, rx: 13, class: "bevel" }),
    svg("path", { d: `M${BAR_X} 0V${height}`, class: "seam" }),
    [0.5 - 0.33, 0.5 + 0.33].map((at) =>
      svg("rect", { x: BAR_X - 6, y: at * height - 20, width: 12, height: 40, rx: 3, class: "hinge" }),
    ),
    trays.map((tray) => svg("rect", { ...tray, class: "tray" })),
    fields.map((field) => svg("rect", { ...field, class: "cloth" })),
  ];
  const light = fields.flatMap((field) => [
    textured && svg("rect", { ...field, fill: "url(#board-felt)" }),
    svg("rect", { ...field, fill: "url(#board-lamp)" }),
    // The frame's shadow on the cloth: ever wider lines, clipped by a nested viewport.
    svg(
      "svg",
      field,
      [4, 8, 13, 19].map((width) =>
        svg("rect", { width: field.width, height: field.height, class: "inset", "stroke-width": width }),
      ),
    ),
    svg("rect", { ...field, class: "lip" }),
  ]);
  return [
    svg("g", { transform }, wood.flat(), arrows && SEATS.map((colour) => drawDirection(geometry, colour))),
    // One path a colour. WebKitGTK paints in tiles, and can lose the small piece of a small path at a tile's edge.
    ...["even", "odd"].map((kind, parity) => {
      const outlines = POINTS.filter((point) => point % 2 === parity).map((point) => outlineOf(geometry, point));
      return svg("path", { d: outlines.join(""), class: `point ${kind}` });
    }),
    svg("g", { transform }, light),
    ...(signs ? SEATS.map((colour) => drawSigns(geometry, colour)) : []),
  ];
}

/**
 * Draw, in a side's colour, an arrow out of its start, a line along its home, and a rim round its tray. They lie on
 * the board itself, since the arrows of direction would make a phone's checkers smaller.
 * @param {Geometry} geometry
 * @param {Seat} colour
 */
function drawSigns(geometry, colour) {
  const { reach } = geometry;
  /** @param {number} point */
  const spot = (point) => geometry.spotOf({ colour, point });
  const [from, to] = [23, 21].map((point) => geometry.along(spot(point), reach + 5));
  const back = Math.sign(from.x - to.x) * 13;
  const [far, near] = [6, 1].map((point) => geometry.along(spot(point), -2.5));
  const { x, y, width, height } = geometry.box(spot(OFF));
  return svg(
    "g",
    { class: `signs ${colour}` },
    svg("path", { d: `M${from.x} ${from.y}H${to.x}m${back} -8L${to.x} ${to.y}l${back} 8` }),
    svg("path", { d: `M${Math.min(far.x, near.x) - POINT / 2 + 2} ${far.y}h${HALF - 4}` }),
    svg("rect", { x: x + 1, y, width: width - 2, height, rx: 5 }),
  );
}

/** @param {Geometry} geometry @param {number} point */
function outlineOf(geometry, point) {
  const spot = { point, side: null };
  const [foot, tip] = [geometry.along(spot, 0), geometry.along(spot, geometry.reach - 6)];
  return `M${foot.x - POINT / 2 + 1.5} ${foot.y}L${tip.x} ${tip.y}L${foot.x + POINT / 2 - 1.5} ${foot.y}Z`;
}

/** @param {Geometry} geometry @param {Seat | "homes"} numbers whose numbers the points carry, or 1 to 6 in both inner tables */
export function drawNumbers(geometry, numbers) {
  return POINTS.map((point) => {
    /** @param {Seat} seat */
    const own = (seat) => renumber(seat, point, geometry.game);
    const number = numbers === "homes" ? Math.min(...SEATS.map(own)) : own(numbers);
    if (numbers === "homes" && number > 6) return null;
    return svg("text", geometry.along({ point, side: null }, -RAIL / 2), number);
  });
}

/**
 * Draw the arrow that shows a side's way round the board to its home.
 * @param {Geometry} geometry
 * @param {Seat} colour
 */
function drawDirection({ height, overhang, game }, colour) {
  const out = colour === "white" ? 11 : 26;
  const [from, to] = [-out, height + out];
  const corner = out + 12;
  const end = RIGHT + HALF - 40;
  const line = `M${RIGHT + HALF / 2} ${from}H${corner - out - overhang}q${-corner} 0 ${-corner} ${corner}V${to - corner}q0 ${corner} ${corner} ${corner}H${end}`;
  // Orange's arrow is white's, turned half round or reflected.
  const turned = game.same_way ? `rotate(180 ${BAR_X} ${height / 2})` : `matrix(1 0 0 -1 0 ${height})`;
  return svg(
    "g",
    { class: `direction ${colour}`, transform: colour === "orange" ? turned : null },
    svg("path", { d: line, class: "outline" }),
    svg("path", { d: `M${end} ${to - 9}l30 9l-30 9Z`, class: "head" }),
    svg("path", { d: line, class: "line" }),
  );
}
