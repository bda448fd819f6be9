// The tabs beside a board.

import { byId, h, set } from "../../lib/dom.js";

const LOG_LINES = 200;
const tabs = [...document.querySelectorAll("button")].filter((button) => button.role === "tab");

/** @param {string} name */
export function showTab(name) {
  for (const tab of tabs) {
    const chosen = tab.id === `${name}-tab`;
    const panel = byId(tab.getAttribute("aria-controls") ?? "");
    set(tab, { "aria-selected": chosen, tabindex: chosen ? 0 : -1 });
    // A `.stays` panel is not hidden: the page's CSS decides how much of it stays in view.
    panel.toggleAttribute(panel.matches(".stays") ? "data-behind" : "hidden", !chosen);
  }
  for (const lines of document.querySelectorAll("[role=tabpanel] .lines")) scrollLines(lines);
  document.dispatchEvent(new Event("tab"));
}

/** Scroll a list to its current line, or to its end if it has none. @param {Element} lines */
export function scrollLines(lines) {
  const current = lines.querySelector("[aria-current]");
  lines.scrollTo(0, current instanceof HTMLElement ? current.offsetTop - lines.clientHeight / 2 : lines.scrollHeight);
}

tabs.forEach((tab, index) => {
  tab.addEventListener("click", ({ detail: clicks }) => {
    showTab(tab.id.replace("-tab", ""));
    // Whoever chose a tab with the pointer wants the arrow keys for the board.
    if (clicks) tab.blur();
  });
  tab.addEventListener("keydown", ({ key }) => {
    const rightwards = document.dir === "rtl" ? -1 : 1;
    const next = tabs.at((index + ({ ArrowRight: rightwards, ArrowLeft: -rightwards }[key] ?? 0)) % tabs.length);
    if (next === tab) return;
    next?.click();
    next?.focus();
  });
});

/** @param {(import("../../lib/dom.js").Child)[]} content */
export function addToLog(...content) {
  const log = byId("log-lines");
  log.append(h("p", {}, content));
  if (log.children.length > LOG_LINES) log.firstChild?.remove();
  scrollLines(log);
}
