// Turning push on: by a switch, and by being asked once, at my first slow table.

import { boot } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { isBlocked, isOn, turnOff, turnOn, whyUnavailable } from "../../lib/push.js";
import { recall, remember } from "../../lib/storage.js";
import { attempt, lastingNote } from "../../lib/tell.js";

/** Make the checkbox that turns push on and off, or say why push cannot work here. */
export function pushSwitch() {
  const reason = h("p", { class: "muted", role: "status" }, whyUnavailable());
  if (whyUnavailable()) return reason;
  const box = h("input", { type: "checkbox", checked: isOn() });
  box.addEventListener("change", async () => {
    remember("pushOffered", true);
    box.disabled = true;
    await (box.checked ? turnOn() : turnOff()).then(
      () => fill(reason, whyUnavailable()),
      (refusal) => fill(reason, refusal.message),
    );
    Object.assign(box, { disabled: false, checked: isOn() }).focus();
  });
  return h(
    "div",
    {},
    h("label", { class: "check" }, box, tr("Notify me on this device when the page is closed")),
    reason,
  );
}

/** Offer push once, after a confirmation or a move at a slow table, when the player is about to leave. */
export function offerPushAtSlowTable() {
  if (!boot.frame?.table.terms?.turn_days) return;
  addEventListener("click", ({ target }) => {
    const done = target instanceof Element && target.closest("#ok, button.primary[data-costly]");
    if (!done || recall("pushOffered") || isOn() || isBlocked()) return;
    remember("pushOffered", true);
    lastingNote(whyUnavailable() ?? tr("Allow notifications, and you will hear of your turn with this page closed."));
    if (!whyUnavailable()) attempt(turnOn);
  });
}
