// What this browser keeps during play, so that it can check the dice afterwards.

import { toHex } from "./sha256.js";
import { recall, remember } from "./storage.js";

/**
 * `seen` holds the rolls shown, by seq, and `accepted` the seq at which the server last took one of the `seeds`.
 * @typedef {{commitment: Table["commitment"], beforePlay: boolean, seeds: string[], accepted?: Partial<BySeat<number>>, seen: Record<string, string>}} Kept
 */

const TABLES_KEPT = 300;

/** @param {GameEvent[]} events */
export const rollsIn = (events) =>
  events.flatMap((event) => (event.type === "rolled" || event.type === "opening" ? [event.dice.join("")] : []));

/**
 * A restore from a backup gives a table a new secret and uses its later `seq`s again, so each secret has its own memory.
 * @param {{id: string, restored_at: number | null}} table
 */
const nameOf = ({ id, restored_at }) => (restored_at ? `${id}@${restored_at}` : id);

/** @param {Table} table @param {Kept} kept */
const keep = (table, kept) => remember(`dice.${nameOf(table)}`, kept);

/** @param {string} id @param {number | null} restoredAt when the secret was drawn, if by a restore @returns {Kept | null} */
export const keptOf = (id, restoredAt) => recall(`dice.${nameOf({ id, restored_at: restoredAt })}`);

/** Under how many secrets this browser has seen the table. @param {string} id */
export const secretsSeen = (id) =>
  /** @type {string[]} */ (recall("dice") ?? []).filter((name) => name.split("@")[0] === id).length;

/** The first commitment seen is the one that counts, so it is never replaced. @param {Table} table @returns {Kept} */
function keptFor(table) {
  const kept = keptOf(table.id, table.restored_at);
  if (kept) return kept;
  const names = [...(recall("dice") ?? []), nameOf(table)];
  for (const old of names.splice(0, names.length - TABLES_KEPT)) remember(`dice.${old}`, null);
  remember("dice", names);
  return { commitment: table.commitment, beforePlay: table.status === "waiting", seeds: [], seen: {} };
}

/** @param {TableFrame<GameEvent>} frame */
export function witness({ table, events }) {
  const rolls = rollsIn(events);
  if (table.status === "finished" && !rolls.length) return;
  const kept = keptFor(table);
  if (rolls.length) kept.seen[table.seq] = rolls.join(" ");
  keep(table, kept);
}

/** A seed that the server could not have known when it made its commitment. @param {Table} table */
export function makeSeed(table) {
  const kept = keptFor(table);
  const seed = toHex(crypto.getRandomValues(new Uint8Array(16)));
  keep(table, { ...kept, seeds: [...kept.seeds, seed] });
  return seed;
}

/** @param {Table} table the server's reply to a confirmation @param {Seat} you */
export function seedAccepted(table, you) {
  const kept = keptFor(table);
  keep(table, { ...kept, accepted: { ...kept.accepted, [you]: table.seq } });
}
