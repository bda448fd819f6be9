// The press guard: it watches the whole page, and stops the presses that `press-rule.js` says were not meant.
// A control marked `data-costly` also ignores the keyboard while it settles.

import { CONTROLS, scanControls, shownAt } from "./in-view.js";
import { counts, NO_TAPS, recordTap } from "./press-rule.js";

export { restartSettling } from "./in-view.js";

const BOARD = "[data-control]";
const ENDS_TURN = `#ok.primary, ${BOARD}`;
const SHOW_IGNORED_MS = 600;
const RESCAN_MS = 500;
const OWN_MARKS = new Set(["data-settling", "data-ignored", "aria-disabled"]);

let recentTaps = NO_TAPS;
/** Whether the latest press was ignored, so that its click must be too. */
let ignored = false;
let downOnBoard = false;
/** Whether a finger is moving on a board. Scans wait until it lifts, since each could cost the drag a frame. */
let dragging = false;
/** @type {WeakMap<Element, number>} */
const ignoredTimers = new WeakMap();

/** Return whether the latest press counts on this control. @param {Element} control */
export const wasInView = (control) =>
  counts(recentTaps, { shownAt: shownAt(control), endsTurn: control.matches(ENDS_TURN) });

/** Mark a control as having ignored a press, and tell the page, which may have a countdown to stop. @param {Element} control */
function showIgnored(control) {
  const unmark = () => control.removeAttribute("data-ignored");
  control.toggleAttribute("data-ignored", true);
  clearTimeout(ignoredTimers.get(control));
  ignoredTimers.set(control, setTimeout(unmark, SHOW_IGNORED_MS));
  document.dispatchEvent(new Event("ignoredpress"));
}

/** Return whether the latest press counts on this control, and show the player if it does not. @param {Element} control */
export function admitPress(control) {
  if (wasInView(control)) return true;
  if (!ignored) showIgnored(control);
  ignored = true;
  return false;
}

/** Find the control that a press is on. One that is settling is never the event's target. @param {PointerEvent} event */
function controlUnder({ clientX: x, clientY: y, target }) {
  if (!(target instanceof Element)) return null;
  const settling = [...target.querySelectorAll("[data-settling]")].findLast((control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    return x >= left && x <= right && y >= top && y <= bottom;
  });
  return settling ?? target.closest(CONTROLS);
}

/** @param {PointerEvent} event */
function fingerDown(event) {
  const { timeStamp: at, clientX: x, clientY: y, target } = event;
  const within = (/** @type {string} */ selector) => target instanceof Element && target.closest(selector);
  const on = within(BOARD) ? "board" : within("dialog") ? "dialog" : "page";
  scanControls();
  recentTaps = recordTap(recentTaps, { at, x, y, on });
  downOnBoard = on === "board";
  ignored = false;
  const control = controlUnder(event);
  // A board calls `admitPress` itself, and only for its dice.
  if (control && !control.matches(`${BOARD}, :disabled`) && !event.button) admitPress(control);
}

function fingerUp() {
  if (dragging) scanControls();
  dragging = downOnBoard = false;
}

function fingerMoves() {
  dragging = downOnBoard;
}

/** @param {MouseEvent} event */
function filterClick(event) {
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  if (!control || control.matches(BOARD)) return;
  scanControls();
  // A key or a screen reader clicks with no pointer, and has chosen its control by name.
  if (event.detail === 0) {
    if (!control.matches("[data-costly][data-settling]")) return;
    showIgnored(control);
  } else if (!ignored && admitPress(control)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Return whether a change cannot move a control: a board's redrawing, or the guard's own marks.
 * If those marks led to another scan, a control that kept settling would freeze the page.
 * @param {MutationRecord} change
 */
const movesNothing = ({ target, attributeName }) => target instanceof SVGElement || OWN_MARKS.has(attributeName ?? "");

addEventListener("pointerdown", fingerDown, true);
addEventListener("pointermove", fingerMoves, true);
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, fingerUp, true);
addEventListener("click", filterClick, true);
for (const change of ["resize", "scroll", "toggle"]) addEventListener(change, scanControls, true);
new MutationObserver((records) => dragging || records.every(movesNothing) || scanControls()).observe(document.body, {
  subtree: true,
  childList: true,
  attributes: true,
});
// A font or a picture can move a control with no change to the DOM. If a press were the first to find that out, it
// would be ignored.
setInterval(() => dragging || document.hidden || scanControls(), RESCAN_MS);
scanControls();
