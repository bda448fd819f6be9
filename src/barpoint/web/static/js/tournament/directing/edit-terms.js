// The dialog that edits a tournament's name and terms.

import { tr } from "../../lib/messages.js";
import { TermsForm } from "../../widgets/tournament-terms/terms-form.js";
import { openDialog } from "../../widgets/ui/dialog.js";
import { checkWhy, whyField } from "../form-dialog.js";
import { change, latest } from "../tournament.js";

/** The options of which a tournament has only one. */
const TIMERS = ["turn_seconds", "clock", "turn_days"];
const AFTER_THE_START = ["name", "length", "lengths", "consolation_length", "season", "starts_at"];

/**
 * Return only the options that were changed, so that the rest stay as another device may have set them.
 * @param {Record<string, unknown>} before
 * @param {Record<string, unknown>} after
 */
function changesBetween(before, after) {
  /** @param {string} name */
  const differs = (name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]);
  const { status } = latest().view;
  if (status === "open" && ["format", "venue"].some(differs)) return after;
  const names = status === "open" ? Object.keys(after) : AFTER_THE_START;
  const changed = names.filter((name) => (TIMERS.includes(name) ? TIMERS.some(differs) : differs(name)));
  return Object.fromEntries(changed.map((name) => [name, after[name]]));
}

export function askTerms() {
  const { view, may } = latest();
  const terms = new TermsForm(tr("Save"), async (options, { reason }) => {
    if (may.as_moderator) checkWhy(reason);
    await change("", { ...changesBetween(before, options), reason }, "PATCH");
    dialog.close();
  });
  terms.edit(view);
  const before = terms.options();
  if (may.as_moderator) terms.form.lastElementChild?.before(whyField());
  const dialog = openDialog(tr("Edit the tournament"), terms.form);
}
