// A replay's moves in words, and their list.

import { button, h, swatch } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { MARKS } from "./verdicts.js";

/** @param {ReplayMove} move */
export function moveText({ type, dice, steps, notation, illegal }) {
  if (type !== "turn") return { double: "Doubles", take: "Takes", drop: "Passes" }[type];
  const play = steps === null ? "not played" : notation || "no move";
  return `${[...(dice ?? [])].sort().reverse().join("")}: ${play}${illegal ? " (illegal)" : ""}`;
}

/** @param {Replay} replay @param {ReplayGame} game */
export function endText({ players }, { winner, points, resigned }) {
  return winner
    ? `${players[winner]} wins ${counted(points ?? 0, "point")}${resigned ? " by resignation" : ""}`
    : "Not finished";
}

/** @param {Entry | undefined} entry @returns {Verdict | null} */
export function mistakeIn(entry) {
  const verdicts = [entry?.checker?.verdict, entry?.cube?.verdict];
  return verdicts.includes("blunder") ? "blunder" : verdicts.includes("error") ? "error" : null;
}

/**
 * White's moves on the left, as in a match file.
 * @param {Replay} replay
 * @param {ReplayGame} game
 * @param {Entry[]} entries
 * @param {(move: number) => void} go
 */
export function moveList(replay, game, entries, go) {
  const buttons = game.moves.map((move, index) => {
    const mistake = mistakeIn(entries[index]);
    const mark = mistake && h("b", { title: mistake }, ` ${MARKS[mistake]}`);
    return h(
      "button",
      { type: "button", class: `by-${move.seat} ${mistake ?? ""}`, onclick: () => go(index) },
      swatch(move.seat),
      moveText(move),
      mark,
    );
  });
  return [...buttons, button(endText(replay, game), () => go(game.moves.length), { class: "end" })];
}
