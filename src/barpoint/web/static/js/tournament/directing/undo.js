// The bar that follows a director's tap: it says what was entered, and offers to undo it.

import { byId, redraw } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { attempt, note } from "../../lib/tell.js";
import { onClick } from "../../widgets/site/controls.js";
import { resultText } from "../result-words.js";
import { sendResult } from "../send-result.js";
import { latest } from "../tournament.js";

/** Any later, the next matches may have begun unmarked. Clearing from the result's dialog names them first. */
const OFFER_MS = 30_000;

/** @type {{id: number, winner: number} | null} */
let entered = null;
let timer = 0;

/** @param {typeof entered} result null ends the offer */
export function offerUndo(result) {
  entered = result;
  clearTimeout(timer);
  if (result) timer = setTimeout(offerUndo, OFFER_MS, null);
  drawUndo(latest());
}

/** @param {import("../tournament.js").Tournament} tournament */
export function drawUndo(tournament) {
  const pairing = entered && tournament.pairings[entered.id];
  const stands = pairing && pairing.winner === entered?.winner && tournament.may.clear.includes(pairing.id);
  const text = stands ? resultText(tournament, pairing) : "";
  byId("undo-bar").hidden = !text;
  redraw(byId("undo-words"), text, () => text);
}

async function undo() {
  if (!entered || !(await sendResult(entered, {}, "DELETE"))) return;
  offerUndo(null);
  note(tr("The result is cleared."));
}

onClick("undo", () => attempt(undo));
onClick("close-undo", () => offerUndo(null));
