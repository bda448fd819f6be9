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

/** @type {Game} */
export const BACKGAMMON = { same_way: false, checkers: CHECKERS, lone_checker: "hit" };

/** @param {Sides} sides */
export const gameOf = (sides) => sides.game ?? BACKGAMMON;

/** Return the other side's number for a point. @param {number} point @param {Pick<Game, "same_way">} [game] */
export const across = (point, game = BACKGAMMON) => (game.same_way ? ((point + 11) % 24) + 1 : BAR - point);

/**
 * Convert a point from white's numbering to a colour's own, or back.
 * @param {Seat} colour @param {number} point @param {Pick<Game, "same_way">} [game]
 */
export const renumber = (colour, point, game) => (colour === "orange" && isPoint(point) ? across(point, game) : point);

/**
 * Convert the API's board, adding each side's count of borne-off checkers.
 * @param {ApiBoard} board
 * @param {Pick<Sides, "pinned" | "game">} [view] the table or position that the board belongs to
 * @returns {Sides}
 */
export function sidesOf(board, { pinned, game } = {}) {
  /** @param {number[]} counts */
  const withOff = (counts) => [(game ?? BACKGAMMON).checkers - counts.reduce((sum, count) => sum + count), ...counts];
  return withPins({ white: withOff(board.white), orange: withOff(board.orange), ...(game && { game }) }, pinned);
}

/**
 * Return the position with these pins, in one form, so that equal positions compare equal.
 * @param {Sides} sides @param {Sides["pinned"]} pinned @returns {Sides}
 */
function withPins({ pinned: _, ...sides }, pinned) {
  if (!pinned?.white.length && !pinned?.orange.length) return sides;
  const [white, orange] = SEATS.map((seat) => [...pinned[seat]].sort((a, b) => a - b));
  return { ...sides, pinned: { white, orange } };
}

/** Whether a colour's checker is pinned on this point of its own. @param {Sides} sides @param {Seat} colour @param {number} point */
export const isPinned = (sides, colour, point) => Boolean(sides.pinned?.[colour].includes(point));

const START = [0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0];
export const OPENING = sidesOf({ white: START, orange: START });

/**
 * Count the opposing checkers on one of `colour`'s points.
 * @param {Sides} sides
 * @param {Seat} colour
 * @param {number} point
 */
export const opposing = (sides, colour, point) =>
  isPoint(point) ? sides[other(colour)][across(point, sides.game)] : 0;

/** Whether a colour pins a checker on this point of its own. @param {Sides} sides @param {Seat} colour @param {number} point */
export const isPinning = (sides, colour, point) =>
  isPoint(point) && isPinned(sides, other(colour), across(point, sides.game));

/**
 * Return the position after one step.
 * @param {Sides} sides
 * @param {Seat} colour
 * @param {Step} step
 * @param {Partial<StepEffect>} [effect]
 * @returns {Sides}
 */
export function applyStep(sides, colour, [from, to], { hits, pins, releases } = {}) {
  const next = { ...sides, white: [...sides.white], orange: [...sides.orange] };
  const them = other(colour);
  next[colour][from]--;
  next[colour][to]++;
  if (hits) {
    next[them][across(to, sides.game)]--;
    next[them][BAR]++;
  }
  if (!pins && !releases) return next;
  const { pinned = { white: [], orange: [] } } = sides;
  const kept = pinned[them].filter((point) => !releases || point !== across(from, sides.game));
  return withPins(next, { ...pinned, [them]: pins ? [...kept, across(to, sides.game)] : kept });
}

/**
 * Return what a step that comes with no graph does, such as one of a recorded play.
 * @param {Sides} sides @param {Seat} colour @param {Step} step @returns {StepEffect}
 */
export function effectOf(sides, colour, [from, to]) {
  const alone = opposing(sides, colour, to) === 1 && !sides[colour][to];
  const { lone_checker } = gameOf(sides);
  return {
    hits: alone && lone_checker === "hit",
    pins: alone && lone_checker === "pinned",
    releases: sides[colour][from] === 1 && isPinning(sides, colour, from),
  };
}

/** Return the position after steps that come with no graph. @param {Sides} sides @param {Seat} colour @param {Step[]} steps */
export const after = (sides, colour, steps) =>
  steps.reduce((now, step) => applyStep(now, colour, step, effectOf(now, colour, step)), sides);

/**
 * Return what each step of a play does.
 * @param {Sides} sides @param {Seat} colour @param {Step[]} steps
 */
export const effectsOf = (sides, colour, steps) =>
  steps.map((step, index) => effectOf(after(sides, colour, steps.slice(0, index)), colour, step));

/** @param {number[]} side */
export const pips = (side) => side.reduce((sum, count, point) => sum + count * point, 0);

/** Return whose checkers are on top at a spot. @param {Sides} sides @param {Spot} spot @returns {Seat | null} */
export function occupantOf(sides, { point, side }) {
  const onTop = (side ? [side] : SEATS).find((colour) => {
    const own = renumber(colour, point, sides.game);
    return sides[colour][own] && !isPinned(sides, colour, own);
  });
  return onTop ?? null;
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
        .map((point) => [colour === viewer ? point : across(point, sides.game), point])
        .filter(([own]) => side[own])
        .map(([own, point]) =>
          isPinned(sides, colour, own)
            ? tr("1 pinned on {point}", { point })
            : tr("{count} on {point}", { count: side[own], point }),
        );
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
