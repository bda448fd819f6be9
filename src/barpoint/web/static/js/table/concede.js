// Asking before a game is given up or a match resigned.

import { later } from "../lib/later.js";
import { tr } from "../lib/messages.js";
import { attempt, note } from "../lib/tell.js";
import { mayConcede } from "./core/decision.js";
import { concessionKey } from "./core/subjects.js";
import { facing } from "./one-device.js";

const dialogs = later(() => import("./give-up.js"));

/**
 * Ask whether to give up or resign, and send the answer.
 * @param {import("./client.js").TableClient} client
 * @param {"askGiveUp" | "askResign"} question
 */
export function concede(client, question) {
  client.dispatch({ type: "wait" });
  return attempt(async () => {
    if (!mayConcede(client.state)) return;
    const [{ table }, { signal }] = [client.state.shown, client.concession];
    const asking = await dialogs();
    const seat = table.terms.one_device ? await facing(undefined, asking.askWho(table, signal)) : undefined;
    const order = seat !== null && (await facing(seat, asking[question](table, signal, seat)));
    if (order) client.dispatch({ type: "concede", order: { ...order, seat }, subject: concessionKey(table) });
    else if (signal.aborted) note(tr("The game has moved on, so nothing was given up."));
  });
}
