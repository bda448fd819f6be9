// Mouse, pen and touch input on the board: each press becomes a tap, a drag or a lasso.
// Presses that overlap, as two thumbs' do, are reported one after another, in the order in which they landed.

import { set, svg } from "../lib/dom.js";
import { DIE, RADIUS } from "./geometry.js";
import { renumber } from "./sides.js";

/**
 * @typedef {object} Press
 * @property {XY} landed on the screen
 * @property {DOMMatrix} matrix from the screen to the board
 * @property {XY} start
 * @property {XY} latest
 * @property {(() => void) | undefined} piece what a tap on the dice or the cube does, if it landed on them
 * @property {boolean} travelled
 * @property {boolean} [wentFar] whether it has ever been more than half a checker from its start
 * @property {boolean} released
 * @property {boolean} [tapped] its tap was reported while it was still down
 * @property {BoardTouch | null} [touch] what it is on, once the presses before it have had their effect
 * @property {{lifted: Place | null, lasso: SVGRectElement | null}} [drag] once its travel has been reported
 */

// A finger rolls a little even in a tap.
const TAP_PIXELS = { mouse: 3, other: 8 };

/** @param {XY} at @param {XY} centre @param {number} reach */
const within = (at, centre, reach) => Math.abs(at.x - centre.x) <= reach && Math.abs(at.y - centre.y) <= reach;

/**
 * Return the matrix from screen pixels to the board's units. `getScreenCTM` would overlook CSS transforms in some
 * versions of Firefox and Safari.
 * @param {SVGSVGElement} element
 */
function fromScreen(element) {
  const [box, view] = [element.getBoundingClientRect(), element.viewBox.baseVal];
  const scale = view.width / box.width;
  return new DOMMatrix([scale, 0, 0, scale, view.x - box.x * scale, view.y - box.y * scale]);
}

/**
 * Report presses on a board to its `gestures`.
 * @param {import("./board.js").Board} board
 * @param {SVGSVGElement} element
 * @param {import("./board.js").Options["wasInView"]} wasInView
 * @returns {() => void} cancels a drag in progress
 */
