// Where everything is, in the board's own units. Before any rotation or mirroring, white's home is bottom right.

import { BAR, isPoint, OFF, other, renumber } from "./sides.js";

export const WIDTH = 880;
export const SHORTEST = 720;
export const TALLEST = 1120;
export const RAIL = 30;
export const POINT = 60;
export const RADIUS = 28;
export const DIE = 62;
export const HALF = 6 * POINT;
export const LEFT = 14;
export const BAR_X = LEFT + HALF + POINT / 2;
export const RIGHT = LEFT + HALF + POINT;
export const TRAY_X = 837;
export const SLAB = 17;

const DIE_PITCH = 76;
const BAR_START = 66;
const BAR_LENGTH = 140;

export class Geometry {
  /** @param {number} height @param {boolean} rotated @param {boolean} mirrored */
  constructor(height, rotated, mirrored) {
    this.height = height;
    this.flipX = rotated !== mirrored;
    this.flipY = rotated;
    // A taller board has longer points, and room for more checkers at full size.
    this.reach = Math.min(height / 2 - RAIL - 48, Math.max(12 * RADIUS + 4, 0.355 * height));
  }

  /**
   * Apply the board's rotation and mirroring to a position. Doing so twice gives it back.
   * @param {number} x
   * @param {number} y
   * @returns {XY}
   */
  turn(x, y) {
    return { x: this.flipX ? WIDTH - x : x, y: this.flipY ? this.height - y : y };
  }

  /** The rotation and mirroring as an SVG transform. */
  get transform() {
    const { x, y } = this.turn(0, 0);
    return `matrix(${this.flipX ? -1 : 1} 0 0 ${this.flipY ? -1 : 1} ${x} ${y})`;
  }

  /** @param {Seat} side whose edge @param {number} x @param {number} depth from that edge's rail */
  #fromEdge(side, x, depth) {
    return this.turn(x, side === "white" ? this.height - RAIL - depth : RAIL + depth);
  }

  /**
   * Return the position on a spot's centre line that is `depth` from its base.
   * @param {Spot} spot
   * @param {number} depth
   */
  along({ point, side }, depth) {
    // A checker waits on the half of the bar that is beside the board it must enter.
    if (side && point === BAR)
      return this.#fromEdge(other(side), BAR_X, this.height / 2 - RAIL - BAR_START + RADIUS - depth);
    if (side) return this.#fromEdge(side, TRAY_X, depth);
    const column = point <= 12 ? point : BAR - point;
    const x = column <= 6 ? RIGHT + HALF - (column - 0.5) * POINT : LEFT + HALF - (column - 6.5) * POINT;
    return this.#fromEdge(point <= 12 ? "white" : "orange", x, depth);
  }

  /** @param {Spot} spot */
  length({ point }) {
    return point === BAR ? BAR_LENGTH + 2 * RADIUS : this.reach;
  }

  /** Return a spot's rectangle. @param {Spot} spot */
  box(spot) {
    const [foot, tip] = [this.along(spot, 0), this.along(spot, this.length(spot))];
    return { x: foot.x - POINT / 2, y: Math.min(foot.y, tip.y), width: POINT, height: Math.abs(tip.y - foot.y) };
  }

  /**
   * Return the centre of checker `index` in a stack of `count`. A tall stack overlaps.
   * @param {Place} place
   * @param {number} index
   * @param {number} count
   */
  slot(place, index, count) {
    const spot = spotOf(place);
    if (place.point === OFF) return this.along(spot, 12 + index * (SLAB + 1));
    const pitch = Math.min(2 * RADIUS, (this.length(spot) - 2 * RADIUS - 2) / Math.max(1, count - 1));
    return this.along(spot, RADIUS + 1 + index * pitch);
  }

  /** Return the middle of the half where a side's dice land, which is on that player's right. @param {Seat} side */
  half(side) {
    return this.turn((side === "white" ? RIGHT : LEFT) + HALF / 2, this.height / 2);
  }

  /** Return the centre of each die. @param {DieView[]} dice @returns {XY[]} */
  dice(dice) {
    return dice.map((die) => {
      const row = dice.filter(({ half }) => half === die.half);
      const { x, y } = this.half(die.half);
      return { x: x + (row.indexOf(die) - (row.length - 1) / 2) * DIE_PITCH, y };
    });
  }

  /** Return the centre of the cube. @param {NonNullable<Scene["cube"]>} cube */
  cube({ owner, offeredTo }) {
    if (offeredTo) return this.half(offeredTo);
    return owner ? this.#fromEdge(owner, BAR_X, RADIUS + 2) : this.turn(BAR_X, this.height / 2);
  }

  /**
   * Return the spot at a position, or null if it is off the board. A spot's column reaches to the middle.
   * @param {XY} shown
   * @returns {Spot | null}
   */
  spotAt(shown) {
    const { x, y } = this.turn(shown.x, shown.y);
    if (x < -POINT || x > WIDTH + 2 * POINT || y < -POINT || y > this.height + POINT) return null;
    const side = y > this.height / 2 ? "white" : "orange";
    if (x > RIGHT + HALF + 6) return { point: OFF, side };
    if (Math.abs(x - BAR_X) < POINT / 2) return { point: BAR, side: other(side) };
    const fromRight = x > BAR_X ? RIGHT + HALF - x : LEFT + 2 * HALF - x;
    const column = Math.max(1, Math.min(12, Math.ceil(fromRight / POINT)));
    return { point: side === "white" ? column : BAR - column, side: null };
  }
}

/** @param {Place} place @returns {Spot} */
export function spotOf({ colour, point }) {
  return isPoint(point) ? { point: renumber(colour, point), side: null } : { point, side: colour };
}

/** @param {XY} at */
export const translation = ({ x, y }) => `translate(${x}px, ${y}px)`;
