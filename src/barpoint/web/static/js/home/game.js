// The control that chooses the game. Every way to play on this page follows it.

import { byId, set } from "../lib/dom.js";
import { locale, tr } from "../lib/messages.js";
import { prefs, setPrefs, withPrefs } from "../lib/prefs.js";
import { onClick } from "../widgets/site/controls.js";
import { usualGame } from "../widgets/tables/terms.js";

/** The game that a language's speakers most likely grew up with. @type {Record<string, string>} */
const SUGGESTED = { ar: "plakoto", el: "tavli", fa: "tavla", ru: "long_nardy", tr: "tavla" };

const control = /** @type {HTMLSelectElement} */ (byId("game"));

/** @param {string} variant */
const optionFor = (variant) => [...control.options].find(({ value }) => value === variant);

/** Return what an offered game has, by default the chosen one. @param {string} name */
export function game(name = usualGame()) {
  const { value, dataset } = /** @type {HTMLOptionElement} */ (optionFor(name));
  return { variant: value, cube: dataset.cube, course: dataset.course, matchOnly: "matchOnly" in dataset };
}

/** Call `react` now, and whenever another game is chosen. @param {(chosen: ReturnType<typeof game>) => void} react */
export function withGame(react) {
  let last = "";
  withPrefs(() => {
    const chosen = game();
    if (chosen.variant === last) return;
    last = chosen.variant;
    react(chosen);
  });
}

const suggested = optionFor(SUGGESTED[new Intl.Locale(locale).language]);
if (suggested) {
  control.options[0].after(suggested);
  byId("suggested").textContent = tr("Play {game}?", { game: suggested.text });
  onClick("suggested", () => {
    setPrefs({ game: suggested.value });
    control.focus();
  });
}

control.addEventListener("change", () => setPrefs({ game: control.value }));
withPrefs(() => {
  const { variant, course } = game();
  control.value = variant;
  set(byId("game-rules"), { href: course, hidden: !course });
  byId("suggested").hidden = !suggested || Boolean(prefs.game);
});
