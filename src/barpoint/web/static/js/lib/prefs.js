// Preferences. They are kept with the account or guest, and in the browser for someone who is neither yet.

import { boot, request } from "./api.js";
import { tr } from "./messages.js";
import { atSpeed } from "./speed.js";
import { recall, remember } from "./storage.js";
import { note } from "./tell.js";
import { sentences } from "./words.js";

const DEFAULTS = {
  moveStyle: "drag",
  oneClick: false,
  /** Whether the player has answered the suggestion to turn on one-click moves. */
  oneClickOffered: false,
  /** When the dice wait for me while I may double: "always", "never", or "auto" (except in a live single game). */
  diceWait: "auto",
  rotated: false,
  mirrored: false,
  homeAtBottom: false,
  arrows: false,
  muted: false,
  playForced: false,
  hidePips: false,
  tutor: false,
  /** Whether the tutor has ever been turned on or off. Learn turns it on only until then. */
  tutorSet: false,
  /** Whether the tutor's figures are unfolded. */
  tutorNumbers: false,
  speed: "normal",
  level: 3,
  /** The variant chosen on the home page. Until one is, the reader's language may suggest one. */
  game: "",
  /** @type {Record<string, string>} */
  colours: {},
  noticeSound: true,
  /** The kinds of notice that make no sound and are not pushed. @type {string[]} */
  silenced: [],
};

/** @typedef {typeof DEFAULTS} Preferences */

const SAVE_DELAY_MS = 250;
const RETRY_MS = 2000;
const TEMPORARY_ERRORS = ["unreachable", "database_away", "disk_full", "too_fast"];

/** @type {Preferences} */
export const prefs = { ...DEFAULTS };

/**
 * The changes that the server has not confirmed. They are stored too, in case the page is closed first.
 * @type {Partial<Preferences>}
 */
let unsaved = {};
let owner = boot.me?.id;
let timer = 0;
let saving = false;
let warned = false;

/** @param {Partial<Preferences>} changes */
function setUnsaved(changes) {
  unsaved = changes;
  if (owner) remember(`unsaved.${owner}`, Object.keys(changes).length ? changes : null);
}

/** Load the current player's preferences. A new guest or account keeps those chosen as a visitor. */
function load() {
  const kept = boot.me?.preferences ?? recall("preferences") ?? {};
  const chosenAsVisitor = !owner && !Object.keys(kept).length ? { ...recall("preferences"), ...unsaved } : {};
  owner = boot.me?.id;
  setUnsaved(owner ? { ...chosenAsVisitor, ...recall(`unsaved.${owner}`) } : {});
  const stored = { ...kept, ...unsaved };
  for (const [name, usual] of Object.entries(DEFAULTS))
    Object.assign(prefs, { [name]: stored[name]?.constructor === usual.constructor ? stored[name] : usual });
  save();
}

function warn() {
  if (!warned) note(tr("Your choice is not saved yet. It will be when the server is back."));
  warned = true;
}

/** Send the unsaved changes. Only one request runs at a time, so that an earlier choice cannot overtake a later one. */
async function save() {
  clearTimeout(timer);
  if (saving || !Object.keys(unsaved).length) return;
  if (!owner) return remember("preferences", prefs);
  const preferences = unsaved;
  const slow = setTimeout(warn, RETRY_MS);
  saving = true;
  const refusal = await request("PATCH", "/me", { preferences }).then(
    () => null,
    (/** @type {import("./api.js").Refusal} */ error) => error,
  );
  saving = false;
  clearTimeout(slow);
  if (refusal && TEMPORARY_ERRORS.includes(refusal.code)) {
    timer = setTimeout(save, RETRY_MS);
    return warn();
  }
  if (refusal) note(sentences(tr("Your choice was not saved."), refusal.message));
  if (unsaved !== preferences) return save();
  if (warned && !refusal) note(tr("Your choice is saved."));
  warned = false;
  setUnsaved({});
}

/** @param {Partial<Preferences>} changes */
export function setPrefs(changes) {
  if ("tutor" in changes) changes = { ...changes, tutorSet: true };
  Object.assign(prefs, changes);
  setUnsaved({ ...unsaved, ...changes });
  clearTimeout(timer);
  // Only a colour picker sends a stream of changes.
  if (changes.colours) timer = setTimeout(save, SAVE_DELAY_MS);
  else save();
  document.dispatchEvent(new Event("prefs"));
}

/** Turn the tutor on for a learner, unless they have already made their own choice. */
export function startTutor() {
  if (!prefs.tutorSet) setPrefs({ tutor: true });
}

/** @param {() => void} react called now, and after every change */
export function withPrefs(react) {
  react();
  document.addEventListener("prefs", () => react());
}

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Return an animation's duration at the chosen speed, or 0 if the system asks for reduced motion.
 * @param {number} ms
 */
export const motion = (ms) => (reducedMotion.matches ? 0 : atSpeed(prefs.speed, ms));

load();
addEventListener("online", save);
addEventListener("pagehide", () => {
  saving = false; // there is no time to wait for a running request
  save();
});
document.addEventListener("identity", () => {
  load();
  document.dispatchEvent(new Event("prefs"));
});
