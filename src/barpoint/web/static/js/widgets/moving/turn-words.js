// What a turn still needs, and why a step is refused, in words. The reasons come from the step graph.

import { BAR, OFF } from "../../board/sides.js";
import { tr, trn } from "../../lib/messages.js";
import { andList, placeName, sentences } from "../../lib/words.js";

/** @typedef {import("./turn.js").Turn} Turn */

/** @typedef {GraphNode["why"][number]} Reason */

/** Return the sentence that states a rule. @param {Reason} rule */
function ruleText(rule) {
  /** @type {Record<Reason, () => string>} */
  const texts = {
    enter_first: () => tr("You must enter from the bar first."),
    not_all_home: () => tr("Bring all your checkers home before you bear off."),
    both_dice: () => tr("Both dice can be played, but not after that step."),
    higher_die: () => tr("Only one die can be played, so it must be the higher."),
    all_dice: () => tr("You must play as many of the four dice as you can."),
    pinned_bear_off: () => tr("You cannot bear off while one of your checkers is pinned."),
    runner: () => tr("Your first checker, the runner, must pass your opponent's start before another may leave."),
    own_quarter_wall: () => tr("You may not leave a wall on all six points of your first quarter."),
    opposing_quarter_wall: () =>
      tr("You may not leave a wall on the six points in front of your opponent's start while a checker is there."),
    no_step_left: () => tr("Your wall would leave your opponent no move at all, so you must open a point."),
    head: () => tr("No more checkers may leave the head in this turn."),
    wall: () => tr("You may not make a wall of six points with all your opponent's checkers behind it."),
  };
  return texts[rule]();
}

/**
 * Return the rule that the graph names against a checker's move: at its last step or, failing that, on its way.
 * @param {Turn} turn
 * @param {number} from
 * @param {number | null} to
 * @param {boolean} reachable whether the dice that are left add up to the move
 * @returns {Reason | undefined}
 */
function ruleAgainst(turn, from, to, reachable) {
  const stops = [[], ...(to === null ? [] : turn.waysFrom(from))].flatMap((way) => {
    const at = way.at(-1)?.[1] ?? from;
    return turn.play(way).node?.forbidden?.filter(([source]) => source === at) ?? [];
  });
  // A checker that cannot move at all is held by its rule, wherever it is dropped.
  const held = to === null || !turn.movable.includes(from);
  const found =
    stops.find(([, target]) => target === to) ?? stops.find(([, target]) => held || (reachable && target > to));
  return found?.[2];
}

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
  const { blocked = [], pinned = [] } = turn.graph[0];
  const why = turn.node?.why;
  if (pinned.includes(from)) return tr("That checker is pinned. It cannot move until the checkers on it leave.");
  if (!why && turn.made.length < turn.diceView.length)
    return tr("The rest of your roll cannot be played. To change your play, move a darker checker back.");
  if (!why) return tr("Your dice are used up. To change your play, move a darker checker back.");
  if (why.includes("enter_first") && from !== BAR) return ruleText("enter_first");
  if (to !== null && to > from) return tr("Checkers move only forwards, towards your home.");
  if (to !== null && pinned.includes(to)) return tr("You cannot land on a point where your own checker is pinned.");
  if (to !== null && blocked.includes(to)) return tr("Point {point} is blocked.", { point: to });
  const left = turn.diceView.flatMap(({ face, spent }) => (spent || !face ? [] : [face]));
  const sums = left.map((_, index) => left.slice(0, index + 1).reduce((sum, die) => sum + die));
  const rule = ruleAgainst(turn, from, to, to !== null && sums.includes(from - to));
  if (rule) return ruleText(rule);
  const fits = left.some((die) => {
    const stop = Math.max(from - die, OFF);
    if (to !== null) return stop === to;
    return stop !== OFF && !blocked.includes(stop);
  });
  if (to === OFF && why.includes("not_all_home")) return ruleText("not_all_home");
  if (fits && why.includes("both_dice")) return ruleText("both_dice");
  if (fits && why.includes("higher_die")) return ruleText("higher_die");
  if (to === null) return sentences(tr("That checker cannot move."), missing(turn));
  if (fits) return tr("A larger die bears off only from your highest point.");
  if (!sums.includes(from - to)) {
    const step = { source: placeName(from), target: placeName(to) };
    const far = trn("From {source} to {target} is {count}.", "From {source} to {target} is {count}.", from - to, step);
    return sentences(far, missing(turn));
  }
  if (from === BAR && turn.sides[turn.colour][BAR] > 1) return tr("All your checkers on the bar must enter first.");
  return tr("Each die is a step of its own, and there is no open point to stop on.");
}
