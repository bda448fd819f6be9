// Messages to the player: short notes on the screen, and announcements for screen readers.

import { byId, h } from "./dom.js";
import { tr } from "./messages.js";

const NOTE_MS = 4000;
const HURRIED_MS = 2500;
const KEPT = 20;
let timer = 0;

/** Say something to screen readers only. @param {string} text */
export function announce(text) {
  const log = byId("announcements");
  log.append(h("p", {}, text));
  if (log.children.length > KEPT) log.firstChild?.remove();
}

/** Show a note for a few seconds. @param {string} text empty takes the note away */
export function note(text) {
  byId("note").textContent = text;
  showNote(Boolean(text));
  // A dialog or a card that lies over the note repeats it, with CSS.
  document.body.style.setProperty("--note", `"${CSS.escape(text)}"`);
  clearTimeout(timer);
  timer = setTimeout(showNote, NOTE_MS + 20 * text.length, false);
}

/** @param {boolean} shown */
export function showNote(shown) {
  byId("note").className = shown ? "shown" : "";
}

/** Show a note until a few seconds after the next press, for someone who may not be looking. @param {string} text */
export function lastingNote(text) {
  note(text);
  clearTimeout(timer);
  const element = byId("note");
  element.classList.add("lasting");
  const seen = () => element.matches(".lasting") && element.textContent === text && note(text);
  for (const press of ["pointerdown", "keydown"]) addEventListener(press, seen, { once: true });
}

/** Take the note away soon, even a lasting one. */
export function hurryNote() {
  if (!byId("note").matches(".shown")) return;
  showNote(true);
  clearTimeout(timer);
  timer = setTimeout(showNote, HURRIED_MS, false);
}

/**
 * Run an action, and show its failure as a note.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    note(error instanceof Error ? error.message : String(error));
    if (!(error instanceof Error && "code" in error)) throw error;
  }
}

/**
 * Copy a field's text, and return whether that worked. Plain HTTP has no `navigator.clipboard`, so there the older
 * command is used.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 */
export async function copyFrom(input) {
  input.select();
  const copied = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  return copied || document.execCommand("copy");
}

/** Copy text, and say so. If the browser refuses, show the text instead. @param {string} text */
export async function copyText(text) {
  const input = document.body.appendChild(h("input", { value: text, class: "sr-only", readonly: true }));
  note((await copyFrom(input)) ? tr("Copied.") : text);
  input.remove();
}
