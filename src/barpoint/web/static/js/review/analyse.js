// Opening a position on a free board. The last such board is used again, so that they do not pile up.

import { boot, ensureMe, get, post } from "../lib/api.js";
import { recall, remember } from "../lib/storage.js";

const KEY = "analysis-board";

/** The last board, while it is open and mine alone. @returns {Promise<Table | null>} */
async function spareBoard() {
  const id = recall(KEY);
  /** @type {Table | null} */
  const table = id ? await get(`/tables/${id}`).catch(() => null) : null;
  const mine = table?.status === "playing" && table.seats.white?.id === boot.me?.id;
  return mine && !table.seats.orange && !table.free?.permitted.length ? table : null;
}

/** @param {string} xgid */
export async function analyse(xgid) {
  await ensureMe();
  const spare = await spareBoard();
  const { id } = await (spare
    ? post(`/tables/${spare.id}/commands`, { type: "load", id: xgid })
    : post("/tables", { kind: "free", position: xgid }));
  remember(KEY, id);
  location.assign(`/t/${id}#analysis`);
}
