// Two people at one device. The server gives the page whichever seat must decide; this turns the controls to that person.

import { byId, set } from "../lib/dom.js";
import { faceToFace } from "../lib/facing.js";
import { orientation } from "../lib/orientation.js";
import { renameSides } from "../widgets/site/my-colours.js";
import { namesAt } from "../widgets/tables/seats.js";

/**
 * The names now written in the move log. A player who gave none goes by their colour, which can change.
 * @type {BySeat<string> | undefined}
 */
let logged;

const sitsFar = (/** @type {Seat | undefined} */ seat) =>
  faceToFace() && seat === (orientation().rotated ? "white" : "orange");

/**
 * Turn dialogs towards `seat` until `answer` settles, or without a seat towards the near side. Otherwise they face
 * whoever is on turn.
 * @template T @param {Seat | undefined} seat @param {Promise<T>} answer
 */
export function facing(seat, answer) {
  set(byId("table"), { "data-asked": sitsFar(seat) ? "far" : "near" });
  return answer.finally(() => set(byId("table"), { "data-asked": null }));
}

/**
 * Turn the controls towards the player who must decide.
 * @param {Table} table
 * @param {Seat | undefined} you
 * @param {string} [status] repeated for whoever waits
 */
export function turnControls(table, you, status = "") {
  if (!table.terms.one_device || !you) return;
  const names = namesAt(table);
  if (logged && (logged.white !== names.white || logged.orange !== names.orange))
    renameSides(byId("log-lines"), logged, names);
  logged = names;
  const { classList } = byId("table");
  classList.toggle("one-device", true);
  classList.toggle("facing", faceToFace());
  classList.toggle("far-turn", sitsFar(table.awaiting?.seat));
  if (byId("status-across").textContent !== status) byId("status-across").textContent = status;
}

// Face to face the banner is repeated upside down, by CSS.
const banner = byId("banner");
new MutationObserver(() => set(banner, { "data-across": banner.textContent })).observe(banner, { childList: true });
