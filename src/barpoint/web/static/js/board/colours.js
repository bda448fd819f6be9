// The player's own colours. They become CSS variables, which everything that is coloured follows.

import { prefs } from "../lib/prefs.js";

/** @typedef {Record<"cloth" | "frame" | "odd" | "even" | "white" | "orange", string>} Colours */

/** @type {Record<string, Colours>} */
export const PRESETS = {
  Club: { cloth: "#27584a", frame: "#6b4429", odd: "#7d2b2e", even: "#bfae86", white: "#f7f3e8", orange: "#f08320" },
  Maple: { cloth: "#d6b882", frame: "#7a4a26", odd: "#4e3120", even: "#9c4a2c", white: "#fdfaf2", orange: "#2a2523" },
  Midnight: {
    cloth: "#1e2a44",
    frame: "#33363f",
    odd: "#44608f",
    even: "#8f9bb3",
    white: "#f2f4f8",
    orange: "#f5a524",
  },
  Claret: { cloth: "#5c1f2d", frame: "#35241c", odd: "#c9a45c", even: "#8d8478", white: "#f8f1e4", orange: "#17171a" },
  Seaside: { cloth: "#d9d2bf", frame: "#7d5c3a", odd: "#3f8a96", even: "#d58a63", white: "#ffffff", orange: "#1d3c6b" },
  Contrast: {
    cloth: "#6e6e6e",
    frame: "#1b1b1b",
    odd: "#2f5fb8",
    even: "#b3b3b3",
    white: "#ffe600",
    orange: "#000000",
  },
};

/** @type {Record<keyof Colours, string>} */
export const PARTS = {
  white: "White's checkers",
  orange: "Orange's checkers",
  cloth: "Cloth",
  frame: "Frame",
  odd: "Odd points",
  even: "Even points",
};

/** @returns {Colours} */
export function currentColours() {
  const valid = Object.entries(prefs.colours ?? {}).filter(
    ([part, colour]) => part in PARTS && /^#[0-9a-f]{6}$/i.test(colour),
  );
  return { ...PRESETS.Club, ...Object.fromEntries(valid) };
}

/** Lightness and two hue axes in Oklab, where distance follows what the eye sees. @param {string} hex */
function oklab(hex) {
  const [r, g, b] = [1, 3, 5]
    .map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  const l = Math.cbrt(0.4122 * r + 0.5363 * g + 0.0514 * b);
  const m = Math.cbrt(0.2119 * r + 0.6807 * g + 0.1074 * b);
  const s = Math.cbrt(0.0883 * r + 0.2817 * g + 0.63 * b);
  return [
    0.2105 * l + 0.7936 * m - 0.0041 * s,
    1.978 * l - 2.4286 * m + 0.4506 * s,
    0.0259 * l + 0.7828 * m - 0.8087 * s,
  ];
}

/** @type {[keyof Colours, keyof Colours, number][]} */
const MUST_DIFFER = [
  ["white", "orange", 0.18],
  ["white", "cloth", 0.1],
  ["orange", "cloth", 0.1],
  ["white", "odd", 0.07],
  ["white", "even", 0.07],
  ["orange", "odd", 0.07],
  ["orange", "even", 0.07],
  ["odd", "cloth", 0.04],
  ["even", "cloth", 0.04],
];

/** @param {Colours} colours */
export function warningsFor(colours) {
  return MUST_DIFFER.filter(([one, another, least]) => {
    const [a, b] = [oklab(colours[one]), oklab(colours[another])];
    return Math.hypot(...a.map((value, axis) => value - b[axis])) < least;
  }).map(([one, another]) => `${PARTS[one]} and ${PARTS[another].toLowerCase()} are hard to tell apart.`);
}

export function applyColours() {
  const { style } = document.documentElement;
  for (const [part, colour] of Object.entries(currentColours())) {
    style.setProperty(`--${part}`, colour);
    style.setProperty(`--on-${part}`, oklab(colour)[0] > 0.62 ? "#221a12" : "#fdf6e7");
  }
}
