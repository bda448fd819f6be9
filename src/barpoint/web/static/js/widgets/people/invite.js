// The link and QR code that bring people to a table or a tournament.

import { boot } from "../../lib/api.js";
import { button, h, icon } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { copyFrom, note } from "../../lib/tell.js";

/** Make a Share button if the browser can share, which it does only over HTTPS. @param {string} url */
function shareButton(url) {
  // Closing the system's list of apps counts as a failure, so failures are ignored.
  const onclick = () => navigator.share({ url }).catch(() => {});
  return "share" in navigator && h("button", { type: "button", "aria-label": tr("Share"), onclick }, icon("share-2"));
}

/** @param {string} path of a page */
export function linkToShare(path, label = tr("Invite link")) {
  const { base } = boot.club.invite;
  const link = h("input", {
    readonly: true,
    value: base + path,
    "aria-label": label,
    onfocus: (event) => event.target.select(),
  });
  const copy = async () =>
    note((await copyFrom(link)) ? tr("Link copied.") : tr("The link is selected: copy it from there."));
  return h("div", { class: "joined" }, link, button(tr("Copy"), copy, { class: "primary" }), shareButton(link.value));
}

export const localWarning = () =>
  h(
    "p",
    { class: "caution" },
    tr("This link works only on this machine. To let your network in, start the server with {command}.", {
      command: h("code", {}, "barpoint serve --host 0.0.0.0"),
    }),
  );

/** @param {string} src @param {string} advice */
export function codeToScan(src, advice) {
  return h(
    "div",
    { class: "invite" },
    h("img", { src, alt: tr("The link as a QR code"), width: 124, height: 124 }),
    boot.club.invite.local_only ? localWarning() : h("p", { class: "muted" }, advice),
  );
}

/** @param {string} tableId */
export const inviteLink = (tableId) => linkToShare(`/t/${tableId}`);

/** @param {string} tableId */
export const inviteCode = (tableId) =>
  codeToScan(
    `/api/tables/${tableId}/qr.svg`,
    boot.club.members_only
      ? tr("Your friend can scan this, and must log in.")
      : tr("Your friend can scan this, and needs no account."),
  );
