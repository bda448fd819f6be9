// A dialog that holds one form, and closes once the form's work is done.

import { Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { note } from "../lib/tell.js";
import { confirmed, openDialog } from "../widgets/ui/dialog.js";
import { field, onSubmit } from "../widgets/ui/forms.js";
import { latest } from "./tournament.js";

/**
 * Open the dialog, and return its form.
 * @param {string} title
 * @param {import("../lib/dom.js").Child[]} content
 * @param {string} label of its button
 * @param {(values: Record<string, string>, pressed: string) => unknown} submit returns false to keep the dialog open
 */
export function formDialog(title, content, label, submit) {
  const form = h("form", { class: "stack" }, content, h("button", { class: "primary" }, label));
  note(""); // an earlier one would cover the title
  const dialog = openDialog(title, form);
  return onSubmit(form, async (values, pressed) => {
    if ((await submit(values, pressed)) !== false) dialog.close();
  });
}

export function whyField() {
  const why = field(tr("Why, for the log"), { name: "reason", autocomplete: "off" });
  why.classList.add("whole");
  return why;
}

/** @param {string} reason a moderator's */
export function checkWhy(reason) {
  if (!reason.trim()) throw new Refusal({ code: "bad_text", detail: tr("Say why, for the log."), field: "reason" });
}

/** One that also asks a moderator for a `reason`. @type {typeof formDialog} */
export function directingDialog(title, content, label, submit) {
  if (!latest().may.as_moderator) return formDialog(title, content, label, submit);
  return formDialog(title, [...content, whyField()], label, (values, pressed) => {
    checkWhy(values.reason);
    return submit(values, pressed);
  });
}

/**
 * A director only confirms, by `confirm`; a moderator says why.
 * @param {{title: string, text: string, label: string}} question
 * @param {(reason?: string) => Promise<void>} act
 * @param {(title: string, text: string, label: string) => Promise<boolean | null>} [confirm]
 */
export async function askBefore({ title, text, label }, act, confirm = confirmed) {
  if (latest().may.as_moderator) directingDialog(title, [h("p", {}, text)], label, ({ reason }) => act(reason));
  else if (await confirm(title, text, label)) await act();
}
