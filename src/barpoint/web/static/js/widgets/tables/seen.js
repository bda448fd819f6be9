// How much of a slow table I have seen. The server stores it, so that each of my devices knows what is new.

import { boot, Refusal, request } from "../../lib/api.js";

export const seen = { seq: boot.visit?.seq ?? 0, chat: boot.visit?.chat ?? 0 };
let kept = Boolean(boot.visit);

/**
 * Update whether my visits are stored, since a seat can be taken or lost while the page is open.
 * @param {TableFrame<GameEvent>} frame
 */
export function keepsSeen({ table, you }) {
  kept = Boolean(you && table.terms.turn_days);
  return kept;
}

/**
 * Tell the server that I have seen the moves or the chat up to this number.
 * @param {"seq" | "chat"} mark
 * @param {number} value
 */
export function noteSeen(mark, value) {
  if (!kept || document.hidden || value <= seen[mark]) return;
  seen[mark] = value;
  // If this request is lost, the next visit merely repeats a little.
  request("PATCH", `/tables/${boot.table}/visit`, seen).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
}
