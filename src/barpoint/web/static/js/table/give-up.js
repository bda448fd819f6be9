// Giving up a game, and resigning a match.

import { get, post } from "../lib/api.js";
import { choose, confirmed } from "../lib/dialog.js";
import { capital, counted, signed } from "../lib/words.js";

/** @param {Table} table */
export async function giveUp(table) {
  /** @type {Stakes} */
  const stakes = await get(`/tables/${table.id}/stakes`);
  const choices = stakes.give_up.map(({ kind, points, tokens, rating, ends_table, refusal }) => {
    const costs = [
      counted(points, "point"),
      tokens && counted(tokens, "token"),
      rating && `rating ${signed(rating, 1)}`,
      table.match && ends_table && "the match",
    ];
    return {
      label: capital(kind),
      detail: refusal ?? `Costs ${costs.filter(Boolean).join(", ")}`,
      value: kind,
      disabled: Boolean(refusal),
    };
  });
  const kind = await choose("Give up", "Offer your opponent this win. They may accept or deny it.", choices);
  if (kind) await post(`/tables/${table.id}/commands`, { type: "give_up", kind });
}

/** @param {Table} table */
export async function resignMatch(table) {
  const costs = [table.wager && counted(table.wager, "token"), table.terms.rated && "rating"].filter(Boolean);
  const text = `You lose the whole match at once${costs.length ? `, and with it ${costs.join(" and ")}` : ""}.`;
  if (await confirmed("Resign the match?", text, "Resign"))
    await post(`/tables/${table.id}/commands`, { type: "resign_match" });
}
