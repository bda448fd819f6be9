// The questions that come before a correction, so that it never changes a pairing silently.

import { get } from "../../lib/api.js";
import { tr } from "../../lib/messages.js";
import { andList, sentences } from "../../lib/words.js";
import { choose, confirmed } from "../../widgets/ui/dialog.js";
import { latest, path } from "../tournament.js";

/** Ask the server whose matches follow from a result. @param {number} id of a pairing */
async function consequences(id) {
  /** @type {Api["Correction"]} */
  const { entrants, may_pair_again } = await get(`${path}/pairings/${id}/correction`);
  const names = andList(entrants.map((entrant) => latest().entrants[entrant]?.name));
  return { text: names && tr("This changes the matches of {names}.", { names }), may_pair_again };
}

/** @param {boolean} mayPairAgain */
function askAboutRound(mayPairAgain) {
  const { round } = latest().view;
  const keep = { label: tr("Correct it, and keep the pairings"), value: { pair_again: false }, primary: true };
  const again = { label: tr("Correct it, and pair round {round} again", { round }), value: { pair_again: true } };
  const text = sentences(
    tr("Round {round} is already paired.", { round }),
    mayPairAgain
      ? tr("If you pair it again, anyone may get another opponent.")
      : tr("One of its matches has begun, so its pairings stand."),
  );
  return choose(tr("Correct the result?"), text, mayPairAgain ? [keep, { ...again, costly: true }] : [keep]);
}

/**
 * Ask whether to give a match another winner, if other matches follow from it.
 * @param {number} id of a pairing
 * @returns {Promise<{pair_again?: boolean} | null>} what to send with the result, or null to leave it
 */
export async function confirmCorrection(id) {
  const { text, may_pair_again } = await consequences(id);
  if (!text) return {};
  if (latest().view.format === "swiss") return askAboutRound(may_pair_again);
  return (await confirmed(tr("Correct the result?"), text, tr("Correct it"))) ? {} : null;
}

/** Ask whether to clear a result, if other matches follow from it. @param {number} id of a pairing */
export async function confirmClearing(id) {
  const { text } = await consequences(id);
  if (!text) return true;
  const { format, round } = latest().view;
  const swiss = format === "swiss" && tr("This takes back the pairings of round {round}.", { round });
  return confirmed(tr("Clear the result?"), swiss || text, tr("Clear it"));
}
