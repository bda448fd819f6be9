// My own decision: moving the checkers, the countdown to the roll, the tutor, and answering.

import { sidesOf } from "../../board/sides.js";
import { tr } from "../../lib/messages.js";
import { atSpeed } from "../../lib/speed.js";
import { sentences } from "../../lib/words.js";
import { handFor, handle, swapsDice } from "../../widgets/moving/hand.js";
import { Turn } from "../../widgets/moving/turn.js";
import { missing, progressText } from "../../widgets/moving/turn-words.js";
import { typePlay } from "../../widgets/moving/typed.js";
import { situationText } from "./narration.js";
import { isAnswered, send } from "./outbox.js";
import { concessionKey, turnKey } from "./subjects.js";

/** @import {Draft, Frame, Happening, Order, Prefs, State} from "./types.js" */

const COUNTDOWN_SECONDS = 3;
const FORCED_MS = 700;
const RACE_MS = 200;

/** Whether the board shows the server's position, with nothing left to play back. @param {State} state */
export const isCaughtUp = ({ pausing, beats }) => !pausing && !beats.length;

/** Return the action that I must take now, or null while playback runs or once I have answered. @param {State} state */
export function actionOf(state) {
  const { table, you } = state.truth;
  return isCaughtUp(state) && !isAnswered(state) && you && table.awaiting?.seat === you ? table.awaiting.action : null;
}

/** Return the commands that I may answer with now. @param {State} state */
export const answersOf = (state) =>
  actionOf(state)
    ?.replace("opening_dice", "dice")
    .split("_or_")
    .concat(state.truth.table.may_beaver ? "beaver" : []) ?? [];

/** Whether I must answer a double or a give-up. Only the status line says what those offer. @param {Frame} frame */
export const isQuestion = ({ table: { awaiting }, you }) =>
  Boolean(you && awaiting?.seat === you && ["take_or_pass", "accept_or_deny"].includes(awaiting.action));

/** Return the hand if I may move checkers now, and otherwise null. @param {State} state */
export const openHand = (state) => (actionOf(state) === "move" ? state.hand : null);

/**
 * Whether I may give up or resign. I may not while the board still shows an earlier game or cube.
 * @param {State} state
 */
export const mayConcede = ({ shown, truth, banner }) =>
  Boolean(
    truth.you &&
      truth.table.status === "playing" &&
      !banner &&
      concessionKey(shown.table) === concessionKey(truth.table),
  );

/** Whether I may let the race play itself. @param {State} state */
export const mayRace = ({ shown, truth, banner }) =>
  Boolean(truth.you && truth.table.race && shown.table.race && !banner);

/** Whether the dice are rolled for me, after a countdown, although I may double. @param {State} state */
function rollsAutomatically({ prefs, racing, thinking, truth: { table } }) {
  if (racing || thinking === turnKey(table)) return false;
  const single = !table.match && !table.position && !table.terms.turn_days && !table.terms.one_device;
  return prefs.diceWait === "never" || (prefs.diceWait !== "always" && single);
}

/** @param {Draft} draft @param {number | null} ms */
const setTimer = (draft, ms) => void draft.effects.push({ type: "timer", timer: "decision", ms });

/**
 * Clear the last decision, because the table has changed. My steps are kept if a give-up only interrupts the turn.
 * @param {Draft} draft
 * @param {Frame} before
 * @param {Happening[]} happenings
 */
export function leaveDecision(draft, before, happenings) {
  const { table, you } = draft.truth;
  const happened = (/** @type {string[]} */ ...types) => happenings.some(({ event }) => types.includes(event.type));
  setTimer(draft, null);
  draft.countdown = draft.consulting = draft.advice = null;
  if (happened("game_started", "game_ended") || !table.race) draft.racing = false;
  // A position can come round again, after two rolls that could not be played.
  if (happened("rolled", "game_ended")) draft.thinking = null;
  const sameTurn = turnKey(table) === turnKey(before.table) && !happened("moved", "game_ended") && you;
  if (draft.hand) draft.hand = sameTurn ? handFor(draft.hand.turn) : null;
  if (!sameTurn && draft.kept) draft.kept = null;
  if (happenings.some(({ event }) => event.type === "moved" && event.seat === before.you))
    draft.effects.push({ type: "turnEnded" });
}

