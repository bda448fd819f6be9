// Opening a position on a free board. The last such board is used again, so that they do not pile up.

import { boot, get, goToTable, post } from "../../lib/api.js";
import { recall, remember } from "../../lib/storage.js";

const KEY = "analysis-board";

/**
 * Return the last analysis board, if it is still open and nobody else can move on it.
 * @returns {Promise<Table | null>}
 */
async function spareBoard() {
  const id = recall(KEY);
  /** @type {Table | null} */
  const table = id ? await get(`/tables/${id}`).catch(() => null) : null;
  const mine = table?.status === "playing" && table.seats.white?.id === boot.me?.id;
  return mine && !table.seats.orange && !table.free?.permitted.length ? table : null;
}

/** Lay a position out on the spare board, or on a new one. @param {string} xgid @returns {Promise<Table>} */
async function boardShowing(xgid) {
  const spare = await spareBoard();
  const table = await (spare
    ? post(`/tables/${spare.id}/commands`, { type: "load", id: xgid })
    : post("/tables", { kind: "free", position: xgid }));
  remember(KEY, table.id);
  return table;
}

/** @param {string} xgid */
export const analyse = (xgid) => goToTable(() => boardShowing(xgid), "#analysis");
