// What a gesture on the board does to a turn, in either move style. It is pure: `handle` returns a new hand.

import { isPinned, OFF, other, renumber } from "../../board/sides.js";
import { isolated, tr } from "../../lib/messages.js";
import { commaList, placeName, sentences, stepsText } from "../../lib/words.js";
import { endOf } from "./turn.js";
import { missing, whyNot } from "./turn-words.js";

/** @typedef {import("./turn.js").Turn} Turn */
/** @typedef {Pick<import("../../lib/prefs.js").Preferences, "moveStyle" | "oneClick">} Style */

/**
 * A turn in progress, with the checker that is picked up and any route that is still to be chosen.
 * @typedef {object} Hand
 * @property {Turn} turn
 * @property {number | null} selected the point whose checker has been picked up
 * @property {{base: Turn, routes: import("./turn.js").Route[]} | null} fork routes that hit differently, to choose from
 * @property {{point: number, slot: number, at: number} | null} lastTap
 */

/**
 * @typedef {{type: "tap", touch: BoardTouch | null, at: number}
 *   | {type: "lift", from: number}
 *   | {type: "drop", from: number, to: number | null}
 *   | {type: "route", index: number | null}
 *   | {type: "set", turn: Turn}
 *   | {type: "undo" | "reset" | "letGo" | "swap"}} Gesture
 */

/**
 * What to play or say after a gesture. Each `explain` replaces the one before, and an empty one only removes it.
 * @typedef {{type: "sound", name: "checker" | "hit"} | {type: "explain" | "announce", text: string}} Feedback
 * @typedef {{hand: Hand, effects: Feedback[]}} Outcome
 */

/** Taps on one place within this time continue what the first began, whatever has appeared under the finger. */
const QUICK_TAP_MS = 800;

/** @param {Turn} turn @returns {Hand} */
export const handFor = (turn) => ({ turn, selected: null, fork: null, lastTap: null });

/** Whether a click on the dice would swap them, and not end the turn. @param {Hand} hand @param {Style} style */
export const swapsDice = ({ turn }, { oneClick }) => oneClick && !turn.made.length && turn.dice[0] !== turn.dice[1];

/**
 * Return the hand after a gesture, and the feedback to give.
 * @param {Hand} hand
 * @param {Gesture} gesture
 * @param {Style} style
 * @returns {Outcome}
 */
export function handle(hand, gesture, style) {
  const { turn, fork } = hand;
  switch (gesture.type) {
    case "tap":
      return gesture.touch ? tap(hand, gesture.touch, gesture.at, style) : select(hand, null);
    case "lift":
      return select(hand, gesture.from);
    case "drop":
      return gesture.to === null || gesture.to === gesture.from
        ? select(hand, null)
        : go(hand, gesture.from, gesture.to);
    case "route": {
      const route = gesture.index === null ? undefined : fork?.routes[gesture.index];
      if (!fork) return { hand, effects: [] };
      return route ? step(hand, fork.base.play(route.steps)) : select(hand, null);
    }
    case "set":
      return step(hand, gesture.turn);
    case "undo":
      return turn.made.length ? step(hand, turn.restored(turn.made.slice(0, -1))) : select(hand, null);
    case "reset":
      return turn.made.length ? step(hand, turn.restored([])) : select(hand, null);
    case "swap": {
      const swapped = turn.withDiceSwapped();
      const text = tr("The {die} is played first.", { die: swapped.diceView[0].face ?? 0 });
      return select({ ...hand, turn: swapped }, null, { type: "explain", text: "" }, { type: "announce", text });
    }
    case "letGo":
      return select(hand, null);
  }
}

/**
 * Return the position, dice and highlights that a hand adds to the board's scene.
 * @param {Hand} hand
 * @param {boolean} locked
 * @returns {Partial<Scene>}
 */
export function marksOf(hand, locked) {
  const { turn } = hand;
  const { journeys } = turn;
  const selected = locked ? null : hand.selected;
  return {
    sides: turn.sides,
    mover: turn.colour,
    dice: turn.diceView,
    moved: journeys.map(endOf),
    ghosts: journeys.map((journey) => journey[0][0]),
    movable: locked || selected !== null ? [] : turn.movable,
    selected,
    targets: selected === null ? [] : turn.targets(selected),
    backTargets: selected === null ? [] : turn.backTargets(selected),
  };
}

/** @param {Hand} hand @param {number | null} selected @param {Feedback[]} effects @returns {Outcome} */
const select = (hand, selected, ...effects) => ({ hand: { ...hand, selected, fork: null }, effects });

/** @param {Hand} hand @param {string} text */
const refuse = (hand, text) => select(hand, null, { type: "explain", text });

/** Return the points on which the opponent is pinned. @param {Turn} turn */
const pinsOf = ({ sides, colour }) => sides.pinned?.[other(colour)] ?? [];

