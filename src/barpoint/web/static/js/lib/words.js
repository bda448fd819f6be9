// Numbers and terms in words.

import { isBot } from "./bots.js";
import { figure, isolated, isolatedItem, locale, SEPARATOR, tr, translatedName, trc, trn } from "./messages.js";

/** @typedef {string | false | 0 | null | undefined} Optional left out unless it is text */

/** @param {Optional[]} items */
const present = (items) => items.flatMap((item) => (item ? isolatedItem(item) : []));

/** Join sentences with spaces. A Japanese full stop needs none. @param {Optional[]} items */
export const sentences = (...items) =>
  present(items)
    .join(" ")
    .replace(/([。！？]) /g, "$1");

/** Join facts into one line: "A · B". @param {Optional[]} items */
export const dotted = (...items) => present(items).join(SEPARATOR);

const LISTS = { and: new Intl.ListFormat(locale), commas: new Intl.ListFormat(locale, { style: "narrow" }) };

/** Join items as "A, B and C". @param {Optional[]} items */
export const andList = (items) => LISTS.and.format(present(items));

/** Join items as "A, B, C". @param {Optional[]} items */
export const commaList = (items) => LISTS.commas.format(present(items));

/** @param {number} value @param {number} digits @param {Intl.NumberFormatOptions} [options] */
export function decimal(value, digits, options) {
  const fraction = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return value.toLocaleString(locale, { useGrouping: "min2", ...fraction, ...options }).replace("-", "−");
}

/** @param {number} value @param {number} [digits] */
export const signed = (value, digits = 0) => decimal(value, digits, { signDisplay: "exceptZero" });

/** @param {number} share */
export const percent = (share) => decimal(share, 1, { style: "percent" });

/** Format a score, "3–1", to read from left to right in every language. @param {number[]} points */
export const scoreline = (...points) => isolated(points.map(figure).join("–"));

/** @param {number} count */
export const tokensText = (count) => trn("{count} token", "{count} tokens", count);

/** @param {number} count */
export const pointsText = (count) => trn("{count} point", "{count} points", count);

/** @param {number} count */
export const pipsText = (count) => trn("{count} pip", "{count} pips", count);

/** Return a name as plain text: translated if the club gave it, and labelled if it is a bot's. @param {string} name */
export const shownName = (name) => (isBot(name) ? tr("BOT {name}", { name }) : translatedName(name));

/** @param {string[]} names */
export const pairText = (...names) => names.map((name) => isolated(shownName(name))).join(" – ");

/** Convert digits and signs from a Persian, Arabic or Japanese keyboard to ASCII. @param {string} typed */
export const plainDigits = (typed) =>
  typed
    .normalize("NFKC")
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[،、]/g, ",")
    .replaceAll("٪", "%");

/**
 * Return a typed name as the server stores it, which turns a translated "Guest-7" back into English.
 * @param {string} typed
 */
export function storedName(typed) {
  const guest = `Guest-${plainDigits(typed).match(/\d+/)}`;
  return translatedName(guest) === plainDigits(typed).trim() ? guest : typed;
}

/**
 * What each side is called, after the colour of its checkers. `my-colours.js` keeps it up to date.
 * @type {BySeat<string>}
 */
export const SIDE_NAMES = { white: tr("White"), orange: tr("Orange") };

/** Return a side's colour in lower case, for the middle of a sentence. @param {Seat} seat */
export const colourWord = (seat) => SIDE_NAMES[seat].toLocaleLowerCase(locale);

/**
 * Return a one-device player's name. One who gave none is stored as "White" or "Orange", and goes by their colour.
 * @param {string} name
 */
export const seatName = (name) => (name === "White" ? SIDE_NAMES.white : name === "Orange" ? SIDE_NAMES.orange : name);

/** @type {Record<string, string>} */
export const KIND_NAMES = {
  normal: trc("kind of win", "Normal"),
  gammon: tr("Gammon"),
  backgammon: trc("kind of win", "Backgammon"),
};

