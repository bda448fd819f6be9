// The links and QR codes with which members claim their names: one on the screen, or all of them on paper.

import { boot } from "../lib/api.js";
import { button, byId, fill, h, named, svg } from "../lib/dom.js";
import { tr, trn } from "../lib/messages.js";
import { attempt, note } from "../lib/tell.js";
import { dateOf } from "../lib/words.js";
import { linkToShare, localWarning } from "../widgets/people/invite.js";
import { confirmed, openDialog } from "../widgets/ui/dialog.js";
import { act } from "./act.js";

const MARGIN = 4;

/** @param {string[]} rows of 0 and 1 */
function qrCode(rows) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`),
  );
  const side = rows.length + 2 * MARGIN;
  return svg(
    "svg",
    {
      class: "qr",
      viewBox: `${-MARGIN} ${-MARGIN} ${side} ${side}`,
      role: "img",
      "aria-label": tr("The link as a QR code"),
    },
    svg("path", { d: runs.join("") }),
  );
}

/** @param {Api["RosterEntry"]} member */
export async function showClaimLink({ id, name }) {
  /** @type {Api["NewClaimLinks"]} */
  const { links, expires_at } = await act(`members/${id}/claim`);
  const revoke = async () => {
    await act(`members/${id}/claim/revoke`);
    dialog.close();
    note(tr("No link claims this name now."));
  };
  const dialog = openDialog(
    tr("Claim link for {name}", { name }),
    qrCode(links[0].qr),
    linkToShare(`/link#${links[0].token}`, tr("One-time link")),
    h(
      "small",
      {},
      tr("Send it privately: it works once, for whoever has it, until {time}.", { time: dateOf(expires_at) }),
    ),
    boot.club.invite.local_only && localWarning(),
    button(tr("Revoke this member's links"), () => attempt(revoke), { class: "quiet" }),
  );
}

/** @param {Api["NewClaimLink"]} link @param {number} expiresAt */
const slip = ({ name, qr }, expiresAt) =>
  h(
    "article",
    {},
    qrCode(qr),
    h(
      "div",
      {},
      h("h2", {}, named(name)),
      h(
        "p",
        {},
        tr("Scan this to claim your name, rating and results at {club}.", { club: h("bdi", {}, boot.club.name) }),
      ),
      h("small", {}, tr("Keep it to yourself. It works once, until {date}.", { date: dateOf(expiresAt) })),
    ),
  );

/** @param {number} count how many members have no login */
export async function printClaimLinks(count) {
  const title = trn("Print {count} claim link?", "Print {count} claim links?", count);
  const advice = boot.club.invite.local_only
    ? tr("These links will work only on this machine, since the server is not open to your network.")
    : tr("Cut the sheet up, and hand each member their own slip. Whoever scans a code gets that member's record.");
  if (!(await confirmed(title, advice, tr("Print")))) return;
  /** @type {Api["NewClaimLinks"]} */
  const { links, expires_at } = await act("claims");
  fill(
    byId("slips"),
    links.map((link) => slip(link, expires_at)),
  );
  print();
}
