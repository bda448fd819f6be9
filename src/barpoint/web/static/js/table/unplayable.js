// Warning, before a player accepts a game, that the server would refuse it.

import { boot, get, Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";

/**
 * Ask the server whether anything stops me from playing this table's other player, and if so call `show`.
 * @param {Table} table
 * @param {(caution: HTMLElement, code: string) => void} show
 */
export async function warnIfUnplayable(table, show) {
  if (!boot.me || table.terms.computer || table.terms.one_device) return;
  try {
    /** @type {Stakes} */
    const { hindrance } = await get(`/tables/${table.id}/stakes`);
    if (hindrance) show(h("p", { class: "caution", role: "alert" }, hindrance.detail), hindrance.code);
  } catch (error) {
    // Without an answer the offer stays, and the server will give the reason when it is accepted.
    if (!(error instanceof Refusal)) throw error;
  }
}
