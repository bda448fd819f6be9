// Which way up the board is shown.

import { prefs, setPrefs } from "./prefs.js";

/** @type {Seat | undefined} */
let viewer;
/** Whether Rotate was pressed on this page. While "home at the bottom" is on, that is not saved. */
let turnedHere = false;

const followsSeat = (seat = viewer) => prefs.homeAtBottom && seat !== undefined;
const changed = () => document.dispatchEvent(new Event("prefs"));

/**
 * Return whether the board is rotated and mirrored.
 * @param {Seat} [seat] the player's, on a page whose boards each have their own
 */
export function orientation(seat = viewer) {
  const { rotated, mirrored } = prefs;
  if (!followsSeat(seat)) return { rotated, mirrored, orangeAsWhite: false };
  // My home stays in one corner, whichever colour I am.
  const orangeAsWhite = seat === "orange";
  return { rotated: orangeAsWhite !== turnedHere, mirrored, orangeAsWhite };
}

/** Set whose side the board is seen from. @param {Seat | undefined} seat the player's own, if they have one */
export function viewFrom(seat) {
  if (seat === viewer) return;
  viewer = seat;
  if (prefs.homeAtBottom) changed();
}

export function rotate() {
  if (!followsSeat()) return setPrefs({ rotated: !prefs.rotated });
  turnedHere = !turnedHere;
  changed();
}
