// A button's cooldown after a press, so that a double tap counts once.

import { set } from "../lib/dom.js";

/** The cooldown, which is longer than a double click and than a die's tumble. */
const COOLDOWN_MS = 600;

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/**
 * Start or restart a button's cooldown, so that repeated taps never get through.
 * @param {Element} button
 * @returns {boolean} whether it was still cooling down
 */
export function startCooldown(button) {
  const cooling = button.hasAttribute("aria-disabled");
  clearTimeout(timers.get(button));
  // Not `disabled`, which would drop the focus.
  set(button, { "aria-disabled": true });
  timers.set(
    button,
    setTimeout(() => set(button, { "aria-disabled": null }), COOLDOWN_MS),
  );
  return cooling;
}
