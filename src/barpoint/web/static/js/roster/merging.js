// Merging two records of one person: finding the other, and confirming what comes of it.

import { get, post } from "../lib/api.js";
import { button, fill, h } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { attempt, note } from "../lib/tell.js";
import { mergePreview } from "../widgets/people/merge-preview.js";
import { openDialog } from "../widgets/ui/dialog.js";
import { explaining, field, onSubmit } from "../widgets/ui/forms.js";
import { act } from "./act.js";
import { memberRow } from "./rows.js";

/** @typedef {Api["RosterEntry"]} Member */

const OFFERED = 6;

/** @param {Member} member */
export function askToMerge(member) {
  const search = field(tr("Their other name"), { type: "search", autocomplete: "off" });
  const input = /** @type {HTMLInputElement} */ (search.querySelector("input"));
  const found = h("ul", { class: "members" });
  const dialog = openDialog(tr("Merge {name} with…", { name: member.name }), search, found);
  dialog.classList.add("member");

  /** @param {Member} other */
  const choose = (other) => {
    dialog.close();
    return member.unclaimed ? confirmMerge(member, other) : confirmMerge(other, member);
  };
  const find = async () => {
    const name = input.value;
    const lists = member.unclaimed ? ["members", "others"] : ["unclaimed"];
    /** @type {Api["RosterPage"][]} */
    const pages = await Promise.all(
      lists.map((only) => get(`/moderation/roster?${new URLSearchParams({ name, only })}`)),
    );
    if (name !== input.value) return;
    const others = pages.flatMap((page) => page.members).filter((other) => other.id !== member.id);
    const rows = others.slice(0, OFFERED).map((other) => memberRow(other, choose));
    fill(found, rows.length ? rows : h("li", { class: "muted" }, tr("Nobody matches.")));
  };
  input.addEventListener("input", () => attempt(find));
  input.focus();
  attempt(find);
}

/** @param {Member} gone @param {Member} kept */
async function confirmMerge(gone, kept) {
  const [path, body] = [`members/${gone.id}/merge`, { into: kept.id }];
  const form = h("form", { class: "stack" });
  const dialog = openDialog(tr("Merge two records"), form);
  dialog.classList.add("member");
  const swap = () => {
    dialog.close();
    return confirmMerge(kept, gone);
  };
  onSubmit(form, async () => {
    await act(path, body);
    dialog.close();
    note(tr("The two records are now one: {name}.", { name: kept.name }));
  });
  await explaining(form, async () =>
    fill(
      form,
      mergePreview(await post(`/moderation/${path}?preview=true`, body)),
      h("button", { class: "primary", "data-costly": true }, tr("Merge them")),
      kept.unclaimed && button(tr("Keep the name {name} instead", { name: gone.name }), swap, { class: "quiet" }),
    ),
  );
}
