// The gradients, textures and checker shapes that all boards on a page share. They hold no colour of their own, but
// take it from the board that uses them.

import { svg } from "../lib/dom.js";
import { RADIUS, SLAB } from "./geometry.js";
import { SEATS } from "./sides.js";

/** @param {[offset: number, colour: string, opacity: number][]} list */
const stops = (list) =>
  list.map(([offset, colour, opacity]) => svg("stop", { offset, "stop-color": colour, "stop-opacity": opacity }));

/**
 * Make a pattern of black noise. It is a small tile, since noise over a whole board is slow to paint.
 * @param {string} id
 * @param {[number, number]} size
 * @param {string} baseFrequency
 * @param {string} alpha the last row of a colour matrix
 */
function texture(id, [width, height], baseFrequency, alpha) {
  const noise = svg("feTurbulence", {
    type: "fractalNoise",
    baseFrequency,
    numOctaves: 2,
    seed: 4,
    stitchTiles: "stitch",
  });
  const shades = svg("feColorMatrix", { values: `0 0 0 0 0  0 0 0 0 0  0 0 0 0 0  ${alpha}` });
  return [
    svg("filter", { id: `board-${id}-noise`, x: 0, y: 0, width: 1, height: 1 }, noise, shades),
    svg(
      "pattern",
      { id: `board-${id}`, width, height, patternUnits: "userSpaceOnUse" },
      svg("rect", { width, height, filter: `url(#board-${id}-noise)` }),
    ),
  ];
}

/**
 * Draw a checker. The two sides have different grooves, so that colour is not all that tells them apart.
 * @param {Seat} colour
 */
function checker(colour) {
  const grooves = colour === "white" ? [18] : [20, 8];
  return svg(
    "g",
    { id: `checker-${colour}`, class: colour },
    svg("circle", { r: RADIUS + 5, cx: 1, cy: 3, fill: "url(#board-shadow)" }),
    svg("circle", { r: RADIUS - 0.8, class: "body" }),
    svg("circle", { r: RADIUS - 0.8, fill: "url(#board-sheen)" }),
    svg("circle", { r: grooves[0], fill: "url(#board-dish)" }),
    grooves.map((r) => svg("circle", { r, class: "groove" })),
  );
}

/** Draw a borne-off checker, standing on its edge in the tray. @param {Seat} colour */
function slab(colour) {
  const shape = { x: -26, y: -SLAB / 2, width: 52, height: SLAB, rx: 4 };
  const parts = [svg("rect", { ...shape, class: "body" }), svg("rect", { ...shape, fill: "url(#board-edge)" })];
  return svg("g", { id: `slab-${colour}`, class: colour }, parts);
}

/** @type {SVGSVGElement | undefined} */
let materials;

export function ensureMaterials() {
  if (materials?.isConnected) return;
  const defs = svg(
    "defs",
    {},
    svg(
      "radialGradient",
      { id: "board-shadow" },
      stops([
        [0.78, "#000", 0.55],
        [1, "#000", 0],
      ]),
    ),
    svg(
      "radialGradient",
      { id: "board-sheen", cx: 0.38, cy: 0.3, r: 0.78 },
      stops([
        [0, "#fff", 0.42],
        [0.6, "#fff", 0],
        [0.62, "#000", 0],
        [1, "#000", 0.26],
      ]),
    ),
    svg(
      "linearGradient",
      { id: "board-dish", x2: 0.6, y2: 1 },
      stops([
        [0, "#000", 0.13],
        [0.55, "#000", 0],
        [1, "#fff", 0.2],
      ]),
    ),
    svg(
      "linearGradient",
      { id: "board-edge" },
      stops([
        [0, "#000", 0.3],
        [0.3, "#fff", 0.2],
        [0.7, "#000", 0],
        [1, "#000", 0.35],
      ]),
    ),
    svg(
      "linearGradient",
      { id: "board-facet", x2: 0.7, y2: 1 },
      stops([
        [0, "#fff", 0.3],
        [0.5, "#fff", 0],
        [0.52, "#000", 0],
        [1, "#000", 0.2],
      ]),
    ),
    svg(
      "radialGradient",
      { id: "board-lamp", r: 0.8 },
      stops([
        [0, "#fff", 0.07],
        [0.5, "#fff", 0],
        [0.52, "#000", 0],
        [1, "#000", 0.3],
      ]),
    ),
    texture("grain-across", [440, 48], "0.004 0.22", "1.1 0 0 0 -0.36"),
    texture("grain-down", [72, 400], "0.22 0.004", "1.1 0 0 0 -0.36"),
    texture("felt", [90, 90], "0.8", "0.3 0 0 0 -0.1"),
    SEATS.map(checker),
    SEATS.map(slab),
  );
  materials = document.body.appendChild(svg("svg", { class: "board-materials", "aria-hidden": "true" }, defs));
}
