// Tracks which controls are visible, and since when. One that appears, moves or is uncovered "settles": it ignores
// presses for a moment.

import { SETTLE_MS } from "./press-rule.js";

export const CONTROLS = "button, a[href], summary, .check, [data-control]";

/** @typedef {{label: string, x: number, y: number, width: number, height: number}} Layout */
/** @typedef {{control: Element, layout: Layout, shownAt: number, settling: Animation | null}} Tracked */

/** @type {Map<Element, Tracked>} */
let inView = new Map();

/** Return the present time, on the same clock as events' time stamps. */
const now = () => new PointerEvent("now").timeStamp;

/**
 * Return a control's label, size and centre in the layout, which scrolling does not change.
 * @param {Element} control
 * @returns {Layout}
 */
function layoutOf(control) {
  const { width, height } = control.getBoundingClientRect();
  let [x, y] = [width / 2, height / 2];
  for (let box = /** @type {Element | null} */ (control); box instanceof HTMLElement; box = box.offsetParent) {
    x += box.offsetLeft;
    y += box.offsetTop;
  }
  // In a list, "Join" means something else beside another name.
  const label = [control.firstChild?.textContent, control.getAttribute("href"), control.closest("li")?.textContent];
  return { label: control.hasAttribute("data-control") ? "" : String(label), x, y, width, height };
}

/** @param {Layout} was @param {Layout} is */
const unchanged = (was, is) =>
  was.label === is.label &&
  Math.abs(was.x - is.x) <= Math.min(was.width, is.width) / 4 &&
  Math.abs(was.y - is.y) <= Math.min(was.height, is.height) / 4;

/** @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/**
 * Return the controls that can be pressed. An open dialog or menu covers all others, and a `data-cover` covers those
 * under it.
 */
function controlsInView() {
  const layer = [...document.querySelectorAll("dialog[open], .menu")].findLast((each) => each.clientHeight);
  const covers = layer ? [] : [...document.querySelectorAll("[data-cover]")];
  return [...document.querySelectorAll(CONTROLS)].filter((control) => {
    const box = control.getBoundingClientRect();
    if (!box.width) return false;
    if (layer) return layer.contains(control) || control.getAttribute("aria-controls") === layer.id;
    return !covers.some((cover) => !cover.contains(control) && overlap(box, cover.getBoundingClientRect()));
  });
}

/** @param {Tracked} tracked @param {Animation | null} settling */
function setSettling(tracked, settling) {
  const { control } = tracked;
  const costly = control.hasAttribute("data-costly");
  tracked.settling = settling;
  control.toggleAttribute("data-settling", Boolean(settling));
  if (costly) control.ariaDisabled = settling && "true";
  if (!settling) return;
  const fade = costly ? [{ opacity: 0.4 }, { opacity: 0.7 }] : null;
  settling.effect = new KeyframeEffect(control, fade, { duration: SETTLE_MS, fill: "backwards" });
}

/** @param {Tracked} tracked */
function endSettling(tracked) {
  if (!tracked.settling) return;
  tracked.settling.cancel();
  setSettling(tracked, null);
}

/**
 * Start a control's settling time. It counts from the next frame drawn, which on a busy page may be late.
 * @param {Tracked} tracked
 */
function settle(tracked) {
  endSettling(tracked);
  const animation = new Animation();
  const current = () => tracked.settling === animation;
  tracked.shownAt = Infinity;
  setSettling(tracked, animation);
  animation.id = "settling";
  animation.play();
  animation.ready.then(
    () => {
      if (!current()) return;
      tracked.shownAt = now();
      animation.startTime = tracked.shownAt;
      // Not earlier: on a slow device the animation can finish before it is reported ready.
      animation.finished.then(
        () => current() && setSettling(tracked, null),
        () => {},
      );
    },
    // It was cancelled, because the control changed again.
    () => {},
  );
}

/** Find the visible controls again, and start the settling time of each that is new or has moved. */
export function scanControls() {
  const before = inView;
  const layouts = controlsInView().map((control) => ({ control, layout: layoutOf(control) }));
  const removed = new Set([...before.values()].filter(({ control }) => !control.isConnected));
  inView = new Map();
  for (const { control, layout } of layouts) {
    // A control that was only drawn again is the same one to the eye.
    const redrawn = before.has(control) ? null : [...removed].find((old) => unchanged(old.layout, layout));
    const known = before.get(control) ?? redrawn;
    const same = known && unchanged(known.layout, layout);
    const tracked = Object.assign(known ?? { shownAt: Infinity, settling: null }, { control, layout });
    inView.set(control, tracked);
    if (redrawn) removed.delete(redrawn);
    if (!same) settle(tracked);
    else if (redrawn?.settling) setSettling(tracked, redrawn.settling);
  }
  for (const tracked of before.values()) if (inView.get(tracked.control) !== tracked) endSettling(tracked);
}

/** Make the controls within an element settle again, because what they would agree to has changed. @param {Element} element */
export function restartSettling(element) {
  scanControls();
  for (const tracked of inView.values()) if (element.contains(tracked.control)) settle(tracked);
}

/** Return when a control came into view, or Infinity if it has not. @param {Element} control */
export const shownAt = (control) => inView.get(control)?.shownAt ?? Infinity;
