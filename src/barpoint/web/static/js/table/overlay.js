// Which card lies over the board, if any.

import { boot, get, refreshMe } from "../lib/api.js";
import { button, byId, redraw } from "../lib/dom.js";
import { addToLog } from "../lib/tabs.js";
import { attempt } from "../lib/tell.js";
import { cancelledCard, confirmTerms, waitingCard } from "./cards.js";
import { sentence } from "./narration.js";
import { resultCard } from "./result.js";

const LOGGED_CHANGES = 60;
const card = byId("card");

/** How the table came to its end, when that was not a bear-off. @type {GameEvent | undefined} */
let ending;
/** @type {string | null} */
let status = null;
let dismissed = false;

/** @param {GameEvent[]} events */
export function noteEnding(events) {
  ending = events.findLast(({ type }) => ["passed", "forfeited", "cancelled"].includes(type)) ?? ending;
}

/** Fill the log with what happened before this page was opened. @param {TableFrame<GameEvent>} frame */
export async function recallPast({ table, you }) {
  /** @type {Changes<GameEvent>} */
  const { changes } = await get(`/tables/${table.id}/events?last=${LOGGED_CHANGES}`);
  const events = changes.filter(({ seq }) => seq <= table.seq).flatMap((change) => change.events);
  const since = [...byId("log-lines").children].map((line) => line.textContent);
  byId("log-lines").replaceChildren();
  for (const text of [...events.map((event) => sentence(event, table, you)), ...since]) if (text) addToLog(text);
  if (!ending) noteEnding(events);
}

export function showResult() {
  dismissed = false;
  card.hidden = false;
  card.focus();
}

function dismiss() {
  dismissed = true;
  card.hidden = true;
}

/** @param {TableFrame<GameEvent>} frame */
export function drawCard({ table, you }) {
  if (status !== table.status) {
    if (status && table.limit) attempt(refreshMe);
    // Nothing is at stake against the computer, so there is nothing to confirm.
    if (table.status === "waiting" && table.terms.computer && you) attempt(() => confirmTerms(table));
    status = table.status;
  }
  const { result, seats, rematch } = table;
  const wasHidden = card.hidden;
  card.hidden = dismissed || status === "playing" || (status === "waiting" && Boolean(table.terms.computer));
  if (card.hidden) return;
  // A visitor's form must survive their becoming a guest, or a refusal would have nowhere to show.
  const viewer = you ? boot.me?.tokens : table.terms.invited && boot.me?.id;
  const hadFocus = card.contains(document.activeElement);
  const changed = redraw(card, [status, seats, rematch, you, ending, viewer], () => {
    if (result)
      return [
        ...resultCard(table, result, you, ending),
        button("×", dismiss, { class: "close quiet", "aria-label": "Look at the board" }),
      ];
    return status === "cancelled" ? cancelledCard(ending) : waitingCard(table, you);
  });
  const typing = document.activeElement?.id === "chat-text";
  if (changed && (hadFocus || wasHidden) && !typing) card.focus({ preventScroll: true });
}
