// Before the start: who has entered, and how to bring more.

import { byId, fill, formById, h, icon, redraw } from "../lib/dom.js";
import { figure, tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { codeToScan, linkToShare } from "../widgets/people/invite.js";
import { onSubmit, showProblem } from "../widgets/ui/forms.js";
import { askBefore } from "./form-dialog.js";
import { childrenFor } from "./keyed.js";
import { change, latest, path, withdraw } from "./tournament.js";

const form = formById("names-form");
const typed = /** @type {HTMLTextAreaElement} */ (form.elements.namedItem("names"));

onSubmit(form, async () => {
  const sent = typed.value;
  const names = sent.split("\n").filter((name) => name.trim());
  if (!names.length) return showProblem(form, tr("Type or paste the players' names, one a line."), "names");
  await change("/entries", { names });
  // On a slow line the next name may have been begun.
  if (typed.value.startsWith(sent)) typed.value = typed.value.slice(sent.length).trimStart();
});

/** If so, the form says it. */
export function hasUnsentNames() {
  if (typed.value.trim()) showProblem(form, tr("Add these players first, or clear the box."), "names");
  return Boolean(typed.value.trim());
}

export function invitation() {
  const { view, atBoard } = latest();
  const advice = view.status === "open" && !atBoard ? tr("Scan to enter.") : tr("Scan to follow the results.");
  return [codeToScan(`/api${path}/qr.svg`, advice), linkToShare(path)];
}

/** A typed name is soon typed again; a member would have to come back. @param {Api["EntrantView"]} entrant */
async function remove({ id, name, player }) {
  if (player === null && !latest().may.as_moderator) return withdraw(id);
  const [title, text] = [tr("Withdraw {name}?", { name }), tr("They can enter again until the start.")];
  await askBefore({ title, text, label: tr("Withdraw") }, (reason) => withdraw(id, reason));
}

/** @param {import("./tournament.js").Tournament} tournament */
export function drawRegistration(tournament) {
  const { view, may, atBoard } = tournament;
  byId("registration").hidden = view.status !== "open";
  if (view.status !== "open") return;
  form.hidden = !(atBoard && may.direct);
  const most = { count: view.entrant_count, most: view.most_entrants };
  fill(byId("entrant-count"), 2 * most.count > most.most ? tr("{count} of {most}", most) : figure(most.count));
  redraw(byId("invitation"), view.id, invitation);
  const ids = view.entrants.map(({ id }) => id);
  childrenFor(byId("entrants"), ids, () => h("li")).forEach((row, index) => {
    const entrant = view.entrants[index];
    const removable = may.direct && may.withdraw.includes(entrant.id);
    const label = tr("Remove {name}", { name: entrant.name });
    const onclick = () => attempt(() => remove(entrant));
    redraw(row, [entrant, removable], () => [
      tournament.link(entrant.id),
      entrant.rating && !entrant.guest ? h("small", {}, Math.round(entrant.rating)) : null,
      removable && h("button", { type: "button", class: "quiet", "aria-label": label, onclick }, icon("x")),
    ]);
  });
}
