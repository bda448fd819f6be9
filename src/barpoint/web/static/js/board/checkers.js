// The checkers. Each keeps its element, so any change of position becomes a slide from where it was.

import { fill, set, svg } from "../lib/dom.js";
import { RADIUS, SLAB, translation } from "./geometry.js";
import { BAR, gameOf, isPinned, OFF, renumber, SEATS } from "./sides.js";

/** @typedef {import("./geometry.js").Geometry} Geometry */
/** @typedef {{element: SVGGElement, colour: Seat, at: XY | null, look: string, slide: Animation | null}} Checker */

const SLIDE_MS = 190;
export const COUNTED_FROM = 6;

/** @param {number[] | undefined} points @param {number} point */
const timesIn = (points, point) => points?.filter((each) => each === point).length ?? 0;

/** @param {Seat} colour @param {number} point */
const shapeAt = (colour, point) => svg("use", { href: `#${point === OFF ? "slab" : "checker"}-${colour}` });

export class Checkers {
  ghostLayer = svg("g");
  layer = svg("g");
  /** Each colour's stacks, by point. @type {BySeat<Checker[][]>} */
  #stacks = { white: [], orange: [] };
  /** The checkers that are being dragged, by who drags them. @type {Map<string, Checker>} */
  #held = new Map();
  /**
   * Those whose dragged checker someone else has moved. Their drag does nothing until they let go.
   * @type {Set<string>}
   */
  #emptied = new Set();

  /** @param {import("./board.js").Options["motion"]} motion */
  constructor(motion) {
    this.motion = motion;
  }

  /** Give each colour this many checkers, unless it has them already. @param {number} count */
  #supply(count) {
    if (this.#stacks.white.flat().length === count) return;
    fill(this.layer);
    this.#held.clear();
    for (const colour of SEATS) {
      const checkers = Array.from({ length: count }, () => ({
        element: svg("g"),
        colour,
        at: null,
        look: "",
        slide: null,
      }));
      this.#stacks[colour] = [checkers, ...Array.from({ length: BAR }, () => [])];
    }
  }

  /** @param {Geometry} geometry @param {Scene} scene @param {boolean} animate */
  draw(geometry, scene, animate) {
    const { sides } = scene;
    this.#supply(gameOf(sides).checkers);
    /** @type {SVGElement[]} */
    const ghosts = [];
    /** The pinned checkers. They are drawn first, under their pinners. @type {Checker[]} */
    const beneath = [];
    /** @type {Checker[]} */
    const resting = [];
    /** The moving checkers. They are drawn last, so that they pass over the others. @type {Checker[]} */
    const travelling = [];
    for (const colour of SEATS) {
      const arrived = this.#restack(colour, sides[colour]);
      const marks = colour === scene.mover ? scene : { sides };
      this.#stacks[colour].forEach((stack, point) => {
        const slots = stack.length + timesIn(marks.ghosts, point);
        const pinned = isPinned(sides, colour, point);
        stack.forEach((checker, index) => {
          const top = index === stack.length - 1;
          const moved = index >= stack.length - timesIn(marks.moved, point);
          const mark = !top
            ? ""
            : marks.selected === point
              ? "selected"
              : marks.movable?.includes(point)
                ? "movable"
                : "";
          const count = top && (stack.length >= COUNTED_FROM || (point === BAR && stack.length > 3)) ? stack.length : 0;
          this.#decorate(checker, point, { moved, mark, count, pinned });
          if (!this.#isHeld(checker))
            this.#put(checker, geometry.slot(sides, { colour, point }, index, slots), animate);
          (pinned ? beneath : arrived.has(checker) || this.#isHeld(checker) ? travelling : resting).push(checker);
        });
        for (let index = stack.length; index < slots; index++) {
          const { x, y } = geometry.slot(sides, { colour, point }, index, slots);
          const attributes = { class: `ghost ${colour}`, "data-point": point, transform: `translate(${x} ${y})` };
          ghosts.push(svg("g", attributes, svg("circle", { r: RADIUS - 1.5 })));
        }
      });
    }
    fill(this.ghostLayer, ghosts);
    [...beneath, ...resting, ...travelling].forEach(({ element }, index) => {
      if (this.layer.children[index] !== element) this.layer.insertBefore(element, this.layer.children[index] ?? null);
    });
  }