export function listenToPointer(board, element, wasInView) {
  /** The pointers that are down, by id. @type {Map<number, Press>} */
  const down = new Map();
  /** The presses that are still to be reported. Only the first acts on the board. @type {Press[]} */
  const queue = [];
  let frame = 0;

  /**
   * @template {keyof SVGElementEventMap} K
   * @param {K} type
   * @param {(event: SVGElementEventMap[K]) => unknown} listener
   */
  const on = (type, listener) => element.addEventListener(type, listener, { passive: false, signal: board.destroyed });

  /** @param {PointerEvent} event @param {DOMMatrix} matrix */
  const locate = (event, matrix) => new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix);

  /** @param {XY} at */
  function pieceAt(at) {
    const { dice = [], cube } = board.scene;
    if (board.geometry.dice(dice).some((centre) => within(at, centre, DIE / 2 + 14))) return board.gestures.tapDice;
    return cube && within(at, board.geometry.cube(cube), 30) ? board.gestures.tapCube : undefined;
  }

  /** Whether a position is on or near the cube, which on a phone is smaller than a fingertip. @param {XY} at */
  const nearCube = (at) => Boolean(board.scene.cube && within(at, board.geometry.cube(board.scene.cube), DIE));

  /** @param {BoardTouch | null} touch @returns {Place | null} */
  function liftable(touch) {
    const place = touch?.occupant && {
      colour: touch.occupant,
      point: renumber(touch.occupant, touch.point, board.geometry.game),
    };
    return touch && place && board.gestures.canLift?.(place, touch) ? place : null;
  }

  function follow() {
    frame = 0;
    if (!queue[0]?.drag) return;
    const { start, latest, drag } = queue[0];
    if (drag.lifted) {
      board.carry("mine", drag.lifted, latest);
      board.gestures.carry?.(drag.lifted, board.shareable(latest));
    } else if (drag.lasso) {
      const size = { width: Math.abs(latest.x - start.x), height: Math.abs(latest.y - start.y) };
      set(drag.lasso, { x: Math.min(start.x, latest.x), y: Math.min(start.y, latest.y), ...size });
    }
  }

  /** @param {Press} press */
  function beginDrag(press) {
    const lifted = liftable(press.touch ?? null);
    const lasso = !lifted && board.gestures.lasso ? element.appendChild(svg("rect", { class: "lasso" })) : null;
    press.drag = { lifted, lasso };
    if (lifted) board.gestures.lift?.(lifted);
  }

  /** Report a press, and take it off the queue. @param {Press} press @param {XY | null} end null when it is called off */
  function finish(press, end) {
    if (!queue.includes(press)) return;
    queue.splice(queue.indexOf(press), 1);
    const { start, piece, touch = null } = press;
    const { lifted, lasso } = press.drag ?? {};
    if (lifted) {
      const spot = end && board.geometry.spotAt(end);
      const slip = end && !press.wentFar ? touch : null;
      board.release("mine", () =>
        board.gestures.drop?.(lifted, spot && renumber(lifted.colour, spot.point, board.geometry.game), slip),
      );
      board.gestures.carry?.(lifted, null);
    } else if (lasso && end && !within(start, end, DIE / 4)) {
      const centres = board.geometry.dice(board.scene.dice ?? []);
      /** @param {XY} at */
      const caught = (at) => (at.x - start.x) * (at.x - end.x) < 0 && (at.y - start.y) * (at.y - end.y) < 0;
      board.gestures.lasso?.(centres.flatMap((centre, index) => (caught(centre) ? [index] : [])));
    } else if (end && !press.tapped) {
      if (!piece) board.gestures.tap?.(touch);
      else if (within(start, end, DIE)) piece();
    }
    lasso?.remove();
  }

  /** Report the queued presses in order, up to the first whose meaning is not known yet. */
  function advance() {
    while (queue.length) {
      const [press] = queue;
      if (press.touch === undefined) press.touch = press.piece ? null : board.touchAt(press.start);
      if (press.travelled && !press.drag) beginDrag(press);
      const overtaker = !press.travelled && queue.find(({ released }) => released);
      if (press.released) finish(press, press.latest);
      else if (overtaker) {
        // A resting thumb must not block a later press. It counts as a tap if a tap follows, and can still drag later.
        finish(press, overtaker.travelled ? null : press.latest);
        press.tapped ||= !overtaker.travelled;
        press.touch = undefined;
      } else {
        if (press.drag && !frame) frame = requestAnimationFrame(follow);
        return;
      }
    }
  }

  /** @param {Press} press */
  function report(press) {
    if (!queue.includes(press)) queue.push(press);
    advance();
  }

  /** @param {number} id */
  function cancelPress(id) {
    const press = down.get(id);
    down.delete(id);
    if (press) finish(press, null);
  }

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    cancelPress(event.pointerId);
    const matrix = fromScreen(element);
    const start = locate(event, matrix);
    const piece = pieceAt(start);
    const skipped = board.gestures.press?.(nearCube(start));
    // A press that skipped a playback, or was meant for a dialog, must not confirm dice that the player has not seen.
    const unseen = piece && piece === board.gestures.tapDice && (skipped || !wasInView(element));
    /** @type {Press} */
    const press = {
      landed: { x: event.clientX, y: event.clientY },
      matrix,
      start,
      latest: start,
      piece: unseen ? undefined : piece,
      touch: piece ? null : undefined,
      travelled: false,
      released: false,
    };
    down.set(event.pointerId, press);
    element.setPointerCapture(event.pointerId);
    report(press);
  });

  on("pointermove", (event) => {
    if (!down.size) {
      const at = locate(event, fromScreen(element));
      set(element, { "data-over": pieceAt(at) ? "piece" : liftable(board.touchAt(at)) ? "checker" : null });
    }
    const press = down.get(event.pointerId);
    if (!press) return;
    press.latest = locate(event, press.matrix);
    const distance = Math.hypot(event.clientX - press.landed.x, event.clientY - press.landed.y);
    press.travelled ||= distance > TAP_PIXELS[event.pointerType === "mouse" ? "mouse" : "other"];
    press.wentFar ||= !within(press.start, press.latest, RADIUS);
    if (press.travelled) report(press);
  });

  on("pointerup", (event) => {
    const press = down.get(event.pointerId);
    if (!press) return;
    down.delete(event.pointerId);
    press.latest = locate(event, press.matrix);
    press.released = true;
    report(press);
  });

  on("pointercancel", (event) => {
    cancelPress(event.pointerId);
    advance();
  });
  // Left alone, a quick drag counts as a fling, and Chromium spends the next tap on stopping it.
  on("touchstart", (event) => (down.size > 1 || liftable(queue[0]?.touch ?? null)) && event.preventDefault());
  // A long press on a phone would open a menu in mid-drag.
  on("contextmenu", (event) => down.size && event.preventDefault());

  return () => {
    if (!queue[0]?.drag) return;
    // The presses queued behind the drag assumed that it would be completed, so they are cancelled too.
    down.clear();
    for (const press of [...queue]) finish(press, null);
  };
}
