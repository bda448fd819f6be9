// The button that leads from a slow table to the next one that awaits me.

import { get } from "../lib/api.js";
import { byId, h, icon, redraw, set } from "../lib/dom.js";
import { figure, tr } from "../lib/messages.js";

/** @typedef {import("./client.js").TableClient} TableClient */

/** The other tables at which a person awaits me, the nearest deadline first. @type {Table[]} */
let awaiting = [];
/** This table's `seq` when that list was last fetched. @type {number | null} */
let asked = null;
let questions = 0;

/** The same as a link for the result card, which on a phone covers the button. */
export const onwardLink = h("a", { class: "button" });

export function goToNext() {
  if (!byId("next").hidden) location.assign(`/t/${awaiting[0].id}`);
}

/** @param {TableClient} client @param {Table} table */
async function ask(client, table) {
  asked = table.seq;
  const question = ++questions;
  /** @type {Api["Turns"] | null} */
  const turns = await get("/me/turns").catch(() => null);
  if (!turns || question !== questions) return;
  awaiting = turns.tables.filter(({ id, terms }) => id !== table.id && !terms.computer);
  client.draw();
}

/** Show the Next button in place of OK, once this table needs nothing more from me. @param {TableClient} client */
export function drawNext(client) {
  const { table, you } = client.state.truth;
  if (!table.terms.turn_days || !you) return;
  if (asked !== table.seq) ask(client, table);
  const done = table.status !== "waiting" && table.awaiting?.seat !== you && !client.view.action;
  const offered = done && awaiting.length > 0;
  set(byId("next"), { hidden: !offered });
  if (offered) byId("ok").hidden = true;
  byId("next-count").textContent = figure(awaiting.length);
  set(onwardLink, { href: offered ? `/t/${awaiting[0].id}` : "/" });
  redraw(onwardLink, offered, () =>
    offered ? [icon("chevrons-right"), tr("Next game")] : [icon("users"), tr("Lobby")],
  );
}

/** @param {TableClient} client */
export function wireNext(client) {
  byId("next").addEventListener("click", goToNext);
  const askAgain = () => {
    if (document.hidden || asked === null) return;
    asked = null;
    client.draw();
  };
  for (const occasion of ["visibilitychange", "notice"]) document.addEventListener(occasion, askAgain);
}
