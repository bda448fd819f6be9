// Becoming a club's first moderator: with the account that is logged in, or by registering as with an admission link.

import { boot, post } from "../lib/api.js";
import { byId, formById } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { onSubmit } from "../widgets/ui/forms.js";

export const startSetup = () => location.replace("/moderation/setup");

function offerRegistration() {
  byId("admission-title").textContent = tr("Become this club's first moderator");
  for (const button of document.querySelectorAll("#join")) button.textContent = tr("Create my account");
  document.getElementById("setup-login")?.removeAttribute("hidden");
  byId("setup").hidden = true;
  byId("admission").hidden = false;
}

/** @param {string} token */
export function offerSetup(token) {
  if (!boot.me || boot.me.guest) return offerRegistration();
  onSubmit(formById("setup"), () => post("/links/setup", { token }).then(startSetup));
  byId("setup-anew").addEventListener("click", offerRegistration);
  byId("setup").hidden = false;
}
