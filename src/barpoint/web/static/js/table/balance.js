// The result card's line that says how many tokens I have now.

import { boot, refreshMe } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { trn } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";

// It keeps its height while it is empty, so that no button moves when the words come.
const line = h("p", { class: "card-note" }, "\u00a0");
let asked = false;

function show() {
  if (!boot.me) return;
  const { owned, held } = boot.me;
  line.textContent = held
    ? trn(
        "You now have {count} token, with {held} in play.",
        "You now have {count} tokens, with {held} in play.",
        owned,
        { held },
      )
    : trn("You now have {count} token.", "You now have {count} tokens.", owned);
}

/** Return the line. It stays empty until the server has given the balance from after the result. */
export function balanceLine() {
  if (!asked)
    attempt(async () => {
      document.addEventListener("me", show);
      await refreshMe();
      show();
    });
  asked = true;
  return line;
}
