// Changing the roster.

import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { openDialog } from "../widgets/ui/dialog.js";
import { onSubmit } from "../widgets/ui/forms.js";

/**
 * Post to a moderators' route, fire "acted", and return the reply.
 * @param {string} path
 * @param {object} [body]
 */
export async function act(path, body) {
  const reply = await post(`/moderation/${path}`, body);
  document.dispatchEvent(new Event("acted"));
  return reply;
}

/**
 * Open a form in a dialog, which closes once `submit` has succeeded.
 * @param {string} title
 * @param {import("../lib/dom.js").Child[]} fields
 * @param {string} label of its button
 * @param {(values: Record<string, string>) => Promise<unknown>} submit
 */
export function askFor(title, fields, label, submit) {
  const form = h("form", { class: "stack" }, fields, h("button", { class: "primary" }, label));
  const dialog = openDialog(title, form);
  form.querySelector("input")?.focus();
  onSubmit(form, (values) => submit(values).then(() => dialog.close()));
}
