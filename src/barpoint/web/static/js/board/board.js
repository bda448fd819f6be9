// The one board, for every table, replay and lesson. It draws a scene and reports gestures; it knows no rules.

import { fill, h, redraw, set, svg } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { Checkers, withinStack } from "./checkers.js";
import { applyColours, PRESETS } from "./colours.js";
import { DiceAndCube } from "./dice.js";
import { Geometry, HALF, overhangFor, SHORTEST, TALLEST, WIDTH } from "./geometry.js";
import { drawArrows, drawTargets } from "./marks.js";
import { ensureMaterials } from "./materials.js";
import { listenToPointer } from "./pointer.js";
import { gameOf, OPENING, occupantOf, renumber, SEATS } from "./sides.js";
import { Spots } from "./spots.js";
import { ARROW_MARGIN, drawNumbers, drawSurface } from "./surface.js";

/**
 * @typedef {object} Options
 * @property {import("./colours.js").Colours} colours
 * @property {boolean} rotated
 * @property {boolean} mirrored
 * @property {boolean} orangeAsWhite whether a rotated board puts orange's home where white's usually is
 * @property {boolean} arrows whether the directions of play are shown
 * @property {Seat | "homes"} numbers whose numbers the points carry
 * @property {(ms: number) => number} motion how long a movement takes that would usually take `ms`
 * @property {(element: Element) => boolean} wasInView whether the board could be seen when the finger came down
 * @property {boolean} still a cheap picture, for small boards: no input, numbers or textures
 */

/** @type {Options} */
const DEFAULTS = {
  colours: PRESETS.club,
  rotated: false,
  mirrored: false,
  orangeAsWhite: false,
  arrows: false,
  numbers: "white",
  motion: () => 0,
  wasInView: () => true,
  still: false,
};

export class Board {
  /** @type {Scene} */
  scene = { sides: OPENING };
  /** @type {Gestures} */
  gestures = {};
  geometry = new Geometry(SHORTEST, false, false);
  /** Places for a page's own buttons, in the middle of each side's half. */
  slots = { white: h("div", { class: "board-slot" }), orange: h("div", { class: "board-slot" }) };

  // The textured surface is a layer of its own, so moving a checker never repaints it.
  #surface = svg("svg", { class: "surface", "aria-hidden": "true" });
  #pieces = svg("svg", { class: "pieces", role: "img", "aria-label": tr("Backgammon board") });
  #frame = h("div", { class: "board" }, this.#surface, this.#pieces, this.slots.white, this.slots.orange);
  #numbers = svg("g", { class: "numbers" });
  #targets = svg("g");
  #arrows = svg("g");
  #checkers = new Checkers((ms) => this.#options.motion(ms));
  #dice = new DiceAndCube((ms) => this.#options.motion(ms));
  /** @type {Spots | undefined} */
  #spots;
  #resizes = new ResizeObserver(() => this.#layOut());
  #life = new AbortController();
  /** A signal that `destroy` aborts, to remove listeners with the board. */
  destroyed = this.#life.signal;
  /** Put back the checker that is being dragged, if one is. */
  cancelDrag = () => {};
  #shown = false;
  #host;
  /** @type {Options} */
  #options;

