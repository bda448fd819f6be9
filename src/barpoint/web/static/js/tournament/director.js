// What a director can do to the tournament as a whole.

import { Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { locale, tr, trn } from "../lib/messages.js";
import { note } from "../lib/tell.js";
import { sentences } from "../lib/words.js";
import { choose } from "../widgets/ui/dialog.js";
import { select } from "../widgets/ui/forms.js";
import { askBefore, directingDialog, formDialog } from "./form-dialog.js";
import { namesIn } from "./pairing.js";
import { hasUnsentNames } from "./registration.js";
import { change, latest, withdraw } from "./tournament.js";

/** @typedef {[value: number | string, text: string]} Option */

const waitingPairings = () => latest().view.pairings.filter(({ table_status }) => table_status === "waiting");

export async function askStart() {
  if (hasUnsentNames()) return;
  const text = trn(
    "The draw is made for {count} player, and nobody else can enter.",
    "The draw is made for {count} players, and nobody else can enter.",
    latest().view.entrant_count,
  );
  await askBefore({ title: tr("Start the tournament?"), text, label: tr("Start") }, (reason) =>
    change("/start", { reason }),
  );
}

function askAnnouncement() {
  const text = h("textarea", { name: "text", rows: 3 });
  const content = [h("label", { class: "field" }, h("span", {}, tr("Announcement")), text)];
  formDialog(tr("Tell everyone"), content, tr("Announce"), (values) => change("/announcements", values));
  text.focus();
}

function askExtension() {
  const tournament = latest();
  /** @type {Option[]} */
  const matches = waitingPairings().map((pairing) => [
    pairing.id,
    tr("{white} against {orange}", namesIn(tournament, pairing)),
  ]);
  /** @type {Option[]} */
  const times = tournament.view.terms.turn_days
    ? [1, 2, 3, 7].map((days) => [days * 86_400, trn("{count} day", "{count} days", days)])
    : [5, 10, 15, 30].map((minutes) => [minutes * 60, trn("{count} minute", "{count} minutes", minutes)]);
  const content = [
    select(tr("For"), { name: "pairing" }, [["", tr("Every match that has not begun")], ...matches], ""),
    select(tr("Extra time"), { name: "seconds" }, times, times[0][0]),
  ];
  directingDialog(tr("More time to show up"), content, tr("Extend"), async ({ pairing, seconds, reason }) => {
    await change("/extend", { seconds: Number(seconds), reason, ...(pairing && { pairing: Number(pairing) }) });
    note(tr("The time to show up is extended."));
  });
}

function askWithdrawal() {
  const { may, entrants } = latest();
  /** @type {Option[]} */
  const players = may.withdraw.map((id) => [id, entrants[id].name]);
  players.sort((a, b) => a[1].localeCompare(b[1], locale));
  const content = [
    select(tr("Player"), { name: "entrant" }, [["", tr("Choose…")], ...players], ""),
    h("p", { class: "muted" }, tr("They lose a running match and every match still due, and cannot come back.")),
  ];
  directingDialog(tr("Withdraw a player"), content, tr("Withdraw"), ({ entrant, reason }) => {
    if (!entrant) throw new Refusal({ code: "malformed", detail: tr("Choose a player."), field: "entrant" });
    return withdraw(Number(entrant), reason);
  });
}

async function askCancellation() {
  const fees = latest().view.pot > 0 && tr("Every fee is returned.");
  const text = sentences(tr("It ends at once with no winner, and cannot be resumed."), fees);
  const [title, label] = [tr("Cancel the tournament?"), tr("Cancel the tournament")];
  const choices = [
    { label: tr("Keep it"), value: false, primary: true },
    { label, value: true, costly: true },
  ];
  await askBefore(
    { title, text, label },
    (reason) => change("/cancel", { reason }),
    () => choose(title, text, choices),
  );
}

/** @returns {import("../widgets/ui/menu.js").Item[]} */
export function directorItems() {
  const { may, view } = latest();
  return [
    may.direct && !view.ended_at && [tr("Announce something"), askAnnouncement],
    may.direct && waitingPairings().length > 0 && [tr("Extend the time to show up"), askExtension],
    may.direct && view.status === "running" && may.withdraw.length > 0 && [tr("Withdraw a player"), askWithdrawal],
    may.cancel && [tr("Cancel the tournament"), askCancellation],
  ];
}
