// One member's dialog, with all that a moderator can do about their place on the roster.

import { h, icon } from "../lib/dom.js";
import { SEPARATOR, tr } from "../lib/messages.js";
import { attempt, note } from "../lib/tell.js";
import { confirmed, openDialog } from "../widgets/ui/dialog.js";
import { act } from "./act.js";
import { showClaimLink } from "./claim-links.js";
import { askForName, askForStart } from "./editing.js";
import { askToMerge } from "./merging.js";
import { factsOf } from "./rows.js";

/** @typedef {Api["RosterEntry"]} Member */

/** @param {Member} member */
async function admit({ id, name }) {
  await act(`members/${id}/admit`);
  note(tr("{name} is on the roster.", { name }));
}

/** @param {Member} member */
async function takeOff({ id, name }) {
  await act(`members/${id}/remove`);
  note(tr("{name} is off the roster, and keeps their results.", { name }));
}

/** @param {Member} member */
async function erase({ id, name }) {
  const text = tr(
    "Their name is removed everywhere. Their results stay without it, so nobody else's rating or place changes. This cannot be undone.",
  );
  if (await confirmed(tr("Erase {name}?", { name }), text, tr("Erase them"))) await act(`members/${id}/erase`);
}

/** @param {Member} member */
export function openMember(member) {
  /** @param {string} picture @param {string} label @param {(member: Member) => unknown} action */
  const choice = (picture, label, action) => {
    const onclick = () => {
      dialog.close();
      attempt(() => action(member));
    };
    return h("button", { type: "button", onclick }, icon(picture), label);
  };
  note(""); // a note about someone else would cover the name
  const { id, unclaimed } = member;
  const download = { class: "button", href: `/api/moderation/members/${id}/data`, download: true };
  const dialog = openDialog(
    member.name,
    h("small", {}, factsOf(member), SEPARATOR, h("a", { href: `/players/${id}` }, tr("Profile"))),
    h(
      "div",
      { class: "member-actions" },
      !member.member && choice("user-plus", tr("Put on the roster"), admit),
      unclaimed && choice("qr-code", tr("Claim link"), showClaimLink),
      choice("pencil", tr("Rename"), () => askForName(member, !unclaimed)),
      member.member && !member.rated && choice("chart-line", tr("Starting rating"), askForStart),
      choice("users", tr("Merge with another record"), askToMerge),
      member.member && choice("log-out", tr("Take off the roster"), takeOff),
      unclaimed && h("a", download, icon("download"), tr("Download their data")),
      unclaimed && choice("x", tr("Erase"), erase),
    ),
  );
  dialog.classList.add("member");
}
