// A board's colours. They become CSS variables, which everything that is coloured follows.

import { tr, trc } from "../lib/messages.js";

/** @typedef {Record<"cloth" | "frame" | "odd" | "even" | "white" | "orange", string>} Colours */

/** @type {Record<string, Colours>} */
export const PRESETS = {
  club: { cloth: "#27584a", frame: "#6b4429", odd: "#7d2b2e", even: "#bfae86", white: "#f7f3e8", orange: "#f08320" },
  maple: { cloth: "#d6b882", frame: "#7a4a26", odd: "#4e3120", even: "#9c4a2c", white: "#fdfaf2", orange: "#2a2523" },
  midnight: {
    cloth: "#1e2a44",
    frame: "#33363f",
    odd: "#44608f",
    even: "#8f9bb3",
    white: "#f2f4f8",
    orange: "#f5a524",
  },
  claret: { cloth: "#5c1f2d", frame: "#35241c", odd: "#c9a45c", even: "#8d8478", white: "#f8f1e4", orange: "#17171a" },
  seaside: { cloth: "#d9d2bf", frame: "#7d5c3a", odd: "#3f8a96", even: "#d58a63", white: "#ffffff", orange: "#1d3c6b" },
  contrast: {
    cloth: "#6e6e6e",
    frame: "#1b1b1b",
    odd: "#2f5fb8",
    even: "#b3b3b3",
    white: "#ffe600",
    orange: "#000000",
  },
};

/**
 * Return a full set of colours, with the default for any that is missing or invalid.
 * @param {Record<string, string> | null} chosen
 * @returns {Colours}
 */
export function coloursFrom(chosen) {
  const valid = Object.entries(chosen ?? {}).filter(
    ([part, colour]) => part in PRESETS.club && /^#[0-9a-f]{6}$/i.test(colour),
  );
  return { ...PRESETS.club, ...Object.fromEntries(valid) };
}

/** Return a colour's red, green and blue, from 0 to 1. @param {string} hex */
const channels = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255);

/**
 * Convert a colour to Oklab (lightness and two hue axes), where distance matches what the eye sees.
 * @param {string} hex
 */
function oklab(hex) {
  const [r, g, b] = channels(hex).map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  const l = Math.cbrt(0.4122 * r + 0.5363 * g + 0.0514 * b);
  const m = Math.cbrt(0.2119 * r + 0.6807 * g + 0.1074 * b);
  const s = Math.cbrt(0.0883 * r + 0.2817 * g + 0.63 * b);
  return [
    0.2105 * l + 0.7936 * m - 0.0041 * s,
    1.978 * l - 2.4286 * m + 0.4506 * s,
    0.0259 * l + 0.7828 * m - 0.8087 * s,
  ];
}

/** The names of hues. Each holds from its angle on the colour wheel up to the next. @type {[number, string][]} */
const HUES = [
  [0, tr("Red")],
  [15, tr("Orange")],
  [45, tr("Yellow")],
  [70, tr("Green")],
  [175, tr("Blue")],
  [260, tr("Purple")],
  [310, tr("Pink")],
  [342, tr("Red")],
];

/** Return the everyday word for a colour. @param {string} hex */
function colourName(hex) {
  const [r, g, b] = channels(hex);
  const [most, spread] = [Math.max(r, g, b), Math.max(r, g, b) - Math.min(r, g, b)];
  const [lightness] = oklab(hex);
  if (lightness > 0.9 && spread < 0.2) return tr("White");
  if (lightness < 0.35 && spread < 0.12) return tr("Black");
  if (spread < 0.12) return tr("Grey");
  const hue = ((Math.atan2(Math.sqrt(3) * (g - b), 2 * r - g - b) * 180) / Math.PI + 360) % 360;
  if (hue >= 10 && hue < 50 && most < 0.7) return tr("Brown");
  if ((hue < 15 || hue >= 342) && lightness > 0.75) return tr("Pink");
  return HUES.filter(([from]) => from <= hue).slice(-1)[0][1];
}

/**
 * Return each side's name: its checkers' colour, or "Light" and "Dark" if one word fits both.
 * @param {Colours} colours
 * @returns {BySeat<string>}
 */
export function sideNames({ white, orange }) {
  const names = { white: colourName(white), orange: colourName(orange) };
  if (names.white !== names.orange) return names;
  const [light, dark] = [trc("a side's checkers", "Light"), trc("a side's checkers", "Dark")];
  return oklab(white)[0] >= oklab(orange)[0] ? { white: light, orange: dark } : { white: dark, orange: light };
}

/** Return a warning for each pair of colours that is hard to tell apart. @param {Colours} colours */
export function warningsFor(colours) {
  const names = sideNames(colours);
  /** @param {keyof Colours} one @param {keyof Colours} another @param {number} least distance in Oklab */
  const alike = (one, another, least) => {
    const [a, b] = [oklab(colours[one]), oklab(colours[another])];
    return Math.hypot(...a.map((value, axis) => value - b[axis])) < least;
  };
  /** @param {Seat} seat */
  const againstTheBoard = (seat, name = names[seat]) => [
    alike(seat, "cloth", 0.1) && tr("{name}'s checkers and cloth are hard to tell apart.", { name }),
    alike(seat, "odd", 0.07) && tr("{name}'s checkers and odd points are hard to tell apart.", { name }),
    alike(seat, "even", 0.07) && tr("{name}'s checkers and even points are hard to tell apart.", { name }),
  ];
  return [
    alike("white", "orange", 0.18) && tr("The two sides' checkers are hard to tell apart."),
    ...againstTheBoard("white"),
    ...againstTheBoard("orange"),
    alike("odd", "cloth", 0.04) && tr("Odd points and cloth are hard to tell apart."),
    alike("even", "cloth", 0.04) && tr("Even points and cloth are hard to tell apart."),
  ].filter(Boolean);
}

/** @param {HTMLElement} element @param {Colours} colours */
export function applyColours({ style }, colours) {
  for (const [part, colour] of Object.entries(colours)) {
    style.setProperty(`--${part}`, colour);
    style.setProperty(`--on-${part}`, oklab(colour)[0] > 0.62 ? "#221a12" : "#fdf6e7");
  }
}
