// My notes, the last written first, and a search through them.

import { boot, get } from "../lib/api.js";
import { button, byId, fill, formById, h, inputById } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { dateOf } from "../lib/words.js";
import { editNote } from "../widgets/notes/note.js";
import { explaining, onSubmit } from "../widgets/ui/forms.js";

const TYPING_MS = 250;
const [list, more, search] = [byId("notes"), byId("notes-more"), inputById("search")];
let [requests, timer] = [0, 0];
/** @type {number | null} */
let next = null;

function sayIfEmpty() {
  const empty = !list.children.length && !next;
  byId("notes-empty").hidden = !empty || Boolean(search.value.trim());
  byId("notes-unmatched").hidden = !empty || !search.value.trim();
}

/** @param {Api["Note"]} kept */
function card({ xgid, text, source, at }) {
  const id = encodeURIComponent(xgid);
  const words = h("p", { class: "written", dir: "auto" }, text);
  /** @param {string} changed */
  const saved = (changed) => {
    if (changed) words.textContent = changed;
    else item.remove();
    sayIfEmpty();
  };
  const diagram = h("img", { src: `/api/position.svg?id=${id}`, alt: tr("Open this position"), loading: "lazy" });
  const item = h(
    "li",
    { class: "panel" },
    h("a", { href: `/position?id=${id}` }, diagram),
    words,
    h(
      "footer",
      {},
      h("small", {}, dateOf(at)),
      source && h("a", { href: source, class: "button quiet" }, tr("The game")),
      button(tr("Edit"), () => attempt(() => editNote(xgid, { saved })), { class: "quiet" }),
    ),
  );
  return item;
}

/** @param {number | null} before */
async function load(before) {
  const request = ++requests;
  const query = new URLSearchParams({ search: search.value, before: String(before ?? "") });
  /** @type {Api["NoteList"]} */
  const reply = boot.me ? await get(`/notes?${query}`) : { notes: [], next: null };
  if (request !== requests) return;
  if (!before) fill(list);
  list.append(...reply.notes.map(card));
  next = reply.next;
  more.hidden = !next;
  sayIfEmpty();
}

const form = onSubmit(formById("find-notes"), () => load(null));
const find = () => explaining(form, () => load(null));
search.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(find, TYPING_MS);
});
more.addEventListener("click", () => attempt(() => load(next)));
find();
