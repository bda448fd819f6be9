// Drawing the refereed table as it stands.

import { boot } from "../lib/api.js";
import { byId, set } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { dotted, sentences, termsText } from "../lib/words.js";
import { drawPlates } from "../widgets/plates.js";
import { namesAt, ownSeat } from "../widgets/seats.js";
import { showStatus } from "../widgets/status.js";
import { drawAnswers } from "./answers.js";
import { mayConcede } from "./concede.js";
import { situationText } from "./narration.js";
import { drawNext } from "./next-table.js";
import { turnControls } from "./one-device.js";
import { drawCard } from "./overlay.js";

/** @typedef {import("./client.js").TableClient} TableClient */

/** @param {TableClient} client */
export function draw(client) {
  const { shown, latest, action, mover, playback, seat } = client;
  if (latest) drawTitle(latest);
  if (!shown) return;
  const { table, you } = shown;
  const arrows = [{ steps: client.coach.stillToPlay(mover.turn?.steps ?? []), style: /** @type {const} */ ("best") }];
  const scene = { ...playback.scene, ...mover.marks, arrows };
  const mayGiveUp = mayConcede(client) && ["move", "double_or_roll"].includes(table.awaiting?.action ?? "");
  set(byId("table"), { "data-action": action, "data-seated": Boolean(you) });
  set(byId("hint"), { hidden: !table.terms.computer, disabled: !client.mayHint });
  set(byId("give-up"), { hidden: Boolean(table.result), disabled: !mayGiveUp });
  set(byId("show-result"), { hidden: !table.result });
  set(byId("banner"), { hidden: !playback.banner }).textContent = playback.banner;
  client.board.show(scene);
  drawPlates(table, scene.sides, client.presence, latest?.table.awaiting?.seat ?? null);
  drawAnswers(action, table, seat.countdown, mover.turn);
  drawNext(client);
  drawTerms(table);
  turnControls(table, you, playback.caption ?? situationText(table, you));
  showStatus(statusText(client, shown), Boolean(action));
  const cardDrawn = drawCard(shown, client.past.ending, client.changed);
  set(byId("table"), { "data-seq": playback.busy || !cardDrawn ? null : table.seq });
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
  const text = dotted(table.match?.crawford && tr("Crawford game"), termsText(table, limit));
  set(byId("terms"), { title: text }).textContent = text;
}

/** @param {TableClient} client @param {TableFrame<GameEvent>} frame */
function statusText({ mover: { turn }, playback, offline, timers, seat, coach }, { table, you }) {
  if (playback.caption) return playback.caption;
  if (offline && timers.runsFor(you))
    return seat.pending
      ? tr("This will be sent when the connection is back, unless your time runs out first.")
      : tr("There is no connection, and your time may still be running.");
  if (seat.pending) return offline ? tr("This will be sent as soon as the connection is back.") : tr("Sending…");
  if (coach.advice && !turn?.made.length) return coach.advice;
  if (turn && seat.action === "move")
    return sentences(
      table.terms.one_device && situationText(table, you),
      turn.complete ? tr("Press OK, or click the dice, to end your turn.") : turn.missing(),
    );
  if (seat.action === "double_or_roll" && seat.countdown)
    return tr("Your turn: the dice throw themselves. Touch the cube to think.");
  return situationText(table, you);
}
