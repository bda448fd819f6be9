// What the page for recording says about a draft.

import { isolated, tr, trn } from "../lib/messages.js";
import { dotted, KIND_NAMES, scoreline, sentences } from "../lib/words.js";

/** @param {Api["DraftTerms"]} terms */
export const lengthText = ({ length }) => (length ? tr("Match to {length}", { length }) : tr("Money session"));

/** @param {Api["RecordedGame"]} game @param {number} index */
export const gameText = ({ score, misfits }, index) =>
  dotted(
    tr("Game {number}", { number: index + 1 }),
    scoreline(score.white, score.orange),
    misfits > 0 && trn("{count} marked", "{count} marked", misfits),
  );

/** @param {Api["RecordedLine"]} line */
export function lineText({ entry, steps, notation, illegal, misfit }) {
  if (entry.whole_match) return tr("Resigns the match");
  if (entry.type === "resign") return tr("Resigns: {kind}", { kind: KIND_NAMES[entry.kind ?? "normal"] });
  if (entry.type !== "roll")
    return { double: tr("Double"), take: tr("Take"), beaver: tr("Beaver"), pass: tr("Pass") }[entry.type];
  const roll = [...(entry.dice ?? [])].sort().reverse().join("");
  const play = notation || (steps ? "–" : "?");
  return dotted(isolated(`${roll}: ${play}`), illegal && !misfit && tr("illegal"));
}

/** Say what is to be entered next. @param {import("./editor.js").Editor} editor */
export function promptText({ view, line, at, moment, inserting, offline, awaitsPlay, hand }) {
  const { players } = view.terms;
  const name = players[line?.seat ?? moment.due ?? "white"];
  if (offline) return tr("There is no connection. What you enter is sent when it is back.");
  if (hand?.stands) return tr("Move {name}'s checkers as they were played, and press OK.", { name });
  if (line?.misfit && line.misfit.kind !== "unchosen") return line.misfit.detail;
  if (awaitsPlay || line?.misfit) return tr("Which play did {name} make?", { name });
  if (line && at === 0) return tr("Pick another play, or enter {white}'s die and then {orange}'s.", players);
  if (line?.entry.dice) return tr("Correcting {name}'s turn: pick another play, or enter other dice.", { name });
  if (line) return tr("Correcting line {number}: enter what happened instead, or remove it.", { number: at + 1 });
  if (moment.possible.includes("take")) return tr("Did {name} take?", { name });
  if (moment.due) return inserting ? tr("Enter {name}'s missed roll.", { name }) : tr("Enter {name}'s roll.", { name });
  const opening = tr("Opening roll: {white}'s die, then {orange}'s.", players);
  if (moment.possible.length) return opening;
  const { winner, points, match_over } = view.games[view.game];
  if (!winner || !points) return tr("The match is already over.");
  if (match_over) return tr("{name} wins the match. Finish sends it for review.", { name: players[winner] });
  const won = trn("{name} wins {count} point.", "{name} wins {count} points.", points, { name: players[winner] });
  return sentences(won, view.games[view.game + 1]?.lines === 0 && opening);
}
