// The dialog in which a player proposes a time for an arranged match, or turns one down.

import { Refusal, request } from "../../lib/api.js";
import { button, h, icon } from "../../lib/dom.js";
import { locale, tr } from "../../lib/messages.js";
import { dotted, shownName } from "../../lib/words.js";
import { openDialog } from "../ui/dialog.js";
import { explaining, field, onSubmit } from "../ui/forms.js";
import { calendarFile } from "./calendar-file.js";
import { localTime, startText } from "./tournament-words.js";

/** @typedef {Api["ArrangedMatch"]} Match */
/** @typedef {(view: Api["TournamentView"]) => unknown} Changed */

const DAY_MS = 86_400_000;
const USUAL_HOUR = 20;

/** Say which time is agreed, and which is proposed. @param {Match} match */
export function timesText({ agreed_at, proposed_at, proposed_by_you }) {
  const time = proposed_at ? startText(proposed_at) : "";
  return dotted(
    agreed_at !== null && tr("Agreed for {time}", { time: startText(agreed_at) }),
    time && (proposed_by_you ? tr("You proposed {time}", { time }) : tr("They propose {time}", { time })),
  );
}

/**
 * Propose or accept a time, or with null take one back.
 * @param {Match} match
 * @param {"proposal" | "agreement"} what
 * @param {number | null} at
 * @param {Changed} changed
 */
export async function sendTime({ tournament, pairing }, what, at, changed) {
  const path = `/tournaments/${tournament}/pairings/${pairing}/${what}`;
  await changed(await (at === null ? request("DELETE", path) : request("POST", path, { at })));
}

/** Return the time that the field starts at: the one that is being discussed, or tomorrow evening. @param {Match} match */
const suggested = ({ proposed_at, agreed_at, latest }) =>
  proposed_at ?? agreed_at ?? Math.min(latest, new Date(Date.now() + DAY_MS).setHours(USUAL_HOUR, 0, 0, 0));

/** @param {Match} match @param {number} at */
function calendarLink({ tournament, pairing, table, name, opponent }, at) {
  const file = calendarFile({
    id: `${tournament}-${pairing}@${location.hostname}`,
    at,
    title: tr("{tournament}: your match against {name}", { tournament: name, name: shownName(opponent) }),
    url: location.origin + (table ? `/t/${table}` : `/tournaments/${tournament}`),
  });
  const href = `data:text/calendar;charset=utf-8,${encodeURIComponent(file)}`;
  return h("a", { class: "button", href, download: "match.ics" }, icon("download"), tr("Add to my calendar"));
}

/** @param {Match} match @param {Changed} changed */
export function askTime(match, changed) {
  const { proposed_at, agreed_at, latest } = match;
  /** @param {"proposal" | "agreement"} what @param {number | null} at */
  const send = (what, at) => sendTime(match, what, at, changed).then(() => dialog.close());
  /** @param {string} label @param {"proposal" | "agreement"} what */
  const drop = (label, what) => button(label, () => explaining(form, () => send(what, null)));
  const times = timesText(match);
  const zone = new Intl.DateTimeFormat(locale).resolvedOptions().timeZone.replaceAll("_", " ");
  const [value, min, max] = [suggested(match), Date.now(), latest].map(localTime);
  /** @type {HTMLFormElement} */
  const form = h(
    "form",
    { class: "stack" },
    times && h("p", {}, times),
    agreed_at !== null && calendarLink(match, agreed_at),
    field(tr("Day and time"), { name: "at", type: "datetime-local", value, min, max }),
    h("small", {}, tr("This is your own time ({zone}). Your opponent sees it in theirs.", { zone })),
    h("button", { class: "primary" }, tr("Propose this time")),
    proposed_at !== null && drop(match.proposed_by_you ? tr("Take back my proposal") : tr("Decline"), "proposal"),
    agreed_at !== null && drop(tr("Call off the agreed time"), "agreement"),
  );
  const dialog = openDialog(tr("Your match against {name}", { name: shownName(match.opponent) }), form);
  onSubmit(form, ({ at }) => {
    if (at) return send("proposal", new Date(at).getTime());
    throw new Refusal({ code: "malformed", detail: tr("Give both a day and a time."), field: "at" });
  });
}
