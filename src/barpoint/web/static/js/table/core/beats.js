// Turning a frame's events into beats: the scenes that are shown one after another, slowly enough to follow.

import { applyStep, diceOf, SEATS, sidesOf } from "../../board/sides.js";
import { tr } from "../../lib/messages.js";
import { atSpeed } from "../../lib/speed.js";
import { sentences } from "../../lib/words.js";
import { nextGameText, scoreText, sentence } from "./narration.js";
import { startOf } from "./news.js";

/** @import {Beat, Effect, Frame, Happening, State} from "./types.js" */
/** @typedef {Omit<Beat, "effects">} Picture */
/** @typedef {(ms: number) => number} Pace */

const STEP_MS = 240;
const ROLL_MS = 450;
const OPPONENTS_ROLL_MS = 750;
// These are for reading, so no animation speed shortens them.
const OPENING_MS = 1200;
const BEAVER_MS = 1200;
const NO_MOVE_MS = 1500;
const RESULT_MS = 3500;

/**
 * Return the beats that lead from a scene to a frame's position.
 * @param {State} state
 * @param {Scene} start
 * @param {Frame} frame
 * @param {Happening[]} happenings
 * @param {boolean} logged whether they go into the log as they are shown
 * @param {{colour: Seat, steps: Step[]} | null} [made] my tentative play, which need not be shown a second time
 * @returns {Beat[]}
 */
export function beatsFor({ prefs }, start, frame, happenings, logged, made = null) {
  /** @type {Pace} */
  const paced = (ms) => atSpeed(prefs.speed, ms);
  const firstPlay = happenings.find(({ event }) => event.type === "moved");
  let scene = start;
  const beats = happenings.flatMap((happening) => {
    const { event, stepEffects } = happening;
    const caption = sentence(event, frame.table, frame.you, stepEffects);
    if (!caption && event.type !== "game_started") return [];
    const seen = happening === firstPlay && event.type === "moved" && isSame(event, made);
    const [first, ...rest] = seen
      ? [{ scene: played(scene, event, stepEffects), ms: 0 }]
      : pictures(scene, happening, frame, paced);
    scene = (rest.at(-1) ?? first).scene;
    /** @type {Effect[]} */
    const effects = caption ? [{ type: "announce", text: caption }] : [];
    if (caption && logged) effects.push({ type: "log", happenings: [happening], frame });
    return [{ ...first, caption: caption ?? undefined, effects }, ...rest.map((each) => ({ ...each, effects: [] }))];
  });
  return [...beats, { scene: sceneAt(scene, frame.table), ms: 0, frame, last: true, effects: [] }];
}

/**
 * Return the beats that replay a slow table from my last visit.
 * @param {State} state
 * @param {Table} before
 * @param {Happening[]} happenings
 * @returns {Beat[]}
 */
export function beatsSinceVisit(state, before, happenings) {
  const { truth } = state;
  // No card may hide the board meanwhile, whether of the start or of the result.
  const table = /** @type {Table} */ (
    before.status === "playing" ? before : { ...truth.table, status: "playing", result: null }
  );
  const scene = sceneAt(state.scene, before);
  const ms = atSpeed(state.prefs.speed, OPPONENTS_ROLL_MS);
  const rewind = { scene, ms, frame: { ...truth, table }, caption: tr("Since your last visit…"), effects: [] };
  return [rewind, ...beatsFor(state, scene, truth, happenings, false)];
}

/**
 * Return the last play that moved a checker in the current game.
 * @param {Happening[]} happenings
 * @returns {Scene["lastPlay"]}
 */
export function lastPlayAmong(happenings) {
  const events = happenings.map(({ event }) => event);
  const last = events.findLast(
    (event) => event.type === "game_started" || (event.type === "moved" && event.steps.length),
  );
  return last?.type === "moved" ? { seat: last.seat, steps: last.steps } : null;
}

/** @param {Api["Moved"]} event @param {{colour: Seat, steps: Step[]} | null} made */
const isSame = ({ seat, steps }, made) =>
  steps.length > 0 && seat === made?.colour && String(steps) === String(made.steps);

/**
 * Return the scene of a table's position. If no roll is to be played, the used dice of the scene before stay.
 * @param {Scene} scene
 * @param {Table} table
 * @returns {Scene}
 */
