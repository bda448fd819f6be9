// The card on which two seated players agree to the terms.

import { other } from "../board/sides.js";
import { boot, get } from "../lib/api.js";
import { h, named } from "../lib/dom.js";
import { tr, trn } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { sentences, shownName, signed, termsText } from "../lib/words.js";
import { confirmTerms, dealOf } from "../widgets/tables/confirming.js";
import { onSubmit } from "../widgets/ui/forms.js";
import { cardOf } from "./card-parts.js";
import { confirmDeadline, tournamentLine, tournamentLink } from "./pairing-cards.js";
import { leaveButton } from "./seating.js";

/** The deal on offer, and the sentences that say how it differs from the one before. */
let offered = { table: /** @type {Table | null} */ (null), changes: /** @type {string[]} */ ([]) };

/**
 * Note the deal that a table now offers.
 * @param {Table} table
 * @param {Seat} you
 * @returns {boolean} whether it replaces another deal
 */
export function followDeal(table, you) {
  const before = offered.table;
  if (table.status !== "waiting" || !table.seats.orange || (before && dealOf(before) === dealOf(table))) return false;
  offered = { table, changes: before ? differences(before, table, other(you)) : [] };
  return Boolean(before);
}

/** @param {Table} before @param {Table} table @param {Seat} opponent */
function differences(before, table, opponent) {
  const [was, is] = [before.seats[opponent], table.seats[opponent]];
  return [
    was?.id !== is?.id && tr("The terms have changed: your opponent was {name}.", { name: shownName(was?.name ?? "") }),
    before.wager !== table.wager &&
      tr("The terms have changed: the wager was {old} and is now {now}.", { old: before.wager, now: table.wager }),
    before.limit !== table.limit &&
      tr("The limit was {old} and is now {now}.", { old: before.limit, now: table.limit }),
  ].filter((text) => text !== false);
}

/** @param {Table} table @param {Seat} you */
export function confirmCard(table, you) {
  const [me, opponent] = [table.seats[you], table.seats[other(you)]];
  const { wager, limit, pairing } = table;
  const tokens = boot.me?.tokens ?? limit;
  const facts = h(
    "dl",
    { class: "facts" },
    h("div", {}, h("dt", {}, tr("Wager")), h("dd", {}, wager)),
    h("div", {}, h("dt", {}, tr("Limit")), h("dd", {}, limit)),
  );
  const cautions = sentences(
    ...(me?.ready ? [] : offered.changes),
    me?.lapsed &&
      (pairing?.arranged ? tr("Your confirmation has lapsed.") : tr("Your confirmation lapsed while you were away.")),
    tokens < limit &&
      trn(
        "You can no longer cover the limit of {limit}: you have {count} free token. Play cannot start until you can.",
        "You can no longer cover the limit of {limit}: you have {count} free tokens. Play cannot start until you can.",
        tokens,
        { limit },
      ),
  );
  const name = () => named(opponent?.name ?? "");
  const confirm = h(
    "button",
    { class: "primary", "data-costly": true, disabled: me?.ready || tokens < limit },
    me?.ready ? tr("Confirmed") : tr("Confirm and play"),
  );
  const form = h("form", {}, h("div", { class: "row" }, confirm, !pairing && leaveButton(table, tr("Leave"))));
  const theirs = opponent?.ready
    ? tr("{name} has confirmed.", { name: name() })
    : opponent?.lapsed && !pairing?.arranged
      ? tr("{name} went away, and must confirm again.", { name: name() })
      : tr("{name} has not confirmed yet.", { name: name() });
  return cardOf(
    [
      pairing && tournamentLine(pairing),
      h("h2", {}, tr("You play {name}", { name: name() })),
      cautions.length > 0 && h("p", { class: "caution", role: "alert" }, cautions),
      h("p", { class: "card-terms" }, termsText(table)),
      !pairing && h("p", {}, stakeText(table)),
      moneyRules(table),
      table.terms.rated && ratingAtStake(table),
    ],
    [
      !pairing && facts,
      onSubmit(form, () => confirmTerms(table, you)),
      h("p", { class: "card-note" }, theirs, " ", pairing ? confirmDeadline(table, you) : advice(table, you)),
      pairing && tournamentLink(pairing, "quiet"),
    ],
  );
}

/** @param {Table} table @param {Seat} you */
function advice({ seats, terms, confirm_ms_left }, you) {
  if (seats[you]?.ready)
    return terms.turn_days
      ? tr("You can close this page: the game starts without you.")
      : tr("Your confirmation holds while you stay on this page.");
  return you === "orange" && confirm_ms_left !== null && tr("Your seat is kept for ten minutes while you decide.");
}

/** @param {Table} table */
function stakeText({ wager, match, cube, terms }) {
  if (!wager)
    return match || !terms.cube ? tr("No tokens are at stake.") : tr("No tokens are at stake, so there is no cube.");
  if (match)
    return trn("The winner of the match gets {count} token.", "The winner of the match gets {count} tokens.", wager);
  return cube
    ? tr(
        "Gammons and the cube multiply the wager, but you cannot lose more than the limit, which is held during the game.",
      )
    : tr("Gammons multiply the wager, but you cannot lose more than the limit, which is held during the game.");
}

/** @param {Table} table */
function moneyRules({ terms, cube }) {
  const text = sentences(
    terms.jacoby && tr("Jacoby rule: until the cube is turned, every win counts 1 point."),
    terms.beavers && tr("Beavers: whoever is doubled may redouble at once and keep the cube."),
  );
  return cube && text ? h("p", { class: "money-rules" }, text) : null;
}

/** @param {Table} table */
function ratingAtStake(table) {
  const line = h("p", {}, tr("Rating at stake: …"));
  attempt(async () => {
    /** @type {Stakes} */
    const { rating } = await get(`/tables/${table.id}/stakes`);
    /** @param {Kind} kind */
    const swing = (kind) =>
      tr("{won} or {lost}", { won: signed(rating?.win[kind] ?? 0, 1), lost: signed(rating?.lose[kind] ?? 0, 1) });
    const swings = { normal: swing("normal"), gammon: swing("gammon"), backgammon: swing("backgammon") };
    line.textContent = table.match
      ? tr("Rating at stake: {normal}.", swings)
      : table.game.kinds.includes("backgammon")
        ? tr("Rating at stake: {normal}; with a gammon {gammon}; with a backgammon {backgammon}.", swings)
        : tr("Rating at stake: {normal}; with a gammon {gammon}.", swings);
  });
  return line;
}
