// Before the start: who has entered, and how to bring more.

import { byId, fill, formById, h, icon, redraw } from "../lib/dom.js";
import { figure, tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { onClick } from "../widgets/site/controls.js";
import { onSubmit, showProblem } from "../widgets/ui/forms.js";
import { askMember } from "./directing/add-member.js";
import { askRename } from "./directing/entrants.js";
import { enterList } from "./directing/name-list.js";
import { askBefore } from "./form-dialog.js";
import { invitation, scanAdvice } from "./invitation.js";
import { childrenFor } from "./keyed.js";
import { latest, withdraw } from "./tournament.js";

const form = formById("names-form");
const typed = /** @type {HTMLTextAreaElement} */ (form.elements.namedItem("text"));

onSubmit(form, () => {
  const sent = typed.value;
  return enterList(sent, () => {
    // On a slow line the next name may have been begun.
    if (typed.value.startsWith(sent)) typed.value = typed.value.slice(sent.length).trimStart();
  });
});

onClick("add-member", askMember);

/** Return whether the box holds names that were not entered, and if so say it in the form. */
export function hasUnsentNames() {
  if (typed.value.trim()) showProblem(form, tr("Add these players first, or clear the box."), "text");
  return Boolean(typed.value.trim());
}

/** @param {string} picture @param {string} label @param {() => unknown} act */
const rowButton = (picture, label, act) =>
  h("button", { type: "button", class: "quiet", "aria-label": label, onclick: () => attempt(act) }, icon(picture));

/** Remove an entrant, asking first unless it is only a typed name, which is soon typed again. @param {Api["EntrantView"]} entrant */
async function remove({ id, name, player, unclaimed }) {
  if ((player === null || unclaimed) && !latest().may.as_moderator) return withdraw(id);
  const [title, text] = [tr("Withdraw {name}?", { name }), tr("They can enter again until the start.")];
  await askBefore({ title, text, label: tr("Withdraw") }, (reason) => withdraw(id, reason));
}

/** @param {import("./tournament.js").Tournament} tournament */
export function drawRegistration(tournament) {
  const { view, may, atBoard } = tournament;
  byId("registration").hidden = view.status !== "open";
  if (view.status !== "open") return;
  form.hidden = !(atBoard && may.direct);
  byId("inviting").hidden = !(may.add && view.terms.invited_only && !atBoard);
  const most = { count: view.entrant_count, most: view.most_entrants };
  fill(byId("entrant-count"), 2 * most.count > most.most ? tr("{count} of {most}", most) : figure(most.count));
  redraw(byId("invitation"), scanAdvice(), invitation);
  const ids = view.entrants.map(({ id }) => id);
  childrenFor(byId("entrants"), ids, () => h("li")).forEach((row, index) => {
    const entrant = view.entrants[index];
    const removable = may.direct && may.withdraw.includes(entrant.id);
    const { id, name } = entrant;
    const renamable = may.rename.includes(id);
    redraw(row, [entrant, removable, renamable], () => [
      tournament.link(entrant.id),
      entrant.rating && !entrant.guest ? h("small", {}, Math.round(entrant.rating)) : null,
      entrant.newcomer && h("span", { class: "chip" }, tr("New member")),
      renamable && rowButton("pencil", tr("Rename {name}", { name }), () => askRename([id])),
      removable && rowButton("x", tr("Remove {name}", { name }), () => remove(entrant)),
    ]);
  });
}
