// The page of one of my collections.

import { get, request } from "../lib/api.js";
import { button, byId, fill, h, icon } from "../lib/dom.js";
import { figure, tr, trn } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { dotted } from "../lib/words.js";
import { editNote, takeOut } from "../widgets/notes/note.js";
import { showLink, textArea, wordsForm } from "../widgets/notes/sharing.js";
import { confirmed, openDialog } from "../widgets/ui/dialog.js";
import { field, onSubmit } from "../widgets/ui/forms.js";
import { attachMenu } from "../widgets/ui/menu.js";
import { card } from "./card.js";
import { drawHeading } from "./heading.js";
import { printSheet } from "./print.js";
import { nameOf, sharingText } from "./words.js";

/** @type {Api["OwnCollection"]} */
let collection;
const path = `/collections/${location.pathname.split("/").pop()}`;

/**
 * Open a form that changes the collection.
 * @param {string} title
 * @param {HTMLFormElement} form
 * @param {(values: Record<string, string>) => Promise<unknown>} send
 */
function ask(title, form, send) {
  const dialog = openDialog(title, form);
  onSubmit(form, async (values) => {
    await send(values);
    dialog.close();
    await attempt(load);
  });
}

/** @param {HTMLElement} input @param {string} action */
const formOf = (input, action) => h("form", { class: "stack" }, input, h("button", { class: "primary" }, action));

/** @param {object} body */
const put = (body) => request("PUT", `${path}/positions`, body);

function addPosition() {
  const [label, area] = textArea(tr("Paste a position or its ID"), "id", "");
  area.dir = "ltr";
  ask(tr("Add a position"), formOf(label, tr("Add")), put);
  area.focus();
}

function rename() {
  const name = field(tr("Name"), { name: "name", value: collection.name, autocomplete: "off", dir: "auto" });
  ask(tr("Rename"), formOf(name, tr("Save")), (values) => request("PATCH", path, values));
}

async function share() {
  showLink(collection.link ? collection : await request("PUT", `${path}/link`), () => attempt(load));
  if (!collection.link) await load();
}

async function remove() {
  const warning = tr("Its link will stop working, and its questions will be gone for good. Your notes stay.");
  if (!(await confirmed(tr("Delete {name}?", { name: nameOf(collection) }), warning, tr("Delete")))) return;
  await request("DELETE", path);
  location.replace("/collections");
}

/** @param {Api["OwnPosition"]} held */
async function removePosition({ position, title, question, explanation }) {
  const warning = tr("Its title, question and explanation will be gone for good. Your note stays.");
  const hasWords = title || question || explanation;
  if (hasWords && !(await confirmed(tr("Remove this position?"), warning, tr("Remove")))) return;
  await takeOut(collection.id, position.position_id);
  await load();
}

/** @param {Api["OwnPosition"]} held @param {number} index */
function ownCard(held, index) {
  const { single, size } = collection;
  const id = held.position.position_id;
  const reword = () =>
    ask(tr("Title and question"), wordsForm(held, held.note, tr("Save")), (words) => put({ id, ...words }));
  const opener = h("button", { type: "button", id: `edit-${index}`, class: "quiet" }, icon("pencil"), tr("Edit"));
  const tools = h("div", {}, opener);
  attachMenu(opener, () => [
    [tr("Title and question"), reword],
    [tr("Note"), () => editNote(id, { saved: () => attempt(load) })],
    index > 0 && [tr("Move up"), () => put({ id, place: index - 1 }).then(load)],
    index < size - 1 && [tr("Move down"), () => put({ id, place: index + 1 }).then(load)],
    !single && [tr("Remove"), () => removePosition(held)],
  ]);
  const title = single ? "" : `${figure(index + 1)}. ${held.title}`;
  return card(held, { title, explain: async () => held.explanation, tools });
}

export async function load() {
  collection = await get(path);
  const { id, single, size, positions, taken_down } = collection;
  const name = nameOf(collection);
  const print = () => printSheet(name, positions);
  const more = h("button", { type: "button", id: "more" }, tr("More"));
  drawHeading(name, dotted(!single && trn("{count} position", "{count} positions", size), sharingText(collection)), [
    size > 0 && h("a", { class: "button primary", href: `/drills?collection=${id}` }, tr("Drill")),
    !taken_down && button(tr("Share"), () => attempt(share)),
    size > 0 && button(tr("Print"), () => attempt(print)),
    more,
  ]);
  attachMenu(more, () => [
    !single && [tr("Add a position"), addPosition],
    !single && [tr("Rename"), rename],
    [tr("Delete"), remove],
  ]);
  fill(byId("positions"), positions.map(ownCard));
  fill(
    byId("empty"),
    h("p", {}, tr("Choose “Note” on any position to keep it here, or paste one.")),
    button(tr("Add a position"), addPosition, { class: "primary" }),
  ).hidden = size > 0;
}
