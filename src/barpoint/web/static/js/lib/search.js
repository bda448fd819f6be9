// Finding a name in a list that the page already holds.

/**
 * Letters that count as the same, since their form depends on position, case or keyboard.
 * @type {Record<string, string>}
 */
const SAME_LETTERS = {
  ı: "i",
  ς: "σ",
  ß: "ss",
  ی: "ي",
  ى: "ي",
  ک: "ك",
  ة: "ه",
  ہ: "ه",
  ە: "ه",
  ٱ: "ا",
  "‘": "'",
  "’": "'",
  "‐": "-",
};

/**
 * Normalise text for a search. It ignores the same differences as the server's `name_key`, and every accent too, since
 * finding too much does no harm.
 * @param {string} text
 */
export const searchable = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}\u0640]/gu, "")
    .toLowerCase()
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/./g, (letter) => SAME_LETTERS[letter] ?? letter);
