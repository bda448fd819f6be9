// Showing the beats, one after another. The server itself never pauses.

import { ownSeat } from "../../widgets/tables/seats.js";
import { enterDecision } from "./decision.js";

/** @import {Beat, Draft, State} from "./types.js" */

const MOST_FRAMES_BEHIND = 6;

/** The scene that the playback will end on. @param {State} state */
export const finalScene = ({ beats, scene }) => beats.at(-1)?.scene ?? scene;

/** Whether a press would skip to a decision of mine. @param {State} state */
export function mayCatchUp({ truth: { table, you }, pausing }) {
  // At one device the finger may be the last player's, and the next has seen nothing yet.
  const seat = ownSeat(table, you);
  return Boolean(pausing && seat && table.awaiting?.seat === seat);
}

/** Whether more is to come than the end of the beat on show, such as my dice. @param {State} state */
export const hasMoreToShow = ({ beats }) => beats.some(({ ms }) => ms > 0);

/** Whoever reaches for the board has seen enough of the last move. @param {Draft} draft */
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

/** At a slow table nothing is played back to a hidden tab. @param {State} state */
const waitsToBeWatched = ({ hidden, truth: { table, you } }) => Boolean(hidden && you && table.terms.turn_days);

/** Go on, unless a beat is on show. Timers crawl in a hidden tab, so there it skips. @param {Draft} draft */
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
  // The truth may have come again since, with a new name in it.
  draft.shown = draft.truth;
  draft.caption = null;
  enterDecision(draft);
}
