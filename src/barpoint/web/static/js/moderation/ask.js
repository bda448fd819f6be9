// The dialog that confirms a moderator's action, and asks for its reason.

import { request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { openDialog } from "../widgets/ui/dialog.js";
import { field, onSubmit } from "../widgets/ui/forms.js";

/**
 * @typedef {object} Act
 * @property {string} title
 * @property {string} [about]
 * @property {string} label of the button that does it
 * @property {string} path
 * @property {string} [method]
 * @property {HTMLElement} [input] asked for besides the reason
 * @property {(values: Record<string, string>) => object} [body]
 * @property {(reply: any) => void} [done]
 */

/** Ask for a reason and carry out an action, then fire "acted". @param {Act} act */
export function ask({ title, about, label, path, method = "POST", input, body, done }) {
  const form = h(
    "form",
    { class: "stack" },
    about && h("p", { class: "muted" }, about),
    input,
    field(tr("Why, for the log"), { name: "reason", autocomplete: "off" }),
    h("button", { class: "primary", "data-costly": true }, label),
  );
  const dialog = openDialog(title, form);
  if (matchMedia("(pointer: fine)").matches) form.querySelector("input")?.focus();
  onSubmit(form, async (values) => {
    const reply = await request(method, `/moderation/${path}`, { ...body?.(values), reason: values.reason });
    dialog.close();
    document.dispatchEvent(new Event("acted"));
    done?.(reply);
  });
}
