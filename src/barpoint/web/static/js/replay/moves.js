// A replay's moves in words, and their list.

import { button, h, swatch } from "../lib/dom.js";
import { isolated, tr } from "../lib/messages.js";
import { pointsText } from "../lib/words.js";
import { MARKS } from "../widgets/analysis/verdicts.js";

/** @param {NonNullable<ReplayMove["offer"]>} offer */
function offerText({ name, value }) {
  return {
    double: tr("Doubles to {value}", { value }),
    beaver: tr("Beavers to {value}", { value }),
    raccoon: tr("Raccoons to {value}", { value }),
  }[name];
}

/** @param {ReplayMove} move */
export function moveText({ type, dice, steps, notation, illegal, offer }) {
  if (offer && type === "double") return offerText(offer);
  if (offer) return type === "take" ? tr("Takes") : tr("Passes");
  const play = steps === null ? tr("not played") : notation || tr("no move");
  const move = isolated(`${[...(dice ?? [])].sort().reverse().join("")}: ${play}`);
  return illegal ? tr("{move} (illegal)", { move }) : move;
}

/** @param {Replay} replay @param {ReplayGame} game */
export function endText(replay, game) {
  if (game.drawn) return tr("Drawn game");
  if (!game.winner) return tr("Not finished");
  const win = { name: replay.players[game.winner], points: pointsText(game.points ?? 0) };
  const last = game === replay.games.at(-1);
  if (last && replay.forfeit && replay.winner)
    return {
      resigned: tr("{name} wins the match by resignation", win),
      clock: tr("{name} wins the match on time", win),
      misses: tr("{name} wins the match by the opponent's missed turns", win),
      idle: tr("{name} wins the match by the opponent's absence", win),
      ruling: tr("{name} wins the match by a ruling", win),
      unstated: tr("{name} wins the match by forfeit", win),
    }[replay.forfeit];
  if (last && replay.forfeit)
    return {
      resigned: tr("{name} wins {points} by resignation", win),
      clock: tr("{name} wins {points} on time", win),
      misses: tr("{name} wins {points} by the opponent's missed turns", win),
      idle: tr("{name} wins {points} by the opponent's absence", win),
      ruling: tr("{name} wins {points} by a ruling", win),
      unstated: tr("{name} wins {points} by forfeit", win),
    }[replay.forfeit];
  if (last && replay.winner)
    return game.resigned
      ? tr("{name} wins {points} by resignation, and the match", win)
      : tr("{name} wins {points}, and the match", win);
  return game.resigned ? tr("{name} wins {points} by resignation", win) : tr("{name} wins {points}", win);
}

/** @param {Entry | undefined} entry @returns {Verdict | null} */
export function mistakeIn(entry) {
  const verdicts = [entry?.checker?.verdict, entry?.cube?.verdict];
  return verdicts.includes("blunder") ? "blunder" : verdicts.includes("error") ? "error" : null;
}

/** Whether not doubling before this roll was a mistake, or cost more than the play. @param {Entry | undefined} entry */
export function isMissedDouble(entry) {
  if (entry?.action !== "turn" || !entry.cube) return false;
  return entry.cube.verdict in MARKS || entry.cube.loss > (entry.checker?.loss ?? 0);
}

/** @param {Verdict | null | undefined} verdict @param {string} [label] */
export function markOf(verdict, label = "") {
  if (!verdict || !(verdict in MARKS)) return null;
  const title = verdict === "error" ? tr("error") : tr("blunder");
  return h(
    "b",
    { class: `mark ${verdict}${label && " labelled"}`, title },
    `${label && ` ${label}`} ${MARKS[verdict]}`,
  );
}

/** Return the verdict on what a move's text shows: the play of a roll, or a cube action. @param {Entry} [entry] */
const verdictOnMove = (entry) => (entry?.action === "turn" ? entry.checker : entry?.cube)?.verdict;

/** Mark a move. A double that was missed before its roll gets a mark of its own. @param {Entry | undefined} entry */
export function marksOf(entry) {
  return [markOf(verdictOnMove(entry)), entry?.action === "turn" && markOf(entry.cube?.verdict, tr("Missed double"))];
}

/**
 * Make a button for each move, with white's on the left as in a match file.
 * @param {Replay} replay
 * @param {ReplayGame} game
 * @param {Entry[]} entries
 * @param {(move: number) => void} go
 */
export function moveList(replay, game, entries, go) {
  const buttons = game.moves.map((move, index) => {
    const verdict = verdictOnMove(entries[index]);
    const mistake = verdict && verdict in MARKS ? verdict : null;
    return h(
      "button",
      { type: "button", class: `by-${move.seat} ${mistake ?? ""}`, onclick: () => go(index) },
      swatch(move.seat),
      moveText(move),
      marksOf(entries[index]),
    );
  });
  return [...buttons, button(endText(replay, game), () => go(game.moves.length), { class: "end" })];
}
