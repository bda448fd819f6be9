// The dialog in which a director enters someone who has an account.

import { get, Refusal } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { tr, trn } from "../../lib/messages.js";
import { note } from "../../lib/tell.js";
import { tokensText } from "../../lib/words.js";
import { confirmed } from "../../widgets/ui/dialog.js";
import { field } from "../../widgets/ui/forms.js";
import { directingDialog } from "../form-dialog.js";
import { change, latest } from "../tournament.js";

/**
 * Find a player by their account's name, or by the link to their profile, since guests may share a name.
 * @param {string} typed
 * @returns {Promise<number>} their id
 */
async function playerId(typed) {
  const linked = /\/players\/(\d+)/.exec(typed);
  return linked ? Number(linked[1]) : (await get(`/players?${new URLSearchParams({ name: typed })}`)).id;
}

/**
 * Send an entry. If its player must agree to the fee, offer to invite them, and return false if that is declined.
 * @param {{players?: number[], entrants?: number[], reason?: string}} entry
 * @param {number | null} player whom it enters
 * @param {string} done what to say once they are in
 */
export async function enterOrInvite(entry, player, done) {
  try {
    await change("/entries", entry);
    note(done);
  } catch (refusal) {
    if (!(refusal instanceof Refusal && refusal.code === "agreement_needed")) throw refusal;
    if (!(await confirmed(tr("Invite this player?"), refusal.message, tr("Invite")))) return false;
    await change("/invitations", { players: [player], reason: entry.reason });
    note(tr("The invitation is sent. They are in once they accept it."));
  }
  return true;
}

export function askMember() {
  const { fee } = latest().view.terms;
  const text = fee
    ? tr("They get a notice, and pay the fee of {tokens}.", { tokens: tokensText(fee) })
    : tr("They get a notice.");
  const content = [
    field(tr("Their account's name, or their profile's link"), { name: "name", autocomplete: "off", dir: "auto" }),
    h("p", { class: "muted" }, text),
  ];
  directingDialog(tr("Enter a member"), content, tr("Enter this member"), async ({ name, reason }) => {
    const player = await playerId(name);
    const done = trn("{count} player entered.", "{count} players entered.", 1);
    return enterOrInvite({ players: [player], reason }, player, done);
  });
}
