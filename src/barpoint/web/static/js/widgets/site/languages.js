// The language menu. The choice is a cookie and reloads the page, since the server translates pages and refusals.

import { byId, h, icon } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { recall, remember } from "../../lib/storage.js";
import { openDialog } from "../ui/dialog.js";

const COOKIE = "barpoint-language";
const COOKIE_SECONDS = 400 * 86_400;
const NEVER_KEPT = ["password", "file", "hidden"];

/** @typedef {[value: string, checked: boolean]} Typed */

/** Return the page's fields, each with a key that identifies it after the reload. */
function fields() {
  const all = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("input, textarea, select"));
  return [...all]
    .filter(({ id, name, type, readOnly }) => (id || name) && !readOnly && !NEVER_KEPT.includes(type))
    .map((field) => {
      const { form, id, name, type, value } = field;
      return { field, key: [form?.getAttribute("id"), id, name, type === "radio" && value].join() };
    });
}

/** @param {HTMLInputElement | HTMLSelectElement} field */
function isChanged(field) {
  if (field instanceof HTMLSelectElement) return Boolean(field.form) && !field.selectedOptions[0]?.defaultSelected;
  if (["checkbox", "radio"].includes(field.type)) return Boolean(field.form) && field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue;
}

/** Put back what was in the fields when the language was chosen. */
export function restoreTyping() {
  /** @type {{path: string, typed: Record<string, Typed>}} */
  const { path, typed } = recall("typed", "sessionStorage");
  remember("typed", null, "sessionStorage");
  if (path !== location.pathname) return;
  for (const { field, key } of fields()) {
    if (!(key in typed)) continue;
    const [value, checked] = typed[key];
    if (field.value === value && Boolean(field.checked) === checked) continue;
    Object.assign(field, { value, checked });
    // Only typing is announced: a "change" would be taken for a command, as on a free board.
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** @param {string | null} tag null leaves it to the browser */
function choose(tag) {
  const changed = fields().filter(({ field }) => isChanged(field));
  const typed = Object.fromEntries(changed.map(({ field, key }) => [key, [field.value, Boolean(field.checked)]]));
  if (changed.length) remember("typed", { path: location.pathname, typed }, "sessionStorage");
  // biome-ignore lint/suspicious/noDocumentCookie: plain HTTP has no cookieStore
  document.cookie = `${COOKIE}=${tag}; path=/; samesite=lax; max-age=${tag ? COOKIE_SECONDS : 0}`;
  location.reload();
}

/** @param {string} tag */
function ownName(tag) {
  const [first, ...rest] = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  return first.toLocaleUpperCase(tag) + rest.join("");
}

/** Return each of the club's languages as its tag and its own name. */
export const offeredLanguages = () =>
  (byId("language").dataset.tags?.split(" ") ?? [])
    .map((tag) => [tag, ownName(tag)])
    .sort((a, b) => a[1].localeCompare(b[1], "en"));

export function openLanguages() {
  const named = offeredLanguages();
  const tags = named.map(([tag]) => tag);
  const chosen = tags.find((tag) => document.cookie.split("; ").includes(`${COOKIE}=${tag}`)) ?? null;
  /** @param {string | null} tag @param {string} name */
  const option = (tag, name) =>
    h(
      "button",
      { type: "button", class: !tag && "whole", lang: tag, "aria-pressed": tag === chosen, onclick: () => choose(tag) },
      !tag && icon("globe"),
      name,
    );
  const file = h("code", {}, ".po");
  const folder = h("code", {}, "barpoint/languages");
  const guide = h("code", {}, "docs/languages.md");
  openDialog(
    tr("Language"),
    h(
      "div",
      { class: "halves" },
      named.map(([tag, name]) => option(tag, name)),
      option(null, tr("Follow the browser")),
    ),
    h(
      "small",
      {},
      tr("Every language but English is model-translated: an AI model wrote it, and it may have mistakes."),
    ),
    h(
      "small",
      {},
      tr("To correct one or add another, edit a single {file} file in {folder}. See {guide}.", { file, folder, guide }),
    ),
  );
}
