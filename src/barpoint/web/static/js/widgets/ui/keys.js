// Keyboard shortcuts, and their list on "?". Letters that turn out to be a sentence trigger none of them.

import { byId, h } from "../../lib/dom.js";
import { tr, trc } from "../../lib/messages.js";
import { note } from "../../lib/tell.js";
import { plainDigits, sentences } from "../../lib/words.js";
import { openDialog } from "./dialog.js";
import { Letters, PAUSE_MS } from "./letters.js";

/**
 * @typedef {object} Shortcut
 * @property {string[]} keys in lower case. A chord such as "ctrl+z" acts at once, and takes Cmd for Ctrl.
 * @property {string} [shown]
 * @property {string} does
 * @property {boolean} [unlisted] it can do nothing on this page, so the list leaves it out
 * @property {boolean} [final] it cannot be taken back, so it acts only if no other key is pressed just before or after
 * @property {() => () => unknown} [snapshot] is called before `run`, and returns what would reverse it. Such a letter
 *   need not wait to see whether a sentence follows.
 * @property {() => unknown} [subject] what a final key answers, if not the page's own subject
 * @property {() => boolean} [possible]
 * @property {(event: KeyboardEvent, before: string) => unknown} [run]
 */

const CHORD = "ctrl+";
const MODIFIERS = ["Shift", "CapsLock", "Control", "Alt", "AltGraph", "Meta"];

/** @type {Shortcut[]} */
export const BOARD_KEYS = [
  { keys: [], shown: tr("Tab, then arrows"), does: tr("Move over the points, the bar and the trays") },
  { keys: [], shown: trc("key", "Enter"), does: tr("Pick up the checker there, or put it down") },
];

/** Return the Ctrl-Z shortcut for a puzzle's or a lesson's board. @param {() => unknown} run @returns {Shortcut} */
export const undoKey = (run) => ({ keys: ["ctrl+z"], does: tr("Take the last step back"), run });

/** Name a shortcut's first key, and its chords. @param {string[]} keys */
function namesOf(keys) {
  const modifier = /Mac|iPad|iPhone/.test(navigator.userAgent) ? "⌘" : `${trc("key", "Ctrl")}+`;
  return keys
    .filter((key, index) => index === 0 || key.startsWith(CHORD))
    .map((key) => key.toUpperCase().replace(CHORD.toUpperCase(), modifier));
}

/** @param {Shortcut[]} shortcuts */
function showList(shortcuts) {
  const listed = shortcuts.filter(({ unlisted }) => !unlisted);
  const rows = listed.flatMap(({ keys, shown, does }) => [
    h(
      "dt",
      {},
      (shown ? [shown] : namesOf(keys)).flatMap((name) => [h("kbd", {}, name), " "]),
    ),
    h("dd", {}, does),
  ]);
  openDialog(tr("Keyboard"), h("dl", { class: "shortcuts", tabindex: 0 }, rows));
}

/** @param {string} key */
const isLetter = (key) => /^\p{L}$/u.test(key);

/** Name a key as shortcuts do. A Greek or Persian letter is the Latin one that shares its key. @param {KeyboardEvent} event */
function keyOf({ key, code }) {
  const foreign = isLetter(key) && !/\p{Script=Latin}/u.test(key) && code.startsWith("Key");
  return (foreign ? code.slice("Key".length) : plainDigits(key)).toLowerCase();
}