/** Offer me my decision, if I have one, now that playback has ended. @param {Draft} draft */
export function enterDecision(draft) {
  const { table, you, graph } = draft.truth;
  if (you && graph && table.dice && !draft.hand) {
    const made = draft.kept?.turn === turnKey(table) ? draft.kept.made : [];
    draft.hand = handFor(new Turn(sidesOf(table.board, table), you, table.dice, graph).restored(made));
  }
  const action = actionOf(draft);
  if (!action) return;
  const situation = situationText(table, you);
  const call = table.terms.one_device ? situation : tr("Your turn.");
  const text = action === "move" && draft.hand ? sentences(call, stillToPlay(draft.hand.turn)) : situation;
  draft.effects.push({ type: "sound", name: "turn" }, { type: "announce", text });
  if (isQuestion(draft.truth)) draft.effects.push({ type: "hurryNote" });
  startTimer(draft);
}

/** @param {Turn} turn */
export const stillToPlay = (turn) =>
  turn.complete ? tr("Press OK, or click the dice, to end your turn.") : progressText(turn);

/** Start the timer that rolls or moves for me, if my preferences or the race call for one. @param {Draft} draft */
function startTimer(draft) {
  const [action, { prefs, hand }] = [actionOf(draft), draft];
  if (action === "double_or_roll" && rollsAutomatically(draft)) {
    draft.countdown = COUNTDOWN_SECONDS;
    setTimer(draft, 1000);
  } else if (action === "move" && (draft.racing || (prefs.playForced && hand?.turn.forced()))) {
    setTimer(draft, atSpeed(prefs.speed, draft.racing ? RACE_MS : FORCED_MS));
  }
}

/**
 * Handle that timer: count down to the roll, or make a race move or a forced play.
 * @param {Draft} draft
 * @param {boolean} covered
 */
export function tick(draft, covered) {
  if (draft.countdown !== null) {
    // It counts only while it can be seen and stopped; otherwise it starts over.
    const seen = !covered && !draft.hidden && draft.connection !== "lost";
    draft.countdown = seen ? draft.countdown - 1 : COUNTDOWN_SECONDS;
    return draft.countdown ? setTimer(draft, 1000) : answer(draft, { type: "roll" }, true);
  }
  const hand = openHand(draft);
  if (hand && draft.racing && !hand.turn.complete) {
    gesture(draft, { type: "reset" }, true);
    return send(draft, { type: "move_in_race" }, true);
  }
  const forced = draft.prefs.playForced && hand?.turn.forced();
  if (hand?.turn.complete && (forced || draft.racing))
    return answer(draft, { type: "move", steps: hand.turn.steps }, true);
  if (!forced) return;
  gesture(draft, { type: "set", turn: forced }, true);
  setTimer(draft, atSpeed(draft.prefs.speed, FORCED_MS));
}

/** @param {Draft} draft @param {import("../../widgets/moving/hand.js").Gesture} made @param {boolean} [automatic] */
export function gesture(draft, made, automatic = false) {
  const before = openHand(draft);
  if (!before) return;
  const { hand, effects } = handle(before, made, draft.prefs);
  draft.hand = hand;
  draft.effects.push(...effects);
  if (hand.turn.made === before.turn.made) return;
  draft.kept = { turn: turnKey(draft.truth.table), made: hand.turn.made };
  if (automatic) return;
  // Moving a checker by hand stops the automatic play.
  draft.racing = false;
  setTimer(draft, null);
}

/** Make the steps of a typed play. Empty text ends the turn. @param {Draft} draft @param {string} text */
export function typed(draft, text) {
  const hand = openHand(draft);
  if (!hand) return void draft.effects.push({ type: "typed", problem: tr("You have no move to make just now.") });
  const { turn, problem = null } = typePlay(hand.turn, text);
  draft.effects.push({ type: "typed", problem });
  if (!text.trim()) confirm(draft);
  else if (turn !== hand.turn) gesture(draft, { type: "set", turn });
}

/** Send my play if it is complete, and otherwise say what is left. @param {Draft} draft */
export function confirm(draft) {
  const turn = openHand(draft)?.turn;
  if (turn?.complete) answer(draft, { type: "move", steps: turn.steps });
  else if (turn) draft.effects.push({ type: "explain", text: missing(turn) });
}