/** The variants' names. The standard game is not named. @type {Record<Terms["variant"], Optional>} */
export const VARIANT_NAMES = {
  standard: null,
  nackgammon: tr("Nackgammon"),
  hypergammon: tr("Hypergammon"),
  tavla: tr("Tavla"),
  plakoto: tr("Plakoto"),
  fevga: tr("Fevga"),
  tavli: tr("Tavli"),
  long_nardy: tr("Long nardy"),
};

/** Return a game's or a rating pool's name. @param {Terms["variant"] | "backgammon"} name */
export const gameName = (name) => (name !== "backgammon" && VARIANT_NAMES[name]) || trc("the game", "Backgammon");

/** @param {number} ms */
export function clockTime(ms) {
  const seconds = Math.ceil(Math.max(0, ms) / 1000);
  const parts = [Math.floor(seconds / 60) % 60, seconds % 60];
  if (seconds >= 3600) parts.unshift(Math.floor(seconds / 3600));
  return parts.map((part, index) => figure(part).padStart(index ? 2 : 1, figure(0))).join(":");
}

/** @param {number} at */
export const dateOf = (at) =>
  new Date(at).toLocaleDateString(locale, { day: "numeric", month: "short", year: "numeric" });

/** Return a point's name in move notation, which is the same in every language. @param {number} point */
export const pointName = (point) => ({ 25: "bar", 0: "off" })[point] ?? String(point);

/** Return a point's name for a sentence, with "bar" and "off" translated. @param {number} point */
export const placeName = (point) =>
  ({ 25: trc("a place in a sentence", "bar"), 0: trc("a place in a sentence", "off") })[point] ?? String(point);

/** @param {Step[]} steps */
export const stepsText = (steps) => steps.map((step) => step.map(pointName).join("/")).join(" ");

/**
 * Return the time left in whole days or hours, rounded down so that it never promises too much.
 * @param {number} hours rounded up
 */
export function timeLeftText(hours) {
  if (hours >= 24) return trn("{count} day left", "{count} days left", Math.floor(hours / 24));
  return hours > 1 ? trn("{count} hour left", "{count} hours left", hours - 1) : tr("Under an hour left");
}

/** @param {Pick<Terms, "clock" | "turn_seconds" | "turn_days">} terms */
export function timerText({ clock, turn_seconds, turn_days }) {
  if (turn_days) return trn("{count} day a move", "{count} days a move", turn_days);
  if (clock)
    return tr("clock {reserve} + {delay} s", {
      reserve: clockTime(clock.reserve_seconds * 1000),
      delay: clock.delay_seconds,
    });
  return turn_seconds ? tr("{seconds} s a turn", { seconds: turn_seconds }) : tr("no timer");
}

/**
 * Return a table's terms as one line.
 * @param {Pick<Table, "kind" | "terms" | "wager">} table
 * @param {Optional} [limit] put beside the wager, where a narrow screen does not cut it off
 */
export function termsText({ kind, terms, wager }, limit) {
  if (kind === "free") return tr("Free board");
  const couldHaveCube = terms.length ? terms.length > 1 : Boolean(wager || terms.computer || terms.one_device);
  const hasCube = couldHaveCube && terms.cube;
  return dotted(
    VARIANT_NAMES[terms.variant],
    terms.length ? tr("Match to {length}", { length: terms.length }) : tr("Single game"),
    terms.one_device && tr("one device"),
    terms.own_dice && tr("own dice"),
    wager ? tr("wager {wager}", { wager }) : !terms.computer && !terms.one_device && tr("no wager"),
    limit,
    terms.rated && tr("rated"),
    couldHaveCube && !hasCube && tr("no cube"),
    hasCube && terms.jacoby && tr("Jacoby"),
    hasCube && terms.beavers && tr("beavers"),
    timerText(terms),
  );
}
