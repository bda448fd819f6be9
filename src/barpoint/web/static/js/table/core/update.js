// The table's page as one value and one pure function: update(state, message) → {state, effects}.
// Nothing in this folder touches the DOM, a clock or the network, so all of it runs under Node.

import { sidesOf } from "../../board/sides.js";
import * as decision from "./decision.js";
import { begin, receive } from "./frames.js";
import * as outbox from "./outbox.js";
import * as playback from "./playback.js";

/** @import {Draft, Effect, Frame, Message, Prefs, Saved, State} from "./types.js" */

/**
 * Return the state of a page that has just loaded, and its first effects.
 * @param {object} page
 * @param {Frame} page.frame the one that came with it
 * @param {Api["Visit"]} [page.visit] at a slow table, what has happened since my last one
 * @param {Saved | null} page.saved what this tab kept
 * @param {Prefs} page.prefs
 * @param {boolean} page.hidden
 * @param {string} page.pageId different for each page load
 */
export function start({ frame, visit, saved, prefs, hidden, pageId }) {
  const { seq } = frame.table;
  /** @type {State} */
  const state = {
    truth: frame,
    heard: 0,
    outbox: saved?.outbox.map((sent) => ({ ...sent, answer: null, since: [] })) ?? [],
    connection: "opening",
    shown: frame,
    scene: { sides: sidesOf(frame.table.board, frame.table) },
    caption: null,
    banner: null,
    beats: [],
    pausing: false,
    settled: seq,
    watched: false,
    // A slow table replays on the board what has happened since the last visit, so no note is needed.
    told: visit ? seq : (saved?.told ?? seq),
    newTab: !visit && (saved?.newTab ?? true),
    news: null,
    hand: null,
    kept: saved?.kept ?? null,
    countdown: null,
    thinking: saved?.thinking ?? null,
    racing: Boolean(saved?.racing) && frame.table.race,
    consulting: null,
    advice: null,
    prefs,
    hidden,
    pageId,
    commands: 0,
  };
  return change(state, (draft) => {
    draft.effects.push({ type: "save", saved: savedOf(draft) });
    begin(draft, visit);
  });
}

/** @param {State} state @param {Message} message */
export const update = (state, message) => change(state, (draft) => apply(draft, message));

/** @param {State} before @param {(draft: Draft) => void} work @returns {{state: State, effects: Effect[]}} */
function change(before, work) {
  /** @type {Draft} */
  const draft = { ...before, effects: [] };
  work(draft);
  const { effects, ...state } = draft;
  const saved = savedOf(state);
  if (JSON.stringify(saved) !== JSON.stringify(savedOf(before))) effects.push({ type: "save", saved });
  return { state, effects };
}

/** @param {State} state @returns {Saved} */
const savedOf = ({ told, newTab, settled, kept, thinking, racing, outbox }) => ({
  told: Math.min(told, settled),
  newTab,
  kept,
  thinking,
  racing,
  outbox: outbox.map(({ command, seat, restoredAt, automatic }) => ({ command, seat, restoredAt, automatic })),
});

/** @param {Draft} draft @param {Message} message @returns {void} */
function apply(draft, message) {
  switch (message.type) {
    case "frame":
      return receive(draft, message.frame);
    case "ack":
      return outbox.acknowledge(draft, message.command_id);
    case "refusal":
      return outbox.refuse(draft, message);
    case "lost":
      draft.connection = "lost";
      return;
    case "visibility":
      draft.hidden = message.hidden;
      return playback.resume(draft);
    case "prefs":
      return decision.followPrefs(draft, message.prefs);
    case "tick":
      if (message.timer === "beat") return playback.nextBeat(draft);
      return message.timer === "resend" ? outbox.resend(draft) : decision.tick(draft, message.covered);
    case "catchUp":
      return playback.catchUp(draft);
    case "gesture":
      return decision.gesture(draft, message.gesture);
    case "typed":
      playback.catchUp(draft);
      return decision.typed(draft, message.text);
    case "ok":
      return decision.confirm(draft);
    case "dice":
      return decision.pressDice(draft);
    case "answer":
      return decision.answer(draft, { type: message.answer, ...(message.dice && { dice: message.dice }) });
    case "concede":
      return decision.concede(draft, message.order, message.subject);
    case "tutor":
      return decision.receiveVerdict(draft, message.seq, message.approved);
    case "advice":
      return decision.advise(draft, message);
    case "wait":
      return decision.wait(draft);
    case "otherTabWaits":
      return decision.stopCountdown(draft);
    case "toggleRace":
      return decision.toggleRace(draft);
  }
}
