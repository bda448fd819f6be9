// Playing the computer while I wait for a pairing. A second socket, at the waiting table, keeps my place in line.

import { boot, get, openTable } from "../lib/api.js";
import { byId, h, icon, set } from "../lib/dom.js";
import { Live } from "../lib/live.js";
import { tr } from "../lib/messages.js";
import { prefs } from "../lib/prefs.js";
import { sound } from "../lib/sound.js";
import { recall, remember } from "../lib/storage.js";
import { attempt, lastingNote, note } from "../lib/tell.js";
import { cancellationOf } from "./seeking.js";

const READING_MS = 2000;
const LEFT_FOR_WARM_UP = "line";

/** Make the button that starts a game against the computer while I wait for an opponent. @param {Table} table */
export function warmUpButton({ id, terms: { variant } }) {
  const onclick = () => {
    remember(LEFT_FOR_WARM_UP, id, "sessionStorage");
    attempt(() => openTable({ computer: prefs.level, variant }));
  };
  return h("button", { type: "button", onclick }, icon("bot"), tr("Play the computer while you wait"));
}

let looked = false;

/**
 * In a game against the computer, stay connected to the table at which I seek an opponent, if there is one.
 * @param {TableFrame<GameEvent>} frame of the table on this page
 */
export function keepPlaceInLine({ table, you }) {
  if (looked || !you || !table.terms.computer) return;
  looked = true;
  attempt(async () => {
    /** @type {LobbyView} */
    const { mine } = await get("/lobby");
    const left = recall(LEFT_FOR_WARM_UP, "sessionStorage");
    remember(LEFT_FOR_WARM_UP, null, "sessionStorage");
    // A table that has found its opponent is followed only if that happened while this page loaded.
    const sought = mine.find(
      ({ status, terms, seats }) =>
        terms.seeking && !terms.turn_days && status === "waiting" && seats.white?.id === boot.me?.id && !seats.orange,
    );
    const id = sought?.id ?? left;
    if (id) waitAt(id);
  });
}

/** Show my place in line beside the terms, where the game's notes cannot replace it. @param {string | null} text */
const showSign = (text) => set(byId("terms"), { "data-in-line": text });

/** @param {string} id */
function waitAt(id) {
  let told = false;
  new Live(`/tables/${id}/live`, {
    /** @param {TableFrame<GameEvent>} frame */
    table(frame) {
      const { table, you } = frame;
      if (call.path) return;
      const inLine = table.status === "waiting" && you;
      showSign(inLine ? tr("In line") : null);
      if (you && table.status === "cancelled") attempt(() => followMove(frame));
      if (!inLine) return;
      if (table.seats.orange) return goToOpponent(id, table.seats.orange.name);
      if (!told) note(tr("You are still in line, and will be taken to your opponent."));
      told = true;
    },
  });
}

/** Go to the other seeker's table, if the server has seated me there. @param {TableFrame<GameEvent>} frame */
async function followMove(frame) {
  const id = (await cancellationOf(frame))?.moved_to;
  if (id) goToOpponent(id, (await get(`/tables/${id}`)).seats.white.name);
}

let pressed = false;
let call = { path: "", timer: 0 };

/** @param {string} id @param {string} name */
function goToOpponent(id, name) {
  if (call.path) return;
  call.path = `/t/${id}`;
  sound("turn");
  showSign(tr("Opponent found"));
  lastingNote(tr("{name} will play you. Taking you there…", { name }));
  goWhenIdle();
}

/** Go to the opponent's table after a pause. Every press restarts it, so that the page never changes under a finger. */
function goWhenIdle() {
  clearTimeout(call.timer);
  if (!call.path || pressed) return;
  call.timer = setTimeout(() => {
    location.assign(call.path);
    call = { path: "", timer: 0 };
  }, READING_MS);
}

for (const type of ["pointerdown", "pointerup", "pointercancel", "keydown", "blur"]) {
  const follow = (/** @type {Event} */ event) => {
    if (type === "blur" && event.target !== window) return;
    pressed = type === "pointerdown";
    goWhenIdle();
  };
  addEventListener(type, follow, true);
}
