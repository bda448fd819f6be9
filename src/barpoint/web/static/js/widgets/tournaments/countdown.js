// The time left to show up for a match, counting down.

import { h } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { clockTime, timeLeftText } from "../../lib/words.js";

const TICK_MS = 250;
const HOUR_MS = 3_600_000;

/** It stops once it has left the page. @param {() => number} deadline in epoch milliseconds */
export function countdown(deadline) {
  const words = new Text();
  const element = h("b", { role: "timer" }, words);
  const tick = () => {
    const left = deadline() - Date.now();
    const text =
      left > HOUR_MS ? timeLeftText(Math.ceil(left / HOUR_MS)) : tr("{time} left", { time: clockTime(left) });
    if (words.data !== text) words.data = text;
  };
  const timer = setInterval(() => (element.isConnected ? tick() : clearInterval(timer)), TICK_MS);
  tick();
  return element;
}
