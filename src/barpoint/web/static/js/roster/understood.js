// What an import will do, or has done: who is new, who is known, and which rows are left out.

import { boot } from "../lib/api.js";
import { button, h, named } from "../lib/dom.js";
import { tr, trn } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { commaList } from "../lib/words.js";
import { tableRow } from "../widgets/ui/paged.js";
import { act } from "./act.js";
import { askForName } from "./editing.js";

const MOST_SHOWN = 200;

/** Admit an account, with the row's rating unless it has earned one here. @param {Api["NameHolder"]} holder */
async function admit({ id, rating, experience }) {
  const { rated } = await act(`members/${id}/admit`);
  if (rating && !rated) await act(`members/${id}/rating`, { rating, experience: experience ?? 0 });
}

/** @param {Api["NameHolder"]} holder */
const remedies = (holder) =>
  h(
    "span",
    { class: "row snug" },
    holder.may_join && button(tr("Put on the roster"), () => attempt(() => admit(holder))),
    holder.id !== boot.me?.id && button(tr("Rename"), () => askForName(holder, !holder.guest), { class: "quiet" }),
    h("a", { class: "button quiet", href: `/players/${holder.id}`, target: "_blank" }, tr("Profile")),
  );

/** @param {number} count */
const andMore = (count) =>
  count > MOST_SHOWN && h("p", { class: "muted" }, trn("And {count} more.", "And {count} more.", count - MOST_SHOWN));

/** @param {Api["RefusedRow"][]} rows */
const rowList = (rows) => [
  h(
    "ul",
    { class: "left-out" },
    rows
      .slice(0, MOST_SHOWN)
      .map(({ row, detail, holder }) =>
        h(
          "li",
          {},
          h("p", {}, h("b", {}, tr("Row {number}:", { number: row })), " ", detail),
          holder && remedies(holder),
        ),
      ),
  ),
  andMore(rows.length),
];

/** @param {Api["AddedMember"][]} added */
function newMembers(added) {
  const headings = [tr("Name"), tr("Rating"), tr("Experience")].map((text) => h("th", { scope: "col" }, text));
  const rows = added
    .slice(0, MOST_SHOWN)
    .map(({ name, rating, experience }) => tableRow([named(name), rating, experience]));
  return h(
    "div",
    { class: "new-members", tabindex: 0, role: "group", "aria-label": tr("New members") },
    h("table", { class: "figures-table" }, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows)),
    andMore(added.length),
  );
}

/** @param {string} summary @param {import("../lib/dom.js").Child[]} content */
const folded = (summary, content) => h("details", {}, h("summary", {}, summary), content);

/** @param {Api["Imported"]} preview */
export function understood({ added, known, refused, skipped, question, sheets }) {
  if (question)
    return [
      h("p", { class: "caution" }, question),
      h(
        "button",
        { value: "these" },
        sheets.length > 1 ? tr("Use this sheet and these columns") : tr("Use these columns"),
      ),
    ];
  return [
    added.length > 0 && newMembers(added),
    known.length > 0 &&
      folded(
        trn(
          "{count} is a member already, and stays as they are",
          "{count} are members already, and stay as they are",
          known.length,
        ),
        [h("p", {}, commaList(known.slice(0, MOST_SHOWN).map(({ name }) => name))), andMore(known.length)],
      ),
    skipped.length > 0 &&
      folded(
        trn("{count} row has no member in it", "{count} rows have no member in them", skipped.length),
        rowList(skipped),
      ),
    refused.length > 0 &&
      h(
        "div",
        { class: "caution" },
        h("b", {}, trn("{count} row is left out", "{count} rows are left out", refused.length)),
        rowList(refused),
      ),
    added.length > 0
      ? h("button", { class: "primary" }, trn("Add {count} member", "Add {count} members", added.length))
      : h("p", { class: "muted" }, tr("There is nobody new to add.")),
  ];
}
