// The card after a game: the result, the tokens, and what to do next.

import { other, SEATS } from "../board/sides.js";
import { boot, get, post } from "../lib/api.js";
import { button, h, named } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { attempt } from "../lib/tell.js";
import { capital, counted, signed, winName } from "../lib/words.js";
import { checkDice } from "./dice-check.js";
import { scoreText, sentence, who } from "./narration.js";
import { namesAt, scoreAt } from "./plates.js";

const OFFER_POLL_MS = 3000;

/**
 * @param {Table} table
 * @param {Result} result
 * @param {Seat | undefined} you
 * @param {GameEvent | undefined} ending the event that decided it, if it was no bear-off
 */
export function resultCard(table, result, you, ending) {
  const { winner, kind, how, points, tokens } = result;
  const loser = who(table, you, other(winner));
  const cause =
    how === "give_up" ? `${loser} gave up.` : how === "bear_off" || !ending ? "" : sentence(ending, table, you);
  const score = scoreAt(table);
  const summary = score
    ? `${how === "forfeit" ? "Until then it was" : "It ended"} ${scoreText(table, you, score)}.`
    : `${capital(winName(kind))}${(table.cube?.value ?? 1) > 1 ? ` with the cube at ${table.cube?.value}` : ""}: ${counted(points, "point")}.`;
  const rows = SEATS.map((seat) => {
    const { rating, rating_change } = table.seats[seat] ?? {};
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, named(namesAt(table)[seat])),
      tokens > 0 && h("td", {}, `${signed(seat === winner ? tokens : -tokens)} tokens`),
      typeof rating_change === "number" &&
        h("td", {}, `rating ${Math.round(rating ?? 0)} (${signed(rating_change, 1)})`),
    );
  });
  return [
    h("h2", {}, named(who(table, you, winner)), table.match ? " won the match" : " won"),
    h("p", {}, `${cause} ${summary}`),
    (tokens > 0 || table.terms.rated) && h("table", { class: "payout" }, h("tbody", {}, rows)),
    you && tokens > 0 && boot.me && h("p", { class: "muted" }, `You now have ${counted(boot.me.tokens, "token")}.`),
    you && rematchForm(table, you),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button", href: `/t/${table.id}/replay?review` }, "Review"),
      h("a", { class: "button", href: `/t/${table.id}/replay` }, "Replay"),
      button("Check the dice", () => attempt(() => checkDice(table, you))),
    ),
  ];
}

/** It looks at the new table now and then, since that table's being cancelled sends no frame to this one. @param {string} name @param {string} rematchId */
function rematchOffer(name, rematchId) {
  const offer = h("p", { role: "status" }, named(name), " asks for a rematch.");
  const look = async () => {
    const rematch = await get(`/tables/${rematchId}`).catch(() => null);
    if (rematch?.status === "cancelled") offer.textContent = "The rematch was called off.";
    else if (offer.isConnected && rematch?.status !== "finished") setTimeout(look, OFFER_POLL_MS);
  };
  look();
  return offer;
}

/** @param {Table} table @param {Seat} you */
function rematchForm(table, you) {
  const { rematch } = table;
  const form = h(
    "form",
    {},
    rematch && rematch.player !== table.seats[you]?.id && rematchOffer(namesAt(table)[other(you)], rematch.id),
    h(
      "div",
      { class: "row" },
      h("button", { class: "primary" }, "Rematch"),
      h("a", { class: "button", href: "/" }, "Lobby"),
    ),
  );
  return onSubmit(form, async () => location.assign(`/t/${(await post(`/tables/${table.id}/rematch`)).id}`));
}
