// Where everything is, in the board's own units. Before any rotation or mirroring, white's home is bottom right.
// Orange's is top right, or top left where both go the same way round. That board is wider, for a tray on the left.

import { BAR, gameOf, isPinned, isPoint, OFF, opposing, other, renumber } from "./sides.js";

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
export const SLAB = 17;

const TRAY_X = 837;
const LEFT_TRAY_ROOM = 72;
/** How much of a pinned checker shows from under its pinner. */
const PINNED_SHOWS = 38;
const DIE_PITCH = 76;
const BAR_START = 66;
const BAR_LENGTH = 140;

/** @param {boolean} sameWay */
export const overhangFor = (sameWay) => (sameWay ? LEFT_TRAY_ROOM : 0);

export class Geometry {
  /** @param {number} height @param {boolean} rotated @param {boolean} mirrored @param {boolean} [sameWay] */
  constructor(height, rotated, mirrored, sameWay = false) {
    this.height = height;
    this.game = { same_way: sameWay };
    /** How far the board reaches beyond its usual left edge. */
    this.overhang = overhangFor(sameWay);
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

  /** Return the middle of a side's tray, before rotation and mirroring. @param {Seat} side */
  trayX(side) {
    return side === "orange" && this.overhang ? WIDTH - TRAY_X - this.overhang : TRAY_X;
  }

  /** @param {Place} place @returns {Spot} */
  spotOf({ colour, point }) {
    return isPoint(point) ? { point: renumber(colour, point, this.game), side: null } : { point, side: colour };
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
    if (side) return this.#fromEdge(side, this.trayX(side), depth);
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
   * Return the centre of checker `index` in a stack of `count`. A tall stack overlaps, and a pinner lies on the
   * checker that it pins.
   * @param {Sides} sides
   * @param {Place} place
   * @param {number} index
   * @param {number} count
   */
  slot(sides, place, index, count) {
    const spot = this.spotOf(place);
    if (place.point === OFF) return this.along(spot, 12 + index * (SLAB + 1));
    const base = liesOnAnother(sides, place) ? PINNED_SHOWS : 0;
    const pitch = Math.min(2 * RADIUS, (this.length(spot) - base - 2 * RADIUS - 2) / Math.max(1, count - 1));
    return this.along(spot, base + RADIUS + 1 + index * pitch);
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
    if (x < -POINT - this.overhang || x > WIDTH + 2 * POINT || y < -POINT || y > this.height + POINT) return null;
    const side = y > this.height / 2 ? "white" : "orange";
    if (x > RIGHT + HALF + 6) return { point: OFF, side: this.overhang ? "white" : side };
    if (this.overhang && x < LEFT - 6) return { point: OFF, side: "orange" };
    if (Math.abs(x - BAR_X) < POINT / 2) return { point: BAR, side: other(side) };
    const fromRight = x > BAR_X ? RIGHT + HALF - x : LEFT + 2 * HALF - x;
    const column = Math.max(1, Math.min(12, Math.ceil(fromRight / POINT)));
    return { point: side === "white" ? column : BAR - column, side: null };
  }
}

/** Whether a checker at this place pins another, or would on landing. @param {Sides} sides @param {Place} place */
const liesOnAnother = (sides, { colour, point }) =>
  gameOf(sides).lone_checker === "pinned" && opposing(sides, colour, point) === 1 && !isPinned(sides, colour, point);

/** @param {XY} at */
export const translation = ({ x, y }) => `translate(${x}px, ${y}px)`;
