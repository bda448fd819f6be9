// Modal dialogs.

import { button, h } from "./dom.js";

/**
 * @param {string} title
 * @param {(import("./dom.js").Child | import("./dom.js").Child[])[]} content
 */
export function openDialog(title, ...content) {
  const close = button("×", () => dialog.close(), { class: "close quiet", "aria-label": "Close" });
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h("h2", { tabindex: -1, autofocus: true }, title),
    ...content,
    close,
  );
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("pointerdown", (event) => {
    const box = dialog.getBoundingClientRect();
    const inside = event.x >= box.left && event.x <= box.right && event.y >= box.top && event.y <= box.bottom;
    if (event.target === dialog && !inside) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @template T
 * @typedef {{label: string, detail?: string, value: T, disabled?: boolean, primary?: boolean}} Choice
 */

/**
 * Ask for one of a few things. Closing the dialog answers null.
 * @template T
 * @param {string} title
 * @param {string | null} text
 * @param {Choice<T>[]} choices
 * @returns {Promise<T | null>}
 */
export function choose(title, text, choices) {
  closeQuestions();
  return new Promise((resolve) => {
    const buttons = choices.map(({ label, detail, value, disabled, primary }) => {
      const onclick = () => {
        dialog.close();
        resolve(value);
      };
      const attributes = { type: "button", class: primary ? "primary" : null, disabled, onclick };
      return h("button", attributes, h("span", {}, label), detail ? h("small", {}, detail) : null);
    });
    const dialog = openDialog(title, text ? h("p", {}, text) : null, h("div", { class: "choices" }, buttons));
    dialog.classList.add("question");
    dialog.addEventListener("close", () => resolve(null));
  });
}

/** @param {string} title @param {string} text @param {string} label */
export async function confirmed(title, text, label) {
  const choices = [
    { label: "Cancel", value: false },
    { label, value: true, primary: true },
  ];
  return Boolean(await choose(title, text, choices));
}

/** Withdraw questions that the game has overtaken. */
export function closeQuestions() {
  for (const dialog of document.querySelectorAll("dialog")) if (dialog.matches(".question")) dialog.close();
}
