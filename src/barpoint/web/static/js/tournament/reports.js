// Results that players report at the board: a player's own, and those that wait for the director.

import { button, byId, h, icon, redraw } from "../lib/dom.js";
import { tr, trn } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { dotted } from "../lib/words.js";
import { enterWin } from "./directing/results.js";
import { childrenFor } from "./keyed.js";
import { boardText } from "./pairing.js";
import { askReport } from "./report-dialog.js";
import { matchText, opponentIn, resultText } from "./result-words.js";
import { sendResult } from "./send-result.js";

/** @typedef {import("./tournament.js").Tournament} Tournament */
/** @typedef {Api["PairingView"]} Pairing */
/** @typedef {import("./result-words.js").Result} Result */

/** @param {string} label @param {Pairing} pairing @param {Result} result */
const reportButton = (label, pairing, { winner, score }, primary = false) =>
  button(label, () => attempt(() => sendResult(pairing, { winner, score })), { class: primary ? "primary" : null });

/** @param {string} title @param {string} remark @param {import("../lib/dom.js").Child[]} buttons */
const line = (title, remark, ...buttons) =>
  h(
    "div",
    { class: "report" },
    h("p", {}, h("b", {}, title), h("small", {}, remark)),
    h("div", { class: "row" }, buttons),
  );

/** @param {Tournament} tournament @param {Pairing} pairing */
function forPlayer(tournament, pairing) {
  const { me, entrants } = tournament;
  const opponent = opponentIn(pairing, me);
  const { name } = entrants[opponent];
  const [mine, theirs] = [me, opponent].map((entrant) => pairing.reports.find(({ by }) => by === entrant));
  if (theirs) {
    const dispute = () => askReport(pairing.id, mine ?? { winner: opponentIn(pairing, theirs.winner), score: null });
    const remark = mine
      ? tr("{name} says so, and you disagree. The director decides.", { name })
      : tr("{name} says so. Is that right?", { name });
    return line(
      resultText(tournament, pairing, theirs),
      remark,
      reportButton(tr("Confirm"), pairing, theirs, !mine),
      button(mine ? tr("Change my report") : tr("Dispute"), dispute),
    );
  }
  if (mine)
    return line(
      resultText(tournament, pairing, mine),
      tr("Reported. It stands once {name} or the director confirms it.", { name }),
      button(mine.score ? tr("Change my report") : tr("Change, or add the score"), () => askReport(pairing.id)),
    );
  return line(
    tr("Report your match against {name}", { name }),
    tr("Once it is over, say who won."),
    reportButton(tr("I won"), pairing, { winner: me, score: null }),
    reportButton(tr("I lost"), pairing, { winner: opponent, score: null }),
  );
}

/** @param {Tournament} tournament @param {Pairing} pairing */
function forDirector(tournament, pairing) {
  const disputed = pairing.reports.length > 1;
  const label = tr("Dismiss what was reported for {match}", { match: matchText(tournament, pairing) });
  const onclick = () => attempt(() => sendResult(pairing, {}, "DELETE"));
  const dismiss = h(
    "button",
    { type: "button", class: "quiet", "aria-label": label, title: label, onclick },
    icon("x"),
  );
  const lines = pairing.reports.map((report) => {
    const text = resultText(tournament, pairing, report);
    const confirm = button(tr("Confirm"), () => enterWin(pairing, report.winner, report.score), {
      class: disputed ? null : "primary",
      "aria-label": tr("Confirm: {result}", { result: text }),
    });
    const source = tr("Reported by {name}", { name: tournament.entrants[report.by].name });
    return line(text, dotted(source, boardText(pairing)), confirm, !disputed && dismiss);
  });
  const warning = h("p", { class: "caution" }, tr("Disputed: {match}", { match: matchText(tournament, pairing) }));
  return [disputed && h("div", { class: "joined" }, warning, dismiss), ...lines];
}

/** Return my matches that have a report, and my next that has none. The rest have a button in their rounds. @param {Tournament} tournament */
function myPairings({ may, pairings, view }) {
  const mine = view.you.play.filter((id) => may.report.includes(id));
  const next = mine.find((id) => !pairings[id].reports.length);
  return [...mine.filter((id) => pairings[id].reports.length), ...(next ? [next] : [])];
}

/** @param {Tournament} tournament */
export function drawReports(tournament) {
  const { view, may, pairings, entrants } = tournament;
  const waiting = view.you.to_confirm.filter((id) => !may.report.includes(id));
  const ids = [...waiting, ...myPairings(tournament)];
  byId("reports").hidden = !ids.length;
  byId("reports").classList.toggle("urgent", view.you.to_confirm.length > 0);
  const title = trn("{count} result waits for you", "{count} results wait for you", waiting.length);
  byId("reports-title").hidden = !waiting.length;
  redraw(byId("reports-title"), title, () => title);
  childrenFor(byId("report-list"), ids, () => h("li")).forEach((row, index) => {
    const pairing = pairings[ids[index]];
    const names = [pairing.white, opponentIn(pairing, pairing.white)].map((id) => entrants[id].name);
    const draw = waiting.includes(pairing.id) ? forDirector : forPlayer;
    row.classList.toggle("for-director", draw === forDirector);
    redraw(row, [pairing, names, row.className, tournament.me], () => draw(tournament, pairing));
  });
}
