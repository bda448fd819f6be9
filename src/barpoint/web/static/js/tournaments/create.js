// The dialog that creates a tournament, afresh or as a copy of an earlier one.

import { post } from "../lib/api.js";
import { tr } from "../lib/messages.js";
import { TermsForm } from "../widgets/tournament-terms/terms-form.js";
import { openDialog } from "../widgets/ui/dialog.js";

/** The tournament that is being run again, whose players are then offered first. */
let after = "";
/** There is only one, so it keeps what was typed while its dialog is closed. */
const terms = new TermsForm(tr("Create tournament"), async (options) => {
  location.assign(`/tournaments/${(await post("/tournaments", options)).id}${after}`);
  terms.form.inert = true; // a second press, while the next page loads, would create another
});
terms.season.offer();
addEventListener("pageshow", () => {
  terms.form.inert = false;
});

export function openCreation() {
  if (!terms.form.closest("dialog[open]")) openDialog(tr("New tournament"), terms.form);
}

/** @param {string} season its id */
export function createInSeason(season) {
  terms.season.offer(season);
  openCreation();
}

/** The same weekday and time of day, whatever daylight saving does meanwhile. @param {number} at @param {number} earliest */
function nextWeek(at, earliest) {
  const date = new Date(at);
  do date.setDate(date.getDate() + 7);
  while (date.getTime() < earliest);
  return date.getTime();
}

/** @param {Api["TournamentView"]} earlier */
export function runAgain(earlier) {
  terms.season.offer(earlier.terms.season);
  after = earlier.official ? `?after=${earlier.id}` : "";
  // Past evenings are entered one after another.
  const earliest = earlier.backdated ? 0 : Date.now();
  terms.fill({ ...earlier, starts_at: earlier.starts_at && nextWeek(earlier.starts_at, earliest) });
  openCreation();
}
