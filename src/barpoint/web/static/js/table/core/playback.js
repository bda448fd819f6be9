// Showing the beats, one after another. The server itself never pauses.

import { ownSeat } from "../../widgets/tables/seats.js";
import { enterDecision } from "./decision.js";

/** @import {Beat, Draft, State} from "./types.js" */

const MOST_FRAMES_BEHIND = 6;

/** The scene that the playback will end on. @param {State} state */
export const finalScene = ({ beats, scene }) => beats.at(-1)?.scene ?? scene;

/** Whether a press on the board would skip the playback and go to my decision. @param {State} state */
export function mayCatchUp({ truth: { table, you }, pausing }) {
  // At one device the finger may be the last player's, and the next has seen nothing yet.
  const seat = ownSeat(table, you);
  return Boolean(pausing && seat && table.awaiting?.seat === seat);
}

/** Whether any beat that takes time is still to come, such as my roll. @param {State} state */
export const hasMoreToShow = ({ beats }) => beats.some(({ ms }) => ms > 0);

/** Skip the playback if my decision waits behind it. @param {Draft} draft */
export function catchUp(draft) {
  if (mayCatchUp(draft)) skip(draft);
}

/** @param {Draft} draft @param {Beat[]} beats */
export function enqueue(draft, beats) {
  const behind = draft.beats.filter(({ last }) => last).length;
  if (behind >= MOST_FRAMES_BEHIND && !waitsToBeWatched(draft)) skip(draft);
  draft.beats = [...draft.beats, ...beats];
  resume(draft);
}

/** Whether playback is held back, as it is at a slow table while my tab is hidden. @param {State} state */
const waitsToBeWatched = ({ hidden, truth: { table, you } }) => Boolean(hidden && you && table.terms.turn_days);

/**
 * Continue the playback, unless a beat is still showing. A hidden tab skips it, since timers are throttled there.
 * @param {Draft} draft
 */
export function resume(draft) {
  if (draft.hidden && !waitsToBeWatched(draft)) skip(draft);
  else if (!draft.pausing) advance(draft);
}

/** @param {Draft} draft */
export function nextBeat(draft) {
  if (!draft.pausing) return;
  draft.pausing = false;
  resume(draft);
}

/** Show all that is left at once, without its sounds. @param {Draft} draft */
export function skip(draft) {
  if (draft.pausing) draft.effects.push({ type: "timer", timer: "beat", ms: null });
  draft.pausing = false;
  while (draft.beats.length) showNext(draft);
}

/** @param {Draft} draft */
function advance(draft) {
  while (draft.beats.length) {
    const [{ ms, noise }] = draft.beats;
    if (ms && waitsToBeWatched(draft)) return;
    showNext(draft);
    if (noise) draft.effects.push({ type: "sound", name: noise });
    if (!ms) continue;
    draft.pausing = true;
    draft.effects.push({ type: "timer", timer: "beat", ms });
    return;
  }
}

/** @param {Draft} draft */
function showNext(draft) {
  const [beat, ...rest] = draft.beats;
  if (beat.scene.lastPlay !== draft.scene.lastPlay && beat.scene.lastPlay && !beat.last) draft.watched = !draft.hidden;
  draft.beats = rest;
  draft.scene = beat.scene;
  draft.caption = beat.caption ?? draft.caption;
  draft.banner = beat.banner ?? null;
  draft.shown = beat.frame ?? draft.shown;
  draft.effects.push(...beat.effects);
  if (!beat.last) return;
  draft.settled = draft.shown.table.seq;
  if (!draft.hidden) draft.effects.push({ type: "seen", seq: draft.settled });
  if (rest.length || draft.settled !== draft.truth.table.seq) return;
  // A later frame with the same `seq` may have brought a player's new name.
  draft.shown = draft.truth;
  draft.caption = null;
  enterDecision(draft);
}
