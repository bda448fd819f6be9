// The dialog in which a player reports their match's winner and score.

import { tr } from "../lib/messages.js";
import { formDialog } from "./form-dialog.js";
import { resultFields, resultFrom } from "./result-fields.js";
import { sendResult } from "./send-result.js";
import { latest } from "./tournament.js";

/** @param {number} id of a pairing @param {import("./result-words.js").Result} [shown] at first */
export function askReport(id, shown) {
  const tournament = latest();
  const pairing = tournament.pairings[id];
  const mine = pairing.reports.find(({ by }) => by === tournament.me);
  const fields = resultFields(tournament, pairing, shown ?? mine ?? pairing);
  formDialog(tr("Report the result"), fields, tr("Send"), (values) => sendResult(pairing, resultFrom(values)));
}
