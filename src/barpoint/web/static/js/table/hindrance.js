// Taking back an offer to play that the server would refuse.

import { boot, get, Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";

/**
 * Ask what keeps me and the table's other player from playing, and if anything does, call `show`.
 * @param {Table} table
 * @param {(caution: HTMLElement, code: string) => void} show
 */
export async function whenHindered(table, show) {
  if (!boot.me || table.terms.computer || table.terms.one_device) return;
  try {
    /** @type {Stakes} */
    const { hindrance } = await get(`/tables/${table.id}/stakes`);
    if (hindrance) show(h("p", { class: "caution", role: "alert" }, hindrance.detail), hindrance.code);
  } catch (error) {
    // The offer stands, and whoever takes it is told the same.
    if (!(error instanceof Refusal)) throw error;
  }
}
