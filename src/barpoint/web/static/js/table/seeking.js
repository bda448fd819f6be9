// Following a player who pressed "Play now" to wherever the server seats them.

import { boot, get } from "../lib/api.js";
import { Live } from "../lib/live.js";
import { tr } from "../lib/messages.js";
import { attempt, note } from "../lib/tell.js";

const AGAIN = "#again";

/** The frame before this one. The first came with the page. @type {TableFrame<GameEvent> | undefined} */
let before = boot.frame;

/**
 * Find out how a cancelled table ended. The first frame after a lost connection has no events.
 * @param {TableFrame<GameEvent>} frame
 */
export async function cancellationOf({ table, events }) {
  /** @param {GameEvent[]} among */
  const find = (among) => among.find((event) => event.type === "cancelled");
  return find(events) ?? find((await get(`/tables/${table.id}/events?last=1`)).changes[0].events);
}

/** Go to the new table that the server opens for me, as soon as my lobby lists it. */
function followToNewSeek() {
  new Live("/lobby/live", {
    /** @param {LobbyView} view */
    lobby({ mine }) {
      const seek = mine.find(({ terms, status }) => terms.seeking && !terms.turn_days && status === "waiting");
      if (seek) location.replace(`/t/${seek.id}${AGAIN}`);
    },
  });
}

/**
 * When my "Play now" table is cancelled, go to the table that the server has moved me to.
 * @param {TableFrame<GameEvent>} frame
 */
export function stayInLine(frame) {
  const { table, you, events } = frame;
  const waited = before?.table.status === "waiting";
  const unseated = before?.you === "orange" && events.some(({ type }) => type === "left") && !you;
  before = frame;
  // A player can lose their seat without pressing Leave, by being blocked.
  if (unseated) note(tr("You no longer have a seat at this table."));
  if (!you || !waited || !table.terms.seeking || table.status !== "cancelled") return;
  attempt(async () => {
    const ending = await cancellationOf(frame);
    if (ending?.moved_to) location.replace(`/t/${ending.moved_to}`);
    else if (you === "orange" && ending?.why === "withdrawn" && !table.terms.turn_days) followToNewSeek();
  });
}

if (location.hash === AGAIN) {
  history.replaceState(null, "", location.pathname);
  note(tr("Your opponent cancelled, so you were put back in line."));
}
