// A board that follows the player's own preferences as they change.

import { Board } from "../../board/board.js";
import { orientation } from "../../lib/orientation.js";
import { motion, prefs } from "../../lib/prefs.js";
import { admitPress } from "../presses/press.js";
import { myColours } from "./my-colours.js";

/** The options that keep a board unrotated, for a lesson or a picture whose words say where things are. */
export const UPRIGHT = { rotated: false, mirrored: false, orangeAsWhite: false };

/**
 * Make a board that follows the player's preferences.
 * @param {HTMLElement} host
 * @param {Partial<import("../../board/board.js").Options> & {seat?: Seat}} [fixed] whatever the preferences
 */
export function myBoard(host, { numbers = "white", still = false, seat, ...fixed } = {}) {
  const preferred = () => ({
    colours: myColours(),
    arrows: prefs.arrows,
    ...orientation(seat),
    ...fixed,
  });
  const board = new Board(host, { numbers, still, motion, wasInView: admitPress, ...preferred() });
  document.addEventListener("prefs", () => board.configure(preferred()), { signal: board.destroyed });
  return board;
}
