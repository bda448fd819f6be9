// Modal dialogs.

import { button, h } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { wasInView } from "../presses/press.js";
import { signalMoreBelow } from "./more-below.js";

/**
 * Open a modal dialog with a title and a close button. It is removed from the page when it closes.
 * @param {string} title
 * @param {(import("../../lib/dom.js").Child | import("../../lib/dom.js").Child[])[]} content
 */
export function openDialog(title, ...content) {
  const close = button("×", () => dialog.close(), { class: "close quiet", "aria-label": tr("Close") });
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h("h2", { tabindex: -1, autofocus: true }, title),
    ...content,
    close,
  );
  dialog.addEventListener("close", () => dialog.remove());
  // The tap that opened a dialog is often followed by a second, which must not close it.
  dialog.addEventListener("pointerdown", (event) => {
    const box = dialog.getBoundingClientRect();
    const inside = event.x >= box.left && event.x <= box.right && event.y >= box.top && event.y <= box.bottom;
    if (event.target === dialog && !inside && wasInView(close)) dialog.close();
  });
  document.body.append(signalMoreBelow(dialog));
  dialog.showModal();
  return dialog;
}

/**
 * Close a dialog when a signal is aborted.
 * @param {HTMLDialogElement} dialog
 * @param {AbortSignal} [signal]
 */
export function closeWhen(dialog, signal) {
  if (signal?.aborted) dialog.close();
  signal?.addEventListener("abort", () => dialog.close());
  return dialog;
}

/**
 * @template T
 * @typedef {{label: string, detail?: string, value: T, disabled?: boolean, primary?: boolean, costly?: boolean}} Choice
 */

/**
 * Ask the player to pick one of a few choices, and return its value, or null if they close the dialog.
 * @template T
 * @param {string} title
 * @param {string | HTMLElement | null} text
 * @param {Choice<T>[]} choices
 * @param {AbortSignal} [signal] withdraws the question
 * @returns {Promise<T | null>}
 */
export function choose(title, text, choices, signal) {
  for (const earlier of document.querySelectorAll("dialog")) if (earlier.matches(".question")) earlier.close();
  return new Promise((resolve) => {
    const buttons = choices.map(({ label, detail, value, disabled, primary, costly }) => {
      const onclick = () => {
        dialog.close();
        resolve(value);
      };
      const attributes = {
        type: "button",
        class: primary ? "primary" : null,
        "data-costly": costly,
        disabled,
        onclick,
      };
      return h("button", attributes, h("span", {}, label), detail ? h("small", {}, detail) : null);
    });
    const body = text && typeof text === "string" ? h("p", {}, text) : text;
    const dialog = openDialog(title, body, h("div", { class: "choices" }, buttons));
    dialog.classList.add("question");
    dialog.addEventListener("close", () => resolve(null));
    closeWhen(dialog, signal);
  });
}

/**
 * Ask the player to confirm an action, and return whether they did.
 * @param {string} title
 * @param {string} text
 * @param {string} label
 * @param {AbortSignal} [signal]
 */
export async function confirmed(title, text, label, signal) {
  const choices = [
    { label: tr("Cancel"), value: false },
    { label, value: true, primary: true, costly: true },
  ];
  return Boolean(await choose(title, text, choices, signal));
}
