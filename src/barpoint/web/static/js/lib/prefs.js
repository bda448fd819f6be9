// Preferences. They are kept with the account or guest, and in the browser for someone who is neither yet.

import { boot, request } from "./api.js";
import { recall, remember } from "./storage.js";

const DEFAULTS = {
  moveStyle: "drag",
  rotated: false,
  mirrored: false,
  arrows: false,
  muted: false,
  playForced: false,
  hidePips: false,
  tutor: false,
  speed: "normal",
  level: 3,
  /** @type {Record<string, string>} */
  colours: {},
};

/** @typedef {typeof DEFAULTS} Preferences */

const SAVE_DELAY_MS = 250;
/** @type {Record<string, unknown>} */
const stored = boot.me?.preferences ?? recall("preferences") ?? {};

/** @type {Preferences} */
export const prefs = Object.assign(
  { ...DEFAULTS },
  ...Object.entries(DEFAULTS).map(([name, usual]) =>
    typeof stored[name] === typeof usual ? { [name]: stored[name] } : {},
  ),
);

/** @type {Partial<Preferences>} */
let unsaved = {};
let timer = 0;

function save() {
  clearTimeout(timer);
  const preferences = unsaved;
  unsaved = {};
  if (!Object.keys(preferences).length) return;
  if (!boot.me) return remember("preferences", prefs);
  request("PATCH", "/me", { preferences }).catch(() => {
    unsaved = { ...preferences, ...unsaved };
  });
}

/** @param {Partial<Preferences>} changes */
export function setPrefs(changes) {
  Object.assign(prefs, changes);
  Object.assign(unsaved, changes);
  clearTimeout(timer);
  // Only a colour picker sends a stream of changes.
  if (changes.colours) timer = setTimeout(save, SAVE_DELAY_MS);
  else save();
  document.dispatchEvent(new Event("prefs"));
}

/** @param {() => void} react called now, and after every change */
export function withPrefs(react) {
  react();
  document.addEventListener("prefs", () => react());
}

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** How long to leave something on show. @param {number} ms */
export const paced = (ms) => ms * ({ slow: 1.6, fast: 0.5, instant: 0 }[prefs.speed] ?? 1);

/** How long something may take to move. @param {number} ms */
export const motion = (ms) => (reducedMotion.matches ? 0 : paced(ms));

addEventListener("pagehide", save);
document.addEventListener("identity", () => {
  if (Object.keys(boot.me?.preferences ?? {}).length) return;
  unsaved = { ...recall("preferences"), ...unsaved };
  save();
});
