// Sending a result, a report or a clearing, without overwriting what another device has entered.

import { Refusal } from "../lib/api.js";
import { changedText } from "./result-words.js";
import { change, isStale, latest } from "./tournament.js";

/** Pairings with a change on its way. A second tap meanwhile is ignored. @type {Set<number>} */
const sending = new Set();

/**
 * Change a pairing's result, and return whether the change was sent. If the winner is no longer the one in `seen`,
 * throw a `Refusal` that says how the match stands.
 * @param {Pick<Api["PairingView"], "id" | "winner">} seen the pairing as the page showed it
 * @param {Record<string, unknown>} body
 * @param {"POST" | "DELETE"} method
 */
export async function sendResult({ id, winner: was }, body, method = "POST") {
  if (sending.has(id)) return false;
  sending.add(id);
  try {
    await change(`/pairings/${id}/result`, { ...body, was }, method);
    return true;
  } catch (refusal) {
    throw isStale(refusal) ? new Refusal({ code: "result_changed", detail: changedText(latest(), id) }) : refusal;
  } finally {
    sending.delete(id);
  }
}