/** Whether Ctrl, Cmd or Alt is held. AltGr does not count, although Windows reports it as Ctrl and Alt. @param {KeyboardEvent} event */
const isChord = (event) => (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");

/** Whether a key types a character, or an accent for the next one. @param {KeyboardEvent} event */
const writes = (event) => !isChord(event) && (event.key === "Dead" || [...event.key].length === 1);

/** @param {KeyboardEvent} event */
const inField = ({ target }) => target instanceof Element && target.matches("input, select, textarea");

/** @param {KeyboardEvent} event */
const inEmptyPlayField = ({ target }) =>
  target instanceof HTMLInputElement && target.id === "play-text" && !target.value;

const dialogIsOpen = () => Boolean(document.querySelector("dialog[open]"));

let waitingNote = "";

/** Show which final key is about to act, or remove that note. @param {Shortcut | null} shortcut */
function showWaiting(shortcut) {
  const stillShown = waitingNote && byId("note").textContent === waitingNote;
  waitingNote = shortcut ? sentences(`${shortcut.does}…`, tr("Any other key calls it off.")) : "";
  if (shortcut || stillShown) note(waitingNote);
}

/**
 * Listen for these shortcuts on the whole page.
 * @param {Shortcut[]} shortcuts
 * @param {object} [options]
 * @param {(event: KeyboardEvent) => boolean} [options.belongsToField] lets a field give up a key
 * @param {(begun: string) => void} [options.onSentence] is given the start of a sentence, and moves the focus.
 *   A page without it has no chat, so its letters act at once, up to the first that is no key.
 * @param {() => unknown} [options.subject] what a final key answers; if that changes while it waits, it does nothing
 * @returns {() => void} shows the list
 */
export function listenForKeys(shortcuts, { belongsToField = () => true, onSentence, subject = () => null } = {}) {
  const letters = onSentence && new Letters({ onSentence, subject, showWaiting });
  /** @param {string} key */
  const shortcutFor = (key) => shortcuts.find(({ keys }) => keys.includes(key));
  /** @param {KeyboardEvent} event */
  const isForField = (event) => inField(event) && belongsToField(event);
  /** Stop a shortcut's letter from also being typed into the focused field. @param {KeyboardEvent} event */
  const keepFromField = (event) =>
    inField(event) && document.activeElement === event.target && !belongsToField(event) && event.preventDefault();

  /**
   * Catch the keys that may be part of a sentence, before the focused element can act on them.
   * @param {KeyboardEvent} event
   */
  function onTyping(event) {
    if (!letters || MODIFIERS.includes(event.key)) return;
    const key = keyOf(event);
    if (dialogIsOpen() || (!letters.begun && isForField(event))) return letters.end();
    if (writes(event) && isLetter(event.key)) {
      if (!event.repeat) letters.add(event, key, shortcutFor(key));
      return keepFromField(event);
    }
    const continues = letters.begun && (writes(event) || key === "backspace");
    const begins = writes(event) && !shortcutFor(key) && !/[\s?؟]/.test(key);
    if (!(continues || begins) || (letters.takingBack && shortcutFor(key))) return letters.end();
    event.stopPropagation();
    letters.toSentence();
  }

  /** @param {KeyboardEvent} event */
  function onChord(event) {
    if (event.altKey || event.shiftKey || (inField(event) && !inEmptyPlayField(event))) return;
    const shortcut = shortcutFor(CHORD + keyOf(event));
    if (!shortcut) return;
    event.preventDefault();
    if (!event.repeat && shortcut.possible?.() !== false) shortcut.run?.(event, "");
  }

  let wordAt = -Infinity;
  /** Whether a letter is no shortcut, or closely follows one that was none. @param {KeyboardEvent} event */
  function inWord(event) {
    if (!shortcutFor(keyOf(event)) || event.timeStamp - wordAt < PAUSE_MS) wordAt = event.timeStamp;
    return wordAt === event.timeStamp;
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.defaultPrevented || dialogIsOpen()) return;
    if (isChord(event)) return onChord(event);
    if (isForField(event) || (isLetter(event.key) && (letters || event.repeat || inWord(event)))) return;
    if (["?", "؟"].includes(event.key)) showList(shortcuts);
    else shortcutFor(keyOf(event))?.run?.(event, "");
    keepFromField(event);
  }

  addEventListener("keydown", onTyping, true);
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", () => letters?.end(), true);
  // When a shortcut has opened a field, what is typed there does not continue its letters.
  addEventListener("focusin", ({ target }) => target instanceof HTMLInputElement && letters?.end());
  return () => showList(shortcuts);
}
