// Sentences in the page's language. A message must be a literal, so that it can be extracted, and a whole sentence.

/**
 * The translations, which a language's script sets before any module runs. English has none. `forms` says which plural
 * each count from 0 to 199 takes, since the page's security policy forbids evaluating gettext's formula. The parameters
 * in `notation` are numbers of points and dice, which keep ASCII digits as on the board.
 * @type {{messages: Record<string, string[]>, forms: number[], notation: string[], separator: string, lang: string, dir: string} | undefined}
 */
const catalogue = Reflect.get(globalThis, "barpointCatalogue");

const { lang, dir } = catalogue ?? { lang: "en", dir: "ltr" };

/** The reader's own variety of the page's language, for `Intl`: en-GB puts the day before the month. */
export const locale =
  globalThis.navigator?.languages?.find((tag) => tag.startsWith(`${lang}-`) && isLocale(tag)) ?? lang;

/** Whether `Intl` accepts a language tag. Some systems report tags such as en-US@posix. @param {string} tag */
function isLocale(tag) {
  return /^[a-z]{2,3}(-[A-Z][a-z]{3})?(-([A-Z]{2}|\d{3}))?$/.test(tag);
}

/** Format an amount, with its thousands grouped: 1,500. */
export const grouped = new Intl.NumberFormat(locale).format;

/** Format any other number, such as a rating: 1500. */
export const figure = new Intl.NumberFormat(locale, { useGrouping: "min2" }).format;

/** What separates facts on one line. */
export const SEPARATOR = catalogue?.separator ?? " · ";

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufefc\u{10800}-\u{1efff}]/u;

/** Wrap text in direction marks where needed, so that it cannot reorder the sentence around it. @param {string} text */
export const isolated = (text) =>
  (dir === "rtl" || RIGHT_TO_LEFT.test(text)) && !/^\u2068[^\u2069]*\u2069$/.test(text) ? `\u2068${text}\u2069` : text;

/** Wrap a list's item in direction marks, only if it runs against the page's direction. @param {string} text */
export const isolatedItem = (text) =>
  RIGHT_TO_LEFT.test(dir === "rtl" ? text : text.replace(/\u2068.*?\u2069/g, "")) === (dir === "rtl")
    ? text
    : isolated(text);

/**
 * Translate a name that the club gave, such as "Guest-7", which is stored in English.
 * @param {string} name
 * @returns {string}
 */
export function translatedName(name) {
  if (name === "Deleted player") return tr("Deleted player");
  const guest = name.match(/^Guest-(\d+)$/)?.[1];
  // The number is an ID, and the name may be typed, so it gets neither other digits nor marks of direction.
  if (guest) return tr("Guest-{number}", { number: guest }).replace(/[\u2068\u2069]/g, "");
  const level = name.match(/^Computer \(level (\d)\)$/)?.[1];
  return level ? tr("Computer (level {level})", { level: Number(level) }) : name;
}

/** @typedef {Record<string, string | number | Node>} Values */

/**
 * What `tr` returns: text, or a list of pieces for `h` and `fill` if one of the values is an element.
 * @template {Values} V
 * @typedef {[Extract<V[keyof V], Node>] extends [never] ? string : (string | Node)[]} Filled
 */

/** @param {string} message @param {Values} values @returns {any} */
function fillIn(message, values = {}) {
  const pieces = message.split(/\{(\w+)\}/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const value = values[piece];
    if (typeof value === "number") return catalogue?.notation.includes(piece) ? String(value) : figure(value);
    return typeof value === "string" ? isolated(translatedName(value)) : value;
  });
  return Object.values(values).some((value) => typeof value === "object" && value !== null) ? pieces : pieces.join("");
}

/** @param {string} key @param {number} [form] */
const lookUp = (key, form = 0) => catalogue?.messages[key]?.[form];

/**
 * Translate a sentence, and fill in its values.
 * @template {Values} [V={}]
 * @param {string} message with a `{name}` for each value
 * @param {V} [values]
 * @returns {NoInfer<Filled<V>>}
 */
export function tr(message, values) {
  return fillIn(lookUp(message) ?? message, values);
}

/**
 * Translate a sentence that has a singular and a plural, and fill in its values.
 * @template {Values} [V={}]
 * @param {string} message
 * @param {string} plural
 * @param {number} count chooses between them, and fills `{count}`
 * @param {V} [values]
 * @returns {NoInfer<Filled<V>>}
 */
export function trn(message, plural, count, values) {
  const form = catalogue?.forms[count < 200 ? count : 100 + (count % 100)];
  return fillIn(lookUp(message, form) ?? (count === 1 ? message : plural), { count: grouped(count), ...values });
}

/** Translate a word that has several meanings. `context` says which. @param {string} context @param {string} message */
export function trc(context, message) {
  return lookUp(`${context}\u0004${message}`) ?? message;
}
