// Positions as the board holds them. Steps are applied here without checking that they are legal.

import { tr, trn } from "../lib/messages.js";
import { commaList } from "../lib/words.js";

export const OFF = 0;
export const BAR = 25;
export const CHECKERS = 15;

/** @type {Seat[]} */
export const SEATS = ["white", "orange"];

/** @param {Seat} seat @returns {Seat} */
export const other = (seat) => (seat === "white" ? "orange" : "white");

/** @param {number} point */
export const isPoint = (point) => point > OFF && point < BAR;

/** Convert a point from white's numbering to a colour's own, or back. @param {Seat} colour @param {number} point */
export const renumber = (colour, point) => (colour === "orange" && isPoint(point) ? BAR - point : point);

/** Convert the API's board, adding each side's count of borne-off checkers. @param {ApiBoard} board @returns {Sides} */
export function sidesOf(board) {
  /** @param {number[]} counts */
  const withOff = (counts) => [CHECKERS - counts.reduce((sum, count) => sum + count), ...counts];
  return { white: withOff(board.white), orange: withOff(board.orange) };
}

const START = [0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0];
export const OPENING = sidesOf({ white: START, orange: START });

/**
 * Count the opposing checkers on one of `colour`'s points.
 * @param {Sides} sides
 * @param {Seat} colour
 * @param {number} point
 */
export const opposing = (sides, colour, point) => (isPoint(point) ? sides[other(colour)][BAR - point] : 0);

/**
 * Return the position after one step.
 * @param {Sides} sides
 * @param {Seat} colour
 * @param {Step} step
 * @param {boolean} hit
 * @returns {Sides}
 */
export function applyStep(sides, colour, [from, to], hit) {
  const next = { white: [...sides.white], orange: [...sides.orange] };
  next[colour][from]--;
  next[colour][to]++;
  if (hit) {
    next[other(colour)][BAR - to]--;
    next[other(colour)][BAR]++;
  }
  return next;
}

/**
 * Return the position after steps that come with no graph, such as a recorded play. A step onto a blot hits it.
 * @param {Sides} sides @param {Seat} colour @param {Step[]} steps
 */
export const after = (sides, colour, steps) =>
  steps.reduce((now, step) => applyStep(now, colour, step, opposing(now, colour, step[1]) === 1), sides);

/** Return, for each of these steps, whether it hits. @param {Sides} sides @param {Seat} colour @param {Step[]} steps */
export const hitsIn = (sides, colour, steps) =>
  steps.map(([, to], index) => opposing(after(sides, colour, steps.slice(0, index)), colour, to) === 1);

/** @param {number[]} side */
export const pips = (side) => side.reduce((sum, count, point) => sum + count * point, 0);

/** @param {Sides} sides @param {Spot} spot @returns {Seat | null} */
export function occupantOf(sides, { point, side }) {
  return (side ? [side] : SEATS).find((colour) => sides[colour][renumber(colour, point)]) ?? null;
}

/**
 * Describe a position in words, with all points in the viewer's numbering.
 * @param {Sides} sides
 * @param {Seat} viewer
 * @param {BySeat<string>} names
 */
export function positionText(sides, viewer, names) {
  return [viewer, other(viewer)]
    .map((colour) => {
      const side = sides[colour];
      const points = Array.from({ length: 24 }, (_, index) => 24 - index)
        .map((point) => [side[colour === viewer ? point : BAR - point], point])
        .filter(([count]) => count)
        .map(([count, point]) => tr("{count} on {point}", { count, point }));
      const [bar, off] = [side[BAR], side[OFF]];
      const all = [
        bar && tr("{count} on the bar", { count: bar }),
        ...points,
        off && tr("{count} off", { count: off }),
      ];
      return trn("{name}: {checkers}. {count} pip.", "{name}: {checkers}. {count} pips.", pips(side), {
        name: names[colour],
        checkers: commaList(all),
      });
    })
    .join(" ");
}

/**
 * Return the dice to draw for a roll: the higher first, and four for doubles.
 * @param {Seat} seat
 * @param {Dice} dice
 * @returns {DieView[]}
 */
export function diceOf(seat, [first, second]) {
  const faces = first === second ? [first, first, first, first] : [Math.max(first, second), Math.min(first, second)];
  return faces.map((face) => ({ face, colour: seat, half: seat }));
}
