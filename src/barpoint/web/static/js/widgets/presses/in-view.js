// Which controls are in view, and since when. One that appears, moves or is uncovered "settles" for a moment.

import { SETTLE_MS } from "./press-rule.js";

export const CONTROLS = "button, a[href], summary, .check, [data-control]";

/** @typedef {{label: string, x: number, y: number, width: number, height: number}} Placing */
/** @typedef {{control: Element, placing: Placing, shownAt: number, settling: Animation | null}} Sighting */

/** @type {Map<Element, Sighting>} */
let inView = new Map();

/** The present time, on the clock that stamps presses. */
const now = () => new PointerEvent("now").timeStamp;

/** Where it is in the layout, which scrolling leaves alone. @param {Element} control @returns {Placing} */
function placingOf(control) {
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

/** @param {Placing} was @param {Placing} is */
const unchanged = (was, is) =>
  was.label === is.label &&
  Math.abs(was.x - is.x) <= Math.min(was.width, is.width) / 4 &&
  Math.abs(was.y - is.y) <= Math.min(was.height, is.height) / 4;

/** @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** A dialog or menu takes the whole page's presses; a `data-cover` takes those within its own edges. */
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

/** @param {Sighting} sighting @param {Animation | null} settling */
function setSettling(sighting, settling) {
  const { control } = sighting;
  const costly = control.hasAttribute("data-costly");
  sighting.settling = settling;
  control.toggleAttribute("data-settling", Boolean(settling));
  if (costly) control.ariaDisabled = settling && "true";
  if (!settling) return;
  const fade = costly ? [{ opacity: 0.4 }, { opacity: 0.7 }] : null;
  settling.effect = new KeyframeEffect(control, fade, { duration: SETTLE_MS, fill: "backwards" });
}

/** @param {Sighting} sighting */
function endSettling(sighting) {
  if (!sighting.settling) return;
  sighting.settling.cancel();
  setSettling(sighting, null);
}

/** Count a control as new from the next frame that is drawn, which on a busy page may be long in coming. @param {Sighting} sighting */
function settle(sighting) {
  endSettling(sighting);
  const animation = new Animation();
  const current = () => sighting.settling === animation;
  sighting.shownAt = Infinity;
  setSettling(sighting, animation);
  animation.id = "settling";
  animation.play();
  animation.ready.then(
    () => {
      if (!current()) return;
      sighting.shownAt = now();
      animation.startTime = sighting.shownAt;
      // Not earlier: on a slow device the animation can finish before it is reported ready.
      animation.finished.then(
        () => current() && setSettling(sighting, null),
        () => {},
      );
    },
    // It was cancelled, because the control changed again.
    () => {},
  );
}

/** Look at the page again, and let whatever is new settle. */
export function survey() {
  const before = inView;
  const placings = controlsInView().map((control) => ({ control, placing: placingOf(control) }));
  const removed = new Set([...before.values()].filter(({ control }) => !control.isConnected));
  inView = new Map();
  for (const { control, placing } of placings) {
    // A control that was only drawn again is the same one to the eye.
    const redrawn = before.has(control) ? null : [...removed].find((old) => unchanged(old.placing, placing));
    const known = before.get(control) ?? redrawn;
    const same = known && unchanged(known.placing, placing);
    const sighting = Object.assign(known ?? { shownAt: Infinity, settling: null }, { control, placing });
    inView.set(control, sighting);
    if (redrawn) removed.delete(redrawn);
    if (!same) settle(sighting);
    else if (redrawn?.settling) setSettling(sighting, redrawn.settling);
  }
  for (const sighting of before.values()) if (inView.get(sighting.control) !== sighting) endSettling(sighting);
}

/** Make the controls within an element settle again, because what they would agree to has changed. @param {Element} element */
export function unsettle(element) {
  survey();
  for (const sighting of inView.values()) if (element.contains(sighting.control)) settle(sighting);
}

/** Return when a control came into view, or Infinity if it has not. @param {Element} control */
export const shownAt = (control) => inView.get(control)?.shownAt ?? Infinity;
