// Importing a file or pasted text. Each change of it, or of the columns, is previewed by the server.

import { post, Refusal } from "../lib/api.js";
import { byId, fill, formById, inputById } from "../lib/dom.js";
import { tr, trn } from "../lib/messages.js";
import { note } from "../lib/tell.js";
import { explaining, onSubmit, resetForm } from "../widgets/ui/forms.js";
import { columnFields } from "./columns.js";
import { understood } from "./understood.js";

/** @typedef {import("./columns.js").Taken} Taken */

const TYPING_MS = 500;
const MOST_BYTES = 10_000_000;
const [form, file, pasted, fileName] = [formById("import"), inputById("file"), inputById("pasted"), byId("file-name")];
const NO_FILE = fileName.textContent;

/**
 * What is to be read, and how. A null is left for the server to guess.
 * @type {{content: Blob, sheet: number | null, taken: Taken | null} | null}
 */
let source = null;
/** @type {Api["Imported"] | null} */
let shown = null;
let asked = 0;

/** @param {NonNullable<typeof source>} what @param {boolean} preview @returns {Promise<Api["Imported"]>} */
async function send({ content, sheet, taken }, preview) {
  if (content.size > MOST_BYTES)
    throw new Refusal({
      code: "too_large",
      detail: tr("A roster's file can be {most} MB at most.", { most: MOST_BYTES / 1e6 }),
    });
  const columns = Object.entries(taken ?? {}).map(([role, index]) => [`${role}_column`, index]);
  const query = [["preview", preview], ["sheet", sheet], ...columns].filter(([, value]) => value !== null);
  return post(`/moderation/members/import?${query.map((pair) => pair.join("=")).join("&")}`, content);
}

function drawChoices() {
  const focused = byId("choices").querySelector(":focus")?.getAttribute("name");
  fill(byId("choices"), shown ? columnFields(shown, source?.taken ?? shown.taken, choose) : []);
  /** @type {HTMLElement | null} */ (byId("choices").querySelector(`[name=${focused}]`))?.focus();
}

async function preview() {
  const [mine, what] = [++asked, source];
  fill(byId("understood"));
  drawChoices();
  byId("reading").textContent = what ? tr("Reading…") : "";
  await explaining(form, async () => {
    if (!what) return;
    const reply = await send(what, true).catch((error) => error);
    if (mine !== asked) return;
    byId("reading").textContent = "";
    if (reply instanceof Error) throw reply;
    shown = reply;
    drawChoices();
    fill(byId("understood"), understood(reply));
  });
}

/** @param {number} sheet @param {Taken | null} taken */
function choose(sheet, taken) {
  source &&= { ...source, sheet, taken };
  return preview();
}

/** @param {Blob | null} content */
function read(content) {
  fileName.textContent = content instanceof File ? content.name : NO_FILE;
  byId("paste").hidden = content instanceof File;
  source = content && { content, sheet: null, taken: null };
  shown = null;
  return preview();
}

/** @param {File | undefined} chosen */
function readFile(chosen) {
  if (!chosen) return;
  showImport(true);
  pasted.value = "";
  read(chosen);
}

/** @param {boolean} open */
export function showImport(open) {
  if (!open) {
    resetForm(form);
    read(null);
  }
  form.hidden = !open;
  byId("open-import").ariaExpanded = String(open);
}

file.addEventListener("change", () => {
  readFile(file.files?.[0]);
  file.value = ""; // so that the same file can be chosen again, once it is corrected
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  readFile(event.dataTransfer.files[0]);
});

let typing = 0;
pasted.addEventListener("input", () => {
  clearTimeout(typing);
  read(null);
  typing = setTimeout(() => pasted.value.trim() && read(new Blob([pasted.value])), TYPING_MS);
});

onSubmit(form, async (_, submitter) => {
  if (!source || !shown) return;
  if (submitter === "these") return choose(shown.sheet, source.taken ?? shown.taken);
  const { added, refused } = await send(source, false);
  note(trn("{count} member was added.", "{count} members were added.", added.length));
  // Rows that were left out stay in view, to be dealt with.
  if (!refused.length) showImport(false);
  document.dispatchEvent(new Event("acted"));
});

byId("open-import").addEventListener("click", () => showImport(Boolean(form.hidden)));
document.addEventListener("acted", () => source && preview());
