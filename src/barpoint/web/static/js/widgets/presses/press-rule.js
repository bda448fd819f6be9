// Whether a press was meant for a control, or came from a finger that was already on its way.
// Times are in milliseconds and places in pixels. Both are passed in, so this needs no page.

export const SETTLE_MS = 400;
export const RUN_GAP_MS = 300;
export const FINGERTIP = 44;

/** @typedef {"board" | "dialog" | "page"} Surface */
/** @typedef {{at: number, x: number, y: number, on: Surface}} Landing */

/**
 * A landing, with the time and the surface of the first in its run. A run is quick taps on one spot, or a single tap.
 * @typedef {Landing & {runAt: number, runOn: Surface, fromBoard: boolean}} Tap
 */

/**
 * `taps` has the latest tap last, after those that a run may still continue.
 * `atBoard` is whether the board was the last thing touched, not counting dialogs such as "Which way?".
 * @typedef {{taps: Tap[], atBoard: boolean}} Hand
 */

/** @type {Hand} */
export const IDLE_HAND = { taps: [], atBoard: false };

/** Return the hand after a finger has come down. @param {Hand} hand @param {Landing} landing @returns {Hand} */
export function land(hand, landing) {
  const { at, x, y, on } = landing;
  const recent = hand.taps.filter((tap) => at - tap.at < RUN_GAP_MS);
  const [run] = recent.filter((tap) => Math.hypot(tap.x - x, tap.y - y) < FINGERTIP).sort((a, b) => a.runAt - b.runAt);
  const fromBoard = on !== "dialog" && (run ? run.runOn === "board" : hand.atBoard);
  return {
    taps: [...recent, { ...landing, runAt: run?.runAt ?? at, runOn: run?.runOn ?? on, fromBoard }],
    atBoard: on === "dialog" ? hand.atBoard : on === "board",
  };
}

/**
 * Return whether the hand's latest tap counts on a control.
 * @param {Hand} hand
 * @param {{shownAt: number, endsTurn: boolean}} control `shownAt` is Infinity until it has been drawn.
 *   `endsTurn` is true of OK once it is lit, and of the dice.
 */
export function counts(hand, { shownAt, endsTurn }) {
  const tap = hand.taps.at(-1);
  if (!tap) return false;
  if (endsTurn && tap.fromBoard) return true;
  return tap.at - shownAt >= SETTLE_MS && tap.runAt > shownAt;
}
