// One-time links: making an admission link, showing a new link, and revoking one.

import { boot } from "../lib/api.js";
import { button, byId, h, playerLink } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { linkToShare, localWarning } from "../widgets/people/invite.js";
import { openDialog } from "../widgets/ui/dialog.js";
import { ask } from "./ask.js";
import { pagedList } from "./list.js";
import { timeOf } from "./log.js";

/** @param {Api["NewLink"]} link */
export function showLink({ token, expires_at }) {
  openDialog(
    tr("One-time link"),
    h("p", {}, tr("Copy it now. It will not be shown again.")),
    linkToShare(`/link#${token}`, tr("One-time link")),
    h(
      "small",
      {},
      tr("Send it privately: it works once, for whoever has it, until {time}.", { time: timeOf(expires_at) }),
    ),
    boot.club.invite.local_only && localWarning(),
  );
}

/** @param {Api["OpenLink"]} link */
function row({ id, player, by, reason, expires_at }) {
  const revoke = () => ask({ title: tr("Revoke this link?"), label: tr("Revoke"), path: `links/${id}/revoke` });
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("b", {}, player ? tr("Password link for {name}", { name: playerLink(player) }) : tr("Admission link")),
      h("p", {}, h("bdi", {}, reason)),
      h("small", {}, tr("By {name}, valid until {time}", { name: playerLink(by), time: timeOf(expires_at) })),
    ),
    button(tr("Revoke"), revoke, { class: "quiet" }),
  );
}

export const loadLinks = pagedList("links", "links", row);

byId("admit").addEventListener("click", () =>
  ask({ title: tr("Admit someone"), label: tr("Make the link"), path: "links", done: showLink }),
);
