// Giving up a game, and resigning a match.

import { other, SEATS } from "../board/sides.js";
import { get } from "../lib/api.js";
import { tr, trc, trn } from "../lib/messages.js";
import { commaList, KIND_NAMES, pointsText, sentences, signed, tokensText } from "../lib/words.js";
import { namesAt } from "../widgets/tables/seats.js";
import { choose, confirmed } from "../widgets/ui/dialog.js";

/** @typedef {(table: Table, passed: AbortSignal, seat?: Seat) => Promise<import("./core/types.js").Order | null>} Concession asks, and gives the command */

/**
 * Return the names of who concedes and who wins. `seat` is given only at one device, where either may concede.
 * @param {Table} table
 * @param {Seat} [seat]
 */
function parties(table, seat) {
  const names = namesAt(table);
  return seat && { name: names[seat], opponent: names[other(seat)] };
}

/** @param {Table} table @param {AbortSignal} signal */
export function askWho(table, signal) {
  const names = namesAt(table);
  const choices = SEATS.map((seat) => ({ label: names[seat], value: seat }));
  return choose(tr("Who gives up?"), null, choices, signal);
}

/** @type {Concession} */
export async function askGiveUp(table, signal, seat) {
  /** @type {Stakes} */
  const stakes = await get(`/tables/${table.id}/stakes${seat ? `?seat=${seat}` : ""}`);
  const choices = stakes.give_up.map(({ kind, points, tokens, rating, ends_table, refusal }) => {
    const costs = [
      pointsText(points),
      tokens && tokensText(tokens),
      rating && tr("rating {change}", { change: signed(rating, 1) }),
      table.match && ends_table && trc("what giving up costs", "the match"),
    ];
    return {
      label: kind === "gammon" && !table.game.kinds.includes("backgammon") ? tr("Gammon (mars)") : KIND_NAMES[kind],
      detail: refusal ?? tr("Costs {costs}", { costs: commaList(costs) }),
      value: kind,
      costly: true,
      disabled: Boolean(refusal),
    };
  });
  const allAlike =
    table.terms.jacoby && choices.length > 1 && new Set(stakes.give_up.map(({ points }) => points)).size === 1;
  const both = parties(table, seat);
  const kind = await choose(
    both ? tr("{name} gives up", { name: both.name }) : tr("Give up"),
    sentences(
      both
        ? tr("{name} offers this win. {opponent} may accept or deny it.", both)
        : tr("Offer your opponent this win. They may accept or deny it."),
      allAlike && tr("Jacoby rule: until the cube is turned, every win counts 1 point."),
      allAlike &&
        table.terms.rated &&
        (table.game.kinds.includes("backgammon")
          ? tr("Ratings still count a gammon or a backgammon.")
          : tr("Ratings still count a gammon.")),
    ),
    choices,
    signal,
  );
  return kind && { type: "give_up", kind };
}

/** @param {Table} table */
function resignText({ wager, terms }) {
  if (!wager)
    return terms.rated
      ? tr("You lose the whole match at once, and with it rating.")
      : tr("You lose the whole match at once.");
  return terms.rated
    ? trn(
        "You lose the whole match at once, and with it {count} token and rating.",
        "You lose the whole match at once, and with it {count} tokens and rating.",
        wager,
      )
    : trn(
        "You lose the whole match at once, and with it {count} token.",
        "You lose the whole match at once, and with it {count} tokens.",
        wager,
      );
}

/** @type {Concession} */
export async function askResign(table, signal, seat) {
  const both = parties(table, seat);
  const text = both ? tr("{name} resigns, and {opponent} wins the whole match at once.", both) : resignText(table);
  return (await confirmed(tr("Resign the match?"), text, tr("Resign"), signal)) ? { type: "resign_match" } : null;
}
