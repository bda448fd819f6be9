// The event's link and QR code: on the page, in a dialog, and on a sheet of paper for the wall.

import { boot } from "../lib/api.js";
import { button, byId, fill, h } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { sentences } from "../lib/words.js";
import { codeToScan, linkToShare } from "../widgets/people/invite.js";
import { openSharing } from "../widgets/sharing/share.js";
import { latest, path } from "./tournament.js";

const CODE = `/api${path}/qr.svg`;

function whyScan() {
  const { view, atBoard } = latest();
  if (atBoard && !view.ended_at) return tr("Scan to pick your name and report your results.");
  return view.status === "open" && !view.terms.invited_only ? tr("Scan to enter.") : tr("Scan to follow the results.");
}

/** Say what scanning the code is good for, and who can. */
export const scanAdvice = () =>
  boot.club.members_only ? sentences(whyScan(), tr("You need an account at the club.")) : whyScan();

async function printCode() {
  const code = h("img", { src: CODE, alt: "" });
  const poster = fill(byId("poster"), h("h1", {}, h("bdi", {}, latest().view.name)), code, h("p", {}, scanAdvice()));
  await code.decode();
  // A phone's `print` returns before the sheet is laid out, so the poster stays until the page is next used.
  for (const use of ["pointerdown", "keydown"]) addEventListener(use, () => fill(poster), { once: true });
  print();
}

export const invitation = () => [
  codeToScan(CODE, scanAdvice()),
  linkToShare(path),
  button(tr("Print the code"), printCode, { class: "print-code" }),
];

export const showInvitation = () =>
  openSharing(path, latest().view.name, h("div", { class: "stack invitation" }, invitation()));
