// What is drawn, as a pure function of the state.

import { tr } from "../../lib/messages.js";
import { sentences } from "../../lib/words.js";
import { marksOf } from "../../widgets/moving/hand.js";
import { ownSeat } from "../../widgets/tables/seats.js";
import { actionOf, answersOf, isCaughtUp, mayConcede, mayRace, openHand, stillToPlay } from "./decision.js";
import { sentence, situationText } from "./narration.js";
import { isAnswered } from "./outbox.js";

/** @import {State} from "./types.js" */
/** @typedef {ReturnType<typeof view>} View */

/** @param {State} state */
export function view(state) {
  const { shown, hand } = state;
  const { table } = shown;
  const [action, open] = [actionOf(state), openHand(state)];
  const arrows = [{ steps: advisedSteps(state), style: /** @type {const} */ ("best") }];
  return {
    frame: shown,
    /** @type {Scene} */
    scene: { ...state.scene, ...(hand && marksOf(hand, !open)), arrows, lastPlay: lastPlayOf(state) },
    caughtUp: isCaughtUp(state),
    action,
    /** The buttons that take the place of Reset and OK. */
    choices: action === "move" ? [] : answersOf(state),
    countdown: state.countdown,
    mayReset: Boolean(open?.turn.made.length),
    playComplete: Boolean(open?.turn.complete),
    fork: open?.fork ?? null,
    mayHint: Boolean(action && table.terms.computer && !table.offer),
    mayGiveUp:
      mayConcede(state) && ["move", "double_or_roll", "dice", "double_or_dice"].includes(table.awaiting?.action ?? ""),
    mayRace: mayRace(state),
    racing: state.racing,
    banner: state.banner,
    /** The status in neutral words, for the player who waits at one device. */
    situation: state.caption ?? situationText(table, shown.you),
    status: statusText(state),
  };
}

/**
 * Return the last play if it should be marked: at a slow table, or if it was someone else's and I did not see it.
 * @param {State} state
 */
function lastPlayOf(state) {
  const { scene, hand, watched, advice } = state;
  const { table, you } = state.shown;
  if (!scene.lastPlay || !isCaughtUp(state) || table.result || advice) return null;
  if (hand && (hand.turn.made.length || hand.selected !== null)) return null;
  return table.terms.turn_days || (!watched && scene.lastPlay.seat !== ownSeat(table, you)) ? scene.lastPlay : null;
}

/**
 * Return the hint's steps that are still to be made, or none once the player has made another step.
 * @param {State} state
 */
function advisedSteps({ advice, hand }) {
  const left = [...(advice?.steps ?? [])];
  for (const step of hand?.turn.steps ?? []) {
    const index = left.findIndex((each) => String(each) === String(step));
    if (index < 0) return [];
    left.splice(index, 1);
  }
  return left;
}

/** @param {State} state */
function statusText(state) {
  if (state.caption) return state.caption;
  const { table, you } = state.shown;
  const [offline, answered, turn] = [state.connection === "lost", isAnswered(state), openHand(state)?.turn];
  if (offline && you && table.awaiting?.seat === you && table.awaiting.ms_left !== null)
    return answered
      ? tr("This will be sent when the connection is back, unless your time runs out first.")
      : tr("There is no connection, and your time may still be running.");
  if (answered) return offline ? tr("This will be sent as soon as the connection is back.") : tr("Sending…");
  if (state.advice?.text && !turn?.made.length) return state.advice.text;
  if (state.countdown) return tr("Your turn: the dice throw themselves. Touch the cube to think.");
  const last = table.terms.turn_days && !table.offer && table.awaiting?.action !== "take_or_pass" && lastPlayOf(state);
  const situation = situationText(table, you);
  return sentences(
    last && sentence({ type: "moved", ...last, forced: false }, table, you),
    (!turn || table.terms.one_device) && situation,
    turn && stillToPlay(turn),
  );
}
