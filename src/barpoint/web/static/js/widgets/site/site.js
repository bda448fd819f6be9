// What every page does: keep the header up to date, and apply the player's colours.

import "./my-colours.js";
import { boot } from "../../lib/api.js";
import { byId, fill, h, named, set } from "../../lib/dom.js";
import { loginNews, showFlash } from "../../lib/flash.js";
import { didNotArrive } from "../../lib/later.js";
import { tr, translatedName, trn } from "../../lib/messages.js";
import { recall } from "../../lib/storage.js";
import { attempt, note } from "../../lib/tell.js";
import { tokensText } from "../../lib/words.js";
import { openNotices } from "../notices/notices.js";
import { signalMoreBelow } from "../ui/more-below.js";

function showMe() {
  set(byId("bell"), { disabled: !boot.me });
  byId("site-links")
    .querySelector("[href='/account'] span")
    ?.replaceChildren(boot.me?.guest === false ? tr("Account") : tr("Log in"));
  if (!boot.me) return void fill(set(byId("whoami"), { href: null }));
  const { id, name, owned, held } = boot.me;
  const inPlay = held > 0 && h("span", { class: "in-play" }, trn("{count} in play", "{count} in play", held));
  const purse = h("span", { class: "purse" }, h("span", { class: "tokens" }, tokensText(owned)), inPlay);
  fill(set(byId("whoami"), { href: `/players/${id}` }), named(name), purse);
}

/** Show the "Your name" fields to guests only, with their name as the default. Typed text stays. */
function showMyName() {
  for (const input of document.querySelectorAll("input")) {
    if (input.getAttribute("autocomplete") !== "nickname") continue;
    input.defaultValue = boot.me?.guest ? translatedName(boot.me.name) : "";
    input.closest("label")?.toggleAttribute("hidden", boot.me?.guest === false);
  }
}

let known = boot.me;
showMe();
showMyName();
showFlash();
document.addEventListener("me", () => {
  showMe();
  showMyName();
  if (known && known.id !== boot.me?.id) note(loginNews());
  known = boot.me;
});

// A login link returns to this page afterwards, except from a one-time link, which is secret and works only once.
addEventListener("click", (event) => {
  const toLogin = event.target instanceof Element && event.target.closest("[href='/account'], [href^='/account?']");
  const inNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
  const { pathname, search, hash } = location;
  if (!toLogin || inNewTab || boot.me?.guest === false || ["/link", "/auth/callback"].includes(pathname)) return;
  event.preventDefault();
  const query = pathname === "/account" ? search : `?next=${encodeURIComponent(pathname + search + hash)}`;
  location.assign(`/account${query}`);
});

byId("bell").addEventListener("click", () => attempt(openNotices));

const languages = () => import("./languages.js").catch(didNotArrive);
byId("language").addEventListener("click", () => attempt(async () => (await languages()).openLanguages()));
if (recall("typed", "sessionStorage")) attempt(async () => (await languages()).restoreTyping());

signalMoreBelow(byId("site-links"));
const menu = byId("site-menu");
menu.addEventListener("click", () => set(menu, { "aria-expanded": menu.getAttribute("aria-expanded") !== "true" }));
addEventListener(
  "click",
  ({ target }) => menu.contains(/** @type {Node} */ (target)) || set(menu, { "aria-expanded": false }),
);
menu.parentElement?.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && menu.ariaExpanded === "true") set(menu, { "aria-expanded": false }).focus();
});

const root = document.documentElement;
const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : darkSystem.matches);
const showTheme = () => set(byId("theme"), { "aria-checked": isDark() });
showTheme();
darkSystem.addEventListener("change", showTheme);
byId("theme").addEventListener("click", () => {
  // Switching to what the system has goes back to following it.
  const theme = isDark() !== darkSystem.matches ? null : isDark() ? "light" : "dark";
  set(root, { "data-theme": theme });
  // biome-ignore lint/suspicious/noDocumentCookie: the server needs it to send the right theme, and plain HTTP has no cookieStore
  document.cookie = `barpoint-theme=${theme}; path=/; samesite=lax; max-age=${theme ? 400 * 86_400 : 0}`;
  showTheme();
});

// On a phone the study room's tabs scroll.
document.querySelector(".study-room [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
