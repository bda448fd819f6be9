// The board for keyboards and screen readers: a labelled button on every point, bar and tray, with one tab stop.

import { set, svg } from "../lib/dom.js";
import { tr, trn } from "../lib/messages.js";
import { colourWord, commaList } from "../lib/words.js";
import { BAR, gameOf, isPinning, OFF, occupantOf, other, renumber, SEATS } from "./sides.js";

/** @type {Spot[]} */
const SPOTS = [
  ...Array.from({ length: 24 }, (_, index) => ({ point: index + 1, side: null })),
  ...SEATS.flatMap((side) => [BAR, OFF].map((point) => ({ point, side }))),
];

/** @type {Record<string, XY>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @param {Spot} spot @param {Seat} viewer @param {Sides} sides */
function spotName({ point, side }, viewer, { game }) {
  if (!side) return tr("Point {point}", { point: renumber(viewer, point, game) });
  const colour = colourWord(side);
  return point === BAR ? tr("{colour} bar", { colour }) : tr("{colour} tray", { colour });
}

/** @param {Seat} colour @param {number} count */
const checkersText = (colour, count) =>
  trn("{count} {colour} checker", "{count} {colour} checkers", count, { colour: colourWord(colour) });

/** Whether the game has this spot. Only one with hits has a bar. @param {Sides} sides @param {Spot} spot */
const exists = (sides, { point }) => point !== BAR || gameOf(sides).lone_checker === "hit";

/** Say which checkers are at a spot. @param {Sides} sides @param {Spot} spot */
function contentText(sides, spot) {
  const occupant = occupantOf(sides, spot);
  if (!occupant) return tr("empty");
  const point = renumber(occupant, spot.point, sides.game);
  const pinned =
    isPinning(sides, occupant, point) && tr("1 pinned {colour} checker", { colour: colourWord(other(occupant)) });
  return commaList([checkersText(occupant, sides[occupant][point]), pinned]);
}

export class Spots {
  #buttons = SPOTS.map(({ point, side }, index) =>
    svg("rect", {
      class: "spot",
      role: "button",
      rx: 8,
      tabindex: index === 12 ? 0 : -1,
      "data-spot": `${side ?? "point"}-${point}`,
    }),
  );
  layer = svg("g", {}, this.#buttons);

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.board = board;
    const signal = board.destroyed;
    this.#buttons.forEach((button, index) => {
      button.addEventListener("keydown", (event) => this.#key(index, event), { signal });
      // A screen reader's "activate" is a click with no pointer behind it.
      button.addEventListener("click", (event) => event.detail === 0 && this.#press(index), { signal });
    });
  }

  /** @param {Seat} viewer whose numbers the labels use */
  draw(viewer) {
    const { geometry, scene } = this.board;
    const mover = scene.mover ?? viewer;
    SPOTS.forEach((spot, index) => {
      this.#buttons[index].style.display = exists(scene.sides, spot) ? "" : "none";
      const own = (spot.side ?? mover) === mover ? renumber(mover, spot.point, scene.sides.game) : -1;
      const marks = [
        scene.selected === own && tr("picked up"),
        scene.targets?.includes(own) && tr("target"),
        scene.backTargets?.includes(own) && tr("move back here"),
        scene.movable?.includes(own) && tr("can move"),
      ];
      set(this.#buttons[index], {
        ...geometry.box(spot),
        "aria-label": commaList([
          `${spotName(spot, viewer, scene.sides)}: ${contentText(scene.sides, spot)}`,
          ...marks,
        ]),
      });
    });
  }

  /** @param {number} index @param {KeyboardEvent} event */
  #key(index, event) {
    if (event.key in ARROWS) this.#focus(this.#neighbour(index, ARROWS[event.key]));
    else if (event.key === "Enter" || event.key === " ") this.#press(index);
    else return;
    event.preventDefault();
  }

  /** @param {number} index */
  #press(index) {
    const { gestures } = this.board;
    gestures.press?.(false);
    const occupant = occupantOf(this.board.scene.sides, SPOTS[index]);
    gestures.tap?.({ ...SPOTS[index], occupant, near: true, slot: 0, ghost: occupant ? null : 0, keyboard: true });
  }

  /** @param {number} index */
  #focus(index) {
    this.#buttons.forEach((button, each) => {
      set(button, { tabindex: each === index ? 0 : -1 });
    });
    this.#buttons[index].focus();
  }

  /**
   * Return the nearest spot in a direction on the screen, or the same spot at an edge.
   * @param {number} from
   * @param {XY} way
   */
  #neighbour(from, way) {
    const { geometry, scene } = this.board;
    const cells = SPOTS.map((spot) => geometry.box(spot)).map(({ x, y }) => ({
      x,
      y: y < geometry.height / 2 - 10 ? 0 : 1,
    }));
    const distances = cells.map(({ x, y }, index) => {
      if (!exists(scene.sides, SPOTS[index])) return Number.POSITIVE_INFINITY;
      const [across, down] = [x - cells[from].x, y - cells[from].y];
      const ahead = across * way.x + down * way.y;
      return ahead > 0 && !(way.x ? down : across) ? ahead : Number.POSITIVE_INFINITY;
    });
    const nearest = Math.min(...distances);
    return Number.isFinite(nearest) ? distances.indexOf(nearest) : from;
  }
}
