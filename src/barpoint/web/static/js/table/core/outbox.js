// Commands on their way. Each has an id, and is sent again until the server has acknowledged or refused that id.

import { sentences } from "../../lib/words.js";
import { staleText } from "./news.js";

/** @import {Draft, Happening, Order, Sent, State} from "./types.js" */

const RETRY_MS = 1000;
/** The refusals after which a command is sent again: it may yet count, or may have counted already. */
const TEMPORARY_ERRORS = ["database_away", "table_busy", "too_fast"];

/** Whether the present decision has been answered from this page. @param {State} state */
export const isAnswered = ({ outbox, truth }) => outbox.some(({ command }) => command.seq === truth.table.seq);

/**
 * Send a command for the current decision, and keep it until the server answers.
 * @param {Draft} draft
 * @param {Order} order
 * @param {boolean} automatic
 */
export function send(draft, order, automatic) {
  const { table, you } = draft.truth;
  if (!you) return;
  const command = { ...order, seq: table.seq, command_id: `${draft.pageId}-${++draft.commands}` };
  draft.outbox = [
    ...draft.outbox,
    { command, seat: you, restoredAt: table.restored_at, automatic, answer: null, since: [] },
  ];
  if (draft.connection === "open") draft.effects.push({ type: "send", command });
}

/** @param {Draft} draft */
export function resend({ outbox, connection, effects }) {
  if (connection !== "open") return;
  for (const { command, answer } of outbox) if (!answer) effects.push({ type: "send", command });
}

/** @param {Draft} draft @param {string} id */
export const acknowledge = (draft, id) => record(draft, id, "done");

/** @param {Draft} draft @param {{code: string, detail: string, command_id?: string}} refusal */
export function refuse(draft, { code, detail, command_id: id }) {
  const sent = draft.outbox.find(({ command, answer }) => command.command_id === id && !answer);
  if (id && !sent) return;
  if (id && code === "stale_seq") return record(draft, id, "stale");
  draft.effects.push({ type: "note", text: detail, lasting: false });
  if (!sent) return;
  if (TEMPORARY_ERRORS.includes(code)) return void draft.effects.push({ type: "timer", timer: "resend", ms: RETRY_MS });
  draft.outbox = draft.outbox.filter((each) => each !== sent);
  draft.racing = false;
}

/**
 * Add a frame's events to each pending command, and drop the commands from before a restore.
 * @param {Draft} draft
 * @param {Happening[]} happenings
 * @param {number} from the first `seq` that they cover, if they may leave a gap
 */
export function follow(draft, happenings, from) {
  const possible = draft.outbox.filter(({ restoredAt }) => restoredAt === draft.truth.table.restored_at);
  draft.outbox = possible.map((sent) => {
    const { seq } = sent.command;
    const unbroken = sent.since.length > 0 || from <= seq + 1;
    const later = happenings.filter((each) => unbroken && each.seq > seq).map(({ event }) => event);
    return { ...sent, since: [...sent.since, ...later] };
  });
  conclude(draft);
}

/** @param {Draft} draft @param {string} id @param {Sent["answer"]} answer */
function record(draft, id, answer) {
  draft.outbox = draft.outbox.map((sent) =>
    sent.command.command_id === id && !sent.answer ? { ...sent, answer } : sent,
  );
  conclude(draft);
}

/** Drop the commands whose answer and next frame have both come, and tell of those that did not count. @param {Draft} draft */
function conclude(draft) {
  const over = draft.outbox.filter(({ command, answer }) => answer && command.seq < draft.heard);
  draft.outbox = draft.outbox.filter((sent) => !over.includes(sent));
  for (const sent of over) {
    const fate = sent.answer === "stale" && !sent.automatic && staleText(sent);
    if (!fate) continue;
    // A note takes the place of the one before, which may have told what happened instead.
    const text = sentences(fate, draft.news && draft.news.seq > sent.command.seq && draft.news.text);
    draft.effects.push({ type: "note", text, lasting: true });
  }
}