/** @param {Draft} draft */
export function pressDice(draft) {
  if (draft.hand && swapsDice(draft.hand, draft.prefs)) gesture(draft, { type: "swap" });
  else confirm(draft);
}

/**
 * Send my answer to the current decision, first asking the tutor if that is on.
 * @param {Draft} draft
 * @param {Order} order
 * @param {boolean} [automatic]
 */
export function answer(draft, order, automatic = false) {
  if (draft.consulting || !answersOf(draft).includes(order.type)) return;
  const { table } = draft.truth;
  draft.countdown = null;
  setTimer(draft, null);
  if (table.awaiting?.action === "double_or_roll") draft.effects.push({ type: "tellOtherTabs" });
  if (draft.hand) draft.hand = handFor(draft.hand.turn);
  if (!draft.prefs.tutor || !table.terms.computer || table.offer) return send(draft, order, automatic);
  draft.consulting = { order, automatic };
  draft.effects.push({ type: "askTutor", order, seq: table.seq });
}

/**
 * Send the answer that the tutor was asked about, if it was approved.
 * @param {Draft} draft
 * @param {number} seq
 * @param {boolean} approved
 */
export function receiveVerdict(draft, seq, approved) {
  if (!draft.consulting || seq !== draft.truth.table.seq) return;
  const { order, automatic } = draft.consulting;
  draft.consulting = null;
  // The checkers can be moved while the tutor thinks, and its verdict was on the play as it stood.
  const unchanged = !order.steps || String(order.steps) === String(draft.hand?.turn.steps);
  if (approved && unchanged && actionOf(draft)) send(draft, order, automatic);
}

/**
 * Reset the turn, and show a hint.
 * @param {Draft} draft
 * @param {{seq: number, text: string | null, steps: Step[]}} advice
 */
export function advise(draft, { seq, text, steps }) {
  if (seq !== draft.truth.table.seq || !actionOf(draft)) return;
  gesture(draft, { type: "reset" });
  draft.advice = { text, steps };
}

/** Give up or resign, if the game is still the one that the player was asked about. @param {Draft} draft @param {Order} order @param {string} subject */
export function concede(draft, order, subject) {
  if (subject === concessionKey(draft.truth.table)) send(draft, order, false);
  else
    draft.effects.push({ type: "note", text: tr("The game has moved on, so nothing was given up."), lasting: false });
}

/** Stop the countdown for the rest of this turn. @param {Draft} draft */
export function stopCountdown(draft) {
  const { table, you } = draft.truth;
  // It may not have begun: the cube can be touched, or another tab be ahead, while the last move is still on show.
  if (table.awaiting?.action === "double_or_roll" && table.awaiting.seat === you) draft.thinking = turnKey(table);
  if (draft.countdown !== null) setTimer(draft, null);
  draft.countdown = null;
}

/** Stop the countdown in all my tabs. @param {Draft} draft */
export function wait(draft) {
  const [counting, { thinking }] = [draft.countdown !== null, draft];
  stopCountdown(draft);
  if (draft.thinking !== thinking) draft.effects.push({ type: "tellOtherTabs" });
  if (counting) draft.effects.push({ type: "announce", text: tr("The countdown has stopped. Double or roll.") });
}

/** @param {Draft} draft */
export function toggleRace(draft) {
  if (!draft.racing && !mayRace(draft)) return;
  draft.racing = !draft.racing;
  draft.countdown = null;
  setTimer(draft, null);
  const text = draft.racing
    ? tr("The race now plays itself. The cube is still yours to decide.")
    : tr("The race no longer plays itself.");
  draft.effects.push({ type: "explain", text });
  if (draft.racing) startTimer(draft);
}

/** @param {Draft} draft @param {Prefs} prefs */
export function followPrefs(draft, prefs) {
  const before = draft.prefs;
  draft.prefs = prefs;
  if (prefs.moveStyle !== before.moveStyle || prefs.oneClick !== before.oneClick) gesture(draft, { type: "letGo" });
  if (!rollsAutomatically(draft) && draft.countdown !== null) stopCountdown(draft);
}
