// What every page does: keep the header current, and wear the player's colours.

import { applyColours } from "../board/colours.js";
import { boot } from "./api.js";
import { byId, fill, h, named, set } from "./dom.js";
import { withPrefs } from "./prefs.js";
import { counted } from "./words.js";

withPrefs(applyColours);

function showMe() {
  if (!boot.me) return;
  const tokens = h(
    "span",
    { class: "tokens" },
    counted(boot.me.tokens, "token"),
    boot.me.held > 0 && ` + ${boot.me.held} held`,
  );
  fill(set(byId("whoami"), { href: `/players/${boot.me.id}` }), named(boot.me.name), tokens);
}

showMe();
document.addEventListener("me", showMe);

const menu = byId("site-menu");
menu.addEventListener("click", () => set(menu, { "aria-expanded": menu.getAttribute("aria-expanded") !== "true" }));
