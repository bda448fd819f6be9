// What this browser keeps during play, so that it can check the dice afterwards.

import { toHex } from "./sha256.js";
import { recall, remember } from "./storage.js";

/**
 * What this browser knows of one table's dice. `seen` holds the rolls shown, by seq. `accepted` holds the seq at which
 * the server last accepted one of the `seeds`.
 * @typedef {{commitment: Table["commitment"], beforePlay: boolean, seeds: string[], accepted?: Partial<BySeat<number>>, seen: Record<string, string>}} DiceMemory
 */

const TABLES_KEPT = 300;

/** Return the rolls among these events, each as two digits. @param {GameEvent[]} events */
export const rollsIn = (events) =>
  events.flatMap((event) => (event.type === "rolled" || event.type === "opening" ? [event.dice.join("")] : []));

/**
 * Return the storage key for a table's current secret. A restore from a backup gives the table a new secret and reuses
 * its later `seq`s, so each secret needs a key of its own.
 * @param {{id: string, restored_at: number | null}} table
 */
const keyOf = ({ id, restored_at }) => (restored_at ? `${id}@${restored_at}` : id);

/** @param {Table} table @param {DiceMemory} memory */
const store = (table, memory) => remember(`dice.${keyOf(table)}`, memory);

/** @param {string} id @param {number | null} restoredAt when the secret was drawn, if by a restore @returns {DiceMemory | null} */
export const recallDice = (id, restoredAt) => recall(`dice.${keyOf({ id, restored_at: restoredAt })}`);

/** Return the number of different secrets under which this browser has seen a table. @param {string} id */
export const secretsSeen = (id) =>
  /** @type {string[]} */ (recall("dice") ?? []).filter((name) => name.split("@")[0] === id).length;

/**
 * Return the table's stored memory, or a new one. The first commitment seen is never replaced.
 * @param {Table} table
 * @returns {DiceMemory}
 */
function memoryFor(table) {
  const memory = recallDice(table.id, table.restored_at);
  if (memory) return memory;
  const names = [...(recall("dice") ?? []), keyOf(table)];
  for (const old of names.splice(0, names.length - TABLES_KEPT)) remember(`dice.${old}`, null);
  remember("dice", names);
  return { commitment: table.commitment, beforePlay: table.status === "waiting", seeds: [], seen: {} };
}

/**
 * Store a frame's rolls, to be compared with the server's record after the game.
 * @param {TableFrame<GameEvent>} frame
 */
export function rememberRolls({ table, events }) {
  const rolls = rollsIn(events);
  if (table.status === "finished" && !rolls.length) return;
  const memory = memoryFor(table);
  if (rolls.length) memory.seen[table.seq] = rolls.join(" ");
  store(table, memory);
}

/**
 * Make and store a random seed, which the server could not have known when it committed to its secret.
 * @param {Table} table
 */
export function makeSeed(table) {
  const memory = memoryFor(table);
  const seed = toHex(crypto.getRandomValues(new Uint8Array(16)));
  store(table, { ...memory, seeds: [...memory.seeds, seed] });
  return seed;
}

/**
 * Record that the server has accepted my seed.
 * @param {Table} table the server's reply to a confirmation
 * @param {Seat} you
 */
export function seedAccepted(table, you) {
  const memory = memoryFor(table);
  store(table, { ...memory, accepted: { ...memory.accepted, [you]: table.seq } });
}
