// The dice and the cube.

import { redraw, set, svg } from "../lib/dom.js";
import { DIE, translation } from "./geometry.js";

/** @typedef {import("./geometry.js").Geometry} Geometry */

const TUMBLE_MS = 420;
const CUBE = 50;
/** Each face's pips, as cells of a 3 × 3 grid. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} size */
function block(size) {
  const shape = { x: -size / 2, y: -size / 2, width: size, height: size, rx: size / 5 };
  return [
    svg("rect", { ...shape, x: shape.x + 2, y: shape.y + 4, class: "drop" }),
    svg("rect", { ...shape, class: "body" }),
    svg("rect", { ...shape, fill: "url(#board-facet)" }),
  ];
}

/** @param {Pick<DieView, "face" | "colour">} die @param {import("../lib/dom.js").Attributes} [attributes] */
function drawDie({ face, colour }, attributes) {
  const pips = PIPS[face ?? 0].map((cell) =>
    svg("circle", { cx: ((cell % 3) - 1) * 16, cy: (Math.floor(cell / 3) - 1) * 16, r: 5.6, class: "pip" }),
  );
  return svg("g", { class: colour, ...attributes }, block(DIE), pips);
}

/** Make a small picture of a die, for use off the board. @param {Pick<DieView, "face" | "colour">} die */
export const dieIcon = (die) =>
  svg("svg", { class: "die-icon", viewBox: "-34 -33 70 70", "aria-hidden": "true" }, drawDie(die));

export class DiceAndCube {
  #dice = svg("g", { class: "dice" });
  #cube = svg("g", { class: "cube" });
  layer = svg("g", {}, this.#cube, this.#dice);

  /** @param {import("./board.js").Options["motion"]} motion */
  constructor(motion) {
    this.motion = motion;
  }

  /** @param {Geometry} geometry @param {Scene} scene */
  draw(geometry, { dice = [], linked, cube }) {
    const places = geometry.dice(dice);
    redraw(this.#dice, [dice.map(({ face, colour }) => [face, colour]), places, linked], () => [
      linked && places.length > 0 && this.#link(places),
      ...dice.map(({ face, colour }, index) => {
        const die = drawDie({ face, colour }, { class: `die ${colour}`, "data-face": face });
        return svg("g", { transform: `translate(${places[index].x} ${places[index].y})` }, die);
      }),
    ]);
    this.#dice.querySelectorAll(".die").forEach((die, index) => {
      die.classList.toggle("spent", Boolean(dice[index].spent));
    });
    set(this.#cube, { "data-owner": cube ? (cube.owner ?? "middle") : null, "data-offered": cube?.offeredTo });
    if (!cube) return void redraw(this.#cube, null, () => null);
    const wasShown = this.#cube.hasChildNodes();
    redraw(this.#cube, cube.value, () => [
      ...block(CUBE),
      svg("text", { class: cube.value > 99 ? "small" : null }, cube.value),
    ]);
    this.#cube.style.transform = `${translation(geometry.cube(cube))} scale(${cube.offeredTo ? 1.4 : 1})`;
    this.#cube.style.transitionDuration = `${wasShown ? this.motion(300) : 0}ms`;
  }

  /** @param {number[]} [which] all by default */
  tumble(which) {
    this.#dice.querySelectorAll(".die").forEach((die, index) => {
      if (!this.motion(TUMBLE_MS) || (which && !which.includes(index))) return;
      const way = index % 2 ? 1 : -1;
      const keyframes = [
        { transform: `translate(${70 + 20 * way}px, ${46 * way}px) rotate(${290 * way}deg) scale(1.35)`, opacity: 0 },
        { transform: `translate(20px, ${-9 * way}px) rotate(${70 * way}deg) scale(1.05)`, opacity: 1, offset: 0.5 },
        { transform: `translate(-3px, ${2 * way}px) rotate(${-9 * way}deg)`, offset: 0.82 },
        { transform: "none" },
      ];
      die.animate(keyframes, { duration: this.motion(TUMBLE_MS + 25 * index), easing: "ease-out" });
    });
  }

  /** @param {XY[]} places */
  #link([first, second]) {
    const margin = DIE / 2 + 8;
    const frame = {
      x: first.x - margin,
      y: first.y - margin,
      width: second.x - first.x + 2 * margin,
      height: 2 * margin,
    };
    return svg("rect", { ...frame, rx: 16, class: "link" });
  }
}
