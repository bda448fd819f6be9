// My note on the position that a page shows, and the dialog that edits it and files the position in collections.

import { boot, ensureMe, get, post, Refusal, request } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { attempt, note } from "../../lib/tell.js";
import { openDialog } from "../ui/dialog.js";
import { checkbox, field, onSubmit } from "../ui/forms.js";
import { sharePosition, textArea } from "./sharing.js";

const SETTLE_MS = 200;

/** What was typed and not saved, by position, so that closing the dialog by mistake loses nothing. */
const drafts = new Map();

/** @param {string} xgid @returns {Promise<Api["PositionNote"]>} */
const keptAbout = (xgid) => get(`/notes/position?id=${encodeURIComponent(xgid)}`);

/** @param {string} collection @param {string} xgid */
export const takeOut = (collection, xgid) =>
  request("DELETE", `/collections/${collection}/positions?position=${encodeURIComponent(xgid)}`);

/**
 * Open the dialog for a position's note and collections.
 * @param {string} xgid
 * @param {{source?: string, saved?: (text: string) => unknown}} [options] `source` is the path of a move in a replay
 */
export async function editNote(xgid, { source, saved } = {}) {
  await ensureMe();
  /** @type {[Api["PositionNote"], Api["CollectionList"]]} */
  const [kept, { collections }] = await Promise.all([keptAbout(xgid), get("/collections")]);
  if (document.querySelector("dialog.note")) return;
  const named = collections.filter(({ single }) => !single);
  const holding = new Set(kept.collections);
  const [label, area] = textArea(tr("Only you can see this note"), "text", drafts.get(xgid) ?? kept.text);
  area.addEventListener("input", () => drafts.set(xgid, area.value));
  const boxes = named.map(({ id, name, link }) =>
    checkbox(link ? tr("{name} (shared)", { name }) : name, { name: `in-${id}`, checked: holding.has(id) }),
  );
  const form = h(
    "form",
    { class: "stack" },
    label,
    boxes.length > 0 && h("fieldset", {}, h("legend", {}, tr("Keep the position in")), boxes),
    field(tr("Start a new collection with it"), { name: "name", autocomplete: "off", dir: "auto" }),
    h(
      "div",
      { class: "row" },
      h("button", { class: "primary" }, tr("Save")),
      h("button", { value: "share" }, tr("Share with a question")),
    ),
  );
  const dialog = openDialog(tr("Note"), form);
  dialog.classList.add("note");
  if (matchMedia("(pointer: fine)").matches) area.focus();

  /** @type {string | null} */
  let created = null;
  onSubmit(form, async (values, submitter) => {
    if (values.text !== kept.text) await request("PUT", "/notes", { id: xgid, text: values.text, source });
    drafts.delete(xgid);
    saved?.(values.text.trim());
    if (values.name.trim()) created ??= (await post("/collections", { name: values.name })).id;
    const wanted = named.map(({ id }) => id).filter((id) => `in-${id}` in values);
    for (const id of created ? [...wanted, created] : wanted)
      if (!holding.has(id)) await request("PUT", `/collections/${id}/positions`, { id: xgid });
    for (const { id } of named) if (holding.has(id) && !wanted.includes(id)) await takeOut(id, xgid);
    dialog.close();
    if (submitter === "share") sharePosition(xgid, values.text);
    else note(tr("Saved."));
  });
}

/** Follows a page from position to position, and tells it my note on each. */
export class PositionNote {
  #xgid = "";
  /** @type {string | undefined} */
  #source;
  #timer = 0;
  #draw;

  /** @param {(text: string) => unknown} draw is given an empty text where there is no note */
  constructor(draw) {
    this.#draw = draw;
  }

  /** @param {string} xgid @param {string} [source] the path of a move in a replay */
  show(xgid, source) {
    this.#source = source;
    if (xgid === this.#xgid) return;
    this.#xgid = xgid;
    this.#draw("");
    // Someone who steps quickly through a game should not send a request for every move.
    clearTimeout(this.#timer);
    if (boot.me) this.#timer = setTimeout(() => this.#fetch(xgid), SETTLE_MS);
  }

  edit() {
    const xgid = this.#xgid;
    /** @param {string} text */
    const saved = (text) => xgid === this.#xgid && this.#draw(text);
    return attempt(() => xgid && editNote(xgid, { source: this.#source, saved }));
  }

  /** @param {string} xgid */
  async #fetch(xgid) {
    try {
      const { text } = await keptAbout(xgid);
      if (xgid === this.#xgid) this.#draw(text);
    } catch (refusal) {
      // Opening the dialog will say why.
      if (!(refusal instanceof Refusal)) throw refusal;
    }
  }
}

/** Show the note's text in a button that edits it, and is hidden if there is none. @param {HTMLElement} element */
export function noteShownIn(element) {
  const mine = new PositionNote((text) => {
    fill(element, h("span", {}, text));
    element.hidden = !text;
  });
  element.addEventListener("click", () => mine.edit());
  return mine;
}

/**
 * Let a button open the note. It only says that there is one, since the text may give an answer away.
 * @param {HTMLElement} opener
 */
export function noteBehind(opener) {
  const label = /** @type {Node} */ (opener.lastChild);
  const mine = new PositionNote((text) => {
    label.textContent = text ? tr("My note") : tr("Note");
    opener.classList.toggle("has-note", Boolean(text));
  });
  opener.addEventListener("click", () => mine.edit());
  return mine;
}
