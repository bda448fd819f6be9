// At the board, someone whose name the director typed picks it on their phone, and can then report their results.

import { ensureMe } from "../lib/api.js";
import { byId, fill, h } from "../lib/dom.js";
import { locale, tr } from "../lib/messages.js";
import { searchable } from "../lib/search.js";
import { attempt } from "../lib/tell.js";
import { onClick } from "../widgets/site/controls.js";
import { confirmed, openDialog } from "../widgets/ui/dialog.js";
import { change, latest } from "./tournament.js";

const FEW_NAMES = 8;

/** @param {Api["EntrantView"]} entrant @param {HTMLDialogElement} list to close once the name is theirs */
async function pick({ id, name }, list) {
  const text = tr("This phone will report their results. Only the director can undo that.");
  if (!(await confirmed(tr("Are you {name}?", { name }), text, tr("That is me")))) return;
  await ensureMe();
  await change(`/entries/${id}/holder`, {}, "PUT");
  list.close();
}

function askName() {
  const tournament = latest();
  const free = tournament.may.hold.map((id) => tournament.entrants[id]);
  free.sort((a, b) => a.name.localeCompare(b.name, locale));
  const choices = h("div", { class: "choices" });
  /** @param {Api["EntrantView"]} entrant */
  const choice = (entrant) =>
    h("button", { type: "button", onclick: () => attempt(() => pick(entrant, dialog)) }, tournament.name(entrant.id));
  const showFound = () =>
    fill(choices, free.filter(({ name }) => searchable(name).includes(searchable(find.value.trim()))).map(choice));
  const label = tr("Find your name");
  /** @type {HTMLInputElement} */
  const find = h("input", { type: "search", "aria-label": label, placeholder: label, oninput: showFound });
  const missing = h("small", {}, tr("If yours is missing, another phone may have picked it. Ask the director."));
  const dialog = openDialog(tr("Pick your name"), free.length > FEW_NAMES && find, showFound(), missing);
  dialog.classList.add("name-picker");
}

/** @param {import("./tournament.js").Tournament} tournament */
export function drawPick({ may, me, entrants, view }) {
  byId("pick").hidden = !may.hold.length || may.direct;
  const held = me !== null && !view.ended_at && entrants[me].held && entrants[me].name;
  byId("picked").hidden = !held;
  byId("picked").textContent = held ? tr("This phone reports for {name}.", { name: held }) : "";
}

onClick("pick-name", askName);
