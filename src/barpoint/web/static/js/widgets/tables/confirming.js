// Confirming and leaving before a game. Each applies only to the deal on the screen: that opponent, wager and limit.

import { boot, get, post, Refusal } from "../../lib/api.js";
import { makeSeed, seedAccepted } from "../../lib/dice-memory.js";

/** Return a key for a table's deal: who plays, and for what. @param {Table} table */
export const dealOf = ({ seats, wager, limit }) => String([seats.orange?.id, wager, limit]);

/**
 * Send a command about the deal on the screen. If only `seq` has changed meanwhile, send it again.
 * @param {Table} table
 * @param {Record<string, unknown>} command
 * @returns {Promise<Table>}
 */
export async function answerDeal(table, command) {
  try {
    return await post(`/tables/${table.id}/commands`, { ...command, seq: table.seq });
  } catch (refusal) {
    if (!(refusal instanceof Refusal && refusal.code === "stale_seq")) throw refusal;
    // The opponent's confirming, coming or going changes `seq` too, but not what I agreed to.
    const current = await get(`/tables/${table.id}`);
    if (current.seq <= table.seq || dealOf(current) !== dealOf(table)) throw refusal;
    return answerDeal(current, command);
  }
}

/** @param {Table} table @param {Seat} you */
export async function confirmTerms(table, you) {
  const lapses = !table.terms.turn_days && !table.tournament;
  seedAccepted(await answerDeal(table, { type: "ready", seed: makeSeed(table), lapses }), you);
}

/**
 * Confirm a slow table's terms for the player who has just opened it, so that it can start without them.
 * @param {Table} table
 */
export async function confirmAsOpened(table) {
  const { white, orange } = table.seats;
  if (table.terms.turn_days && white?.id === boot.me?.id && !white?.ready && !orange)
    // The table is open all the same, and its page offers the confirmation.
    await confirmTerms(table, "white").catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
  return table;
}
