// What every page does: keep the header current, and wear the player's colours.

import { applyColours } from "../board/colours.js";
import { boot } from "./api.js";
import { byId, fill, h, named, set } from "./dom.js";
import { withPrefs } from "./prefs.js";

withPrefs(applyColours);

document.addEventListener("me", () => {
  if (!boot.me) return;
  const tokens = h("span", { class: "tokens" }, `${boot.me.tokens.toLocaleString("en")} tokens`);
  fill(set(byId("whoami"), { href: `/players/${boot.me.id}` }), named(boot.me.name), tokens);
});

const menu = byId("site-menu");
menu.addEventListener("click", () => set(menu, { "aria-expanded": menu.getAttribute("aria-expanded") !== "true" }));
