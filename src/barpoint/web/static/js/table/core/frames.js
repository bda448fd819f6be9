// Receiving the server's frames. Each becomes `truth` at once, and is then queued for playback.

import { sidesOf } from "../../board/sides.js";
import { tr } from "../../lib/messages.js";
import { beatsFor, beatsSinceVisit, lastPlayAmong } from "./beats.js";
import { isQuestion, leaveDecision } from "./decision.js";
import { awayNews, happeningsIn, lastUnansweredMiss, liveNews } from "./news.js";
import * as outbox from "./outbox.js";
import { enqueue, finalScene, skip } from "./playback.js";

/** @import {Change, Draft, Frame, Happening} from "./types.js" */

/** If more changes than this were missed, they are logged and summed up, but not played back. */
const MOST_CHANGES_PLAYED = 12;
const ENDINGS = ["passed", "forfeited", "cancelled"];

/** Show the frame that came with the page. @param {Draft} draft @param {Api["Visit"]} [visit] */
export function begin(draft, visit) {
  const { truth } = draft;
  const { seq, status } = truth.table;
  draft.effects.push({ type: "arrived", frame: truth });
  const changes = /** @type {Change[]} */ (visit?.changes ?? []).filter((change) => change.seq <= seq);
  if (!visit?.before || !changes.length || status === "waiting" || status === "cancelled")
    return enqueue(draft, beatsFor(draft, draft.scene, truth, [], false));
  const happenings = happeningsIn(changes, sidesOf(visit.before.board, visit.before), truth.table);
  tell(draft, liveNews(happenings, truth), true);
  enqueue(draft, beatsSinceVisit(draft, visit.before, happenings));
}

/**
 * Take in a frame: update the state, settle my pending commands, tell the news, and queue the playback.
 * @param {Draft} draft
 * @param {Frame} arrival
 */
export function receive(draft, { missed, ...frame }) {
  const before = draft.truth;
  const [known, { seq }] = [before.table.seq, frame.table];
  // Only a socket's first frame may go back, as it does after the club has been restored from a backup.
  if (seq < known && !missed) return;
  const changes = /** @type {Change[]} */ (missed ?? [{ seq, events: frame.events }]);
  const newer = changes.filter((change) => change.seq > known);
  const unbroken = seq >= known && (!missed || seq === known || newer[0]?.seq === known + 1);
  const older = changes.filter((change) => missed && change.seq > draft.heard && change.seq <= known);
  const past = happeningsIn(older, null, frame.table);
  const fresh = happeningsIn(newer, unbroken ? sidesOf(before.table.board, before.table) : null, frame.table);
  const all = [...past, ...fresh];

  draft.truth = frame;
  draft.heard = seq;
  draft.ending = all.findLast(({ event }) => ENDINGS.includes(event.type))?.event ?? draft.ending;
  draft.effects.push({ type: "arrived", frame: { ...frame, events: fresh.map(({ event }) => event) } });
  tellOfSeatChanges(draft, before, fresh);
  tellNews(draft, known, all, Boolean(missed));
  outbox.follow(draft, all, missed ? (missed[0]?.seq ?? seq + 1) : 0);
  if (missed) {
    draft.connection = "open";
    outbox.resend(draft);
  }
  if (past.length) showPast(draft, past);
  if (seq !== known || frame.you !== before.you)
    show(draft, before, fresh, unbroken && newer.length <= MOST_CHANGES_PLAYED);
  else if (!draft.pausing && !draft.beats.length) draft.shown = frame;
}

/** Log what led to the position that came with the page, and mark its last play. @param {Draft} draft @param {Happening[]} past */
function showPast(draft, past) {
  draft.effects.push({ type: "log", happenings: past, frame: draft.truth });
  if (!draft.pausing && !draft.beats.length) draft.scene = { ...draft.scene, lastPlay: lastPlayAmong(past) };
}

/** @param {Draft} draft @param {Frame} before @param {Happening[]} fresh @param {boolean} playable */
function show(draft, before, fresh, playable) {
  const frame = draft.truth;
  const made = draft.hand?.turn ?? null;
  leaveDecision(draft, before, fresh);
  // Whoever has just moved at a slow table goes on to the next without waiting for the playback.
  if (!draft.hidden) draft.effects.push({ type: "seen", seq: frame.table.seq });
  // The card must be gone before the opening throw, and not only after it.
  if (draft.shown.table.status === "waiting" && frame.table.status === "playing") draft.shown = frame;
  if (playable) return enqueue(draft, beatsFor(draft, finalScene(draft), frame, fresh, true, made));
  skip(draft);
  draft.effects.push({ type: "log", happenings: fresh, frame });
  draft.watched = false;
  enqueue(draft, beatsFor(draft, { ...draft.scene, dice: [], lastPlay: lastPlayAmong(fresh) }, frame, [], false));
}

/** @param {Draft} draft @param {number} known the `seq` before this frame @param {Happening[]} all @param {boolean} first of its socket */
function tellNews(draft, known, all, first) {
  const frame = draft.truth;
  const told = Math.min(draft.told, draft.newTab ? lastUnansweredMiss(all, frame.you) - 1 : Infinity);
  const untold = all.filter(({ seq }) => seq > told);
  const away = first && (draft.connection === "lost" || told < known);
  const myMiss = untold.some(({ event }) => event.type === "missed" && event.seat === frame.you);
  draft.told = frame.table.seq;
  draft.newTab = false;
  tell(draft, (away ? awayNews : liveNews)(untold, frame), away || myMiss || draft.hidden);
}

/** @param {Draft} draft @param {string} text @param {boolean} lasting */
function tell(draft, text, lasting) {
  if (!text) return;
  draft.news = { seq: draft.truth.table.seq, text };
  draft.effects.push({ type: "note", text, lasting: lasting && (draft.hidden || !isQuestion(draft.truth)) });
}

/** @param {Draft} draft @param {Frame} before @param {Happening[]} fresh */
function tellOfSeatChanges({ truth: { table, you }, effects }, before, fresh) {
  if (!you) return;
  const last = fresh.findLast(({ event }) => event.type === "joined" || event.type === "left")?.event.type;
  if (last === "joined" && !table.seats[you]?.ready) {
    effects.push({ type: "sound", name: "turn" });
    effects.push({ type: "announce", text: tr("Both seats are taken. Confirm to play.") });
  }
  if (last === "left") effects.push({ type: "note", text: tr("Your opponent left before the start."), lasting: false });
  if (table.rematch?.id !== before.table.rematch?.id)
    effects.push({ type: "sound", name: "turn" }, { type: "showResult" });
}
