// The director's results: one tap at the board, and a dialog for a ruling or a correction.

import { SEATS } from "../board/sides.js";
import { Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { announce, attempt } from "../lib/tell.js";
import { checkbox, field, wholeNumber } from "../widgets/ui/forms.js";
import { checkWhy, formDialog } from "./form-dialog.js";
import { change, latest } from "./tournament.js";

/** Pairings whose result is on its way: a second tap must not correct the first. @type {Set<number>} */
const sending = new Set();

/** @param {Api["PairingView"]} pairing @param {number} winner */
export async function enterWin({ id }, winner) {
  if (sending.has(id)) return;
  sending.add(id);
  await attempt(async () => {
    await change(`/pairings/${id}/result`, { winner });
    announce(tr("{name} won", { name: latest().entrants[winner].name }));
  }).finally(() => sending.delete(id));
}

/** @param {number} id */
function outcomeOf(id) {
  const { winner, how } = latest().pairings[id] ?? {};
  return String([winner, how]);
}

/** @param {number} id of a pairing */
export function askResult(id) {
  const { pairings, entrants, atBoard, may } = latest();
  const pairing = pairings[id];
  const sides = SEATS.map((seat) => ({ seat, ...entrants[pairing[seat] ?? pairing.white] }));
  let seen = outcomeOf(id);
  const winners = sides.map(({ id, name }) =>
    checkbox(tr("{name} wins", { name }), { type: "radio", name: "winner", value: id, checked: id === pairing.winner }),
  );
  const scores = sides.map(({ seat, name }) =>
    field(tr("Points of {name}", { name }), {
      name: seat,
      value: pairing.score?.[seat],
      placeholder: tr("Optional"),
      inputmode: "numeric",
      autocomplete: "off",
    }),
  );
  const content = [
    pairing.table_status === "playing" && h("p", { class: "caution" }, tr("This ends their match at once, unrated.")),
    h("div", { role: "radiogroup", "aria-label": tr("Winner") }, winners),
    atBoard && h("div", { class: "halves" }, scores),
    field(tr("Reason, which everyone sees"), { name: "reason", autocomplete: "off" }),
  ];
  const title = pairing.how ? tr("Correct the result") : tr("Rule a result");
  formDialog(title, content, tr("Save result"), ({ winner, reason, white, orange }) => {
    if (!winner) throw new Refusal({ code: "malformed", detail: tr("Choose the winner.") });
    if (may.as_moderator && !atBoard) checkWhy(reason);
    if (seen !== outcomeOf(id)) {
      seen = outcomeOf(id);
      const detail = tr("This match got a result while you were writing. Save again to replace it.");
      throw new Refusal({ code: "stale_seq", detail });
    }
    const score = (white || orange) && { white: wholeNumber(white, "score"), orange: wholeNumber(orange, "score") };
    const more = { ...(reason.trim() && { reason }), ...(score && { score }) };
    return change(`/pairings/${id}/result`, { winner: Number(winner), ...more });
  });
}
