// Turning a form's or a preset's values into a table's options.

import { boot } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { tr, trc } from "../../lib/messages.js";
import { prefs } from "../../lib/prefs.js";

/** The delay, and the reserve for each point of the match, in seconds. @type {Record<string, [number, number]>} */
export const CLOCKS = { Blitz: [8, 20], Quick: [10, 60], Standard: [12, 120], Relaxed: [20, 180] };

/** @type {Record<string, string>} */
const CLOCK_NAMES = {
  Blitz: trc("clock", "Blitz"),
  Quick: trc("clock", "Quick"),
  Standard: trc("clock", "Standard"),
  Relaxed: trc("clock", "Relaxed"),
};

/** Return the game that was chosen on the home page, which a new form starts with. */
export const usualGame = () => boot.club.games.find((each) => each === prefs.game) ?? "standard";

/** @param {number} length 0 for a single game @param {string} timer a clock's name, the seconds of a turn, or days as in "3d" */
export function timedTerms(length, timer) {
  const clock = CLOCKS[timer];
  const match = length ? { kind: "match", length } : {};
  if (/^\d+d$/.test(timer)) return { ...match, turn_days: Number.parseInt(timer, 10) };
  return {
    ...match,
    ...(clock
      ? { clock: { delay_seconds: clock[0], reserve_seconds: clock[1] * length } }
      : { turn_seconds: Number(timer) || null }),
  };
}

/**
 * Add the clocks to a form's timers while it is set to a match. A single game cannot have one.
 * @param {HTMLFormElement} form
 */
export function offerClocks(form) {
  const [length, timer] = ["length", "turn_seconds"].map(
    (name) => /** @type {HTMLSelectElement} */ (form.elements.namedItem(name)),
  );
  const options = Object.entries(CLOCKS).map(([name, [delay, reserve]]) =>
    h(
      "option",
      { value: name },
      reserve < 60
        ? tr("{clock}: {delay} s + {seconds} s a point", { clock: CLOCK_NAMES[name], delay, seconds: reserve })
        : tr("{clock}: {delay} s + {minutes} min a point", { clock: CLOCK_NAMES[name], delay, minutes: reserve / 60 }),
    ),
  );
  const clocks = h("optgroup", { label: tr("Clock: a delay, then a reserve") }, options);
  const update = () => (Number(length.value) ? clocks.isConnected || timer.append(clocks) : clocks.remove());
  length.addEventListener("change", update);
  update();
}
