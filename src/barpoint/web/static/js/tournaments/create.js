// The dialog that creates a tournament, afresh or as a copy of an earlier one.

import { post, Refusal } from "../lib/api.js";
import { byId, formById, h } from "../lib/dom.js";
import { tr, trn } from "../lib/messages.js";
import { plainDigits, timerText } from "../lib/words.js";
import { offerClocks, timedTerms } from "../widgets/tables/terms.js";
import { openDialog } from "../widgets/ui/dialog.js";
import { onSubmit, valuesOf, wholeNumber } from "../widgets/ui/forms.js";

const AS_BEFORE = "same";

const form = formById("create-form");
/** @param {string} name */
const control = (name) => /** @type {HTMLInputElement & HTMLSelectElement} */ (form.elements.namedItem(name));

/** The timer of the tournament being copied, if the form does not offer it. @type {Record<string, unknown>} */
let earlierTimer = {};

/** @param {Record<string, string>} values @returns {Record<string, unknown>} */
function timerFrom({ length, turn_seconds }) {
  if (turn_seconds === AS_BEFORE) return earlierTimer;
  const { kind, length: _, ...timer } = timedTerms(Number(length), turn_seconds);
  return timer;
}

/** Show only the fields that apply. */
function followChoices() {
  const values = valuesOf(form);
  const live = values.venue === "online" && !timerFrom(values).turn_days;
  const chosen = ["", values.venue, values.format, live && "live"];
  for (const part of form.querySelectorAll("[data-only]"))
    part.toggleAttribute("hidden", !chosen.includes(part.getAttribute("data-only") ?? ""));
}

/** @param {string} text */
function prizesFrom(text) {
  const shares = plainDigits(text)
    .split(/[\s,;/%]+/)
    .filter(Boolean);
  if (shares.every((share) => /^\d{1,3}$/.test(share))) return shares.map(Number);
  const detail = tr("Give the prizes as whole percentages, such as 50, 30, 20.");
  throw new Refusal({ code: "malformed", detail, field: "prizes" });
}

function startFrom() {
  const { value, validity } = control("starts_at");
  if (!validity.badInput) return value ? new Date(value).getTime() : null;
  const detail = tr("Give both a day and a time, or neither.");
  throw new Refusal({ code: "malformed", detail, field: "starts_at" });
}

/** @param {Record<string, string>} values */
function optionsFrom(values) {
  const { name, format, venue, variant, rounds } = values;
  const online = venue === "online" && {
    ...timerFrom(values),
    rated: "rated" in values,
    fee: wholeNumber(values.fee, "fee"),
    prizes: prizesFrom(values.prizes),
    show_seconds: Number(values.show_seconds),
  };
  return {
    name,
    format,
    venue,
    length: Number(values.length),
    variant,
    starts_at: startFrom(),
    ...(format === "knockout" && { consolation: "consolation" in values }),
    ...(format === "swiss" && rounds.trim() && { rounds: wholeNumber(rounds, "rounds") }),
    ...online,
  };
}

onSubmit(form, async (values) => {
  try {
    location.assign(`/tournaments/${(await post("/tournaments", optionsFrom(values))).id}`);
    form.inert = true; // a second press, while the next page loads, would create another
  } catch (refusal) {
    if (refusal instanceof Refusal && byId("more-terms").querySelector(`[name="${CSS.escape(refusal.field ?? "")}"]`))
      byId("more-terms").toggleAttribute("open", true);
    throw refusal;
  }
});
addEventListener("pageshow", () => {
  form.inert = false;
});
form.addEventListener("input", followChoices);
offerClocks(form);

export function openCreation() {
  if (form.closest("dialog[open]")) return;
  followChoices();
  const dialog = openDialog(tr("New tournament"), form);
  // Back in the page, the form keeps what was typed.
  dialog.addEventListener("close", () => dialog.contains(form) && byId("form-holder").append(form), true);
}

/** The same weekday and time of day, whatever daylight saving does meanwhile. @param {number} at */
function nextWeek(at) {
  const date = new Date(at);
  do date.setDate(date.getDate() + 7);
  while (date.getTime() < Date.now());
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** @param {Api["TournamentTerms"]} terms */
function copyTimer(terms) {
  const { clock, turn_days, turn_seconds } = terms;
  earlierTimer = clock ? { clock } : turn_days ? { turn_days } : { turn_seconds };
  const timer = control("turn_seconds");
  /** @param {HTMLOptionElement} option */
  const same = ({ value }) =>
    JSON.stringify(timerFrom({ ...valuesOf(form), turn_seconds: value })) === JSON.stringify(earlierTimer);
  const option =
    [...timer.options].find(same) ?? timer.appendChild(h("option", { value: AS_BEFORE }, timerText(terms)));
  option.selected = true;
}

/** @param {Api["TournamentView"]} earlier */
export function runAgain({ name, terms, starts_at }) {
  const { format, venue, length, variant, rounds, fee, prizes, show_seconds } = terms;
  if (![...control("show_seconds").options].some(({ value }) => Number(value) === show_seconds))
    control("show_seconds").append(
      h("option", { value: show_seconds }, trn("{count} second", "{count} seconds", show_seconds)),
    );
  const start = starts_at && nextWeek(starts_at);
  const values = {
    name,
    format,
    venue,
    length,
    variant,
    rounds,
    fee,
    show_seconds,
    prizes: prizes.join(", "),
    starts_at: start,
  };
  for (const [field, value] of Object.entries(values)) control(field).value = String(value ?? "");
  control("consolation").checked = Boolean(terms.consolation);
  control("rated").checked = terms.rated;
  copyTimer(terms);
  byId("more-terms").toggleAttribute("open", fee > 0 || terms.rated);
  openCreation();
}
