// Drawing the core's view of the refereed table.

import { boot } from "../lib/api.js";
import { byId, h, redraw, set } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { dotted, termsText } from "../lib/words.js";
import { drawPlates } from "../widgets/tables/plates.js";
import { namesAt, ownSeat } from "../widgets/tables/seats.js";
import { showStatus } from "../widgets/tables/status.js";
import { drawAnswers } from "./answers.js";
import { board } from "./board.js";
import { nameInRotation } from "./core/narration.js";
import { drawNext } from "./next-table.js";
import { turnControls } from "./one-device.js";
import { drawCard } from "./overlay.js";

/** @typedef {import("./client.js").TableClient} TableClient */

/** @param {TableClient} client */
export function draw(client) {
  const { view, state } = client;
  const { table, you } = view.frame;
  drawTitle(state.truth);
  set(byId("table"), { "data-action": view.action, "data-seated": Boolean(you) });
  set(byId("hint"), { hidden: !table.terms.computer, disabled: !view.mayHint });
  set(byId("race"), { hidden: !view.mayRace, "aria-pressed": view.racing });
  set(byId("give-up"), { hidden: Boolean(table.result), disabled: !view.mayGiveUp });
  set(byId("show-result"), { hidden: !table.result });
  set(byId("banner"), { hidden: !view.banner }).textContent = view.banner;
  board.show(view.scene);
  drawPlates(table, view.scene.sides, client.presence, state.truth.table.awaiting?.seat ?? null);
  drawAnswers(view);
  drawNext(client);
  // Under a banner the board is still the last game's, and so is its name.
  if (!view.banner || !byId("terms").textContent) drawTerms(table);
  turnControls(table, you, view.situation);
  showStatus(view.status, Boolean(view.action));
  const cardDrawn = drawCard(view.frame, state.ending, client.draw);
  set(byId("table"), { "data-seq": view.caughtUp && cardDrawn ? table.seq : null });
}

/** @param {TableFrame<GameEvent>} frame */
function drawTitle({ table, you: seat }) {
  const you = ownSeat(table, seat);
  const toConfirm = you && table.status === "waiting" && table.seats.orange && !table.seats[you]?.ready;
  const call = you && table.awaiting?.seat === you ? tr("Your turn") : toConfirm && tr("Confirm to play");
  const { white, orange } = namesAt(table);
  const players = table.seats.orange ? `${white} – ${orange}` : tr("{name}'s table", { name: white });
  const title = dotted(call && `● ${call}`, players, boot.club.name);
  if (document.title !== title) document.title = title;
}

/** @param {Table} table */
function drawTerms(table) {
  const limit = table.limit && !table.match && tr("limit {limit}", { limit: table.limit });
  const game = table.status === "playing" && nameInRotation(table);
  const now = game && tr("Game {number}: {game}", { number: table.match?.game ?? 1, game });
  const rest = dotted(table.match?.crawford && tr("Crawford game"), termsText(table, limit));
  const text = dotted(now, rest);
  redraw(set(byId("terms"), { title: text }), text, () => (now ? [h("b", {}, now), text.slice(now.length)] : text));
}
