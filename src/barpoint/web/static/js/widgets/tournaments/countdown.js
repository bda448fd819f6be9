// The time left to show up for a match, counting down.

import { h } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { clockTime, timeLeftText } from "../../lib/words.js";

const TICK_MS = 250;
const HOUR_MS = 3_600_000;

/**
 * Make an element that counts down to a deadline.
 * @param {() => number} deadline in epoch milliseconds
 * @param {Element} [within] it stops once it has left this
 */
export function countdown(deadline, within = document.body) {
  const words = new Text();
  const element = h("b", { role: "timer" }, words);
  const tick = () => {
    const left = deadline() - Date.now();
    const text =
      left > HOUR_MS ? timeLeftText(Math.ceil(left / HOUR_MS)) : tr("{time} left", { time: clockTime(left) });
    if (words.data !== text) words.data = text;
  };
  const timer = setInterval(() => (within.contains(element) ? tick() : clearInterval(timer)), TICK_MS);
  tick();
  return element;
}
