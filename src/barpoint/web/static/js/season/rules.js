// How a season is won, in sentences.

import { tr, trn } from "../lib/messages.js";
import { commaList } from "../lib/words.js";
import { pointsFigure } from "../widgets/seasons/season-words.js";

/** @param {Api["Points"]} points @param {number | null} best */
function ofPoints({ entry, win, places = [], by_length }, best) {
  const [forEntry, forWin] = [entry, win].map((points) => ({ points: pointsFigure(points ?? 0) }));
  return [
    entry && tr("Entering an event: {points}", forEntry),
    win && (by_length ? tr("Each win: {points} × the match's length", forWin) : tr("Each win: {points}", forWin)),
    places.length && tr("The first places, in order: {points}", { points: commaList(places.map(pointsFigure)) }),
    win && tr("A walkover is a win, and a bye is not."),
    places.length && tr("Players who share a place share its points. Whoever withdraws has no place."),
    best
      ? trn(
          "Each player's best event counts, and the others are struck out.",
          "Each player's best {count} events count, and the others are struck out.",
          best,
        )
      : tr("Every event counts."),
  ];
}

/** @param {Api["SeasonView"]} view */
function ofLeague({ move, divisions }) {
  const moves = divisions.length > 1 && move;
  return [
    tr("Everyone plays everyone in their division. Wins decide, and then wins among those who are tied."),
    moves &&
      trn(
        "Between neighbouring divisions, {count} player goes up and as many go down.",
        "Between neighbouring divisions, {count} players go up and as many go down.",
        moves,
      ),
    moves && tr("Whoever withdraws comes last. A tie at a line is for the director to decide."),
  ];
}

/** @param {Api["SeasonView"]} view @returns {string[]} */
export const rulesOf = (view) =>
  (view.points ? ofPoints(view.points, view.best) : ofLeague(view)).flatMap((rule) => rule || []);