/** Replace the hand's turn, and add the sound and announcement for the change. @param {Hand} hand @param {Turn} turn */
function step(hand, turn) {
  const hit = turn.hits.filter(Boolean).length > hand.turn.hits.filter(Boolean).length;
  const steps = stepsText(turn.steps);
  const [were, are] = [pinsOf(hand.turn), pinsOf(turn)];
  const pin = are.some((point) => !were.includes(point));
  const played = !steps ? tr("All steps taken back.") : hit ? tr("{steps}, a hit.", { steps }) : `${isolated(steps)}.`;
  const pinning = sentences(
    pin && tr("A checker is pinned."),
    were.some((point) => !are.includes(point)) && tr("A pinned checker is freed."),
  );
  return select(
    { ...hand, turn },
    null,
    { type: "sound", name: hit || pin ? "hit" : "checker" },
    { type: "explain", text: "" },
    { type: "announce", text: sentences(played, pinning, turn.complete ? tr("The play is complete.") : missing(turn)) },
  );
}

/** @param {Hand} before @param {BoardTouch} touch @param {number} at @param {Style} style @returns {Outcome} */
function tap(before, touch, at, { moveStyle, oneClick }) {
  const { turn, selected: from, lastTap } = before;
  const [point, mine] = [renumber(turn.colour, touch.point, turn.start.game), touch.occupant === turn.colour];
  const hand = { ...before, lastTap: touch.keyboard ? null : { point, slot: touch.slot, at } };
  const direct = oneClick && !touch.keyboard;
  const again = !touch.keyboard && lastTap?.point === point && Math.abs(lastTap.slot - touch.slot) <= 1;
  const quick = again && at - lastTap.at < QUICK_TAP_MS;
  if (from !== null && [...turn.targets(from), ...turn.backTargets(from)].includes(point)) return go(hand, from, point);
  if (from === null && isPinned(turn.start, turn.colour, point)) return refuse(hand, whyNot(turn, point, null));
  if (moveStyle === "drag" && !touch.keyboard && !direct) {
    // A drag that was too short to count looks like a tap, so a second one on the checker must not play a die.
    if (from === point) return select(hand, null);
    return from === null || mine ? showTargets(hand, point, mine) : go(hand, from, point);
  }
  const journey = touch.ghost === null ? null : turn.journeys.filter(([first]) => first[0] === point)[touch.ghost];
  const playsOn = again && direct && turn.movable.includes(point);
  if (journey && !quick && !playsOn) return step(hand, turn.takenBack(journey, point));
  if (direct && quick && (point === OFF ? turn.complete : !mine)) return select(hand, null);
  if (direct) return mine && point !== OFF ? playFirstDie(hand, point) : makePoint(hand, point);
  if (from === null) return mine ? pickUp(hand, point) : select(hand, null);
  return from === point ? playFirstDie(hand, point) : go(hand, from, point);
}

/** @param {Hand} hand @param {number} from */
function playFirstDie(hand, from) {
  const [edge] = hand.turn.stepsFrom(from);
  return edge ? step(hand, hand.turn.play([edge])) : refuse(hand, whyNot(hand.turn, from, null));
}

/** @param {Hand} hand @param {number} point */
function makePoint(hand, point) {
  const { turn } = hand;
  const lastOff = point === OFF ? turn.node?.steps.find(([, to]) => to === OFF) : undefined;
  const steps = turn.making(point) ?? (lastOff && [lastOff]);
  if (steps) return step(hand, turn.play(steps));
  if (turn.complete) return refuse(hand, whyNot(turn, point, null));
  return refuse(hand, tr("Two checkers cannot both go there. Click a ringed checker to move it."));
}

/** @param {Hand} hand @param {number} point */
function pickUp(hand, point) {
  const targets = [...hand.turn.targets(point), ...hand.turn.backTargets(point)];
  if (!targets.length) return refuse(hand, whyNot(hand.turn, point, null));
  const places = { point: placeName(point), targets: commaList(targets.map(placeName)) };
  return select(hand, point, { type: "announce", text: tr("Picked up from {point}. It can go to {targets}.", places) });
}

/**
 * Answer a tap in the dragging style: light the checker's targets, or say why it has none.
 * @param {Hand} hand
 * @param {number} point
 * @param {boolean} mine
 */
function showTargets(hand, point, mine) {
  const { turn } = hand;
  /** @param {string} text */
  const lit = (text) => select(hand, point, { type: "explain", text });
  if (mine && turn.targets(point).length) return lit(tr("Drag this checker to a lit point, or tap the point."));
  if (mine && turn.backTargets(point).length) return lit(tr("Drag this checker back to undo its move."));
  if (mine) return refuse(hand, whyNot(turn, point, null));
  if (turn.complete) return refuse(hand, tr("Your play is complete. To change it, drag a darker checker back."));
  return refuse(hand, tr("Drag one of your ringed checkers to its point."));
}

/**
 * Move a checker to a point, forwards or back along its way.
 * @param {Hand} hand
 * @param {number} from
 * @param {number} to
 * @returns {Outcome}
 */
function go(hand, from, to) {
  const { turn } = hand;
  const journey = turn.journeys.findLast((each) => endOf(each) === from && each.some(([stop]) => stop === to));
  if (journey) return step(hand, turn.takenBack(journey, to));
  const fork = turn.options(from, to);
  if (fork.routes.length > 1) return { hand: { ...hand, fork }, effects: [] };
  const [route] = fork.routes;
  return route ? step(hand, fork.base.play(route.steps)) : refuse(hand, whyNot(turn, from, to));
}
