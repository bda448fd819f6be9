// A pairing's control for its recorded match.

import { request } from "../lib/api.js";
import { h, icon } from "../lib/dom.js";
import { tr, trc } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { confirmed } from "../widgets/ui/dialog.js";

/** @param {string} tournament @param {number} pairing */
async function detach(tournament, pairing) {
  const text = tr("The match stays in the library of whoever recorded it.");
  if (await confirmed(tr("Remove the link to this review?"), text, tr("Remove")))
    await request("DELETE", `/tournaments/${tournament}/pairings/${pairing}/record`);
}

/**
 * Make the button that removes the link or, on a player's own decided match, the link that records it. The other
 * matches are listed on the page for recording, which keeps their cards plain.
 * @param {import("./tournament.js").Tournament} tournament
 * @param {Api["PairingView"]} pairing
 * @param {boolean} mine
 */
export function recordControl({ view }, { id, record, how }, mine) {
  if (!record) {
    const href = `/record?${new URLSearchParams({ pairing: `${view.id}/${id}` })}`;
    return mine && how && h("a", { class: "button quiet", href }, trc("a match, move by move", "Record"));
  }
  const [label, onclick] = [tr("Remove the link to this review"), () => attempt(() => detach(view.id, id))];
  return h("button", { type: "button", class: "quiet", "aria-label": label, title: label, onclick }, icon("x"));
}
