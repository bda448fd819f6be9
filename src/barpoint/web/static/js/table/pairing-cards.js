// The parts of a table that belong to its tournament.

import { other } from "../board/sides.js";
import { byId, fill, h, named, set } from "../lib/dom.js";
import { SEPARATOR, tr } from "../lib/messages.js";
import { sentences } from "../lib/words.js";
import { namesAt } from "../widgets/tables/seats.js";
import { awaitingLink } from "../widgets/tournaments/awaiting-match.js";
import { countdown } from "../widgets/tournaments/countdown.js";
import { roundName, rulingWords } from "../widgets/tournaments/tournament-words.js";
import { cardOf } from "./card-parts.js";

/** @typedef {NonNullable<Table["pairing"]>} Pairing */

/**
 * The newest table received, and the time by which its players must confirm.
 * @type {{table?: Table, deadline: number}}
 */
let heard = { deadline: 0 };

/** Update the deadline for confirming, which the director may extend. @param {Table} table */
export function followConfirmDeadline(table) {
  if (table !== heard.table) heard = { table, deadline: Date.now() + (table.show_ms_left ?? 0) };
}

/** @param {Pairing} pairing */
const title = (pairing) =>
  pairing.arranged
    ? pairing.name
    : tr("{tournament}: {round}", { tournament: pairing.name, round: roundName(pairing) });

/** Show the tournament and the round above the board. @param {Pairing} pairing */
export function nameTournament(pairing) {
  fill(set(byId("event"), { href: `/tournaments/${pairing.tournament}` }), title(pairing)).after(SEPARATOR);
}

/** @param {Pairing} pairing */
export const tournamentLine = (pairing) => h("p", { class: "card-event" }, title(pairing));

/** @param {Pairing} pairing @param {string} [look] */
export const tournamentLink = ({ tournament }, look = "primary") =>
  h("a", { class: `button ${look}`, href: `/tournaments/${tournament}` }, tr("Back to the tournament"));

/** Return the warning about a walkover, with a countdown to it. @param {Table} table @param {Seat} you */
export function confirmDeadline({ seats, pairing }, you) {
  if (pairing?.arranged)
    return seats[you]?.ready
      ? tr("Your confirmation holds for ten minutes, while you stay on this page.")
      : tr("The match starts when you have both confirmed. Until then nobody is timed.");
  const words = seats[you]?.ready
    ? tr("If they do not in time, you win by walkover.")
    : tr("Confirm in time, or lose by walkover.");
  return [words, " ", countdown(() => heard.deadline)];
}

/** What the server stores, in English, in place of a reason. */
const NO_REASON = "No reason was given.";

/** Say who ruled on this match and why, as the ruling stands now. It is null if nobody did. @param {Table} table */
export function rulingText({ ruling, verdict }) {
  if (!verdict && ruling === null) return null;
  const words = rulingWords(verdict ?? { reason: ruling === NO_REASON ? null : ruling, by_moderator: false });
  return sentences(Boolean(verdict?.reversed) && tr("The result was changed."), words);
}

/**
 * Make the card for a tournament match that ended without being played.
 * @param {Table} table
 * @param {Pairing} pairing
 * @param {Seat | undefined} you
 * @param {GameEvent | undefined} ending
 */
export function unplayedCard(table, pairing, you, ending) {
  const [heading, text] = unplayedWords(table, you, ending?.type === "cancelled" ? ending.why : null);
  return cardOf(
    [tournamentLine(pairing), h("h2", {}, heading), h("p", {}, text)],
    [awaitingLink, tournamentLink(pairing)],
  );
}

/** @param {Table} table @param {Seat | undefined} you @param {string | null} why */
function unplayedWords(table, you, why) {
  /** @param {Seat} seat */
  const name = (seat) => named(namesAt(table)[seat]);
  const decided = table.verdict ?? table.result;
  if (decided) {
    const { winner } = decided;
    return [
      winner === you ? tr("You won the match") : tr("{name} won the match", { name: name(winner) }),
      rulingText(table),
    ];
  }
  if (why === "called_off") return [tr("This match was called off"), tr("The tournament's page says what comes next.")];
  if (why !== "expired") return [tr("Walkover"), tr("This match will not be played.")];
  const { white, orange } = table.seats;
  if (table.pairing?.arranged) return [tr("Walkover: both lost"), tr("The match was not played by its date.")];
  if (white?.ready === orange?.ready) return [tr("Walkover: both lost"), tr("Neither player confirmed in time.")];
  const winner = white?.ready ? "white" : "orange";
  return [
    winner === you ? tr("You win by walkover") : tr("{name} wins by walkover", { name: name(winner) }),
    other(winner) === you
      ? tr("You did not confirm in time.")
      : tr("{name} did not confirm in time.", { name: name(other(winner)) }),
  ];
}