  /**
   * @param {HTMLElement} host the board fills it as far as its shape allows
   * @param {Partial<Options>} [options]
   */
  constructor(host, options = {}) {
    ensureMaterials();
    this.#host = host;
    this.#options = { ...DEFAULTS, ...options };
    const { still, colours, wasInView } = this.#options;
    const checkers = this.#checkers;
    const drawn = [this.#numbers, this.#targets, checkers.ghostLayer, this.#dice.layer, checkers.layer, this.#arrows];
    fill(this.#pieces, svg("g", { "aria-hidden": "true" }, drawn));
    if (!still) {
      this.#spots = new Spots(this);
      set(this.#pieces, { "data-control": true, role: "group" }).append(this.#spots.layer);
      this.cancelDrag = listenToPointer(this, this.#pieces, wasInView);
    }
    this.#frame.classList.toggle("still", still);
    applyColours(this.#frame, colours);
    host.prepend(this.#frame);
    this.#layOut();
    this.#resizes.observe(host);
  }

  /** @param {Partial<Omit<Options, "still" | "wasInView">>} changes */
  configure(changes) {
    Object.assign(this.#options, changes);
    applyColours(this.#frame, this.#options.colours);
    this.#layOut();
  }

  destroy() {
    this.cancelDrag();
    this.#life.abort();
    this.#resizes.disconnect();
    this.#frame.remove();
  }

  /** @param {Scene} scene @param {boolean} [animate] */
  show(scene, animate = this.#shown) {
    const [was, is] = [gameOf(this.scene.sides), gameOf(scene.sides)];
    this.scene = scene;
    this.#shown = true;
    if (was.same_way === is.same_way && was.lone_checker === is.lone_checker) this.#draw(animate);
    else this.#layOut();
  }

  /** @param {Seat | "homes"} seat whose numbers the points carry */
  numberFor(seat) {
    if (this.#options.numbers !== seat) this.configure({ numbers: seat });
  }

  /** Play the animation of thrown dice. @param {number[]} [which] */
  tumble(which) {
    this.#dice.tumble(which);
  }

  /**
   * Move a dragged checker to `at`. `hand` is "mine", or the id of the player who is dragging it.
   * @param {string} hand
   * @param {Place} place
   * @param {XY} at
   */
  carry(hand, place, at) {
    this.#checkers.carry(hand, place, at);
    const spot = hand === "mine" ? this.geometry.spotAt(at) : null;
    const over = spot && String(renumber(place.colour, spot.point, this.geometry.game));
    for (const target of this.#targets.children)
      target.classList.toggle("over", target.getAttribute("data-point") === over);
  }

  /** Let a checker go. Unless `then` shows it somewhere new, it slides back. @param {string} hand @param {() => void} [then] */
  release(hand, then) {
    this.#checkers.release(hand);
    then?.();
    this.#draw(true);
  }

  /**
   * Convert a position to fractions of the unrotated board, which mean the same on every screen.
   * @param {XY} at
   * @returns {[number, number]}
   */
  shareable(at) {
    const { x, y } = this.geometry.turn(at.x, at.y);
    return [Number((x / WIDTH).toFixed(3)), Number((y / this.geometry.height).toFixed(3))];
  }

  /** Convert such fractions back to a position on this board. @param {[number, number]} shares */
  fromShareable([x, y]) {
    return this.geometry.turn(x * WIDTH, y * this.geometry.height);
  }

  /**
   * Return what a pointer at this position is on, or null if it is off the board.
   * @param {XY} at
   * @returns {BoardTouch | null}
   */
  touchAt(at) {
    const spot = this.geometry.spotAt(at);
    if (!spot) return null;
    const occupant = occupantOf(this.scene.sides, spot);
    const colour = occupant ?? this.scene.mover ?? "white";
    return { ...spot, occupant, ...withinStack(this.geometry, this.scene, colour, spot, at), keyboard: false };
  }

  #layOut() {
    this.cancelDrag();
    const { numbers, arrows, rotated, mirrored, orangeAsWhite, still } = this.#options;
    const margin = arrows ? ARROW_MARGIN : 0;
    const sameWay = gameOf(this.scene.sides).same_way;
    // Where both go the same way round, an arrow passes each end of the board.
    const [left, right] = [margin + overhangFor(sameWay), sameWay ? margin : 0];
    const width = left + WIDTH + right;
    const room = { width: this.#host.clientWidth || WIDTH, height: this.#host.clientHeight || SHORTEST };
    const fitting = (width * room.height) / room.width - 2 * margin;
    const height = 4 * Math.floor(Math.max(SHORTEST, Math.min(TALLEST, fitting)) / 4);
    // Where both go the same way round, the half turn already brings orange's home to white's corner.
    const geometry = new Geometry(height, rotated, mirrored !== (orangeAsWhite && !sameWay), sameWay);
    const view = { x: geometry.flipX ? -right : -left, y: -margin, width, height: height + 2 * margin };
    const scale = Math.min(room.width / view.width, room.height / view.height);
    this.geometry = geometry;
    Object.assign(this.#frame.style, { width: `${view.width * scale}px`, height: `${view.height * scale}px` });
    this.#frame.style.setProperty("--scale", String(scale));
    for (const layer of [this.#surface, this.#pieces]) set(layer, { viewBox: Object.values(view).join(" ") });
    for (const seat of SEATS) {
      const { x, y } = geometry.half(seat);
      const place = { left: `${(x - view.x) * scale}px`, top: `${(y - view.y) * scale}px`, width: `${HALF * scale}px` };
      Object.assign(this.slots[seat].style, place);
    }
    // Without hits all checkers start on one point, which shows neither the way nor the home.
    const signs = gameOf(this.scene.sides).lone_checker !== "hit";
    redraw(this.#surface, [geometry, arrows, signs], () => drawSurface(geometry, arrows, !still, signs));
    if (!still) fill(this.#numbers, drawNumbers(geometry, numbers));
    this.#draw(false);
  }

  /** @param {boolean} animate */
  #draw(animate) {
    const { geometry, scene } = this;
    fill(this.#targets, drawTargets(geometry, scene));
    fill(this.#arrows, drawArrows(geometry, scene));
    this.#checkers.draw(geometry, scene, animate);
    this.#dice.draw(geometry, scene);
    this.#spots?.draw(this.#options.numbers === "orange" ? "orange" : "white");
  }
}
