// The link to a position's own page.

import { boot } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { copyFrom, lastingNote, note } from "../../lib/tell.js";
import { positionPath } from "./analyse.js";

/** @param {string} xgid */
export async function copyPositionLink(xgid) {
  const [link, focused] = [boot.club.invite.base + positionPath(xgid), document.activeElement];
  const field = h("input", { class: "sr-only", readonly: true, value: link, "aria-label": tr("Link") });
  // Behind a modal dialog nothing can be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  const copied = await copyFrom(field);
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  if (copied) note(tr("Link copied."));
  else lastingNote(tr("The link could not be copied. It is {link}", { link }));
}