function sceneAt(scene, table) {
  const { cube, awaiting, dice, offer, result } = table;
  const offered = cube && awaiting?.action === "take_or_pass";
  const toPlay = awaiting && dice ? diceOf(awaiting.seat, dice) : offer?.dice && diceOf(offer.turn, offer.dice);
  return {
    ...scene,
    sides: sidesOf(table.board, table),
    cube: offered ? { ...cube, value: 2 * cube.value, offeredTo: awaiting.seat } : cube,
    dice: toPlay ?? scene.dice?.filter(({ spent }) => spent || result),
  };
}

/**
 * Return the scene after a whole play.
 * @param {Scene} scene
 * @param {Api["Moved"]} event
 * @param {StepEffect[]} stepEffects
 * @returns {Scene}
 */
const played = (scene, { seat, steps }, stepEffects) => ({
  ...scene,
  sides: steps.reduce((sides, step, index) => applyStep(sides, seat, step, stepEffects[index]), scene.sides),
  dice: scene.dice?.map((die) => ({ ...die, spent: true })),
  lastPlay: steps.length ? { seat, steps } : scene.lastPlay,
});

/** @param {Scene} scene @param {Happening} happening @param {Frame} frame @param {Pace} paced @returns {Picture[]} */
function pictures(scene, { event, stepEffects }, frame, paced) {
  const { table, you } = frame;
  /** @param {Partial<Scene>} changes @param {number} ms @param {Beat["noise"]} [noise] */
  const one = (changes, ms, noise) => [{ scene: { ...scene, ...changes }, ms, noise }];
  switch (event.type) {
    case "game_started": {
      const { start } = event;
      const cube = table.cube && !event.crawford ? { value: start?.cube ?? 1, owner: start?.owner ?? null } : null;
      const dice = start?.dice ? diceOf(start.turn, start.dice) : [];
      return one({ sides: startOf(event, table), dice, cube, lastPlay: null }, 0);
    }
    case "opening": {
      const dice = SEATS.map((seat, index) => ({ face: event.dice[index], colour: seat, half: seat }));
      const [white, orange] = event.dice;
      const won =
        white === orange || event.afresh
          ? []
          : one({ dice: diceOf(white > orange ? "white" : "orange", event.dice) }, 0);
      return [...one({ dice }, OPENING_MS, "dice"), ...won];
    }
    case "rolled":
      return one(
        { dice: diceOf(event.seat, event.dice) },
        paced(event.seat === you ? ROLL_MS : OPPONENTS_ROLL_MS),
        "dice",
      );
    case "moved":
      return [
        ...stepByStep(scene, event, stepEffects, paced),
        { scene: played(scene, event, stepEffects), ms: event.steps.length ? 0 : NO_MOVE_MS },
      ];
    case "doubled":
      return one({ dice: [] }, 0, "checker");
    case "took":
      return one({ cube: { value: event.value, owner: event.seat } }, paced(ROLL_MS), "checker");
    case "beavered":
      return one({ cube: { value: event.value, owner: event.seat } }, BEAVER_MS, "hit");
    case "game_ended": {
      if (table.status === "finished" || !table.match) return one({}, paced(OPPONENTS_ROLL_MS));
      const banner = sentences(
        sentence(event, table, you),
        scoreText(table, you, table.match.score, "now"),
        nextGameText(table),
      );
      return [{ scene, ms: RESULT_MS, banner, frame }];
    }
    case "game_drawn": {
      const banner = sentences(sentence(event, table, you), nextGameText(table) || tr("Another game follows."));
      return [{ scene, ms: RESULT_MS, banner, frame }];
    }
    default:
      return one({}, 0);
  }
}

/** @param {Scene} start @param {Api["Moved"]} event @param {StepEffect[]} stepEffects @param {Pace} paced @returns {Picture[]} */
function stepByStep(start, { seat, steps }, stepEffects, paced) {
  let scene = start;
  return steps.map(([from, to], index) => {
    const unspent = scene.dice?.filter(({ spent }) => !spent) ?? [];
    const used = unspent.find(({ face }) => face === from - to) ?? unspent[0];
    const dice = scene.dice?.map((die) => (die === used ? { ...die, spent: true } : die));
    scene = { ...scene, sides: applyStep(scene.sides, seat, [from, to], stepEffects[index]), dice, lastPlay: null };
    const strikes = stepEffects[index]?.hits || stepEffects[index]?.pins;
    return { scene, ms: paced(strikes ? 1.5 * STEP_MS : STEP_MS), noise: strikes ? "hit" : "checker" };
  });
}
