// Setting the checkers up by hand: dragging them, or tapping a point at the height that its stack should reach.

import { after, CHECKERS, OFF, opposing, renumber } from "../board/sides.js";
import { byId, set } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { note } from "../lib/tell.js";
import { SIDE_NAMES } from "../lib/words.js";
import { current, edit } from "./current.js";
import { stacked } from "./setup.js";

/** The checkers that fit on a point without overlapping. */
const FULL_STACK = 5;

export class Editor {
  /** The checker that a tap has picked up. @type {Place | null} */
  selected = null;
  /** The colour that a tap places, or null if a tap picks a checker up. @type {Seat | null} */
  #brush = null;
  /** How far down the board the latest press was, in the board's units. */
  #pressedAt = 0;
  #board;
  #redraw;

  /** @param {import("../board/board.js").Board} board @param {() => void} redraw */
  constructor(board, redraw) {
    this.#board = board;
    this.#redraw = redraw;
    board.gestures.canLift = (_, touch) => touch.near;
    board.gestures.drop = (place, target, slip) => (slip ? this.#tap(slip) : this.#move(place, target));
    board.gestures.tap = (touch) => this.#tap(touch);
    byId("board").addEventListener("pointerdown", ({ target, clientY }) => {
      const pieces = target instanceof Element && target.closest("svg");
      if (!pieces) return;
      const [box, view] = [pieces.getBoundingClientRect(), pieces.viewBox.baseVal];
      this.#pressedAt = view.y + ((clientY - box.y) * view.height) / box.height;
    });
    for (const brush of /** @type {const} */ ([null, "white", "orange"]))
      byId(`brush-${brush ?? "move"}`).addEventListener("click", () => this.use(brush));
  }

  /** @param {Seat | null} brush */
  use(brush) {
    this.#brush = brush;
    this.selected = null;
    for (const name of ["move", "white", "orange"])
      set(byId(`brush-${name}`), { "aria-pressed": name === (brush ?? "move") });
    if (brush) note(tr("Tap a point as high as its stack should be. Tap its top checker to take one off."));
    this.#redraw();
  }

  /** @param {BoardTouch | null} touch */
  #tap(touch) {
    const { selected } = this;
    if (this.#brush) return touch && this.#stack(touch.side ?? this.#brush, touch);
    if (selected) return this.#move(selected, touch && renumber(selected.colour, touch.point));
    if (touch?.occupant) this.selected = { colour: touch.occupant, point: renumber(touch.occupant, touch.point) };
    this.#redraw();
  }

  /** @param {Place} from @param {number | null} target */
  #move({ colour, point }, target) {
    const { sides } = current.setup;
    this.selected = null;
    if (target !== null && opposing(sides, colour, target) > 1) note(tr("Two colours never share a point."));
    else if (target !== null && sides[colour][point]) edit({ sides: after(sides, colour, [[point, target]]) });
    this.#redraw();
  }

  /** @param {Seat} colour @param {BoardTouch} touch */
  #stack(colour, touch) {
    const { sides } = current.setup;
    const place = { colour, point: renumber(colour, touch.point) };
    if (place.point === OFF) return;
    const count = sides[colour][place.point];
    const height = touch.keyboard ? count + 1 : this.#heightOn(place);
    const wanted = height === FULL_STACK && count >= height ? count + 1 : height === count ? count - 1 : height;
    if (wanted > count && !sides[colour][OFF])
      note(tr("All {count} of {name}'s checkers are on the board.", { count: CHECKERS, name: SIDE_NAMES[colour] }));
    else edit({ sides: stacked(sides, place, wanted) });
  }

  /** Return how many checkers would reach the latest press. @param {Place} place */
  #heightOn(place) {
    const gaps = Array.from({ length: FULL_STACK }, (_, index) =>
      Math.abs(this.#board.geometry.slot(this.#board.scene.sides, place, index, FULL_STACK).y - this.#pressedAt),
    );
    return gaps.indexOf(Math.min(...gaps)) + 1;
  }
}
