// What a turn still needs, and why a step is refused, in words. The reasons come from the step graph.

import { BAR, OFF } from "../../board/sides.js";
import { tr, trn } from "../../lib/messages.js";
import { andList, placeName, sentences } from "../../lib/words.js";

/** @typedef {import("./turn.js").Turn} Turn */

/** Return the dice that can still be played, the highest first. @param {Turn} turn */
function diceLeft(turn) {
  const dice = [];
  for (let rest = turn; rest.node; ) {
    const edge = rest.node.steps.find((each) => each[3] !== null) ?? rest.node.steps[0];
    dice.push(edge[2]);
    rest = rest.play([edge]);
  }
  return dice.sort().reverse();
}

/** Return the sentence that says which dice are still to be played. @param {Turn} turn */
export const missing = (turn) => tr("Left to play: {dice}.", { dice: andList(diceLeft(turn).map(String)) });

/**
 * Describe an unfinished turn: the roll before its first step, and after that the dice that are left.
 * If only part of the roll can be played, it says both.
 * @param {Turn} turn
 */
export function progressText(turn) {
  if (turn.made.length) return missing(turn);
  const roll = { high: Math.max(...turn.dice), low: Math.min(...turn.dice) };
  const partlyBlocked = diceLeft(turn).length < turn.diceView.length;
  return sentences(tr("You rolled {high} and {low}.", roll), partlyBlocked && missing(turn));
}

/**
 * Return the sentence that says why a step is not legal.
 * @param {Turn} turn
 * @param {number} from
 * @param {number | null} to null asks why the checker cannot move at all
 */
export function whyNot(turn, from, to) {
  const { blocked = [] } = turn.graph[0];
  const why = turn.node?.why;
  if (!why) return tr("Your dice are used up. To change your play, move a darker checker back.");
  if (why.includes("enter_first") && from !== BAR) return tr("You must enter from the bar first.");
  if (to !== null && to > from) return tr("Checkers move only forwards, towards your home.");
  if (to !== null && blocked.includes(to)) return tr("Point {point} is blocked.", { point: to });
  const left = turn.diceView.flatMap(({ face, spent }) => (spent || !face ? [] : [face]));
  const fits = left.some((die) => {
    const stop = Math.max(from - die, OFF);
    if (to !== null) return stop === to;
    return stop !== OFF && !blocked.includes(stop);
  });
  if (to === OFF && why.includes("not_all_home")) return tr("Bring all your checkers home before you bear off.");
  if (fits && why.includes("both_dice")) return tr("Both dice can be played, but not after that step.");
  if (fits && why.includes("higher_die")) return tr("Only one die can be played, so it must be the higher.");
  if (to === null) return sentences(tr("That checker cannot move."), missing(turn));
  if (fits) return tr("A larger die bears off only from your highest point.");
  const sums = left.map((_, index) => left.slice(0, index + 1).reduce((sum, die) => sum + die));
  if (!sums.includes(from - to)) {
    const step = { source: placeName(from), target: placeName(to) };
    const far = trn("From {source} to {target} is {count}.", "From {source} to {target} is {count}.", from - to, step);
    return sentences(far, missing(turn));
  }
  if (from === BAR && turn.sides[turn.colour][BAR] > 1) return tr("All your checkers on the bar must enter first.");
  return tr("Each die is a step of its own, and there is no open point to stop on.");
}
