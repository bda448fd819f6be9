// Forms that keep what was typed, and show a refusal beside the field that caused it.

import { Refusal } from "../../lib/api.js";
import { h, set } from "../../lib/dom.js";
import { grouped, locale, tr } from "../../lib/messages.js";
import { plainDigits } from "../../lib/words.js";

let problems = 0;

/** @param {HTMLFormElement} form */
function clearProblem(form) {
  form.querySelector(".problem")?.remove();
  for (const field of form.querySelectorAll("[aria-invalid]"))
    set(field, { "aria-invalid": null, "aria-describedby": null });
}

/** @param {HTMLFormElement} form */
export function resetForm(form) {
  form.reset();
  clearProblem(form);
}

/** @param {HTMLFormElement} form @param {string} text @param {string | null} name */
export function showProblem(form, text, name) {
  clearProblem(form);
  const message = h("p", { class: "problem", role: "alert", id: `problem-${++problems}` }, text);
  const field = name ? form.elements.namedItem(name) : null;
  if (field instanceof HTMLElement && field.offsetParent) {
    set(field, { "aria-invalid": "true", "aria-describedby": message.id });
    (field.closest(".joined") ?? field.closest("label") ?? field).after(message);
    field.focus();
  } else {
    form.append(message);
  }
  message.scrollIntoView({ block: "nearest" });
}

/**
 * Return a form's values by name. Numeric fields come in ASCII digits, whatever the keyboard.
 * @param {HTMLFormElement} form
 */
export function valuesOf(form) {
  const numeric = [...form.querySelectorAll("[inputmode=numeric]")].map((field) => field.getAttribute("name"));
  const entries = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  return Object.fromEntries(entries.map(([name, text]) => [name, numeric.includes(name) ? plainDigits(text) : text]));
}

/**
 * Run a form's action, and show any refusal beside the field that caused it.
 * @param {HTMLFormElement} form
 * @param {() => unknown} work
 */
export async function explaining(form, work) {
  clearProblem(form);
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The API puts a field's name first for programmers; here the message stands beside that field.
    const text = error.message.replace(new RegExp(`^${error.field}: `), "");
    // Greek's own rule is for words all in capitals, and drops the accent.
    const initial = text.charAt(0).toLocaleUpperCase(locale.startsWith("el") ? "en" : locale);
    showProblem(form, initial + text.slice(1), error.field);
  }
}

/**
 * Handle a form's submission, one at a time, and show any refusal in the form.
 * @param {HTMLFormElement} form
 * @param {(values: Record<string, string>, submitter: string) => unknown} submit
 */
export function onSubmit(form, submit) {
  let busy = false;
  form.noValidate = true; // the server's messages name the cause better
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    const values = valuesOf(form);
    await explaining(form, () => submit(values, event.submitter?.getAttribute("value") ?? "")).finally(() => {
      busy = false;
    });
  });
  return form;
}

const NOT_WHOLE = {
  wager: tr("A wager must be a whole number, 0 or more."),
  tokens: tr("Type a whole number of tokens."),
  fee: tr("A fee must be a whole number, 0 or more."),
  rounds: tr("Give the rounds as a whole number, or leave them empty."),
  experience: tr("Experience must be a whole number, 0 or more."),
  best: tr("Give the events as a whole number, or leave them empty."),
  play_by_days: tr("Give the days as a whole number."),
  score: tr("A score must be a whole number, 0 or more."),
};

/**
 * Parse a field's whole number, or throw a `Refusal` that names the field.
 * @param {string} text
 * @param {keyof typeof NOT_WHOLE} field
 */
export function wholeNumber(text, field) {
  const typed = text.trim();
  const number = Number(typed.replace(/\D/g, ""));
  // Marks are taken only where the language groups thousands with them: 1.5 is not 15.
  if (number < 1e9 && (/^\d*$/.test(typed) || typed === plainDigits(grouped(number)))) return number;
  throw new Refusal({ code: "malformed", detail: NOT_WHOLE[field], field });
}

/** @param {string} label @param {import("../../lib/dom.js").Attributes} attributes */
export const field = (label, attributes) =>
  h("label", { class: "field" }, h("span", {}, label), h("input", attributes));

/** @param {string} label @param {import("../../lib/dom.js").Attributes} attributes */
export const checkbox = (label, attributes) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", ...attributes }), label);

/**
 * @param {string} label
 * @param {import("../../lib/dom.js").Attributes} attributes
 * @param {[value: string | number, text: string][]} options
 * @param {string | number} chosen
 */
export function select(label, attributes, options, chosen) {
  const items = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h("label", { class: "field" }, h("span", {}, label), h("select", attributes, items));
}
