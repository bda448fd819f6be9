// The card after a game: the result, the tokens, and what to do next.

import { other, SEATS } from "../board/sides.js";
import { h, icon, named } from "../lib/dom.js";
import { later } from "../lib/later.js";
import { grouped, tr, trc, trn } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { pointsText, signed, tokensText } from "../lib/words.js";
import { namesAt, ownSeat, scoreAt } from "../widgets/tables/seats.js";
import { awaitingLink } from "../widgets/tournaments/awaiting-match.js";
import { accuracyRow } from "./accuracy.js";
import { balanceLine } from "./balance.js";
import { cardOf } from "./card-parts.js";
import { motherText, scoreText, sentence } from "./core/narration.js";
import { onwardLink } from "./next-table.js";
import { rulingText, tournamentLine, tournamentLink } from "./pairing-cards.js";
import { rematchForm } from "./rematch.js";

const diceCheck = later(() => import("./dice-check.js"));

/**
 * @param {Table} table
 * @param {Result} result
 * @param {Seat | undefined} you
 * @param {GameEvent | undefined} ending the event that decided it, if it was no bear-off
 */
export function resultCard(table, result, you, ending) {
  const { kind, how, points, tokens } = result;
  const { winner } = table.verdict ?? result;
  const ruling = rulingText(table);
  const names = namesAt(table);
  const gaveUp =
    ownSeat(table, you) === other(result.winner)
      ? tr("You gave up.")
      : tr("{name} gave up.", { name: named(names[other(result.winner)]) });
  const otherwise = how === "mother" ? motherText(table, you, result.winner) : ending && sentence(ending, table, you);
  const told = how === "give_up" ? gaveUp : how !== "bear_off" && otherwise;
  const cause = table.ruling === null ? told : null;
  const score = scoreAt(table);
  const summary = score
    ? scoreText(table, you, score, how === "forfeit" ? "interrupted" : "final")
    : gameText(kind, table.cube?.value ?? 1, points);
  const replay = `/t/${table.id}/replay`;
  const onclick = () => attempt(async () => (await diceCheck()).checkDice(table, you));
  return cardOf(
    [
      table.terms.one_device &&
        h("p", { class: "across", "aria-hidden": true }, h("b", {}, headline(table, winner, undefined)), summary),
      table.pairing && tournamentLine(table.pairing),
      h("h2", {}, headline(table, winner, ownSeat(table, you))),
      ruling && h("p", { class: "caution" }, ruling),
      h("p", { class: "card-terms" }, cause, cause && " ", summary),
      h(
        "div",
        { class: "outcome" },
        h(
          "ul",
          { class: "payout" },
          SEATS.map((seat) => payout(table, { ...result, winner }, seat)),
        ),
        accuracyRow,
      ),
    ],
    [
      table.terms.jacoby &&
        kind !== "normal" &&
        points === table.cube?.value &&
        h("p", { class: "card-note" }, tr("Jacoby rule: the cube was not turned, so the win counts 1 point.")),
      !table.match && tokens < table.wager * points && h("p", { class: "card-note" }, capText(table, points)),
      you && tokens > 0 && balanceLine(),
      awaitingLink,
      table.pairing ? tournamentLink(table.pairing) : you && rematchForm(table, you),
      h(
        "div",
        { class: "toolbar" },
        h("a", { class: "button", href: `${replay}?review` }, icon("chart-line"), trc("verb", "Review")),
        h("a", { class: "button", href: replay }, icon("repeat"), tr("Replay")),
        h("button", { type: "button", onclick }, icon("dices"), tr("Check the dice")),
        you && table.terms.turn_days ? onwardLink : h("a", { class: "button", href: "/" }, icon("users"), tr("Lobby")),
      ),
    ],
  );
}

/** @param {Table} table @param {Result} result @param {Seat} seat */
function payout(table, { winner, tokens }, seat) {
  const { rating_after, rating_change } = table.seats[seat] ?? {};
  const won = seat === winner;
  return h(
    "li",
    { class: won ? "winner" : null },
    h("span", { class: `medal ${seat}` }, won && icon("trophy")),
    named(namesAt(table)[seat]),
    tokens > 0 &&
      h("b", {}, trn("{change} token", "{change} tokens", tokens, { change: signed(won ? tokens : -tokens) })),
    typeof rating_change === "number" &&
      h(
        "small",
        {},
        tr("rating {rating} ({change})", { rating: Math.round(rating_after ?? 0), change: signed(rating_change, 1) }),
      ),
  );
}

/** @param {Table} table @param {number} points */
function capText({ wager, limit }, points) {
  return trn(
    "{count} point at a wager of {wager} would be {tokens}, but this table's limit is {limit}.",
    "{count} points at a wager of {wager} would be {tokens}, but this table's limit is {limit}.",
    points,
    { wager, tokens: tokensText(wager * points), limit: grouped(limit) },
  );
}

/** @param {Table} table @param {Seat} winner @param {Seat | undefined} you */
function headline(table, winner, you) {
  if (winner === you) return table.match ? tr("You won the match") : tr("You won");
  const name = named(namesAt(table)[winner]);
  return table.match ? tr("{name} won the match", { name }) : tr("{name} won", { name });
}

/** @param {Kind} kind @param {number} cube @param {number} count of points */
function gameText(kind, cube, count) {
  const points = pointsText(count);
  if (cube === 1)
    return {
      normal: tr("A normal game: {points}.", { points }),
      gammon: tr("A gammon: {points}.", { points }),
      backgammon: tr("A backgammon: {points}.", { points }),
    }[kind];
  return {
    normal: tr("A normal game with the cube at {cube}: {points}.", { cube, points }),
    gammon: tr("A gammon with the cube at {cube}: {points}.", { cube, points }),
    backgammon: tr("A backgammon with the cube at {cube}: {points}.", { cube, points }),
  }[kind];
}
