// Telling the player things: by a passing note on the screen, and through a screen reader.

import { byId, h } from "./dom.js";

const NOTE_MS = 4000;
const HURRIED_MS = 2500;
const KEPT = 20;
let timer = 0;

/** For screen readers only. @param {string} text */
export function announce(text) {
  const log = byId("announcements");
  log.append(h("p", {}, text));
  if (log.children.length > KEPT) log.firstChild?.remove();
}

/** @param {string} text empty takes the note away */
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

/** A note for someone who may not be looking: its time starts with their next press. @param {string} text */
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
 * Copy a field's text. Over plain HTTP there is no `navigator.clipboard`, but the older command still works.
 * @param {HTMLInputElement} input
 */
export async function copyFrom(input) {
  input.select();
  const copied = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  return copied || document.execCommand("copy");
}
