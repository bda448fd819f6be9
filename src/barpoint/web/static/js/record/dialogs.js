// The questions that a recording asks: who resigned, whether a play stands, the match's details, and finishing.

import { other } from "../board/sides.js";
import { get, post, request } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { KIND_NAMES, sentences } from "../lib/words.js";
import { choose, confirmed, openDialog } from "../widgets/ui/dialog.js";
import { onTerms, showTerms, termsForm } from "./terms.js";

/** @typedef {import("./editor.js").Editor} Editor */

/** @param {Editor} editor */
export async function askResignation(editor) {
  const { line, moment, view } = editor;
  const due = line?.seat ?? moment.due;
  if (!due || !editor.possible.includes("resign")) return;
  const choices = [due, other(due)].flatMap((seat) => {
    const name = view.terms.players[seat];
    /** @type {{label: string, value: {seat: Seat, kind: Kind, whole_match?: boolean}}[]} */
    const ways = /** @type {Kind[]} */ (["normal", "gammon", "backgammon"]).map((kind) => ({
      label: tr("{name} resigns: {kind}", { name, kind: KIND_NAMES[kind] }),
      value: { seat, kind },
    }));
    if (view.terms.length)
      ways.push({
        label: tr("{name} resigns the match", { name }),
        value: { seat, kind: "normal", whole_match: true },
      });
    return ways;
  });
  const chosen = await choose(tr("Who resigned, and what?"), null, choices);
  if (chosen) await editor.enter({ type: "resign", ...chosen });
}

/** @param {string} problem why the play is illegal */
export const askToLetStand = (problem) => confirmed(tr("Did this illegal play stand?"), problem, tr("Let it stand"));

/** @param {Editor} editor */
export async function askToRemoveGame(editor) {
  const text = tr("All its lines are removed. The other games stay.");
  if (!editor.view.lines.length || !(await confirmed(tr("Remove this game?"), text, tr("Remove")))) return;
  await editor.goTo(0);
  await editor.remove(editor.view.lines.length);
}

/** Connect the form of the match's details, and return a function that opens it. @param {Editor} editor */
export function wireDetails(editor) {
  onTerms(async (terms) => {
    await request("PUT", `/recordings/${editor.view.id}/terms`, terms);
    termsForm.closest("dialog")?.close();
    await editor.enqueue(() => editor.showGame(editor.view.game));
  });
  return async () => {
    showTerms(editor.view.terms, (await get("/recordings")).pairings);
    const dialog = openDialog(tr("Players and rules"), termsForm);
    dialog.addEventListener("close", () => byId("terms-holder").append(termsForm), true);
  };
}

/** Send the draft to the library, and return its review's id. A line that does not fit is shown instead. @param {Editor} editor */
export async function askToFinish(editor) {
  const { id, seq, games, terms } = editor.view;
  const marked = games.findIndex(({ misfits }) => misfits);
  const { match_over, lines } = games[games.length - 1];
  const isOver = terms.length ? match_over : !lines;
  const text = sentences(
    !isOver && tr("The match is not over."),
    tr("It goes to your library, and can no longer be changed."),
    terms.tournament && tr("Everyone who can see the tournament will be able to open the review."),
  );
  if (marked >= 0) await editor.showGame(marked);
  else if (games[0].lines && !(await confirmed(tr("Finish recording?"), text, tr("Finish and review")))) return null;
  /** @type {Api["Recorded"]} */
  const { review } = await post(`/recordings/${id}/finish`, { seq });
  return review;
}
