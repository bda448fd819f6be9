// Reading a typed play: 13/8 6/5, bar/22, 8/5(2), 6/off, 24/18*/14. It also accepts every form that the club prints.

import { BAR, OFF } from "../../board/sides.js";
import { isolated, tr } from "../../lib/messages.js";
import { plainDigits, pointName, stepsText } from "../../lib/words.js";
import { whyNot } from "./turn-words.js";

/** @typedef {import("./turn.js").Turn} Turn */

const STOP = String.raw`(?:bar|b|off|o|\d{1,2})\*?`;
const WORD = new RegExp(String.raw`^(${STOP}(?:/${STOP})+)(?:\(([1-4])\))?\*?$`);
const INVISIBLE = /\p{Cf}/gu;
/** A remark such as "(hit)", in any language. */
const REMARK = /\(\s*\p{L}[^)\d]*\)?/gu;
/** Any dash or arrow, and what a Japanese keyboard types for / and -. */
const BETWEEN_STOPS = /\s*[/\p{Pd}−→・ー]\s*/gu;
const LEADING_DICE = /^\s*[1-6]\/?[1-6]\s*:/;
const PUNCTUATION = /[,;.。!?؟]/g;

/** Normalise a play to lower-case ASCII, with a slash between points and spaces between moves. @param {string} text */
const plain = (text) =>
  plainDigits(text)
    .toLowerCase()
    .replace(INVISIBLE, "")
    .replace(REMARK, " ")
    .replace(BETWEEN_STOPS, "/")
    .replace(LEADING_DICE, "")
    .replace(PUNCTUATION, " ");

/** Whether this text could be the start of a play. @param {string} text */
export const beginsPlay = (text) => /^(?:bar|off|[bo\d\s/*()])*(?:ba|of)?$/.test(plain(text));

/** @param {string} text */
const wordsIn = (text) =>
  plain(text)
    .replace(/\s*\(\s*(\d)\s*\)/g, "($1) ")
    .replace(/\s+\*/g, "*")
    .split(/\s+/)
    .filter(Boolean);

/**
 * Parse one word into from-to legs, each of one die or several. Return null if it is not a move.
 * @param {string} word
 * @returns {Step[] | null}
 */
function legsOf(word) {
  const [, path, times = "1"] = word.match(WORD) ?? [];
  const stops = path?.split("/").map((stop) => ({ b: BAR, o: OFF })[stop[0]] ?? Number.parseInt(stop, 10));
  if (!stops || stops.some((stop) => stop > BAR)) return null;
  const legs = stops.slice(1).map((to, index) => /** @type {Step} */ ([stops[index], to]));
  return Array.from({ length: Number(times) }, () => legs).flat();
}

/** Return a typed play's moves, legal or not, or null if it is not a play. @param {string} text */
export function legsIn(text) {
  const moves = wordsIn(text).map(legsOf);
  return moves.includes(null) ? null : moves.flatMap((legs) => legs ?? []);
}

/**
 * Return every turn that makes all the legs. Their steps may alternate, as in bar/23(2) with 1-1.
 * @param {Turn} turn @param {Step[]} legs @returns {Turn[]}
 */
function waysThrough(turn, legs) {
  if (!legs.length) return [turn];
  return legs.flatMap(([from, to], index) =>
    turn.stepsFrom(from).flatMap((edge) => {
      const [stop, others] = [edge[1], legs.filter((_, each) => each !== index)];
      return stop < to ? [] : waysThrough(turn.play([edge]), stop === to ? others : [[stop, to], ...others]);
    }),
  );
}

/**
 * Play the legs that can be played, and return why the first remaining one cannot.
 * @param {Turn} turn
 * @param {Step[]} legs
 * @returns {string}
 */
function whyNone(turn, legs) {
  for (const [index, [from, to]] of legs.entries()) {
    const [route] = turn.routes(from, to);
    const others = legs.filter((_, each) => each !== index);
    if (route) return whyNone(turn.play(route.steps), others);
  }
  const [from, to] = legs[0];
  const why = !turn.sides[turn.colour][from]
    ? tr("You have no checker there.")
    : turn.made.length === turn.diceView.length
      ? tr("Your dice are used up.")
      : whyNot(turn, from, to);
  return `${isolated(stepsText([[from, to]]))}: ${why}`;
}

/**
 * Return the turn after the legs, or the reason why they cannot be made. Where routes differ, notation means the one
 * that hits nothing on the way.
 * @param {Turn} turn @param {Step[]} legs @returns {Turn | string}
 */
function afterLegs(turn, legs) {
  const ways = waysThrough(turn, legs);
  if (!ways.length) return whyNone(turn, legs);
  const fewest = Math.min(...ways.map(({ made }) => made.length));
  const shortest = ways.filter(({ made }) => made.length === fewest);
  /** @param {Turn} way */
  const unnamedHit = ({ made, hits }) =>
    made.find(([, stop], index) => index >= turn.made.length && hits[index] && !legs.some(([, to]) => to === stop));
  const alike = new Set(shortest.map(({ sides }) => JSON.stringify(sides))).size === 1;
  const meant = alike ? shortest[0] : shortest.find((way) => !unnamedHit(way));
  if (meant) return meant;
  const [, stop] = /** @type {Edge} */ (unnamedHit(shortest[0]));
  const [from, to] = legs.find(([from, to]) => from > stop && stop > to) ?? legs[0];
  return tr("Say where it stops, as in {example}.", { example: [from, stop, to].map(pointName).join("/") });
}

/**
 * Add a typed play to the turn, or put it in place of the tentative steps if it cannot follow them.
 * @param {Turn} turn
 * @param {string} text
 * @returns {{turn: Turn, problem?: string}} with a problem, the turn is as it was
 */
export function typePlay(turn, text) {
  const words = wordsIn(text);
  const word = words.find((each) => !legsOf(each));
  if (word)
    return { turn, problem: tr("“{word}” is not a move. Write it like 13/8, bar/22, 8/5(2) or 6/off.", { word }) };
  const legs = words.flatMap((each) => legsOf(each) ?? []);
  if (legs.length > 4) return { turn, problem: tr("No roll gives more than four steps.") };
  const added = afterLegs(turn, legs);
  const result = typeof added === "string" ? afterLegs(turn.restored([]), legs) : added;
  return typeof result === "string" ? { turn, problem: result } : { turn: result };
}
