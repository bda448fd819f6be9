// One pairing: who plays, how it stands, and what can be done about it.

import { SEATS } from "../board/sides.js";
import { button, h, icon, redraw, set } from "../lib/dom.js";
import { tr, trc } from "../lib/messages.js";
import { rulingWords, startText, timeText } from "../widgets/tournaments/tournament-words.js";
import { askBoard } from "./directing/boards.js";
import { askResult, enterWin, mayOpenResult } from "./directing/results.js";
import { medium } from "./medium.js";
import { recordControl } from "./records.js";
import { askReport } from "./report-dialog.js";

/** @typedef {import("./tournament.js").Tournament} Tournament */
/** @typedef {Api["PairingView"]} Pairing */

/** @param {Tournament} tournament @param {Pairing} pairing @param {Seat} seat */
export function entrantLine(tournament, pairing, seat) {
  const entrant = pairing[seat];
  if (entrant === null) return absentLine(pairing.how === "bye" ? tr("Bye") : tr("No opponent"));
  const won = pairing.winner === entrant;
  const tick = h("span", { role: "img", "aria-label": tr("won") }, icon("check"));
  return h(
    "span",
    { class: `entrant ${won ? "won" : pairing.how ? "lost" : ""}` },
    tournament.name(entrant),
    h("b", {}, won && pairing.how !== "bye" && [tick, " "], pairing.score?.[seat]),
  );
}

/** @param {string} words */
export const absentLine = (words) => h("span", { class: "entrant unknown" }, h("span", {}, words));

/** Where a pairing leads: to its table while it is undecided, and then to its review. @param {Tournament} tournament @param {Pairing} pairing */
export function destination({ me }, { table, how, white, orange, review, record }) {
  if (record) return { href: `/reviews/${record}`, label: trc("verb", "Review") };
  if (!table || how === "walkover") return null;
  if (!how) return { href: `/t/${table}`, label: [white, orange].includes(me) ? tr("Play") : tr("Watch") };
  if (how === "played" || review) return { href: `/t/${table}/replay?review`, label: trc("verb", "Review") };
  return { href: `/t/${table}`, label: tr("Table") };
}

/** @param {Tournament} tournament @param {Pairing} pairing */
export function stateText(tournament, pairing) {
  const { how, reason, winner, table_status, shown } = pairing;
  if (reason || how === "ruling") return rulingWords(pairing);
  if (how === "walkover") return winner === null ? tr("Walkover: both lost") : tr("Walkover");
  if (pairing.by_picked_name && tournament.may.direct && medium() === "screen")
    return tr("Agreed on the players' phones");
  if (pairing.reports.length > 1) return tr("Disputed: the director decides");
  if (pairing.reports.length)
    return tr("Reported: {name} won", { name: tournament.entrants[pairing.reports[0].winner].name });
  if (table_status === "playing") return tr("Playing now");
  if (pairing.agreed_at) return tr("Agreed for {time}", { time: startText(pairing.agreed_at) });
  if (pairing.overdue) return tr("Overdue");
  if (pairing.play_by) return how ? null : tr("Play by {time}", { time: timeText(pairing.play_by) });
  const deadline = tournament.deadline(pairing);
  if (!deadline || !shown) return null;
  const missing = shown.white === shown.orange ? null : pairing[shown.white ? "orange" : "white"];
  const time = timeText(deadline);
  return missing === null
    ? tr("To start by {time}", { time })
    : tr("Waiting for {name} until {time}", { name: tournament.entrants[missing].name, time });
}

/** @param {Pairing} pairing */
export const boardText = ({ board }) => board !== null && tr("Board {number}", { number: board });

/** @param {Tournament} tournament @param {Pairing} pairing */
export const namesIn = ({ entrants }, pairing) => ({
  white: entrants[pairing.white].name,
  orange: pairing.orange === null ? "" : entrants[pairing.orange].name,
});

/** @param {Tournament} tournament @param {Pairing} pairing @param {Seat} seat */
function winButton(tournament, pairing, seat) {
  const names = namesIn(tournament, pairing);
  const label = tr("{name} won against {opponent}", {
    name: names[seat],
    opponent: names[seat === "white" ? "orange" : "white"],
  });
  const winner = /** @type {number} */ (pairing[seat]);
  return h(
    "button",
    {
      type: "button",
      class: "entrant",
      "aria-label": label,
      onclick: () => enterWin(pairing, winner),
    },
    tournament.name(winner),
    h("b", { class: "tick-box" }),
  );
}

/** Make the label of an undecided match's board, which for the director is a button. @param {Pairing} pairing @param {boolean} mayMark */
function boardLabel(pairing, mayMark) {
  const { id, board, started, how } = pairing;
  if (how || (board === null && !started && !mayMark)) return null;
  const content = [
    h("small", {}, trc("at an event", "Board")),
    " ",
    h("b", {}, board ?? "–"),
    " ",
    started && h("small", {}, tr("started")),
  ];
  const look = { class: `board-number${started ? " started" : ""}` };
  return mayMark
    ? h("button", { ...look, type: "button", onclick: () => askBoard(id) }, content)
    : h("span", look, content);
}

/** @param {HTMLElement} card @param {Tournament} tournament @param {Pairing} pairing */
export function drawPairing(card, tournament, pairing) {
  const mayRule = mayOpenResult(tournament, pairing);
  const [mayMark, mayReport] = [tournament.may.mark, tournament.may.report].map((ids) => ids.includes(pairing.id));
  const mayRecord = Boolean(tournament.may.record?.includes(pairing.id));
  const scoring = tournament.atBoard && tournament.may.direct;
  const [state, link] = [stateText(tournament, pairing), destination(tournament, pairing)];
  const mine = tournament.me !== null && SEATS.some((seat) => pairing[seat] === tournament.me);
  const names = namesIn(tournament, pairing);
  redraw(
    card,
    [{ ...pairing, show_ms_left: null }, names, state, link, mayRule, mayMark, mayReport, mayRecord, scoring, mine],
    () => {
      set(card, { class: `pairing${mine && !pairing.how ? " mine" : ""}${scoring ? " scoring" : ""}` });
      const line = scoring && mayRule && !pairing.how ? winButton : entrantLine;
      const label = pairing.how
        ? tr("Correct {white} against {orange}", names)
        : tr("Rule on {white} against {orange}", names);
      const rule = { type: "button", class: "quiet", "aria-label": label, title: label };
      return [
        boardLabel(pairing, mayMark),
        h(
          "div",
          { class: "opponents" },
          SEATS.map((seat) => line(tournament, pairing, seat)),
        ),
        h(
          "div",
          { class: "actions" },
          link && h("a", { class: "button quiet", href: link.href }, link.label),
          mayRecord && recordControl(tournament, pairing, mine),
          mayReport && button(trc("a result", "Report"), () => askReport(pairing.id), { class: "quiet" }),
          mayRule && h("button", { ...rule, onclick: () => askResult(pairing.id) }, icon("pencil")),
        ),
        state && h("small", {}, state),
      ];
    },
  );
}
