// Keyboard shortcuts, and their list on "?".

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

/** @typedef {{keys: string[], shown?: string, does: string, run?: (event: KeyboardEvent) => unknown}} Shortcut */

/** @type {Shortcut[]} */
export const BOARD_KEYS = [
  { keys: [], shown: "Tab, then arrows", does: "Move over the points, the bar and the trays" },
  { keys: [], shown: "Enter", does: "Pick up the checker there, or put it down" },
];

/** @param {Shortcut[]} shortcuts @returns {() => void} shows the list */
export function listenForKeys(shortcuts) {
  const showList = () => {
    const rows = shortcuts.flatMap(({ keys, shown, does }) => [
      h("dt", {}, h("kbd", {}, shown ?? keys[0].toUpperCase())),
      h("dd", {}, does),
    ]);
    openDialog("Keyboard", h("dl", { class: "shortcuts", tabindex: 0 }, rows));
  };
  addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.matches("input, select, textarea");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (document.querySelector("dialog[open]")) return;
    if (event.key === "?") return showList();
    shortcuts.find(({ keys }) => keys.includes(event.key.toLowerCase()))?.run?.(event);
  });
  return showList;
}
