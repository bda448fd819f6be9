// The Share dialog of a tournament, a season and the rating list.

import { boot, get, request } from "../../lib/api.js";
import { button, fill, h, icon, set } from "../../lib/dom.js";
import { tr, trc } from "../../lib/messages.js";
import { attempt, copyFrom, note } from "../../lib/tell.js";
import { workbookAddress } from "../../lib/workbook-address.js";
import { localWarning } from "../people/invite.js";
import { offeredLanguages } from "../site/languages.js";
import { openDialog } from "../ui/dialog.js";

/**
 * Make a read-only text with a button that copies it.
 * @param {string} label @param {string} copyLabel @param {import("../../lib/dom.js").Attributes} attributes
 */
function copyable(label, copyLabel, attributes) {
  const text = h("textarea", { readonly: true, "aria-label": label, ...attributes });
  const copy = async () =>
    note((await copyFrom(text)) ? tr("Copied.") : tr("The text is selected: copy it from there."));
  return { text, copy: button(copyLabel, copy) };
}

/** @param {string} label @param {string[][]} options each a value and its name */
function choice(label, options) {
  const select = h(
    "select",
    {},
    options.map(([value, name]) => h("option", { value }, name)),
  );
  return { select, field: h("label", { class: "field" }, h("span", {}, label), select) };
}

/** Make the code to paste into a website, with its options. @param {string} embed its path @param {string} title */
function snippet(embed, title) {
  const { text, copy } = copyable(tr("Code for your website"), tr("Copy the code"), { rows: 4, dir: "ltr" });
  const language = choice(tr("Language"), [["", tr("The reader's")], ...offeredLanguages()]);
  const theme = choice(tr("Colours"), [
    ["", trc("theme", "Light")],
    ["dark", trc("theme", "Dark")],
  ]);
  const preview = h("a", { class: "button quiet", target: "_blank" }, tr("Preview"));
  function draw() {
    const chosen = Object.entries({ lang: language.select.value, theme: theme.select.value });
    const query = String(new URLSearchParams(chosen.filter(([, value]) => value)));
    const path = embed + (query && `?${query}`);
    preview.href = path;
    // In a document of its own, the frame loads nothing.
    const frame = document.implementation.createHTMLDocument().createElement("iframe");
    const attributes = { src: boot.club.invite.base + path, title, width: "100%", height: 480, frameborder: 0 };
    text.value = set(frame, attributes).outerHTML;
  }
  draw();
  return [
    h("div", { class: "halves", onchange: draw }, language.field, theme.field),
    text,
    h("div", { class: "row snug" }, copy, preview),
    boot.club.invite.local_only && localWarning(),
  ];
}

/** @param {(part: string) => string} route @param {string} title @param {string | null} embed */
function embedding(route, title, embed) {
  const code = h("div", { class: "stack" }, embed && snippet(embed, title));
  if (!boot.me?.moderator) return embed ? code : h("p", { class: "muted" }, tr("A moderator can allow this."));
  const allowed = h("input", { type: "checkbox", checked: Boolean(embed) });
  let changes = Promise.resolve();
  /** @param {boolean} wanted */
  async function change(wanted) {
    try {
      await request(wanted ? "PUT" : "DELETE", route("embed"));
    } catch (refusal) {
      allowed.checked = !wanted;
      throw refusal;
    }
    /** @type {Api["SharingView"]} */
    const { embed } = await get(route("sharing"));
    fill(code, embed && snippet(embed, title));
  }
  allowed.addEventListener("change", () => {
    const wanted = allowed.checked;
    changes = changes.then(() => attempt(() => change(wanted)));
  });
  return [h("label", { class: "check" }, allowed, tr("Let any website show this, with the players' names")), code];
}

/**
 * Open the dialog that copies, downloads, prints and embeds a page's tables.
 * @param {string} page its path
 * @param {string} title
 * @param {import("../../lib/dom.js").Child} [first] what the page itself puts at the top
 * @param {Record<string, string>} [query] which of its tables, if it has several
 */
export async function openSharing(page, title, first, query) {
  /** @param {string} part */
  const route = (part) => `${page}/${part}${query ? `?${new URLSearchParams(query)}` : ""}`;
  const lines = copyable(tr("Lines for a chat group"), tr("Copy for a chat"), { rows: 6, dir: "auto" });
  const website = h("div", { class: "stack" });
  const printPage = () => {
    dialog.close();
    print();
  };
  const dialog = openDialog(
    tr("Share"),
    first,
    h(
      "section",
      { class: "stack" },
      lines.text,
      h(
        "div",
        { class: "row snug" },
        set(lines.copy, { disabled: true }),
        h("a", { class: "button", href: workbookAddress(page, query) }, icon("download"), tr("Download .xlsx")),
        h("button", { type: "button", onclick: printPage }, icon("printer"), tr("Print")),
      ),
    ),
    h("section", { class: "stack" }, h("h3", {}, tr("On the club's website")), website),
  );
  dialog.classList.add("sharing");
  await attempt(async () => {
    /** @type {Api["SharingView"]} */
    const { text, embed } = await get(route("sharing"));
    lines.text.value = text;
    lines.copy.disabled = false;
    fill(website, embedding(route, title, embed));
  });
}
