// The card after a game: the result, the tokens, and what to do next.

import { other, SEATS } from "../board/sides.js";
import { boot, post } from "../lib/api.js";
import { button, h, named } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { attempt } from "../lib/tell.js";
import { capital, counted, signed, winName } from "../lib/words.js";
import { checkDice } from "./dice-check.js";
import { sentence, who } from "./narration.js";
import { namesAt } from "./plates.js";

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
  const score = table.match?.score;
  const summary = score
    ? `The score is ${score[winner]} to ${score[other(winner)]}.`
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

/** @param {Table} table @param {Seat} you */
function rematchForm(table, you) {
  const asked = table.rematch && table.rematch.player !== table.seats[you]?.id;
  const form = h(
    "form",
    {},
    asked && h("p", { role: "status" }, named(namesAt(table)[other(you)]), " asks for a rematch."),
    h(
      "div",
      { class: "row" },
      h("button", { class: "primary" }, "Rematch"),
      h("a", { class: "button", href: "/" }, "Lobby"),
    ),
  );
  return onSubmit(form, async () => location.assign(`/t/${(await post(`/tables/${table.id}/rematch`)).id}`));
}
