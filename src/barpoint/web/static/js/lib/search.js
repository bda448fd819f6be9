// Finding a name in a list that the page already holds.

/** Letters that a name may have in either form, depending on its place, its case or the keyboard. @type {Record<string, string>} */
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
 * Text as a search compares it. It joins what the server's `name_key` does, and also drops every accent,
 * since a search may find too much.
 * @param {string} text
 */
export const searchable = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}\u0640]/gu, "")
    .toLowerCase()
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/./g, (letter) => SAME_LETTERS[letter] ?? letter);
