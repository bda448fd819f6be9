// Who sits at a table, and how they stand. Nothing here touches the page.

import { isolated } from "../../lib/messages.js";
import { SIDE_NAMES, seatName, shownName } from "../../lib/words.js";

export const MISSES_TO_FORFEIT = 3;

/**
 * Return the seat that sentences call "you" and that the board is turned to. At one device there is none.
 * @param {Table} table @param {Seat | undefined} you
 */
export const ownSeat = (table, you) => (table.terms.one_device ? undefined : you);

/** @param {Pick<Table, "seats" | "terms">} table @returns {BySeat<string>} */
export function namesAt({ seats, terms }) {
  const shown = terms.one_device ? seatName : shownName;
  return {
    white: isolated(shown(seats.white?.name ?? SIDE_NAMES.white)),
    orange: isolated(shown(seats.orange?.name ?? SIDE_NAMES.orange)),
  };
}

/**
 * Return the match score to show. A forfeit's points are left out, since it loses the match whatever the score.
 * @param {Table} table
 */
export function scoreAt({ match, result }) {
  if (!match || result?.how !== "forfeit") return match?.score;
  return { ...match.score, [result.winner]: match.score[result.winner] - result.points };
}
