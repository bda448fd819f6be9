// Studying a position further: rolling it out, or playing on from it.

import { openTable } from "../../lib/api.js";
import { later } from "../../lib/later.js";
import { prefs } from "../../lib/prefs.js";
import { awaitsTake } from "./analyse.js";

const rolloutDialog = later(() => import("./rollout-dialog.js"));

/** @param {string} xgid @param {Step[] | null} [steps] */
export const rollOut = async (xgid, steps) => (await rolloutDialog()).openRollout(xgid, steps);

/**
 * Open a game against the computer from a position. I take the side that must decide, which after a double is not the
 * one on roll.
 * @param {string} xgid
 */
export const playFromHere = (xgid) => openTable({ computer: prefs.level, position: xgid, on_roll: !awaitsTake(xgid) });
