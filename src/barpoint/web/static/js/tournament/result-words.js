// A match and its result in words.

import { tr } from "../lib/messages.js";
import { dotted, scoreline } from "../lib/words.js";

/** @typedef {import("./tournament.js").Tournament} Tournament */
/** @typedef {Api["PairingView"]} Pairing */
/** @typedef {Pick<Pairing, "winner" | "score">} Result */

/** A word joiner keeps a score on one line. */
const UNBROKEN_DASH = "–\u2060";

/** Return the other player of a match that has two. @param {Pairing} pairing @param {number | null} entrant */
export const opponentIn = ({ white, orange }, entrant) => /** @type {number} */ (entrant === white ? orange : white);

/** @param {Tournament} tournament @param {Pairing} pairing */
export function matchText({ entrants }, { white, orange }) {
  if (orange === null) return tr("{name} has a bye", { name: entrants[white].name });
  return tr("{white} against {orange}", { white: entrants[white].name, orange: entrants[orange].name });
}

/**
 * Say who won a match, and by what score.
 * @param {Tournament} tournament @param {Pairing} pairing @param {Result} result such as a player's report
 */
export function resultText({ entrants }, pairing, { winner, score } = pairing) {
  if (winner === null) return tr("No result");
  const names = { name: entrants[winner].name, opponent: entrants[opponentIn(pairing, winner)].name };
  const points = score && [score.white, score.orange].sort((a, b) => b - a);
  return dotted(tr("{name} won against {opponent}", names), points && scoreline(...points).replace("–", UNBROKEN_DASH));
}

/** Say how a match stands, to someone whose page showed something else. @param {Tournament} tournament @param {number} id */
export function changedText(tournament, id) {
  const pairing = tournament.pairings[id];
  if (!pairing) return tr("That match is no longer in the draw. Nothing was saved.");
  return tr("Nothing was saved, because this match changed meanwhile. It now stands as: {result}", {
    result: resultText(tournament, pairing),
  });
}
