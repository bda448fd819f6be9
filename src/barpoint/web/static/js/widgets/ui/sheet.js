// On a phone the tabs beside the board are a sheet. It opens by making the board smaller, so it covers nothing.

import { byId, set } from "../../lib/dom.js";
import { showTab } from "./tabs.js";

const opener = byId("open-sheet");
const isOpen = () => opener.getAttribute("aria-expanded") === "true";
/** The tab that the sheet was last closed on. */
let lastTab = "chat";

/** @param {boolean} open */
function setOpen(open) {
  set(opener, { "aria-expanded": open });
  byId("table").classList.toggle("sheet-open", open);
}

/** @param {string} tab */
export function openSheet(tab) {
  setOpen(true);
  showTab(tab);
}

function closeSheet() {
  if (!isOpen()) return;
  lastTab = byId("side").querySelector("[aria-selected='true']")?.id.replace("-tab", "") ?? lastTab;
  const hadFocus = byId("side").contains(document.activeElement);
  setOpen(false);
  if (hadFocus) opener.focus();
}

opener.addEventListener("click", () => {
  if (isOpen()) closeSheet();
  else openSheet(byId("unread").textContent ? "chat" : lastTab);
});
byId("close-sheet").addEventListener("click", closeSheet);
byId("side").addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  byId("chat-text").blur();
  closeSheet();
});
