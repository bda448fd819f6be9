// Flash messages: one page stores a message, and the next shows it under its header.

import { boot } from "./api.js";
import { h } from "./dom.js";
import { tr } from "./messages.js";
import { recall, remember } from "./storage.js";

/** @param {string} text */
export const leaveFlash = (text) => remember("notice", text, "sessionStorage");

/** Reload the page, scrolled to the top, and show this message there. @param {string} text */
export function reloadWithFlash(text) {
  leaveFlash(text);
  history.scrollRestoration = "manual";
  location.reload();
}

export function showFlash() {
  const text = recall("notice", "sessionStorage");
  if (!text) return;
  remember("notice", null, "sessionStorage");
  document.querySelector("header")?.after(h("p", { id: "notice", class: "caution", role: "alert" }, text));
}

/** Return the sentence that says who is logged in now, for when that changed in another tab. */
export function loginNews() {
  if (!boot.me) return tr("Your login has ended.");
  const { guest, name } = boot.me;
  return guest
    ? tr("This browser is now the guest {name}.", { name })
    : tr("This browser is now logged in as {name}.", { name });
}
