// The director's menu, and what it does to the tournament as a whole.

import { tr, trn } from "../lib/messages.js";
import { note } from "../lib/tell.js";
import { sentences } from "../lib/words.js";
import { choose } from "../widgets/ui/dialog.js";
import { select } from "../widgets/ui/forms.js";
import { askAnnouncement } from "./announcements.js";
import { askMember } from "./directing/add-member.js";
import { askTerms } from "./directing/edit-terms.js";
import { askReentry, askReinstatement, askRelease, askRename, askSwap, askWithdrawal } from "./directing/entrants.js";
import { askLateNames } from "./directing/name-list.js";
import { ticksAreIn } from "./directing/tick-list.js";
import { askBefore, directingDialog } from "./form-dialog.js";
import { hasUnsentNames } from "./registration.js";
import { matchText } from "./result-words.js";
import { change, latest } from "./tournament.js";

/** @typedef {[value: number | string, text: string]} Option */

const waitingPairings = () =>
  latest().view.pairings.filter(({ table_status, play_by, how, started }) =>
    table_status ? table_status === "waiting" : play_by && !how && !started,
  );

/** Warn of a Swiss that may not get all its rounds. @param {Api["TournamentView"]} view */
function roundsWarning({ rounds, sure_rounds, entrant_count }) {
  if (sure_rounds === null || rounds <= sure_rounds) return null;
  return trn(
    "With {players} players, only {count} of the {rounds} rounds is sure to be played, since nobody meets twice.",
    "With {players} players, only {count} of the {rounds} rounds are sure to be played, since nobody meets twice.",
    sure_rounds,
    { players: entrant_count, rounds },
  );
}

export async function askStart() {
  if (!(await ticksAreIn()) || hasUnsentNames()) return;
  const { view } = latest();
  const draw = trn("The draw is made for {count} player.", "The draw is made for {count} players.", view.entrant_count);
  const text = sentences(roundsWarning(view), draw, tr("After that you can enter latecomers while there is room."));
  await askBefore({ title: tr("Start the tournament?"), text, label: tr("Start") }, (reason) =>
    change("/start", { reason }),
  );
}

/** @param {number} [chosen] a pairing */
export function askExtension(chosen) {
  const tournament = latest();
  /** @type {Option[]} */
  const matches = waitingPairings().map((pairing) => [pairing.id, matchText(tournament, pairing)]);
  const { turn_days, play_by_days } = tournament.view.terms;
  /** @type {Option[]} */
  const times =
    turn_days || play_by_days
      ? (play_by_days ? [3, 7, 14] : [1, 2, 3, 7]).map((days) => [
          days * 86_400,
          trn("{count} day", "{count} days", days),
        ])
      : [5, 10, 15, 30].map((minutes) => [minutes * 60, trn("{count} minute", "{count} minutes", minutes)]);
  const content = [
    select(tr("For"), { name: "pairing" }, [["", tr("Every match that has not begun")], ...matches], chosen ?? ""),
    select(tr("Extra time"), { name: "seconds" }, times, times[0][0]),
  ];
  const title = play_by_days ? tr("More time to play") : tr("More time to show up");
  directingDialog(title, content, tr("Extend"), async ({ pairing, seconds, reason }) => {
    await change("/extend", { seconds: Number(seconds), reason, ...(pairing && { pairing: Number(pairing) }) });
    note(play_by_days ? tr("The date is put off.") : tr("The time to show up is extended."));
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
  const { may, view, atBoard } = latest();
  if (!may.direct) return [];
  const running = view.status === "running";
  return [
    running && atBoard && [tr("Late entry"), askLateNames],
    may.add && [tr("Enter a member"), askMember],
    may.reenter.length > 0 && [tr("Re-enter a player"), askReentry],
    may.swap.length > 1 && [tr("Swap two players"), askSwap],
    may.rename.length > 0 && [tr("Rename a player"), () => askRename()],
    may.release.length > 0 && [tr("Release a name"), askRelease],
    running && may.withdraw.length > 0 && [tr("Withdraw a player"), askWithdrawal],
    may.reinstate.length > 0 && [tr("Take back a withdrawal"), askReinstatement],
    waitingPairings().length > 0 && [
      view.terms.play_by_days ? tr("Give more time") : tr("Extend the time to show up"),
      () => askExtension(),
    ],
    !view.ended_at && [tr("Announce something"), askAnnouncement],
    may.edit && [tr("Edit the tournament"), askTerms],
    may.cancel && [tr("Cancel the tournament"), askCancellation],
  ];
}
