// The director's results: one tap at the board, and a dialog to rule, correct or clear one.

import { h } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { announce, attempt, note } from "../../lib/tell.js";
import { field } from "../../widgets/ui/forms.js";
import { checkWhy, formDialog } from "../form-dialog.js";
import { resultFields, resultFrom } from "../result-fields.js";
import { sendResult } from "../send-result.js";
import { isStale, latest } from "../tournament.js";
import { confirmClearing, confirmCorrection } from "./corrections.js";
import { offerUndo } from "./undo.js";

/** @typedef {Api["PairingView"]} Pairing */

/** Enter the result of an undecided match. @param {Pairing} pairing @param {number} winner @param {Pairing["score"]} [score] */
export function enterWin(pairing, winner, score) {
  return attempt(async () => {
    if (!(await sendResult(pairing, { winner, score }))) return;
    note("");
    announce(tr("{name} won", { name: latest().entrants[winner].name }));
    offerUndo({ id: pairing.id, winner });
  });
}

/** Return false if the director thinks better of it. @param {Pairing} pairing @param {Record<string, string>} values */
async function save(pairing, values) {
  const { may, atBoard } = latest();
  const result = { ...resultFrom(values), reason: values.reason.trim() };
  if (may.as_moderator && !atBoard) checkWhy(result.reason);
  const corrects = pairing.how && result.winner !== pairing.winner && may.rule.includes(pairing.id);
  const agreed = corrects ? await confirmCorrection(pairing.id) : {};
  return agreed !== null && sendResult(pairing, { ...result, ...agreed });
}

/** Return false if the director thinks better of it. @param {Pairing} pairing @param {string} reason */
async function clear(pairing, reason) {
  return (await confirmClearing(pairing.id)) && sendResult(pairing, { reason }, "DELETE");
}

/**
 * Whether the reader can open a pairing's dialog. At the board a score can be added even once the winner is fixed.
 * @param {import("../tournament.js").Tournament} tournament @param {Pairing} pairing
 */
export function mayOpenResult({ may, atBoard, view, me }, { id, how, white, orange }) {
  const amendable = atBoard && may.direct && !view.cancelled && (how === "played" || how === "ruling");
  return may.rule.includes(id) || (amendable && ![white, orange].includes(me));
}

/** @param {number} id of a pairing */
export function askResult(id) {
  const tournament = latest();
  let seen = tournament.pairings[id];
  const clearable = seen.how && tournament.may.clear.includes(id);
  const content = [
    seen.table_status === "playing" && h("p", { class: "caution" }, tr("This ends their match at once, unrated.")),
    !tournament.may.rule.includes(id) &&
      h("p", { class: "caution" }, tr("It is too late to change the winner, but not the score or the reason.")),
    ...resultFields(tournament, seen, seen),
    field(tr("Reason, which everyone sees"), { name: "reason", value: seen.reason, autocomplete: "off" }),
  ];
  const title = seen.how ? tr("Correct the result") : tr("Rule a result");
  const form = formDialog(title, content, tr("Save result"), async (values, pressed) => {
    try {
      return await (pressed === "clear" ? clear(seen, values.reason) : save(seen, values));
    } catch (refusal) {
      // The refusal says how the match stands, so saving again replaces it knowingly.
      if (isStale(refusal)) seen = latest().pairings[id] ?? seen;
      throw refusal;
    }
  });
  if (clearable) form.append(h("button", { value: "clear", class: "danger" }, tr("Clear the result")));
}
