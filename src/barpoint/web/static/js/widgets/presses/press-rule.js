// Whether a press was meant for a control, or came from a finger that was already on its way.
// Times are in milliseconds and places in pixels. Both are passed in, so this needs no page.

export const SETTLE_MS = 400;
export const RUN_GAP_MS = 300;
export const FINGERTIP = 44;

/** @typedef {"board" | "dialog" | "page"} Surface */
/** @typedef {{at: number, x: number, y: number, on: Surface}} Landing */

/**
 * A press, with the time and surface of the first press in its run. A run is one or more quick taps on one spot.
 * @typedef {Landing & {runAt: number, runOn: Surface, fromBoard: boolean}} Tap
 */

/**
 * The recent taps, the latest last. `atBoard` is whether the board was the last thing touched, not counting dialogs
 * such as "Which way?".
 * @typedef {{taps: Tap[], atBoard: boolean}} TapHistory
 */

/** @type {TapHistory} */
export const NO_TAPS = { taps: [], atBoard: false };

/** Return the history with a new press added. @param {TapHistory} recentTaps @param {Landing} landing @returns {TapHistory} */
export function recordTap(recentTaps, landing) {
  const { at, x, y, on } = landing;
  const recent = recentTaps.taps.filter((tap) => at - tap.at < RUN_GAP_MS);
  const [run] = recent.filter((tap) => Math.hypot(tap.x - x, tap.y - y) < FINGERTIP).sort((a, b) => a.runAt - b.runAt);
  const fromBoard = on !== "dialog" && (run ? run.runOn === "board" : recentTaps.atBoard);
  return {
    taps: [...recent, { ...landing, runAt: run?.runAt ?? at, runOn: run?.runOn ?? on, fromBoard }],
    atBoard: on === "dialog" ? recentTaps.atBoard : on === "board",
  };
}

/**
 * Return whether the latest tap counts on a control.
 * @param {TapHistory} recentTaps
 * @param {{shownAt: number, endsTurn: boolean}} control `shownAt` is Infinity until it has been drawn.
 *   `endsTurn` is true of OK once it is lit, and of the dice.
 */
export function counts(recentTaps, { shownAt, endsTurn }) {
  const tap = recentTaps.taps.at(-1);
  if (!tap) return false;
  if (endsTurn && tap.fromBoard) return true;
  return tap.at - shownAt >= SETTLE_MS && tap.runAt > shownAt;
}
