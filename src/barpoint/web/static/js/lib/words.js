// Numbers and terms in words.

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} value @param {number} [digits] */
export function signed(value, digits = 0) {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) ? `${value < 0 ? "−" : "+"}${size}` : size;
}

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** @param {number} ms */
export function clockTime(ms) {
  const seconds = Math.ceil(Math.max(0, ms) / 1000);
  const parts = [Math.floor(seconds / 60) % 60, seconds % 60];
  if (seconds >= 3600) parts.unshift(Math.floor(seconds / 3600));
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

/** @param {number} at */
export const dateOf = (at) =>
  new Date(at).toLocaleDateString(undefined, { day: "numeric", month: "short", year: "numeric" });

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {Kind} kind */
export const winName = (kind) => (kind === "normal" ? "a normal game" : `a ${kind}`);

/** @param {number} point */
export const pointName = (point) => ({ 25: "bar", 0: "off" })[point] ?? String(point);

/** @param {Step[]} steps */
export const stepsText = (steps) => steps.map((step) => step.map(pointName).join("/")).join(" ");

/** @param {Terms} terms */
export function timerText({ clock, turn_seconds }) {
  if (clock) return `clock ${clockTime(clock.reserve_seconds * 1000)} + ${clock.delay_seconds} s`;
  return turn_seconds ? `${turn_seconds} s a turn` : "no timer";
}

/** @param {Pick<Table, "kind" | "terms" | "wager">} table */
export function termsText({ kind, terms, wager }) {
  if (kind === "free") return "Free board";
  const cubeless = !terms.cube && (wager || terms.length > 1 || terms.computer);
  return [
    terms.length ? `Match to ${terms.length}` : "Single game",
    wager ? `wager ${wager}` : !terms.computer && "no wager",
    terms.rated && "rated",
    cubeless && "no cube",
    timerText(terms),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** A name for use in a sentence: one written right to left must not reorder the words around it. @param {string} name */
export const isolated = (name) =>
  /[\u0590-\u08ff\ufb1d-\ufefc\u{10800}-\u{1efff}]/u.test(name) ? `\u2068${name}\u2069` : name;
