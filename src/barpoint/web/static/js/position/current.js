// The position on the analysis page. The address holds it, so the browser's Back and Forward step through positions.

import { boot } from "../lib/api.js";
import { positionPath } from "../widgets/analysis/analyse.js";
import { changed, setupOf, xgidOf } from "./setup.js";

/**
 * How the position was reached: whole at once, by a change that more may follow, or by a change to the checkers.
 * @typedef {"whole" | "terms" | "checkers"} Change
 */

const side = new URLSearchParams(location.search).get("side");
/** The visitor's own side, if they came from a game of theirs. @type {Seat | undefined} */
export const you = side === "white" || side === "orange" ? side : undefined;
const loaded = /** @type {PositionReply} */ (boot.position).position_id;

export const current = { xgid: loaded, setup: setupOf(loaded), change: /** @type {Change} */ ("whole") };
/** @type {(() => unknown)[]} */
const listeners = [];
/** Whether the next edit replaces this entry of the history, so that Back skips half-made positions. */
let isDraft = false;

history.replaceState({ xgid: loaded, depth: history.state?.depth ?? 0 }, "");

/** Call a function now, and whenever `current` has changed. @param {() => unknown} listener */
export function withPosition(listener) {
  listeners.push(listener);
  listener();
}

/** @param {string} xgid @param {Change} change */
function show(xgid, change) {
  Object.assign(current, { xgid, setup: setupOf(xgid), change });
  isDraft = change !== "whole";
  for (const listener of listeners) listener();
}

/** @param {import("./setup.js").Setup} setup @param {Change} [change] */
export function goTo(setup, change = "whole") {
  const xgid = xgidOf(setup);
  if (xgid === current.xgid && location.search) return;
  const { depth = 0 } = history.state ?? {};
  if (isDraft && change !== "whole") history.replaceState({ xgid, depth }, "", positionPath(xgid, you));
  else history.pushState({ xgid, depth: depth + 1 }, "", positionPath(xgid, you));
  show(xgid, change);
}

/** @param {Partial<import("./setup.js").Setup>} changes */
export function edit(changes) {
  const buildsOn = isDraft && current.change === "checkers";
  goTo(changed(current.setup, changes), changes.sides || buildsOn ? "checkers" : "terms");
}

/** Keep the position as a step of its own in the history. */
export function keep() {
  isDraft = false;
}

export const canGoBack = () => history.state?.depth > 0;

addEventListener("popstate", ({ state }) => state?.xgid && show(state.xgid, "whole"));