  /**
   * Move a stack's top checker with a pointer.
   * @param {string} hand
   * @param {Place} place
   * @param {XY} at
   */
  carry(hand, { colour, point }, at) {
    let checker = this.#held.get(hand);
    if (!checker) {
      checker = this.#stacks[colour][point]?.at(-1);
      if (!checker || this.#emptied.has(hand)) return;
      this.#held.set(hand, checker);
      checker.slide?.cancel();
      checker.look = "";
      this.layer.append(fill(checker.element, shapeAt(colour, BAR)));
      checker.element.classList.add(hand === "mine" ? "held" : "carried");
    }
    checker.at = at;
    checker.element.style.transform = `${translation(at)} scale(1.12)`;
  }

  /** End a drag. The checker stays where it is until the next `draw`. @param {string} hand */
  release(hand) {
    this.#held.get(hand)?.element.classList.remove("held", "carried");
    this.#held.delete(hand);
    this.#emptied.delete(hand);
  }

  /** @param {Checker} checker */
  #isHeld(checker) {
    return [...this.#held.values()].includes(checker);
  }

  /**
   * Move checkers between stacks to match `counts`, each to the nearest stack that is short. Return those moved.
   * @param {Seat} colour
   * @param {number[]} counts
   */
  #restack(colour, counts) {
    const stacks = this.#stacks[colour];
    const loose = stacks.flatMap((stack, point) => stack.splice(counts[point]).map((checker) => ({ checker, point })));
    const arrived = new Set(loose.map(({ checker }) => checker));
    for (let point = BAR; point >= OFF; point--) {
      while (stacks[point].length < counts[point]) {
        loose.sort((a, b) => Math.abs(b.point - point) - Math.abs(a.point - point));
        stacks[point].push(/** @type {{checker: Checker}} */ (loose.pop()).checker);
      }
    }
    // Someone else has moved a checker that was being dragged, so that drag is over.
    for (const [hand, checker] of this.#held) {
      if (!arrived.has(checker)) continue;
      this.release(hand);
      this.#emptied.add(hand);
    }
    return arrived;
  }

  /** @param {Checker} checker @param {number} point @param {{moved: boolean, mark: string, count: number, pinned: boolean}} state */
  #decorate(checker, point, { moved, mark, count, pinned }) {
    const look = [point, moved, mark, count, pinned].join();
    if (look === checker.look || this.#isHeld(checker)) return;
    checker.look = look;
    const { colour, element } = checker;
    set(element, {
      class: `checker ${colour} ${moved ? "moved" : ""} ${pinned ? "pinned" : mark}`,
      "data-point": point,
    });
    /** @param {string} name @param {number} grown */
    const cover = (name, grown) =>
      point === OFF
        ? svg("rect", { x: -26, y: -SLAB / 2, width: 52, height: SLAB, rx: 4, class: name })
        : svg("circle", { r: RADIUS - 0.8 + grown, class: name });
    fill(
      element,
      shapeAt(colour, point),
      moved && cover("shade", 0),
      moved && point !== OFF && !count && svg("path", { d: "M-7 0l5 5l9-10", class: "tick" }),
      pinned && svg("path", { d: "M-9-9l18 18m0-18l-18 18", class: "cross" }),
      mark ? cover("ring", 0.5) : null,
      count ? svg("text", { class: point === OFF ? "count small" : "count" }, count) : null,
    );
  }

  /** @param {Checker} checker @param {XY} at @param {boolean} animate */
  #put(checker, at, animate) {
    const { element, at: before } = checker;
    if (before?.x === at.x && before.y === at.y) return;
    const from = checker.slide?.playState === "running" ? getComputedStyle(element).transform : element.style.transform;
    checker.slide?.cancel();
    checker.at = at;
    element.style.transform = translation(at);
    if (!animate || !before || !this.motion(SLIDE_MS)) return;
    const keyframes = [{ transform: from }, { transform: translation(at) }];
    checker.slide = element.animate(keyframes, { duration: this.motion(SLIDE_MS), easing: "cubic-bezier(.3,.1,.2,1)" });
  }
}

/**
 * Return which place in a stack a pointer is nearest to, and whether it is on a see-through checker.
 * @param {Geometry} geometry
 * @param {Scene} scene
 * @param {Seat} colour
 * @param {Spot} spot
 * @param {XY} at
 * @returns {{near: boolean, slot: number, ghost: number | null}}
 */
export function withinStack(geometry, scene, colour, spot, at) {
  const point = renumber(colour, spot.point, scene.sides.game);
  const count = scene.sides[colour][point];
  const ghosts = colour === scene.mover && (spot.side ?? colour) === colour ? timesIn(scene.ghosts, point) : 0;
  const gaps = Array.from({ length: count + ghosts }, (_, index) =>
    Math.abs(geometry.slot(scene.sides, { colour, point }, index, count + ghosts).y - at.y),
  );
  const nearest = gaps.indexOf(Math.min(...gaps));
  const onGhost = ghosts > 0 && nearest >= count && (gaps[nearest] <= RADIUS + 2 || !count);
  return { near: gaps[nearest] <= RADIUS + 14, slot: nearest, ghost: onGhost ? nearest - count : null };
}
