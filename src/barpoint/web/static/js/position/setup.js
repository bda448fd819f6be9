// A position as the analysis page edits it, and its XGID. The server checks every ID before the engine sees it.

import { after, BAR, CHECKERS, OFF, opposing, other, SEATS } from "../board/sides.js";

/**
 * @typedef {object} Setup
 * @property {Sides} sides
 * @property {Seat} turn while a double is pending, the doubler
 * @property {string} roll as in an XGID: "65", "00" before the roll, or "D" for a pending double
 * @property {number} cube
 * @property {Seat | null} owner
 * @property {number} limit the cube's; 1 for play without a cube
 * @property {number} length 0 for money play
 * @property {BySeat<number>} score
 * @property {boolean} crawford
 * @property {boolean} jacoby
 * @property {boolean} beavers
 */

export const BEFORE_ROLL = "00";
export const DOUBLED = "D";
const USUAL_LIMIT = 1024;
const HOME = 6;
/** @type {Record<string, Seat>} */
const XG_SEATS = { 1: "white", "-1": "orange" };
const XG_NUMBERS = { white: 1, orange: -1 };

/** Complete a side's counts with the checkers that are off. @param {number[]} counts points 1 to 24, then the bar */
const withOff = (counts) => [CHECKERS - counts.reduce((sum, count) => sum + count), ...counts];

/** Read an XGID as the server writes it. @param {string} xgid @returns {Setup} */
export function setupOf(xgid) {
  const [letters, cube, owner, turn, roll, ...numbers] = xgid.replace("XGID=", "").split(":");
  const [white, orange, rules, length, limit] = numbers.map(Number);
  /** @param {string[]} places @param {string} alphabet */
  const side = (places, alphabet) => withOff(places.slice(1).map((letter) => alphabet.indexOf(letter) + 1));
  return {
    sides: { white: side([...letters], "ABCDEFGHIJKLMNO"), orange: side([...letters].reverse(), "abcdefghijklmno") },
    turn: XG_SEATS[turn],
    roll,
    cube: 2 ** Number(cube),
    owner: XG_SEATS[owner] ?? null,
    limit: 2 ** limit,
    length,
    score: { white, orange },
    crawford: Boolean(length && rules & 1),
    jacoby: Boolean(!length && rules & 1),
    beavers: Boolean(!length && rules & 2),
  };
}

/** @param {Setup} setup */
export function xgidOf({ sides, turn, roll, cube, owner, limit, length, score, crawford, jacoby, beavers }) {
  const letters = Array.from({ length: BAR + 1 }, (_, place) => {
    const [white, orange] = [place > OFF && sides.white[place], place < BAR && sides.orange[BAR - place]];
    return white ? String.fromCharCode(64 + white) : orange ? String.fromCharCode(96 + orange) : "-";
  });
  const rules = length ? Number(crawford) : Number(jacoby) + 2 * Number(beavers);
  const cubeFields = [Math.log2(cube), owner ? XG_NUMBERS[owner] : 0];
  const terms = [score.white, score.orange, rules, length, Math.log2(limit)];
  return `XGID=${[letters.join(""), ...cubeFields, XG_NUMBERS[turn], roll, ...terms].join(":")}`;
}

/** @param {Setup} setup @returns {Dice | null} */
export const diceIn = ({ roll }) => (/^[1-6]{2}$/.test(roll) ? [Number(roll[0]), Number(roll[1])] : null);

/** @param {number[]} dice */
export const rollOf = (dice) => `${Math.max(...dice)}${Math.min(...dice)}`;

/** Whether the score allows a Crawford game: exactly one side is a point from winning. @param {Setup} setup */
export const mayBeCrawford = ({ length, score }) =>
  length > 1 && SEATS.filter((seat) => score[seat] === length - 1).length === 1;

/**
 * Apply changes, and bring the other fields into line with them.
 * @param {Setup} was
 * @param {Partial<Setup>} changes
 * @returns {Setup}
 */
export function changed(was, changes) {
  const now = { ...was, ...changes };
  const most = Math.max(0, now.length - 1);
  if ("length" in changes)
    now.score = { white: Math.min(now.score.white, most), orange: Math.min(now.score.orange, most) };
  if (changes.owner && now.cube === 1) now.cube = 2;
  if (changes.cube === 1 || changes.owner === null) Object.assign(now, { cube: 1, owner: null });
  else if (changes.cube && !now.owner) now.owner = now.turn;
  // A game without a cube gets one as soon as a change needs it.
  const needed = now.roll === DOUBLED ? 2 * now.cube : now.cube;
  if (now.limit < needed || (now.limit === 1 && "length" in changes)) now.limit = Math.max(needed, USUAL_LIMIT);
  // The first game at such a score is the Crawford game, unless its cube has been turned.
  if (!mayBeCrawford(was)) now.crawford = true;
  if (changes.crawford) Object.assign(now, { cube: 1, owner: null, roll: diceIn(now) ? now.roll : BEFORE_ROLL });
  now.crawford &&= mayBeCrawford(now) && now.cube === 1 && now.roll !== DOUBLED;
  return now;
}

/** Return the position that a play leaves, with the opponent about to roll. @param {Setup} setup @param {Step[]} steps */
export const afterPlay = (setup, steps) => ({
  ...setup,
  sides: after(setup.sides, setup.turn, steps),
  turn: other(setup.turn),
  roll: BEFORE_ROLL,
});

/**
 * Return the cube decision at a score, as a cell of the grid means it.
 * @param {Setup} setup
 * @param {number[]} away the mover's, then the opponent's
 * @returns {Setup}
 */
export function atScore(setup, [mine, theirs]) {
  const length = Math.max(setup.length, mine, theirs);
  const score = { ...setup.score, [setup.turn]: length - mine, [other(setup.turn)]: length - theirs };
  const limit = Math.max(setup.limit, USUAL_LIMIT);
  return { ...setup, roll: BEFORE_ROLL, length, score, limit, crawford: false, jacoby: false, beavers: false };
}

/**
 * Put so many of a colour's checkers on a point, as far as its tray has them. Opposing checkers there go to theirs.
 * @param {Sides} sides
 * @param {Place} place
 * @param {number} count
 * @returns {Sides}
 */
export function stacked(sides, { colour, point }, count) {
  const next = { white: sides.white.slice(1), orange: sides.orange.slice(1) };
  next[colour][point - 1] = Math.min(count, sides[colour][point] + sides[colour][OFF]);
  if (next[colour][point - 1] && opposing(sides, colour, point)) next[other(colour)][BAR - point - 1] = 0;
  return { white: withOff(next.white), orange: withOff(next.orange) };
}

export const EMPTY = { white: withOff(Array(BAR).fill(0)), orange: withOff(Array(BAR).fill(0)) };

/** Whether a side has no checker on the board. @param {Sides} sides */
export const isOver = (sides) => SEATS.some((seat) => sides[seat][OFF] === CHECKERS);

/** Whether a side has checkers in its tray while others are outside its home, which few real positions do. @param {Sides} sides */
export const looksHalfMade = (sides) =>
  SEATS.some((seat) => sides[seat][OFF] && sides[seat].slice(HOME + 1).some(Boolean));
